import re

import pytest

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.table.story.plot.cards import TOPICS
from tests.support.tables import bearer
from tests.support.valley import ValleyTable

GIVEAWAYS = re.compile(
    "|".join(
        rf"\b{re.escape(word)}"
        for key, one in {**CATALOG.kinds, **CATALOG.powers}.items()
        for word in (key, one.name)
        if key != "dead"
    ),
    re.I,
)


@pytest.mark.case("C8")
def test_an_unrevealed_npc_attacks_without_its_name_id_or_kind(table):
    tiffany = table.teen()
    laurel = table.gm("add_person", person="laurel", backstage=True).created[0]
    table.by(laurel, "exchange", target=tiffany, skill="fight")
    asked = table.everything_sent_to(table.seat(tiffany))
    table.send(table.seat(tiffany), "answer", exchange=table.waiting()[0].id)
    sent = asked + table.everything_sent_to(table.seat(tiffany))
    assert "Something unseen lays out 1d10" in sent
    assert not re.search(f"Laurel|velvet|{laurel}", sent)
    assert not GIVEAWAYS.search(sent)
    guessed, made_up = (table.refused_to(tiffany, "exchange", target=one, skill="fight") for one in (laurel, "nobody"))
    assert (guessed.code, guessed.message) == (made_up.code, made_up.message)


@pytest.mark.case("C8")
def test_disguised_monsters_use_every_power_on_a_player_without_naming_one(table):
    tiffany = table.teen()
    seat, sent = table.seat(tiffany), []
    vamp, demon, void, wolf, archon = (
        table.monster(kind) for kind in ("vamp", "demon", "void", "were-beast", "archon")
    )
    steps = [
        lambda: table.sosh(vamp, tiffany, [6, 6, 6], [1], money=200),
        lambda: table.choose(text="Smile"),
        lambda: table.by(vamp, "shift", form="bat"),
        lambda: table.fight(tiffany, void, [6], [1]),
        lambda: table.fight(void, tiffany, [6], [1]),
        lambda: table.gm("choose", offer=table.offers()[-1].id, yes=True),
        lambda: table.fight(tiffany, wolf, [6], [1, 1]),
        lambda: table.by(wolf, "shift", form="hybrid"),
        lambda: table.sosh(demon, tiffany, [8, 8], [1], money=100),
        lambda: table.gm("choose", offer=table.offers()[-1].id, yes=True),
        lambda: table.undo(table.by(archon, "apocalypse", omen="grace")),
        lambda: table.gm("set_house_rules", speed="same-roll"),
        lambda: table.insist("end_fight"),
    ]
    for step in steps:
        step()
        sent.append(table.everything_sent_to(seat))
    assert table[tiffany].possessed_by == demon
    assert GIVEAWAYS.findall("".join(sent)) == []
    assert {"Vamp", "Entrance", "Speed", "Apocalypse"} <= set(GIVEAWAYS.findall(table.everything_sent_to("gm")))


def test_each_truth_is_revealed_by_itself(table):
    tiffany, laurel = table.teen(), table.gm("add_person", person="laurel").created[0]

    def known():
        seen = table.figure(laurel, tiffany)
        return [seen.name == "Laurel", bool(seen.nature), bool(seen.powers), bool(seen.weaknesses), bool(seen.body)]

    for count, facet in enumerate(["name", "nature", "powers", "weakness", "hit_points"]):
        assert known() == [True] * count + [False] * (5 - count)
        table.gm("reveal", character=laurel, facets=[facet])
    table.gm("reveal", character=laurel, shown=False)
    assert known() == [False] * 5


@pytest.mark.case("C7")
def test_two_tables_that_differ_only_in_secrets_send_a_player_the_same(tmp_path):
    def evening(folder, kind, scheming):
        table = ValleyTable(folder)
        tiffany, chad = table.teen(), table.teen("Chad")
        foe = table.monster(kind, alias="Pale guy", fight="d8", sosh="d6", body=9 if scheming else 5)
        now = table.now
        if scheming:
            queen, mob = (
                table.gm("add_person", person="laurel", backstage=True).created[0],
                table.monster("void", count=3, backstage=True, alias="x"),
            )
            table.fight(queen, mob, [9], [1])
            table.gm("turn", character=chad, by=queen)
            table.by(chad, "describe", field="home", text="A crypt")
            table.gm("hold_foe", character=queen)
            table.undo(table.gm("write_note", text="Chad is next"))
            for _ in range(40):
                table.send(table.seat(chad), "say", to="gm", text="Psst")
            table.gm("roll", dice="d20", faces=[3], secret=True)
        table.now = now + 100_000
        table.fight(tiffany, foe, [6], [2])
        previews = [
            table.preview(table.seat(tiffany), "exchange", character=tiffany, target=one, skill="fight")
            for one in (foe, chad)
        ]
        return table.everything_sent_to(table.seat(tiffany)), previews

    assert evening(tmp_path / "a", "vamp", scheming=False) == evening(tmp_path / "b", "demon", scheming=True)


@pytest.mark.rule("S37")
def test_the_principals_notes_and_pages_are_not_for_players(table, client):
    ana = table.join("Ana")
    for topic in TOPICS[-4:]:
        table.gm("write_note", topic=topic, text=f"MARKER {topic}")
    assert [note.topic for note in table.view().desk.notes] == [
        "The setting",
        "Current events",
        "Predictions",
        "Index cards",
    ]
    assert "MARKER" not in table.everything_sent_to(ana)
    for seat, last in ((ana, 20), ("gm", 38)):
        client.cookies = {f"seat-{table.live.id}": table.keys[seat]}
        page = client.get(f"/t/{table.live.id}").text
        numbers = [*range(1, last + 1), *range(39, 46)]
        assert re.findall(r'id="rule-(S\d+)"', page) == [f"S{number}" for number in numbers]
        assert bool(GIVEAWAYS.search(page)) == (seat == "gm")


@pytest.mark.rule("S38")
def test_the_aims_are_on_the_principals_screen(table, client):
    with client.websocket_connect(f"/t/{table.live.id}/panels", headers=bearer(table.keys["gm"])) as socket:
        aims = socket.receive_json()["panels"]["aims"]
    assert len(CATALOG.aims) == 5
    assert all(aim in aims for aim in CATALOG.aims)


SECRETS = {
    "bat": [("set_power", {"power": "fly"}), ("shift", {"form": "bat"})],
    "dead": [("set_power", {"power": "dead"})],
    "mindless": [("edit_character", {"sosh": "none", "max_mind": "none"})],
}


@pytest.mark.case("C17")
@pytest.mark.parametrize(("secret", "npc"), [*((secret, False) for secret in SECRETS), ("bat", True), ("dead", True)])
def test_an_attempt_that_a_secret_forbids_looks_like_any_other_and_goes_to_the_principal(tmp_path, secret, npc):
    def attempt(folder, steps):
        table = ValleyTable(folder)
        chad, target = table.teen("Chad"), table.monster("demon") if npc else table.teen()
        seat, now = table.seat(chad), table.now
        for command, fields in steps:
            table.gm(command, character=target, **fields)
        before = (
            table.play(seat),
            table.view(seat).moves,
            table.preview(seat, "exchange", character=chad, target=target, skill="sosh"),
        )
        if npc and not steps:
            table.gm("hold_foe", character=target)
        table.now = now + 100_000
        table.by(chad, "exchange", target=target, skill="sosh")
        return table, (before, table.waiting(seat), table.log(seat))

    table, seen = attempt(tmp_path / "a", SECRETS[secret])
    assert seen == attempt(tmp_path / "b", [])[1]
    (waiting,) = table.waiting()
    assert (waiting.mine, waiting.kind) == (True, "hindered")
    if secret != "mindless":
        table.insist("allow_exchange", exchange=waiting.id)
        table.gm("answer", exchange=waiting.id)
        assert table.waiting() == []


@pytest.mark.case("C17")
def test_a_challenger_who_is_then_possessed_is_not_given_away(table):
    tiffany, chad = table.teen(), table.teen("Chad")
    exchange = table.by(tiffany, "exchange", target=chad, skill="fight").created[0]
    table.insist("possess", host=tiffany, by=table.monster("demon"))
    refusal = table.refused(table.seat(chad), "answer", exchange=exchange)
    assert "steering" not in refusal.message + table.everything_sent_to(table.seat(chad))
    assert "steering" in table.waiting()[0].details[0]

"""The Principal reads true names, and each player the names that they knew."""

import pytest

from homeroom.table.core.phrases import read
from tests.support.tables import GM

pytestmark = pytest.mark.case("C17")


def fought(table, seat):
    return table.live.recap(seat, 1).sections["Who took on whom"]


def test_a_foe_has_one_name_in_each_recap_before_and_after_it_is_revealed(table):
    tiffany, vamp = table.teen(), table.monster("vamp", name="Brent", alias="Pale guy")
    seat = table.seat(tiffany)
    table.fight(tiffany, vamp, [6], [1])
    assert (table.told()[0], table.told(seat)[0]) == tuple(
        f"Fight: Tiffany beats {name}, 6 to 1, for 1 hit." for name in ("Brent", "Pale guy")
    )
    assert (fought(table, GM), fought(table, seat)) == (
        ("Fight with Brent: Tiffany",),
        ("Fight with Pale guy: Tiffany",),
    )
    assert "Brent" not in table.everything_sent_to(seat)
    table.gm("reveal", character=vamp, facets=["name"])
    table.fight(tiffany, vamp, [6], [1])
    assert fought(table, GM) == fought(table, seat) == ("Fight with Brent: Tiffany (× 2)",)
    rolls = [line.text for entry in table.log(seat) for line in entry.lines if line.kind == "roll"]
    assert ["Pale guy" in text for text in rolls] == [True, False]


def test_no_line_gives_the_principal_an_alias_and_braces_in_a_name_stay_text(table):
    tiffany, chad = table.teen("{who}"), table.teen("Chad")
    void, vamp = (table.monster(kind, name=f"True {kind}", alias=f"Masked {kind}") for kind in ("void", "vamp"))
    table.fight(void, tiffany, [6], [1])
    table.choose()
    table.fight(tiffany, void, [6], [1, 1])
    table.sosh(vamp, chad, [6, 6, 6], [1], money=200)
    table.choose(text="Say {source}")
    table.by(vamp, "bite", target=tiffany)
    table.gm("hold_foe", character=vamp)
    table.gm("allow_exchange", exchange=table.by(tiffany, "exchange", target=vamp, skill="fight").created[0])
    table.set(vamp, body=0)
    table.by(chad, "finish", target=vamp, method="a {stake}")
    table.insist("end_session")
    lines = [line for entry in table.live.log.since(0)[1] for line in entry.lines]
    principals = "\n".join(
        read(phrase, GM) for line in lines for phrase in (line.in_full, *(throw.who for throw in line.throws))
    )
    assert "Masked" not in principals
    assert "Chad tries to finish True vamp: a {stake}." in principals
    assert "True void has hold of {who}." in principals
    assert "True v" not in table.everything_sent_to(table.seat(tiffany)) + table.everything_sent_to(table.seat(chad))


def test_a_new_alias_on_a_card_reaches_the_stage_and_what_is_told(table):
    seat = table.seat(tiffany := table.teen())
    card = table.gm("write_note", title="Coach", topic="NPCs", text="Tall.", alias="The Mascot").created[0]
    coach = table.monster("vamp", name="Coach", alias="The Mascot")
    changed = table.gm("write_note", note=card, alias="The Badger")
    assert table.figure(coach, tiffany).name == "The Badger"
    table.undo(changed)
    assert table.figure(coach, tiffany).name == "The Mascot"
    table.gm("write_note", note=card, alias="The Wombat")
    table.gm("tell_note", note=card)
    assert [page.title for page in table.view(seat).notebook.pages if page.text == "Tall."] == ["The Wombat"]
    assert "Coach" not in table.everything_sent_to(seat)
    table.gm("write_note", note=card, alias="")
    assert table.figure(coach, tiffany).name == "The Wombat"
    table.set(coach, alias="The Otter")
    assert table.state.story.notes[card].alias == "The Otter"


@pytest.mark.parametrize(("backstage", "seen"), [(True, "The Mascot"), (False, "Coach")])
def test_an_alias_on_a_card_hides_only_a_name_that_nobody_has_heard(table, backstage, seen):
    tiffany = table.teen()
    coach = table.gm("add_npc", name="Coach", backstage=backstage).created[0]
    table.gm("write_note", title="Coach", topic="NPCs", alias="The Mascot")
    if backstage:
        table.gm("move", character=coach, place="scene")
    assert table.figure(coach, tiffany).name == seen


def test_an_alias_on_a_card_is_numbered_if_someone_in_sight_has_it(table):
    table.monster("vamp", alias="Pale guy")
    brent = table.monster("vamp", name="Brent", alias="A shopper")
    table.gm("write_note", title="Brent", topic="NPCs", alias="Pale guy")
    assert table[brent].alias == "Pale guy 2"

import hashlib
import json
from importlib.resources import files

import pytest

from homeroom.games.hibrid.model.genre import FIRST_GENRE, VITALITY, read_genre
from homeroom.games.hibrid.model.state import HibridState
from homeroom.table.core.refusal import Refusal
from tests.support.cove import NIGHT_SHIFT, CoveTable
from tests.support.tables import bearer


def test_another_genre_plays_with_no_change_to_the_code(table, client):
    url, key = f"/api/tables/{table.live.id}", bearer(table.keys["gm"])
    assert (
        client.post(f"{url}/files?type=load_genre&id=a", headers=key, content=NIGHT_SHIFT.encode()).status_code == 200
    )
    ana = table.join("Ana")
    ranks = {"Mopping": 4, "Till": 2, "Small Talk": 0}
    clerk = table.send(
        ana, "build", attributes={"GRIT": 4, "CHARM": 2}, ranks=ranks, aspect="Static Shock", angst="Stayed"
    ).created[0]
    table.restart()
    assert table.sheet(clerk).stats == {"STUN": 22, "PHYS": 10, "ARMV": 1, "Range": 9, "Coffee": 6}
    customer = table.adult()
    table.rolling(10, 3).by(clerk, "attempt", using="Mopping", target=customer, damage="mop")
    assert table.told(ana) == [
        "10 + Mopping 8 = 18 against 3 + HANDS 0 = 3. Success.",
        "Mr. Voss loses 5 STUN: 6, less 1 for armour.",
    ]
    table.gm("allow_aspect", use=table.use(clerk, target=customer))
    assert (table.stun(clerk), table.health(customer)) == (19, (-1, 6, "unconscious and bleeding"))
    assert (
        "STUN = 8 + 3 × GRIT + 1 × CHARM"
        in table.live.game.rulebook_for(table.state, table.state.table.seats[ana]).model_dump_json()
    )
    assert table.refused("gm", "load_genre", text=NIGHT_SHIFT).code == "has_characters"


def test_a_genre_as_people_type_it_reads_the_same():
    typed = (
        NIGHT_SHIFT.replace("attribute_points", "Attribute-Points")
        .replace('"GRIT"', '"grit"')
        .replace("STUN =", "Stun =")
    )
    assert read_genre("\ufeff" + typed.replace('"read"', '"Read"').replace("\n", "\r\n")) == read_genre(NIGHT_SHIFT)


def test_an_illegal_genre_is_refused_with_every_problem_named():
    text = (
        NIGHT_SHIFT.replace("ite = 2\nranks", "ite = 2\ntitel = 'x'\nranks")
        .replace('attribute = "HANDS"', 'attribute = "HANS"')
        .replace("base = 6", "base = \"__import__('os')\"")
        .replace('dice = "1d4"', 'dice = "1d0"')
        .replace("ARMV = { base = 1 }", "")
        .replace("[4, 2, 0]", "[4, 2]")
    )
    with pytest.raises(Refusal) as refusal:
        read_genre(text)
    assert set(refusal.value.items) == {
        "“titel” isn’t known here. Did you mean “title”?",
        "In skills, Till, attribute: “HANS” isn’t known here. Did you mean “HANDS”?",
        "“stats, PHYS, base” must be a whole number.",
        "In weapons, Mop, dice: A die has from 2 to 1,000 sides.",
        "“stats” needs ARMV, which the engine plays by.",
        "“ranks” has 2 numbers, for 3 skills.",
    }


@pytest.mark.case("C16")
def test_what_the_tables_that_logged_no_genre_play_by_never_changes():
    frozen = json.loads((files("homeroom.games.hibrid") / "content/genres/first-tables.json").read_bytes())
    assert hashlib.sha256(json.dumps(frozen).encode()).hexdigest()[:16] == "d8181c0c6b336cdc"
    assert HibridState().genre == FIRST_GENRE
    assert dict(HibridState().rules) == {"phys": None, "ite": "on", "strain": "bleeds", "multi_action": "per-action"}


@pytest.mark.case("C16")
def test_editing_the_shipped_genre_changes_new_tables_and_their_rulebooks_only(table, ben, tmp_path, monkeypatch):
    table.harm(ben, 10)
    tougher = VITALITY.but(stats=VITALITY.stats | {"STUN": VITALITY.stats["STUN"].but(base=30)})
    for module in ("rules.session", "views.rulebook"):
        monkeypatch.setattr(f"homeroom.games.hibrid.{module}.VITALITY", tougher)
    table.restart()
    newer = CoveTable(tmp_path / "newer")
    assert (table.health(ben), newer.stun(newer.student("Cy"))) == ((0, 10, "unconscious and bleeding"), 30)
    for each, base in ((table, 10), (newer, 30)):
        rulebook = each.live.game.rulebook_for(each.state, each.state.table.seats["gm"])
        assert f"STUN = {base} + 5 × RSIL" in rulebook.model_dump_json()
    newer.host.close()


@pytest.mark.case("C21")
def test_a_genre_that_does_not_say_what_it_fights_with_has_it_worked_out():
    assert FIRST_GENRE.fighting == VITALITY.fighting == ["Jock", "STR", "RFLX"]
    assert read_genre(NIGHT_SHIFT).fighting == ["Mopping", "GRIT", "HANDS"]
    assert read_genre(NIGHT_SHIFT.replace("[rolls]", '[rolls]\nfights_with = ["till"]')).fighting == ["Till", "HANDS"]


@pytest.mark.case("C23")
def test_a_genre_with_thousands_of_names_is_refused_before_any_is_looked_up():
    names = "".join(f"A{number} = 1\n" for number in range(7000))
    with pytest.raises(Refusal, match="A genre holds at most"):
        read_genre(f"{NIGHT_SHIFT}\n[stats.Luck.per]\n{names}")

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

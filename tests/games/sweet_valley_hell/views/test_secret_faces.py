"""A face follows only from what has been revealed."""

import pytest

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.table.core.readers import SCREEN
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C8")


def faces_before_and_after_the_reveal(kind, arrival):
    """As a player and the screen see them."""
    table = ValleyTable(None)
    seats = table.seat(table.teen()), SCREEN
    foe = table.insist("add_monster", kind=kind, alias="A wet shape", **arrival).created[-1]
    before = [table.view(seat).faces[foe] for seat in seats]
    table.gm("reveal", character=foe, facets=["nature"])
    return before, [table.view(seat).faces[foe] for seat in seats]


@pytest.mark.parametrize("arrival", [{}, {"name": "Granny"}, {"count": 3, "mob": True}])
@pytest.mark.parametrize("kind", [kind for kind in CATALOG.kinds if kind != "vamp"])
def test_twin_tables_show_one_face_until_its_nature_is_revealed(kind, arrival):
    before, after = faces_before_and_after_the_reveal(kind, arrival)
    twins_before, twins_after = faces_before_and_after_the_reveal("vamp", arrival)
    assert before == twins_before
    assert (after, twins_after) == ([f"monster-{kind}"] * 2, ["monster-vamp"] * 2)

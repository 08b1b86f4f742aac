"""The forecast before anyone has a character."""

import pytest

from tests.support.cove import CoveTable
from tests.support.valley import ValleyTable


@pytest.mark.parametrize(("kind", "foe"), [(ValleyTable, "vamp"), (CoveTable, "adult")])
def test_it_is_that_of_the_four_ready_made_characters_and_says_so(kind, foe):
    table, foes = kind(None), [{"kind": foe, "count": 2}]
    typical = table.preview("gm", "line_up", foes=foes)
    for build in list(table.live.game.ready_made(table.state.story))[:4]:
        table.send(table.join(build.command["name"]), "build", **build.command)
    real = table.preview("gm", "line_up", foes=foes)
    assert (typical.typical_party, real.typical_party, len(typical.party)) == (True, False, 4)
    assert (typical.win, typical.rounds) == (real.win, real.rounds)
    table.host.close()

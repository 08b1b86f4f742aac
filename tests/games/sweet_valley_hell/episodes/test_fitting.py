"""The closed form that sizes foes, against the forecast."""

import runpy
from pathlib import Path

import pytest

from tests.support.valley_evenings import TRUE_FORMS, ValleyEvening, showdown

SCRIPT = runpy.run_path(str(Path(__file__).parents[4] / "scripts/check_fitting.py"))


@pytest.mark.rule("S45")
@pytest.mark.parametrize(
    ("players", "kind", "edges", "prices", "chance"),
    [(1, "demon", 0, 2, 0.60), (2, "dead-walker", 2, 0, 0.88), (3, "archon", 0, 2, 0.60)],
)
def test_the_forecast_agrees_with_the_aim(players, kind, edges, prices, chance):
    _, forecast = SCRIPT["aim_and_forecast"](players, TRUE_FORMS[kind], edges, prices)
    assert forecast == pytest.approx(chance, abs=0.07)


@pytest.mark.rule("S45")
def test_a_harder_level_or_a_larger_party_meets_a_tougher_boss():
    def boss(players, level):
        table = ValleyEvening(players).begin(level=level, true_form=TRUE_FORMS["vamp"], muscle=[])
        table.accuse()
        return table.boss.fight, table.boss.body.maximum

    assert boss(4, "easy") < boss(4, "normal") < boss(4, "hard") < boss(8, "hard")


def test_muscle_is_no_tougher_for_a_leader_who_has_no_body():
    table = showdown("archon", 4, muscle=[{"kind": "vamp"}])
    (muscle,) = (foe for foe in table.foes if foe.id != table.boss.id)
    assert muscle.body.maximum < table.boss.mind.maximum

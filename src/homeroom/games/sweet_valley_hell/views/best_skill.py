"""Which way to go at a foe, judged from a player's view alone."""

from collections.abc import Iterable
from functools import lru_cache

from homeroom.dice.notation import Pool, parse_pool
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.games.sweet_valley_hell.views.characters import Figure, Sheet
from homeroom.table.views.prompts import ChoiceInput, Option

_STAYS_UP = "S26"
"""The rule of Mind over Body."""


def best_skill(me: Sheet, foe: Figure, exchanges: Iterable[Option]) -> str | None:
    """The one that would put it down soonest with nothing spent, or Fight if they are level. None if neither would."""
    offered = {move.command["skill"]: move.input("seen") for move in exchanges}
    ignores_body = any(power.rule == _STAYS_UP for power in foe.powers)
    chances: dict[str, float] = {}
    pace: dict[str, float] = {}
    for skill, pool in me.unspent_pools.items():
        if isinstance(theirs := offered.get(skill), ChoiceInput) and not (skill == "fight" and ignores_body):
            track = foe.body if skill == "fight" else foe.mind
            chances[skill] = _chance(pool, str(theirs.default))
            pace[skill] = chances[skill] / max(1, track.current if track else 1)
    # Each roll that is lost hurts, so a long shot is no short cut.
    likely = (skill for skill in pace if 2 * chances[skill] >= max(chances.values()))
    return max(likely, key=pace.__getitem__, default=None)


@lru_cache(maxsize=1024)
def _chance(mine: Pool, theirs: str) -> float:
    return float(odds(mine, parse_pool(theirs)).win)

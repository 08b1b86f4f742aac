"""What an exchange would come to, shown before it is rolled. It is worked out from the two pools alone."""

from homeroom.dice.notation import written
from homeroom.games.sweet_valley_hell.odds import odds
from homeroom.games.sweet_valley_hell.state import Side, TieRule
from homeroom.table.commands import Preview


class Chances(Preview):
    template = "chances.html"

    pool: str | None = None
    against: str | None = None
    rival: str = ""
    win: str | None = None
    """An exact fraction, like `tie` and `lose`. None when the other pool isn't known yet."""
    tie: str | None = None
    lose: str | None = None
    note: str = ""


def chances(mine: Side, theirs: Side, ties: TieRule, note: str = "") -> Chances:
    exact = odds(mine.pool, theirs.pool, ties)
    return Chances(
        pool=written(mine.pool),
        against=written(theirs.pool),
        win=str(exact.win),
        tie=str(exact.tie),
        lose=str(exact.lose),
        note=note,
    )

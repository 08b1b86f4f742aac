"""What an exchange would come to, shown before it is rolled. It is worked out from the two pools alone."""

from typing import Self

from homeroom.dice.notation import written
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.model.state import Side, TieRule
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.table.core.commands import Preview
from homeroom.table.core.model import Model


class Option(Model):
    pops: int
    money: int
    win: str
    duel: float | None = None
    """The chance of winning the whole fight, for one who spends this now and spends well afterwards."""

    @property
    def spend(self) -> Funds:
        return Funds(pops=self.pops, money=self.money)


class Advice(Model):
    grid: tuple[tuple[Option, ...], ...]
    """A row for each sum of money, and in it a place for each number of Pops."""
    best: Funds | None = None
    """To spend now, for the best chance of winning the whole fight."""
    duel: float | None = None
    unspent: float | None = None
    assumes: str = ""
    if_kept_up: float | None = None
    """What `duel` would be if a pool that looks bought were bought again for every roll."""
    one_roll: bool = False
    """This roll settles it, so there is no fight to plan for."""


class Chances(Preview):
    template = "chances.html"

    pool: str | None = None
    against: str | None = None
    rival: str = ""
    win: str | None = None
    """An exact fraction, like `tie` and `lose`. None when the other pool isn't known yet."""
    tie: str | None = None
    lose: str | None = None
    entrance: str | None = None
    win_by_die: dict[str, str] | None = None
    """While the other pool isn't known: the chance to win against one die of each size."""
    advice: Advice | None = None
    note: str = ""

    def without_odds(self) -> Self:
        return self.but(win=None, tie=None, lose=None, entrance=None, win_by_die=None, advice=None)


def against_any_die(mine: Side, ties: TieRule, note: str) -> Chances:
    wins = {f"d{die}": str(odds(mine.pool, (die,), ties).win) for die in SIZES[:5]}
    return Chances(pool=written(mine.pool), win_by_die=wins, note=note)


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

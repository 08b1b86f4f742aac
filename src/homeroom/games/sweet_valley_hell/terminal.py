"""This game's subcommands: each public function is one."""

import json
from typing import Annotated, Literal

import typer

from homeroom.dice.notation import parse_pool, within_limit, written
from homeroom.games.sweet_valley_hell.model.character import HitPoints
from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.sizes import SIZES, Die
from homeroom.games.sweet_valley_hell.odds.duel import Matchup, best_plan
from homeroom.games.sweet_valley_hell.odds.hits import hit_odds
from homeroom.games.sweet_valley_hell.rules.exchange.pools import BONUS_DIE
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Malformed
from homeroom.table.core.wording import counted
from homeroom.table.terminal import Json, bars

Ties = Annotated[Literal["standoff", "next-highest"], typer.Option(help="The house rule for equal highest dice.")]
Whose = Literal["mine", "theirs"] | None

MOST_TIE_BREAKING_DICE = 40


def odds(
    mine: Annotated[str, typer.Argument(help="A pool, such as 4d8 or 1d10+1d6.")],
    theirs: str,
    ties: Ties = "standoff",
    devour: Annotated[Whose, typer.Option(help="That side is latched on: its bonus d6 is added.")] = None,
    speed: Annotated[Whose, typer.Option(help="That side still has its Speed.")] = None,
    mind: Annotated[int | None, typer.Option(min=0, help="The other side's Mind, for the chance of Entrance.")] = None,
    as_json: Json = False,
) -> None:
    """Sweet Valley Hell: the exact odds of one exchange."""
    devours = (devour == "mine", devour == "theirs")
    pools = [
        within_limit(parse_pool(text) + (BONUS_DIE,) * bonus)
        for text, bonus in zip((mine, theirs), devours, strict=True)
    ]
    if max(*pools[0], *pools[1]) > SIZES[-1]:
        raise Malformed("bad_dice", f"The largest die in an exchange is the d{SIZES[-1]}.")
    if ties != "standoff" and max(map(len, pools)) > MOST_TIE_BREAKING_DICE:
        raise Malformed(
            "bad_dice", f"Under next-highest, hits are worked out for at most {MOST_TIE_BREAKING_DICE} dice a pool."
        )
    rolled = hit_odds(pools[0], pools[1], ties, devours)
    landed = {"theirs": rolled.against_speed(), "mine": rolled.flipped().against_speed().flipped(), None: rolled}[speed]
    chances = {"win": rolled.win, "tie": 1 - rolled.win - rolled.lose, "lose": rolled.lose}
    if mind is not None:
        chances["entrance"] = rolled.to_entrance(mind)
    if as_json:
        hits = {str(hits): str(chance) for hits, chance in landed.chances().items()}
        typer.echo(json.dumps({**{name: str(chance) for name, chance in chances.items()}, "hits": hits}))
        return
    rows = {_hits_in_words(hits): chance for hits, chance in landed.chances().items() if chance >= 0.0005}
    typer.echo(f"{written(pools[0])} against {written(pools[1])}\n\n{bars(chances, 3)}\n\n{bars(rows)}")


def _hits_in_words(hits: int) -> str:
    return f"{'deal' if hits > 0 else 'take'} {counted(abs(hits), 'hit')}" if hits else "no hits"


class _Duellists(Model):
    die: Die
    body: HitPoints
    pops: Pops
    money: Money
    foe_die: Die
    foe_body: HitPoints


def duel(
    die: Annotated[str, typer.Option(help="Such as d6.")],
    foe_die: Annotated[str, typer.Option()],
    body: int = 5,
    foe_body: int = 5,
    pops: int = 2,
    money: str = "400",
    ties: Ties = "standoff",
    as_json: Json = False,
) -> None:
    """Sweet Valley Hell: a fight to 0 Body against a foe who doesn't spend, and the best way to spend on it."""
    given = _Duellists.model_validate(
        {"die": die, "body": body, "pops": pops, "money": money, "foe_die": foe_die, "foe_body": foe_body}
    )
    matchup = Matchup(given.die, (given.foe_die,), ties=ties)
    best, unspent = (
        best_plan(matchup, body, foe_body, purse) for purse in (Funds(pops=pops, money=given.money), Funds())
    )
    if as_json:
        typer.echo(json.dumps({"unspent": unspent.chance, "best": best.chance, "first_move": best.spend.model_dump()}))
    else:
        chart = bars({"spending nothing": unspent.chance, "spending well": best.chance})
        typer.echo(f"The chance of winning\n\n{chart}\n\nOn the first roll, spend {best.spend}.")


def matchups(fights: Annotated[int, typer.Option(help="For each cell.")] = 20_000) -> None:
    """Sweet Valley Hell: print a Markdown page of every legal build, and parties of 2 to 5, against every monster."""
    # Imported here so that the other subcommands start without the rules of a whole fight.
    from homeroom.games.sweet_valley_hell.odds.matchups import page

    for line in page(fights):
        typer.echo(line)

"""This game's subcommands: each public function is one."""

import json
from typing import Annotated, Literal

import typer

from homeroom.dice.notation import parse_pool, within_limit, written
from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.games.sweet_valley_hell.model.character import HitPoints
from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.sizes import SIZES, Die
from homeroom.games.sweet_valley_hell.odds.duel import Matchup, best_plan
from homeroom.games.sweet_valley_hell.odds.forecast import EncounterFile, Teen
from homeroom.games.sweet_valley_hell.odds.hits import hit_odds
from homeroom.games.sweet_valley_hell.odds.tactics import Tactics
from homeroom.games.sweet_valley_hell.rules.cast.building import legal_builds
from homeroom.games.sweet_valley_hell.rules.cast.npcs import Foe
from homeroom.games.sweet_valley_hell.rules.exchange.pools import BONUS_DIE
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Malformed
from homeroom.table.core.wording import counted, estimate
from homeroom.table.forecast.forecasting import Forecasting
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
    typer.echo(f"{written(pools[0])} against {written(pools[1])}\n\n{bars(chances)}\n\n{bars(rows)}")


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
    builds = {f"d{fight}/d{sosh}": Teen(fight=fight, sosh=sosh) for fight, sosh in legal_builds(8)}
    parties = {f"{count} players": Teen(fight=6, sosh=6, count=count) for count in range(2, 6)}
    typer.echo(
        _INTRODUCTION.format(
            fights=fights, tactics="\n".join(f"- {line}" for line in Tactics().in_words()).replace("$", r"\$")
        )
    )
    for title, columns in (("One player, by Fight/Sosh", builds), ("Parties of d6/d6 players", parties)):
        typer.echo(f"\n## {title}\n\n| Against | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
        for name, foe in _every_foe().items():
            encounters = (EncounterFile(game="-", party=(teen,), foes=(foe,)).encounter() for teen in columns.values())
            cells = (estimate(Forecasting(encounter, fights)().win).replace("<", "&lt;") for encounter in encounters)
            typer.echo(f"| {name} | {' | '.join(cells)} |")


def _every_foe() -> dict[str, Foe]:
    foes: dict[str, Foe] = {}
    for key, kind in CATALOG.kinds.items():
        rollable = {name: variant for name, variant in kind.variants.items() if variant.fight or variant.sosh}
        foes |= {
            f"{kind.name}, {variant.label.lower()}": Foe(kind=key, variant=name) for name, variant in rollable.items()
        }
        if rollable:
            foes[f"{kind.name} mob"] = Foe(kind=key, count=3)
    return foes | {person.name: Foe(kind=key) for key, person in CATALOG.people.items() if person.kind}


_INTRODUCTION = """<!-- Written by: homeroom matchups > docs/matchups.md -->

# Sweet Valley Hell: who beats whom

The chance that the players bring the foe down before they all go down, from {fights:,} forecast fights a cell, so
within about a point. Everyone starts whole, with the usual allowance. A mob is of the kind's first variant. Ghosts
can't be rolled against.

{tactics}"""

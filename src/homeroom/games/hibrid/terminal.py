"""This game's subcommands: each public function is one."""

import json
from fractions import Fraction
from typing import Annotated, Literal

import typer

from homeroom.games.hibrid.model.genre import VITALITY
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.odds.exact import chance_against, chance_of_knockout, chance_opposed, damage_chances
from homeroom.games.hibrid.rules.arithmetic import penalty
from homeroom.games.hibrid.rules.harm import read_damage
from homeroom.table.core import spelling
from homeroom.table.core.refusal import Malformed
from homeroom.table.terminal import Json, bars


def chance(
    modifier: Annotated[int, typer.Option(help="The Action Level or attribute.")] = 0,
    difficulty: int | None = None,
    opposed: Annotated[int | None, typer.Option(help="The other side's modifier.")] = None,
    actions: Annotated[int, typer.Option(min=1, max=9)] = 1,
    multi_action: Literal["per-action", "per-extra-action"] = "per-action",
    damage: Annotated[str | None, typer.Option(help="A number, or dice to roll, such as 2d6+1.")] = None,
    armv: int = 0,
    aspect: Annotated[str | None, typer.Option(help="For the chance that its rolled cost knocks its user out.")] = None,
    stun: Annotated[int, typer.Option(help="Of whoever takes the damage or pays the cost.")] = 10,
    as_json: Json = False,
) -> None:
    """Vitality is Bizaare: the exact chances of a roll, of damage through armour, or of an Aspect's cost."""
    story, net = HibridState(genre=VITALITY), modifier - penalty(actions, multi_action)
    found: dict[str, Fraction] = {}
    through: dict[int, Fraction] = {}
    if difficulty is not None and opposed is not None:
        raise Malformed("two_bars", "A roll is against --difficulty or --opposed, not both.")
    if difficulty is not None or opposed is not None:
        found["success"] = (
            chance_against(net, difficulty) if difficulty is not None else chance_opposed(net, opposed or 0)
        )
    if damage is not None:
        blow = read_damage(damage, story, any_at_all=True)
        through = damage_chances(blow, rolled=True, armv=armv)
        found["knockout"] = found.get("success", 1) * chance_of_knockout(blow, stun, rolled=True, armv=armv)
    if aspect is not None:
        cost = story.genre.kind_of(spelling.named(aspect, story.genre.aspects)).stun
        found["cost knockout"] = chance_of_knockout(cost, stun, rolled=True) if cost else Fraction()
    if not found:
        raise Malformed("nothing_asked", "Give --difficulty, --opposed, --damage or --aspect.")
    if as_json:
        spread = {"damage": {str(amount): str(odds) for amount, odds in through.items()}} if through else {}
        typer.echo(json.dumps({name.replace(" ", "_"): str(odds) for name, odds in found.items()} | spread))
    else:
        spread_chart = (
            f"\n\nIf it lands\n{bars({f'{amount} STUN': odds for amount, odds in through.items()})}" if through else ""
        )
        typer.echo(bars(found) + spread_chart)

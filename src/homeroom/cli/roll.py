"""`homeroom roll`."""

import json
from typing import Annotated

import typer

from homeroom.dice.notation import parse
from homeroom.dice.sources import RandomDice, faces_for
from homeroom.table.terminal import Json


def roll(
    dice: Annotated[list[str], typer.Argument(help="Such as: 2d10 + 3 for the locker")],
    as_json: Json = False,
) -> None:
    """Roll dice."""
    formula = parse(" ".join(dice))
    faces = faces_for(formula.pool, RandomDice())
    if as_json:
        typer.echo(json.dumps({"total": formula.total(faces), "faces": faces, "label": formula.label}))
    else:
        typer.echo(f"{formula.total(faces)} {formula.label}".strip() + f" ({formula}: {', '.join(map(str, faces))})")

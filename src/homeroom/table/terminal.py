"""What subcommands have in common: the --json option, and bar charts."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

import typer

from homeroom.table.core.wording import percent

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_WIDTH = 40


def bars(chances: Mapping[str, Fraction] | Mapping[str, float]) -> str:
    """
    >>> print(bars({"win": 0.5, "tie": 0.02}))
    win   50%  ████████████████████████████████████████
    tie    2%  ██
    """
    widest, longest = max(map(len, chances)), max(map(float, chances.values())) or 1
    rows = (
        f"{label:>{widest}}  {percent(chance):>4}  {'█' * round(_WIDTH * chance / longest)}"
        for label, chance in chances.items()
    )
    return "\n".join(row.rstrip() for row in rows)

"""What subcommands have in common: the --json option, and bar charts."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

import typer

from homeroom.table.core.wording import percent, percents

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_WIDTH = 40


def bars(chances: Mapping[str, Fraction] | Mapping[str, float], whole: int = 0) -> str:
    """The first `whole` of them add up to 100%.

    >>> print(bars({"win": 0.5, "tie": 0.02}))
    win   50%  ████████████████████████████████████████
    tie    2%  ██
    """
    widest, longest = max(map(len, chances)), max(map(float, chances.values())) or 1
    values: list[Fraction | float] = [*chances.values()]
    shares = [*percents(values[:whole]), *map(percent, values[whole:])]
    rows = (
        f"{label:>{widest}}  {share:>4}  {'█' * round(_WIDTH * chance / longest)}"
        for label, chance, share in zip(chances, values, shares, strict=True)
    )
    return "\n".join(row.rstrip() for row in rows)

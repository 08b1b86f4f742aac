"""`homeroom forecast`."""

from pathlib import Path
from typing import Annotated

import typer

from homeroom.cli.output import read_file
from homeroom.games import game_of
from homeroom.host.collector import collect_seldom
from homeroom.table.core.wording import estimate, figure
from homeroom.table.forecast.encounter import Forecast
from homeroom.table.forecast.forecasting import Forecasting
from homeroom.table.terminal import Json, bars

_LONG_RUN = 500_000


def forecast(
    encounter: Annotated[Path, typer.Argument(help="A TOML file with a party and its foes.")],
    fights: int = 100_000,
    seed: Annotated[int | None, typer.Option(min=0, help="For a repeatable run.")] = None,
    fair: Annotated[
        int | None, typer.Option(min=1, max=99, help="Propose changes toward this chance, in percent.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Forecast a whole party against a whole encounter."""
    # Imported here so that a server doesn't hold Rich in memory.
    from rich.console import Console
    from rich.progress import Progress

    collect_seldom()
    text = read_file(encounter)
    work = Forecasting(game_of(text).read_encounter(text), fights, seed, fair)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=fights < _LONG_RUN or not console.is_terminal) as progress:
        task = progress.add_task("Fighting", total=fights)
        result = work(lambda played: progress.advance(task, played))
    typer.echo(result.model_dump_json() if as_json else _in_words(result))


def _in_words(result: Forecast) -> str:
    low, high = result.interval
    headline = f"{result.verdict.capitalize()}: the party wins {result.win:.1%} ({low:.1%} to {high:.1%})"
    headline += f" of {result.fights:,} fights."
    length = f"Someone goes down in {estimate(result.anyone_down)}. It takes {result.rounds:.1f} rounds on average."
    fallen = bars({f"{count} down": chance for count, chance in enumerate(result.by_fallen)}, len(result.by_fallen))
    tolls = [
        f"{one.name}: down {estimate(one.goes_down)}, "
        + ", ".join(f"{name} {figure(name, cost)}" for name, cost in one.toll.items())
        for one in result.party
    ]
    also = [f"{name}: {figure(name, value)}" for name, value in result.also.items()]
    proposals = [f"{one.change}: {estimate(one.win)}" for one in result.proposals]
    parts = (
        [headline, length],
        [fallen],
        [*tolls, *also],
        ["It assumes:", *result.assumptions],
        ["To make it fair:", *proposals] if proposals else [],
    )
    return "\n\n".join("\n".join(part) for part in parts if part)

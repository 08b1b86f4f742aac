"""The log that a table starts with, decided in memory so that a refusal leaves no table behind."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from homeroom.host.files.intake import Intake, NeedsCleaning
from homeroom.host.log import row_of
from homeroom.host.world import World
from homeroom.store.store import EntryRow, ImageRow
from homeroom.table import engine
from homeroom.table.core.act import Sources
from homeroom.table.core.commands import Command
from homeroom.table.core.events import fold
from homeroom.table.core.readers import GM
from homeroom.table.core.rehearsal import rehearsal_sources
from homeroom.table.game import Game


def first_log(
    game: Game[Any], created: int, world: World, commands: Iterable[Command[Any]] = ()
) -> tuple[list[EntryRow], list[ImageRow]]:
    """The game's own first entries and one for each of the GM's commands, and then their images."""
    entries = engine.first_entries(game, replace(rehearsal_sources(), number=created))
    state = fold(game.first_state, entries)
    images: dict[str, bytes] = {}
    for number, command in enumerate(commands, start=created + 1):
        intake = Intake()
        sources: Sources[Any] = replace(rehearsal_sources(world.dice, world.new_id), number=number, images=intake)
        try:
            decision = engine.decide(game, state, state.table.seats[GM], command, sources)
        except NeedsCleaning:
            intake.clean((), images.get)
            decision = engine.decide(game, state, state.table.seats[GM], command, sources)
        state, images = decision.state, images | intake.kept
        entries.append(decision.entry)
    rows = [row_of(entry, position) for position, entry in enumerate(entries, start=1)]
    return rows, [ImageRow(id, image) for id, image in images.items()]

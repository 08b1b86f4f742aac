"""HiBRiD, plugged into the table as Vitality is Bizaare."""

from pathlib import Path

from homeroom.games.hibrid import (
    answering,
    aspects,
    attempts,
    building,
    cast,
    effects,
    encounters,
    harm,
    insights,
    ite,
    jaunt,
    overrule,
    resolution,
    rounds,
    session,
    tasks,
)
from homeroom.games.hibrid.book import RULEBOOK, own_rulebook
from homeroom.games.hibrid.genre import VITALITY
from homeroom.games.hibrid.panels import entry_tools, panels
from homeroom.games.hibrid.state import Cove
from homeroom.games.hibrid.terminal import SUBCOMMANDS
from homeroom.games.hibrid.views import DirectorView, StudentView, view
from homeroom.table import casting
from homeroom.table.game import Game

GAME = Game(
    key="vitality-is-bizaare",
    title=VITALITY.title,
    blurb=VITALITY.about,
    gm_title="Director",
    folder=Path(__file__).parent,
    modules=(
        *(casting, session, building, cast, overrule, encounters),
        *(attempts, answering, tasks, resolution, harm, rounds),
        *(aspects, effects, insights, jaunt, ite),
    ),
    opening=Cove(),
    view=view,
    view_types=(StudentView, DirectorView),
    panels=panels,
    read_encounter=encounters.read_encounter,
    subcommands=SUBCOMMANDS,
    entry_tools=entry_tools,
    rulebook=RULEBOOK,
    own_rulebook=own_rulebook,
    note_topics=("The setting", "Current events", "Predictions", "Index cards"),
    reference=lambda game: game.genre,
)

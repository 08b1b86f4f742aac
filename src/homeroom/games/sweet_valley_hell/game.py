"""Sweet Valley Hell, plugged into the table."""

from pathlib import Path

from homeroom.games.sweet_valley_hell import (
    answering,
    apocalypse,
    bouts,
    building,
    cast,
    choices,
    encounters,
    exchange,
    fights,
    finishing,
    harm,
    hit_points,
    mobs,
    npcs,
    offers,
    overrule,
    purse,
    resolution,
    session,
    stakes,
    turning,
    turns,
)
from homeroom.games.sweet_valley_hell.book import RULEBOOK
from homeroom.games.sweet_valley_hell.catalog import CATALOG
from homeroom.games.sweet_valley_hell.panels import panels
from homeroom.games.sweet_valley_hell.powers import devour, possession, regeneration, speed
from homeroom.games.sweet_valley_hell.state import Valley
from homeroom.games.sweet_valley_hell.terminal import SUBCOMMANDS
from homeroom.games.sweet_valley_hell.views import PlayerView, PrincipalView, view
from homeroom.table import casting
from homeroom.table.game import Game

GAME = Game(
    key="sweet-valley-hell",
    title="Sweet Valley Hell",
    blurb="It’s 1994, you’re a senior, and a hole to Hell just opened near the mall. Quick to learn, loud to play.",
    gm_title="Principal",
    folder=Path(__file__).parent,
    modules=(
        *(casting, session, purse, building, cast, npcs, mobs, overrule, encounters),
        *(exchange, answering, stakes, bouts, resolution, turns, harm, hit_points, fights, finishing),
        *(offers, choices, turning, apocalypse, devour, possession, regeneration, speed),
    ),
    opening=Valley(),
    welcome=purse.pay_allowance,
    view=view,
    view_types=(PlayerView, PrincipalView),
    panels=panels,
    read_encounter=encounters.read_encounter,
    subcommands=SUBCOMMANDS,
    rulebook=RULEBOOK,
    note_topics=("The setting", "Current events", "Predictions", "Index cards"),
    reference=lambda _: CATALOG,
    entry_tools=lambda view: ("move_hits",) * view.me.is_gm,
)

"""HiBRiD, plugged into the table as Vitality is Bizaare."""

from pathlib import Path

from homeroom.games.hibrid import (
    answering,
    aspects,
    attempts,
    building,
    calling_off,
    calls,
    cast,
    effects,
    encounters,
    exits,
    fates,
    harm,
    homebrew,
    insights,
    ite,
    jaunt,
    overrule,
    resolution,
    reveals,
    rounds,
    session,
    sheets,
    tasks,
    undoing,
)
from homeroom.games.hibrid.book import RULEBOOK, own_rulebook
from homeroom.games.hibrid.foe import Foe
from homeroom.games.hibrid.genre import VITALITY
from homeroom.games.hibrid.panels import dialogs, entry_tools, panels
from homeroom.games.hibrid.state import Cove
from homeroom.games.hibrid.terminal import SUBCOMMANDS
from homeroom.games.hibrid.views import DirectorView, StudentView, view
from homeroom.table import casting
from homeroom.table.game import Game
from homeroom.table.hooks import Hooks
from homeroom.table.sandbox import rehearsal

GAME = Game(
    key=sheets.KEY,
    title=VITALITY.title,
    blurb=VITALITY.about,
    gm_title="Director",
    folder=Path(__file__).parent,
    modules=(
        *(casting, session, building, cast, reveals, overrule, encounters, homebrew, sheets),
        *(attempts, answering, tasks, resolution, harm, fates, rounds, calls, calling_off, exits),
        *(aspects, effects, insights, jaunt, ite),
    ),
    opening=Cove(),
    hooks=Hooks(
        key=sheets.KEY,
        set_up=session.set_up,
        step_of=undoing.step_of,
        health=undoing.health,
        before_exit=exits.before_exit,
        clear_stage=rounds.leave_scene,
        foe=Foe,
        bring_on=homebrew.stage,
        rehearse=rehearsal,
        read_pack=homebrew.read_pack,
        take_homebrew=homebrew.take_homebrew,
    ),
    starter=Path(__file__).parent / "genres/starter.toml",
    ready_made=[one.model_dump() for one in VITALITY.premades],
    cards=sheets.npc_cards,
    view=view,
    view_types=(StudentView, DirectorView),
    panels=panels,
    dialogs=dialogs,
    read_encounter=encounters.read_encounter,
    subcommands=SUBCOMMANDS,
    pack_of=homebrew.pack_of,
    read_character=sheets.read_character,
    papers=sheets.papers,
    blank=sheets.blank,
    entry_tools=entry_tools,
    rulebook=RULEBOOK,
    own_rulebook=own_rulebook,
    reference=lambda game: game.genre,
)

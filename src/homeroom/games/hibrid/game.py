"""HiBRiD, plugged into the table as Vitality is Bizaare."""

from pathlib import Path

from homeroom.games.hibrid.model.foe import Foe
from homeroom.games.hibrid.model.genre import VITALITY
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.odds import forecast as encounters
from homeroom.games.hibrid.panels import dialogs, entry_tools, panels
from homeroom.games.hibrid.rules import calling_off, exits, harm, rounds, session, undoing
from homeroom.games.hibrid.rules.aspects import effects, insights, jaunt
from homeroom.games.hibrid.rules.aspects import using as aspects
from homeroom.games.hibrid.rules.cast import building, fates, homebrew, overrule, reveals
from homeroom.games.hibrid.rules.cast import npcs as cast
from homeroom.games.hibrid.rules.rolls import answering, attempts, calls, ite, resolution, tasks
from homeroom.games.hibrid.terminal import SUBCOMMANDS
from homeroom.games.hibrid.views import printing as sheets
from homeroom.games.hibrid.views.rulebook import RULEBOOK, own_rulebook
from homeroom.games.hibrid.views.seat import DirectorView, StudentView, view
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.rules import Hooks
from homeroom.table.game import Game
from homeroom.table.story import cast as casting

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
    opening=HibridState(),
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

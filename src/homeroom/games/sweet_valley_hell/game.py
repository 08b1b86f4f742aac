"""Sweet Valley Hell, plugged into the table."""

from pathlib import Path

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.odds import forecast as encounters
from homeroom.games.sweet_valley_hell.panels import dialogs, panels
from homeroom.games.sweet_valley_hell.rules import (
    apocalypse,
    choices,
    editions,
    hit_points,
    lapses,
    offers,
    purse,
    session,
    shifting,
    standing,
)
from homeroom.games.sweet_valley_hell.rules.cast import arrivals as cast
from homeroom.games.sweet_valley_hell.rules.cast import (
    building,
    finishing,
    homebrew,
    mobs,
    naming,
    npcs,
    overrule,
    turning,
)
from homeroom.games.sweet_valley_hell.rules.exchange import answering, fights, redirecting, resolution, stakes, turns
from homeroom.games.sweet_valley_hell.rules.exchange import pending as bouts
from homeroom.games.sweet_valley_hell.rules.exchange import starting as exchange
from homeroom.games.sweet_valley_hell.rules.powers import devour, possession, regeneration, speed
from homeroom.games.sweet_valley_hell.terminal import SUBCOMMANDS
from homeroom.games.sweet_valley_hell.views import printing as sheets
from homeroom.games.sweet_valley_hell.views.rulebook import RULEBOOK, rulebook_of
from homeroom.games.sweet_valley_hell.views.seat import PlayerView, PrincipalView, ready_made, view
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.rules import Hooks
from homeroom.table.game import Game
from homeroom.table.story import cast as casting

GAME = Game(
    key=sheets.KEY,
    title="Sweet Valley Hell",
    blurb="It’s 1994, you’re a senior, and a hole to Hell just opened near the mall. Quick to learn, loud to play.",
    gm_title="Principal",
    folder=Path(__file__).parent,
    modules=(
        *(casting, session, purse, building, cast, npcs, mobs, overrule, encounters, homebrew, sheets),
        *(exchange, answering, stakes, bouts, resolution, turns, redirecting, hit_points, fights, finishing),
        *(offers, choices, turning, shifting, apocalypse, devour, possession, regeneration, speed),
        *(editions, naming),
    ),
    opening=ValleyState(),
    hooks=Hooks(
        key=sheets.KEY,
        set_up=editions.set_up,
        step_of=bouts.step_of,
        health=standing.health,
        before_exit=lapses.left_waiting,
        welcome=purse.pay_allowance,
        clear_stage=fights.end_any_fight,
        foe=npcs.Foe,
        bring_on=npcs.stage,
        rehearse=rehearsal,
        read_pack=homebrew.read_pack,
        take_homebrew=homebrew.take_homebrew,
    ),
    starter=Path(__file__).parent / "content/starter.toml",
    ready_made=[one.model_dump() for one in ready_made(editions.new_game())],
    cards=sheets.monster_cards,
    view=view,
    view_types=(PlayerView, PrincipalView),
    panels=panels,
    dialogs=dialogs,
    read_encounter=encounters.read_encounter,
    subcommands=SUBCOMMANDS,
    pack_of=homebrew.pack_of,
    read_character=sheets.read_character,
    papers=sheets.papers,
    blank=sheets.blank,
    rulebook=RULEBOOK,
    own_rulebook=lambda game: rulebook_of(game.edition),
    reference=lambda game: CATALOG.but(kinds=game.kinds, people=game.people, powers=game.powers),
    entry_tools=lambda view: {"move_hits": "Waive hits"} if view.me.is_gm else {},
)

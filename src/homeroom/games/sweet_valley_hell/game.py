"""Sweet Valley Hell, plugged into the table."""

from collections.abc import Mapping
from pathlib import Path

from homeroom.games.sweet_valley_hell import panels as page
from homeroom.games.sweet_valley_hell.episodes.substitute import ValleySubstitute
from homeroom.games.sweet_valley_hell.model.catalog import CATALOG, GAME_KEY
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.odds import forecast
from homeroom.games.sweet_valley_hell.rules import editions, lapses, purse, standing
from homeroom.games.sweet_valley_hell.rules.cast import card_numbers, homebrew, npcs, overrule
from homeroom.games.sweet_valley_hell.rules.exchange import fights, pending
from homeroom.games.sweet_valley_hell.views import foe_form, moves, printing, prompts, seat
from homeroom.games.sweet_valley_hell.views.rulebook import RULEBOOK, rulebook_of
from homeroom.table.core.model import Model
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.game import Game
from homeroom.table.story.prep.packs import NO_IMAGES
from homeroom.table.views.prompts import Option, option
from homeroom.table.views.seat import View


class SweetValleyHell(Game[ValleyState]):
    key = GAME_KEY
    title = "Sweet Valley Hell"
    blurb = "It’s 1994, you’re a senior, and a hole to Hell just opened near the mall. Quick to learn, loud to play."
    gm_title = "Principal"
    session_note = "Starting a session pays the allowances and opens the dice."
    threads_title = "Pager"
    message_word = "page"
    opening = ValleyState()
    rulebook = RULEBOOK
    starter = Path(__file__).parent / "content/starter.toml"
    episodes = ValleySubstitute()

    set_up = staticmethod(editions.set_up)
    welcome = staticmethod(purse.pay_allowance)
    see_off = staticmethod(purse.return_share)
    step_of = staticmethod(pending.step_of)
    health = staticmethod(standing.health)

    foe = npcs.Foe
    foe_for = staticmethod(npcs.foe_for)
    follow_card = staticmethod(overrule.follow_card)
    follow_numbers = staticmethod(card_numbers.follow_numbers)
    bring_on = staticmethod(npcs.stage)
    clear_stage = staticmethod(fights.end_any_fight)
    before_exit = staticmethod(lapses.left_waiting)

    view_types = (seat.PlayerView, seat.PrincipalView)
    view = staticmethod(seat.view)
    prompts = staticmethod(prompts.prompts)
    moves = staticmethod(moves.moves)
    stage = staticmethod(page.stage)
    panels = staticmethod(page.panels)
    between_rolls = staticmethod(page.between_rolls)
    roll_panels = staticmethod(page.roll_panels)
    dialogs = staticmethod(page.dialogs)
    foe_form = staticmethod(foe_form.foe_form)

    read_pack = staticmethod(homebrew.read_pack)
    take_homebrew = staticmethod(homebrew.take_homebrew)
    read_encounter = staticmethod(forecast.read_encounter)
    read_character = staticmethod(printing.read_character)
    papers = staticmethod(printing.papers)
    blank = staticmethod(printing.blank)
    cards = staticmethod(printing.monster_cards)

    def ready_made(self, story: ValleyState) -> list[Option]:
        return [option(f"Be {teen.name}", "build", **teen.model_dump(mode="json")) for teen in seat.ready_made(story)]

    def preview_basis(self, view: View) -> object:
        return page.preview_basis(view)

    def pack_of(self, story: ValleyState, title: str, images: Mapping[str, bytes] = NO_IMAGES) -> homebrew.ValleyPack:
        return homebrew.pack_of(story, self.key, title, images)

    def own_rulebook(self, story: ValleyState) -> Rulebook:
        return rulebook_of(story.edition)

    def reference(self, story: ValleyState) -> Model:
        return CATALOG.but(kinds=story.kinds, people=story.people, powers=story.powers)

    def entry_tools(self, view: View) -> dict[str, str]:
        return {"move_hits": "Waive hits"} if view.me.is_gm else {}


GAME = SweetValleyHell()

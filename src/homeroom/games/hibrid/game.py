"""HiBRiD, plugged into the table as Vitality is Bizaare."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import JsonValue

from homeroom.games.hibrid import panels as page
from homeroom.games.hibrid.episodes.prompts import episode_prompts
from homeroom.games.hibrid.episodes.substitute import HibridSubstitute
from homeroom.games.hibrid.model.foe import Foe
from homeroom.games.hibrid.model.genre import VITALITY
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.odds import forecast
from homeroom.games.hibrid.rules import exits, rounds, session, undoing
from homeroom.games.hibrid.rules.base import KEY
from homeroom.games.hibrid.rules.cast import card_numbers, homebrew, overrule
from homeroom.games.hibrid.rules.cast.ages import role_of
from homeroom.games.hibrid.views import foe_form, moves, printing, prompts, seat
from homeroom.games.hibrid.views.rulebook import RULEBOOK, own_rulebook
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.prep import Note
from homeroom.table.core.state import Seat, State
from homeroom.table.files.rulebook import Rulebook
from homeroom.table.game import Game
from homeroom.table.story.plot.kinship import as_related
from homeroom.table.story.prep.packs import NO_IMAGES
from homeroom.table.views.prompts import Option, Prompt, option


class Hibrid(Game[HibridState]):
    key = KEY
    title = VITALITY.title
    blurb = VITALITY.about
    gm_title = "Director"
    threads_title = "Phone"
    session_note = "Each new session brings back PHYS and Ité."
    message_word = "text"
    opening = HibridState()
    rulebook = RULEBOOK
    starter = Path(__file__).parent / "content/starter.toml"
    episodes = HibridSubstitute()

    set_up = staticmethod(session.set_up)
    step_of = staticmethod(undoing.step_of)
    health = staticmethod(undoing.health)
    not_replayed = staticmethod(undoing.not_replayed)

    foe = Foe
    bring_on = staticmethod(homebrew.stage)
    follow_card = staticmethod(overrule.follow_card)
    follow_numbers = staticmethod(card_numbers.follow_numbers)
    clear_stage = staticmethod(rounds.leave_scene)
    before_exit = staticmethod(exits.before_exit)

    view_types = (seat.StudentView, seat.DirectorView)
    view = staticmethod(seat.view)
    before_session = staticmethod(prompts.before_session)
    moves = staticmethod(moves.moves)
    preview_basis = staticmethod(page.preview_basis)
    stage = staticmethod(page.stage)
    panels = staticmethod(page.panels)
    between_rolls = staticmethod(page.between_rolls)
    roll_panels = staticmethod(page.roll_panels)
    dialogs = staticmethod(page.dialogs)
    foe_form = staticmethod(foe_form.foe_form)
    entry_tools = staticmethod(page.entry_tools)

    read_pack = staticmethod(homebrew.read_pack)
    take_homebrew = staticmethod(homebrew.take_homebrew)
    read_encounter = staticmethod(forecast.read_encounter)
    read_character = staticmethod(printing.read_character)
    papers = staticmethod(printing.papers)
    blank = staticmethod(printing.blank)
    cards = staticmethod(printing.npc_cards)

    def prompts(self, state: State[HibridState], seat: Seat) -> Iterator[Prompt]:
        yield from prompts.prompts(state, seat)
        yield from episode_prompts(state, seat)

    @staticmethod
    @remembered
    def looks_grown_up(card: Note) -> bool:
        return card.foe.get("kind", role_of(card)) == "adult"

    def foe_for(self, story: HibridState, card: Note) -> dict[str, JsonValue]:
        kind = role_of(as_related(card, story.ties))
        foe: dict[str, JsonValue] = {"kind": kind, **card.foe, "name": card.title, "count": 1}
        # An episode's people are written for the Cove, and another genre has other Aspects.
        is_unknown = story.casebook.playing and not story.can_cast({"aspect": foe.get("aspect")})
        return foe | {"aspect": None} if is_unknown else foe

    def ready_made(self, story: HibridState) -> list[Option]:
        return [
            option(f"Be {student.name}", "build", **student.model_dump(mode="json")) for student in story.genre.premades
        ]

    def pack_of(self, story: HibridState, title: str, images: Mapping[str, bytes] = NO_IMAGES) -> homebrew.HibridPack:
        return homebrew.pack_of(story, self.key, title, images)

    def own_rulebook(self, story: HibridState) -> Rulebook:
        return own_rulebook(story) or RULEBOOK

    def reference(self, story: HibridState) -> Model:
        return story.genre


GAME = Hibrid()

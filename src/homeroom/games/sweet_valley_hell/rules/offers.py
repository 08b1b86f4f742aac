"""Questions that the table puts to someone. A power that is a choice is offered, and never triggered unasked."""

from functools import cache
from typing import ClassVar

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import Offer, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyEvent
from homeroom.table.core.events import Mark
from homeroom.table.core.lines import Line
from homeroom.table.core.model import without
from homeroom.table.core.phrases import Phrase, mention, say
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.discovery import subclasses_in
from homeroom.table.story.people.characters import between

MOST_OFFERS = 100


class OfferMade(ValleyEvent):
    stored_as = "offer_made"

    offer: Offer

    def holds(self, story: ValleyState) -> bool:
        return self.offer.source in story.cast and self.offer.target in story.cast

    def basis(self, state: State[ValleyState]) -> object:
        offer, cast = self.offer, state.story.cast
        return choice_of(offer).basis(cast[offer.source], cast[offer.target], offer.hits)

    def apply(self, story: ValleyState) -> ValleyState:
        return story.but(offers={**story.offers, self.offer.id: self.offer})


class OfferClosed(ValleyEvent):
    stored_as = "offer_closed"

    offer: str

    def holds(self, story: ValleyState) -> bool:
        return self.offer in story.offers

    def apply(self, story: ValleyState) -> ValleyState:
        return story.but(offers=without(story.offers, self.offer))


def too_many_offers(story: ValleyState) -> str | None:
    if len(story.offers) < MOST_OFFERS:
        return None
    return f"At most {MOST_OFFERS} questions can wait. Some need answers first."


class Choice:
    """A kind of question. Its source did something, or may do something, to its target."""

    key: ClassVar[str]
    question: ClassVar[str]
    """With a {source}, a {target} and perhaps the offer's {text}."""
    rule: ClassVar[str | None] = None
    yes: ClassVar[str]
    no: ClassVar[str | None] = "No"
    asks_for: ClassVar[str | None] = None
    """The label of a text that must come with a yes."""
    outlasts_exit: ClassVar[bool] = False
    """It stays open when one of the two leaves the scene."""
    powers: ClassVar[tuple[str, ...]] = ()
    """Its source needs one of these, if any are listed."""
    is_a_move: ClassVar[bool] = True
    """A player's yes changes the story, so it waits while the game is paused or rolls are held."""
    attempt: ClassVar[str | None] = None
    """If its source asks it of the Principal: what that is called, with a {target}. The asker can withdraw it."""

    ending: ClassVar[str | None] = None
    """If a state lasts for as long as it waits: how the log says that this is over, with a {target}."""

    def stands(self, source: Character, target: Character) -> bool:
        """Whether a yes would still make sense."""
        return True

    def objection(self, source: Character, target: Character) -> str | None:
        """What the rules have against a yes, which the Principal would have to overrule."""
        return None

    def to_judge_by(self, target: Character) -> list[str]:
        """What the Principal needs at hand to answer."""
        return []

    def basis(self, source: Character, target: Character, hits: int | None) -> object:
        """The grounds on which it is offered. If an undo changes them, the offer falls, and so does its answer."""
        return self.stands(source, target), any(power in source.powers for power in self.powers)

    def accept(self, act: Play, source: Character, target: Character, text: str) -> None:
        """`text` is the answer's, or else the offer's own."""

    def decline(self, act: Play, source: Character, target: Character, text: str) -> None:
        pass

    def waiting(self, story: ValleyState, source: Character, target: Character) -> list[Offer]:
        wanted = (self.key, source.id, target.id)
        return [offer for offer in story.offers.values() if (offer.choice, offer.source, offer.target) == wanted]

    def targets_of(self, story: ValleyState, source: str) -> list[str]:
        """Those about whom this question already waits, from that source."""
        return [offer.target for offer in story.offers.values() if (offer.choice, offer.source) == (self.key, source)]

    def offer(
        self,
        act: Play,
        source: Character,
        target: Character,
        *,
        to: Character | None,
        text: str = "",
        hits: int | None = None,
        cause: Mark | None = None,
        attempt: Line | None = None,
    ) -> None:
        """Ask the player of `to`, or the Principal. The line of the `attempt` is struck if the question falls."""
        if reason := too_many_offers(act.story):
            raise Refusal("too_many_offers", reason)
        offer = Offer(
            id=act.sources.new_id(),
            choice=self.key,
            asked_of=to.id if to else None,
            source=source.id,
            target=target.id,
            text=text,
            hits=hits,
            outlasts_exit=self.outlasts_exit,
        )
        act.record(OfferMade(offer=offer), *([attempt] if attempt else []), cause=cause)


@cache
def _choices() -> dict[str, Choice]:
    """Each is defined beside the rule that offers it."""
    return {choice.key: choice() for choice in subclasses_in([__package__], Choice) if choice is not Choice}


def choice_of(offer: Offer) -> Choice:
    return _choices()[offer.choice]


def question_in(story: ValleyState, offer: Offer) -> Phrase:
    source, target = story.cast[offer.source], story.cast[offer.target]
    name = mention(source)
    if offer.last_seen_as and source.place != "scene":
        name = name.but(alias=offer.last_seen_as)
    return say(choice_of(offer).question, source=(name,), target=target, text=offer.text)


def ending_of(choice: Choice, source: Character, target: Character) -> Line:
    return Line(text=say(choice.ending or "", target=target), audience=between(source, target)).noted("ended")


def stands(story: ValleyState, offer: Offer) -> bool:
    return choice_of(offer).stands(story.cast[offer.source], story.cast[offer.target])

"""Answering the questions that the table has put."""

from typing import Literal

from homeroom.games.sweet_valley_hell.model.state import Offer, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand
from homeroom.games.sweet_valley_hell.rules.lapses import attempt_in_words
from homeroom.games.sweet_valley_hell.rules.offers import OfferClosed, choice_of, stands
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id, Prose
from homeroom.table.core.phrases import say
from homeroom.table.core.readers import Audience
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import Seat
from homeroom.table.story.people.characters import between, plays


def offers_for(seat: Seat, story: ValleyState) -> list[Offer]:
    """The Principal can answer for anyone."""
    return [
        offer
        for offer in story.offers.values()
        if stands(story, offer) and (seat.is_gm or (offer.asked_of and plays(seat, story.cast[offer.asked_of])))
    ]


def asked_by(seat: Seat, story: ValleyState) -> list[Offer]:
    """The questions that this seat's characters have put to the Principal."""
    attempts = (offer for offer in story.offers.values() if choice_of(offer).attempt)
    return [offer for offer in attempts if plays(seat, story.cast[offer.source]) and stands(story, offer)]


def _among(offers: list[Offer], wanted: str) -> Offer:
    if (found := next((offer for offer in offers if offer.id == wanted), None)) is None:
        raise Missing("no_such_offer", "That question is no longer open.")
    return found


class Withdraw(ValleyCommand):
    """Take back a bite, a finisher or a Fight with no contest that waits for the Principal."""

    role = "seat"
    type: Literal["withdraw"] = "withdraw"
    offer: Id

    def decide(self, act: Play) -> None:
        offer = _among(asked_by(act.seat, act.story), self.offer)
        text = say("{attempt} is withdrawn.", attempt=attempt_in_words(act.story, offer))
        line = Line(text=text, audience=act.story.cast[offer.source].players)
        act.record(OfferClosed(offer=offer.id), line)


class Choose(ValleyCommand):
    """Say yes or no to the question of an `offer` prompt."""

    role = "seat"
    spoken = ("text",)
    type: Literal["choose"] = "choose"
    offer: Id
    yes: bool
    text: Prose = ""

    def heard_by(self, story: ValleyState) -> Audience:
        offer = story.offers.get(self.offer)
        return between(*(one for one in story.cast.values() if offer.involves(one.id))) if offer else None

    def decide(self, act: Play) -> None:
        offer = _among(offers_for(act.seat, act.story), self.offer)
        choice = choice_of(offer)
        if self.yes and choice.is_a_move:
            act.check_may_roll()
        if self.yes and choice.asks_for and not self.text:
            raise Refusal("text_needed", f"Fill in “{choice.asks_for}” first.")
        source, target = act.story.cast[offer.source], act.story.cast[offer.target]
        act.record(OfferClosed(offer=offer.id))
        if self.yes:
            choice.accept(act, source, target, self.text if choice.asks_for else offer.text)
        else:
            choice.decline(act, source, target, offer.text)

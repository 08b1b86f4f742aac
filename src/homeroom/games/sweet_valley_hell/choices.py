"""Answering the questions that the table has put."""

from typing import Literal

from homeroom.games.sweet_valley_hell.base import Play, ValleyCommand
from homeroom.games.sweet_valley_hell.exchange import NoContest
from homeroom.games.sweet_valley_hell.finishing import ConfirmFinisher
from homeroom.games.sweet_valley_hell.offers import Choice, OfferClosed
from homeroom.games.sweet_valley_hell.powers import POWERS
from homeroom.games.sweet_valley_hell.state import Offer, Valley
from homeroom.games.sweet_valley_hell.turning import ConfirmTurning
from homeroom.table.characters import plays
from homeroom.table.model import Id, Prose
from homeroom.table.refusal import Missing, Refusal
from homeroom.table.state import Seat

CHOICES: dict[str, Choice] = {
    choice.key: choice
    for choice in (
        NoContest(),
        ConfirmFinisher(),
        ConfirmTurning(),
        *(choice for power in POWERS.values() for choice in power.choices),
    )
}


def stands(game: Valley, offer: Offer) -> bool:
    return CHOICES[offer.choice].stands(game.cast[offer.source], game.cast[offer.target])


def offers_for(seat: Seat, game: Valley) -> list[Offer]:
    """The Principal can answer for anyone."""
    return [
        offer
        for offer in game.offers.values()
        if stands(game, offer) and (seat.is_gm or (offer.asked_of and plays(seat, game.cast[offer.asked_of])))
    ]


class Choose(ValleyCommand):
    """Say yes or no to a question in your view's `offers`."""

    role = "seat"
    type: Literal["choose"] = "choose"
    offer: Id
    yes: bool
    text: Prose = ""

    def decide(self, act: Play) -> None:
        offer = next((offer for offer in offers_for(act.seat, act.game) if offer.id == self.offer), None)
        if offer is None:
            raise Missing("no_such_offer", "That question is no longer open.")
        choice = CHOICES[offer.choice]
        if self.yes and choice.asks_for and not self.text:
            raise Refusal("text_needed", f"Fill in “{choice.asks_for}” first.")
        source, target = act.game.cast[offer.source], act.game.cast[offer.target]
        act.record(OfferClosed(offer=offer.id))
        if self.yes:
            choice.accept(act, source, target, self.text if choice.asks_for else offer.text)
        else:
            choice.decline(act, source, target)

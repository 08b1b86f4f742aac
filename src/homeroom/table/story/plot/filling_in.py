"""Once a card is told, it is named on the cards that its readers hold with vague words in its place."""

from collections.abc import Sequence
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import aside
from homeroom.table.core.memory import Learned
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import Seat
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import listed
from homeroom.table.story.plot.links import as_told, linking_to


class LinkFilledIn(StoryEvent):
    stored_as = "link_filled_in"

    seat: str
    note: str
    was: str
    text: str

    def _held(self, story: Story[Any]) -> Learned | None:
        return story.notebook.cards_of(self.seat).get(self.note)

    def holds(self, story: Story[Any]) -> bool:
        held = self._held(story)
        return held is not None and held.text == self.was

    def apply(self, story: Story[Any]) -> Story[Any]:
        notebook, held = story.notebook, self._held(story)
        assert held
        own = notebook.cards.get(self.seat, {}) | {held.id: held.but(text=self.text)}
        return story.but(notebook=notebook.but(cards=notebook.cards | {self.seat: own}))


def _filled_in(
    before: Story[Any], now: Story[Any], card: Note, held: Learned, seat: str, players: Sequence[Seat]
) -> str:
    """That every player has been told a card in private is itself a secret, so it fills in nothing that all share."""
    if held.text == as_told(before, card.text, seat, ()):
        return as_told(now, card.text, seat, ())
    return as_told(now, card.text, seat, players) if held.text == as_told(before, card.text, seat, players) else ""


def fill_in_links(act: Act[S], before: Story[Any], told: Note) -> None:
    """Not on a card that has changed in any other way, which waits for the GM, nor on a mystery's clues."""
    filled: dict[str, str] = {}
    players = act.table.players
    for card in (card for card in linking_to(act.story, told.title) if not card.part):
        for seat in (SCREEN, *(seat.id for seat in players)):
            held = act.story.notebook.cards_of(seat).get(card.id)
            text = held and _filled_in(before, act.story, card, held, seat, players)
            if held and text and text != held.text:
                act.record(LinkFilledIn(seat=seat, note=card.id, was=held.text, text=text))
                filled[card.id] = f"“{card.heading}”"
    if filled:
        act.tell(aside(f"In their notebook, this card is now named in the text of {listed([*filled.values()])}."))

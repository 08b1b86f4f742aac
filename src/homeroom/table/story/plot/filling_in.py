"""Once a card is told, it is named on the cards and clocks where its readers have vague words in its place."""

from collections.abc import Sequence
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import aside
from homeroom.table.core.memory import Learned
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import Seat, State
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import listed
from homeroom.table.story.plot.clocks import gms_title
from homeroom.table.story.plot.links import as_told, link_key, linked, linking_to, plainly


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


class ClockLinkFilledIn(StoryEvent):
    stored_as = "clock_link_filled_in"

    clock: str
    was: str
    title: str

    def holds(self, story: Story[Any]) -> bool:
        return self.clock in story.clocks and story.clocks[self.clock].told_as == self.was

    def basis(self, state: State[Any]) -> object:
        return self.clock in state.story.clocks and state.story.clocks[self.clock].title

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(clocks=story.clocks | {self.clock: story.clocks[self.clock].but(told_as=self.title)})


def _fill_in_clocks(act: Act[S], before: Story[Any], told: str) -> None:
    """A shown clock is on the screen, so only a card that is told to everyone at once is named there."""
    clocks = [clock for clock in act.story.clocks.values() if clock.shown and link_key(told) in linked(clock.title)]
    if not clocks or plainly(before, f"[[{told}]]") == plainly(act.story, f"[[{told}]]"):
        return
    for clock in clocks:
        # Its other links keep the names that they had because each player held the card, and gain none that way.
        players = act.table.players if clock.told_as == plainly(before, clock.title, act.table.players) else ()
        if (title := plainly(act.story, clock.title, players)) != clock.told_as:
            act.record(ClockLinkFilledIn(clock=clock.id, was=clock.told_as, title=title))
            act.tell(aside(f"Players now read the clock “{gms_title(clock)}” as “{title}”."))


def _filled_in(
    before: Story[Any], now: Story[Any], card: Note, held: Learned, seat: str, players: Sequence[Seat]
) -> str:
    """That every player has been told a card in private is itself a secret, so it fills in nothing that all share."""
    if held.text == as_told(before, card.text, seat, ()):
        return as_told(now, card.text, seat, ())
    return as_told(now, card.text, seat, players) if held.text == as_told(before, card.text, seat, players) else ""


def fill_in_links(act: Act[S], before: Story[Any], told: str) -> None:
    """Not on a card that has changed in any other way, which waits for the GM, nor on a mystery's clues."""
    _fill_in_clocks(act, before, told)
    filled: dict[str, str] = {}
    players = act.table.players
    for card in (card for card in linking_to(act.story, told) if not card.part):
        for seat in (SCREEN, *(seat.id for seat in players)):
            held = act.story.notebook.cards_of(seat).get(card.id)
            text = held and _filled_in(before, act.story, card, held, seat, players)
            if held and text and text != held.text:
                act.record(LinkFilledIn(seat=seat, note=card.id, was=held.text, text=text))
                filled[card.id] = f"“{card.heading}”"
    if filled:
        act.tell(aside(f"In their notebook, this card is now named in the text of {listed([*filled.values()])}."))

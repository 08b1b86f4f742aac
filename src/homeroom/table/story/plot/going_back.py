"""Going back to a choice, for a game with a power that does. The GM picks what since then unhappens."""

from collections.abc import Collection
from itertools import islice
from typing import Literal

from homeroom.table.core.act import Act
from homeroom.table.core.events import Entry, Told
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Model
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import S
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.cards import CharacterRenamed, LinksFollowed, NoteEdited
from homeroom.table.story.plot.choices import ChoiceMade, ChoiceReopened, audience_of
from homeroom.table.story.plot.clocks import ClockTicked, CueAnswered
from homeroom.table.story.plot.messages import MessageSent
from homeroom.table.story.plot.telling import NoteTold, card_line

MOST_LISTED = 100


class Since(Model):
    """Narration, a card told or a clock's tick that came after a choice."""

    entry: int
    kind: Literal["narration", "card", "clock"]
    text: str


def choice_in(entry: Entry) -> int | None:
    """The place at which a choice was made, if that still stands."""
    made = (place for place, fact in enumerate(entry.facts) if isinstance(fact.event, ChoiceMade))
    return next((place for place in made if place not in entry.struck), None)


def _kind(entry: Entry) -> Literal["narration", "card", "clock"] | None:
    if entry.events(ClockTicked):
        return "clock"
    if entry.events(NoteTold):
        return "card"
    is_talk = isinstance(entry.facts[0].event, Told | CueAnswered | MessageSent) and entry.seat == GM
    return "narration" if is_talk and any(line.kind == "talk" for line in entry.lines) else None


def since_choice(act: Act[S], choice: Entry) -> list[Since]:
    found = (
        Since(entry=entry.number, kind=kind, text=clipped(read(line.in_full, GM)))
        for entry in act.sources.history.entries(choice.number, backwards=False)
        if entry.can_undo and (kind := _kind(entry))
        for line in [line for line in entry.lines if line.kind != "prep"][:1]
    )
    return list(islice(found, MOST_LISTED))


def go_back(act: Act[S], choice: Entry, unhappen: Collection[int], remembers: Collection[str], line: Line) -> None:
    """Open the choice again, and strike the entries picked. Those seats keep the cards that they were told."""
    place = choice_in(choice)
    assert place is not None
    if set(unhappen) - {since.entry for since in since_choice(act, choice)}:
        raise Refusal("not_since", "Some of what is ticked is no longer there to unhappen. Look at the list again.")
    before = {seat: act.story.notebook.cards_of(seat) for seat in remembers}
    # An edit that was saved along with a telling is prep, and stays.
    marks = [
        mark
        for number in set(unhappen)
        for mark, fact in act.entry(number).marked()
        if not isinstance(fact.event, NoteEdited | LinksFollowed | CharacterRenamed)
    ]
    act.strike(choice, [place], line, besides=marks)
    reopened = act.story.choices[choice.events(ChoiceMade)[0].choice]
    again = Line(text=reopened.text, label="The choice is open again", audience=audience_of(reopened))
    act.record(ChoiceReopened(choice=reopened.id), again)
    for seat, cards in before.items():
        now = act.story.notebook.cards_of(seat)
        for card in (card for card in cards.values() if now.get(card.id) != card):
            act.record(NoteTold(copies={seat: card}), card_line(card, (seat,)))

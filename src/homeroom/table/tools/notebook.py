"""What players put in the notebook themselves: their own notes, and stars on lines."""

from typing import Annotated, Any, Literal

from pydantic import Field

from homeroom.table.core.commands import AnyAct, EntryNumber, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import public
from homeroom.table.core.masks_back import with_masks_back
from homeroom.table.core.memory import Jotting, Party, Star
from homeroom.table.core.model import Id, Text, without
from homeroom.table.core.phrases import shortened
from homeroom.table.core.readers import joined
from homeroom.table.core.refusal import Forbidden, Missing, Refusal
from homeroom.table.core.state import State, may_read
from homeroom.table.core.story import Story
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.links import as_said
from homeroom.table.story.plot.messages import handed_over
from homeroom.table.story.plot.recaps.previously import redo_recap
from homeroom.table.story.plot.spoken import confirm_if_vague

MOST_JOTTINGS, MOST_STARS = 300, 1_000
"""The first is for each seat."""


class Jotted(StoryEvent):
    stored_as = "jotted"

    jotting: Jotting

    def basis(self, state: State[Any]) -> object:
        return state.story.notebook.jottings.get(self.jotting.id)

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(
            notebook=story.notebook.but(jottings=story.notebook.jottings | {self.jotting.id: self.jotting})
        )


class JottingDropped(StoryEvent):
    stored_as = "jotting_dropped"

    jotting: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(notebook=story.notebook.but(jottings=without(story.notebook.jottings, self.jotting)))


class NotebookJoined(StoryEvent):
    """A player's second seat has gone, and what was in its notebook and its threads is in their own."""

    stored_as = "notebook_joined"
    lasting = True

    second: str
    heir: Party

    def apply(self, story: Story[Any]) -> Story[Any]:
        story, own = handed_over(story, self.second, self.heir), self.heir.id
        book = story.notebook
        copies = [card for seat in (own, self.second) for card in book.cards.get(seat, {}).values()]
        latest = {card.id: card for card in sorted(copies, key=lambda card: card.told)}
        jottings = {
            id: jotting.but(seat=own) if jotting.seat == self.second else jotting
            for id, jotting in book.jottings.items()
        }
        for card in latest.values():
            story = story.enclosing(card.picture, (own,))
        cards = without(book.cards, self.second) | {own: latest}
        stars = {
            entry: star.but(audience=joined(star.audience, (own,))) if self.second in (star.audience or ()) else star
            for entry, star in book.stars.items()
        }
        return story.but(notebook=book.but(cards=cards, jottings=jottings, stars=stars))


def _find(act: AnyAct, jotting: str) -> Jotting:
    found = act.story.notebook.jottings.get(jotting)
    if found is None or not may_read(act.seat, found) or not (act.seat.is_gm or found.seat == act.seat.id):
        raise Missing("no_such_jotting", "You have no such note.")
    return found


class Jot(TableCommand):
    """Add a note of your own to the notebook or, naming one, change it. It is private unless `shared`."""

    role = "seat"
    type: Literal["jot"] = "jot"
    text: Annotated[Text, Field(max_length=2_000)]
    shared: bool | None = None
    jotting: Id | None = None
    seen: Id | None = None

    def decide(self, act: AnyAct) -> None:
        seat, old = act.seat, _find(act, self.jotting) if self.jotting else None
        if old:
            act.check_unchanged(old.text, self.seen)
        elif sum(own.seat == seat.id for own in act.story.notebook.jottings.values()) >= MOST_JOTTINGS:
            raise Refusal(
                "too_many_jottings", f"A notebook holds {MOST_JOTTINGS} notes of your own. Delete some first."
            )
        jotting = old or Jotting(
            id=act.create(), seat=seat.id, by=seat.name, text="", shared=False, entry=act.sources.number
        )
        jotting = jotting.but(text=self.text, shared=jotting.shared if self.shared is None else self.shared)
        if not may_read(seat, jotting):
            raise Forbidden("player_only", f"Only {jotting.by} can write their private notes.")
        if seat.is_gm and jotting.shared:
            confirm_if_vague(act, act.story, [jotting.text], act.table.players)
            jotting = jotting.but(text=as_said(act.story, jotting.text, players=act.table.players))
        line = public(f"{seat.name} writes in the notebook: {clipped(jotting.text)}").but(is_quoted=True)
        lines = [line] if jotting.shared else []
        act.record(Jotted(jotting=jotting), *lines)


class DropJotting(TableCommand):
    """Delete a note of your own. The GM can delete any that is shared."""

    role = "seat"
    type: Literal["drop_jotting"] = "drop_jotting"
    jotting: Id

    def decide(self, act: AnyAct) -> None:
        jotting = _find(act, self.jotting)
        lines = [public(f"{act.seat.name} takes a note out of the notebook.")] if jotting.shared else []
        act.record(JottingDropped(jotting=jotting.id), *lines)


class Starred(StoryEvent):
    stored_as = "starred"

    entry: int
    star: Star | None

    def apply(self, story: Story[Any]) -> Story[Any]:
        others = {entry: star for entry, star in story.notebook.stars.items() if entry != self.entry}
        stars = others | {self.entry: self.star} if self.star else others
        return story.but(notebook=story.notebook.but(stars=stars))


class StarEntry(TableCommand):
    """Keep a line of the log in the notebook and the recap of all who could read it, or take its star off."""

    role = "seat"
    type: Literal["star"] = "star"
    entry: EntryNumber
    starred: bool = True

    def decide(self, act: AnyAct) -> None:
        entry = with_masks_back(act.entry(self.entry, anyones=True), act.table.masks_back)
        stars = act.story.notebook.stars
        standing = ((mark, line) for mark, fact in entry.marked() if mark[1] not in entry.struck for line in fact.lines)
        mark, line = next(
            ((mark, line) for mark, line in standing if line.reaches(act.seat.id) and line.kind != "prep"), (None, None)
        )
        if line is None:
            raise Refusal("nothing_to_star", "That entry has been undone, or has no words.")
        if self.starred and entry.number not in stars and len(stars) >= MOST_STARS:
            raise Refusal("too_many_stars", f"A table holds at most {MOST_STARS:,} starred lines.")
        star = Star(entry=entry.number, text=shortened(line.in_full, 500), audience=line.audience)
        # The star falls with its line.
        act.record(Starred(entry=entry.number, star=star if self.starred else None), cause=mark)
        redo_recap(act)

"""The recap that a session opens with, and the GM's own telling of one."""

from typing import Annotated, Any, Literal

from pydantic import Field

from homeroom.table.core.act import Act
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import Line, Topic, prep
from homeroom.table.core.memory import Recap
from homeroom.table.core.model import Id, Prose
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Missing
from homeroom.table.core.story import S, Story
from homeroom.table.story.plot.links import as_told
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import played
from homeroom.table.story.plot.recaps.worth_telling import starts_a_session
from homeroom.table.story.plot.spoken import confirm_if_vague

_NEWS: set[Topic] = {"narrated", "met", "heard", "learned", "chose", "clocks", "revealed", "fought", "fell", "fled"}


class Recapped(StoryEvent):
    stored_as = "recapped"

    recaps: dict[str, Recap]
    """By seat. The screen's is for everyone who has none of their own."""
    redone_in: int | None = None
    """The session, if these replace the ones that it opened with."""

    def holds(self, story: Story[Any]) -> bool:
        return self.redone_in is None or (story.session == self.redone_in and bool(story.previously))

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(previously=self.recaps)


def open_with_recap(act: Act[S]) -> None:
    """Put the last session's recap before each seat. The first session has none."""
    if act.story.session > 1:
        act.record(Recapped(recaps=_of_last_session(act)))


def redo_recap(act: Act[S]) -> None:
    """Keep the one that is before each seat true, after a change to the past or to a name."""
    if not (shown := act.story.previously) or act.story.session < 2:
        return
    recaps = _of_last_session(act)
    if any(recaps.get(seat, recaps[SCREEN]) != shown.get(seat, shown[SCREEN]) for seat in (SCREEN, *act.table.seats)):
        act.record(Recapped(recaps=recaps, redone_in=act.story.session))


def put_recap_away(act: Act[S]) -> None:
    """A session may carry on in the last one's scene, so whatever moves the story puts it away, as its end does."""
    if not act.story.previously:
        return
    lines = [line for fact in act.facts for line in fact.lines if line.audience is None]
    is_the_opening = any(line.kind == "session" for line in lines)
    if not act.story.in_session or (any(map(_moves_the_story, lines)) and not is_the_opening):
        act.record(Recapped(recaps={}))


def _moves_the_story(line: Line) -> bool:
    """Talk doesn't, since it may only be a greeting, and nor does putting a name right."""
    is_a_choice = line.is_quoted and bool(line.label)
    is_news = line.gist is not None and line.gist.topic in _NEWS and not line.gist.is_a_rename
    return bool(line.throws) or is_a_choice or is_news


def keep_recap_away(act: Act[S], before: S) -> None:
    """Play is under way, even if the scene that put the recap away has unhappened."""
    if act.story.previously and not before.previously:
        act.record(Recapped(recaps={}))


def _of_last_session(act: Act[S]) -> dict[str, Recap]:
    # The log doesn't yet have this entry's strikes.
    restruck = {entry.number: entry for entry in act.rewound.changed} if act.rewound else {}
    stored = act.sources.history.entries(act.sources.number, backwards=True)
    backwards = (restruck.get(entry.number, entry) for entry in stored)
    # The session that is on has its own heading in the log too, unless it starts with this very entry.
    later = [*act.facts]
    if not any(line.kind == "session" for fact in act.facts for line in fact.lines):
        for entry in backwards:
            later += entry.standing()
            if starts_a_session(entry):
                break
    last = act.story.session - 1
    session = played(act.state, last, backwards, later, act.gm_title)
    # An opening has its own lead and heading, which say where the story was left.
    recaps = {seat: recap(f"Session {last}", session, seat, stands_alone=False) for seat in (SCREEN, *act.table.seats)}
    return {seat: own for seat, own in recaps.items() if seat == SCREEN or own != recaps[SCREEN]}


class Retold(StoryEvent):
    stored_as = "retold"

    session: int
    text: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(retellings=story.retellings | {self.session: self.text})


class EditRecap(TableCommand):
    """Tell a session in your own words, in place of the recap that everyone shares. An empty text goes back to it."""

    role = "gm"
    type: Literal["edit_recap"] = "edit_recap"
    session: Annotated[int, Field(ge=0)]
    text: Prose = ""
    seen: Id | None = None

    def decide(self, act: AnyAct) -> None:
        if self.session > act.story.session:
            raise Missing("no_such_session", f"There has been no session {self.session}.")
        act.check_unchanged(act.story.retellings.get(self.session, ""), self.seen)
        confirm_if_vague(act, act.story, [self.text], act.table.players)
        act.record(
            Retold(session=self.session, text=as_told(act.story, self.text, SCREEN, act.table.players)),
            prep(f"Recap changed: session {self.session}"),
        )
        redo_recap(act)

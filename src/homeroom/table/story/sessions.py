"""Starting and ending a session."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.core.lines import Line, public
from homeroom.table.core.phrases import say, series
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import Table
from homeroom.table.core.story import S
from homeroom.table.story.plot.recaps.previously import open_with_recap


def sitting(table: Table) -> str:
    """What the players call a session."""
    return "episode" if table.has_no_gm else "session"


class SessionStarted(Event[S]):
    stored_as = "session_started"

    def apply(self, story: S) -> S:
        return story.but(session=story.session + 1, in_session=True)


class SessionEnded(Event[S]):
    stored_as = "session_ended"

    def holds(self, story: S) -> bool:
        return story.in_session

    def apply(self, story: S) -> S:
        return story.but(in_session=False)


class StartSession(Command[S]):
    """Start the next session."""

    role = "gm"
    rule: ClassVar[str | None] = None
    type: Literal["start_session"] = "start_session"

    def decide(self, act: Act[S]) -> None:
        # Episodes have numbers of their own, which leave out a GM's sessions.
        which = "An episode" if act.table.has_no_gm else f"Session {act.story.session + 1}"
        self.start(act, public(f"{which} begins.", "session", self.rule))
        open_with_recap(act)

    def start(self, act: Act[S], line: Line) -> None:
        act.record(SessionStarted(), line)


class EndSession(Command[S]):
    """End the session."""

    role = "gm"
    type: Literal["end_session"] = "end_session"

    def decide(self, act: Act[S]) -> None:
        if not act.story.in_session:
            raise Refusal("no_session", "No session is on.")
        which = "The episode" if act.table.has_no_gm else f"Session {act.story.session}"
        line = public(f"{which} ends.", "heading")
        if (foes := self.fight_left(act)) is not None:
            whom = say(" with {foes}", foes=series(foes)) if foes else ""
            what = "a standoff" if self.is_only_words(act) else "a fight"
            line = line.noted("cut_off", say("The session ends in the middle of {what}{whom}.", what=what, whom=whom))
        self.end(act, line)

    def fight_left(self, act: Act[S]) -> Sequence[CastMember] | None:
        """If a fight is on, those whom it is sure to be with. Every recap says so, so go by what players can see."""
        return None

    def is_only_words(self, act: Act[S]) -> bool:
        """Whether the fight that is on has not come to blows, as far as players can see."""
        return False

    def end(self, act: Act[S], line: Line) -> None:
        act.record(SessionEnded(), line)

"""Starting and ending a session."""

from typing import ClassVar, Literal

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.core.lines import Line, public
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import S
from homeroom.table.story.plot.recaps.recap import open_with_recap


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
        self.start(act, public(f"Session {act.story.session + 1} begins.", "session", self.rule))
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
        line = public(f"Session {act.story.session} ends.", "heading")
        if self.is_mid_fight(act.story):
            line = line.noted("cut_off", "The session ends in the middle of a fight.")
        self.end(act, line)

    def is_mid_fight(self, story: S) -> bool:
        """Going by what the players can see, since every recap will say so."""
        return False

    def end(self, act: Act[S], line: Line) -> None:
        act.record(SessionEnded(), line)

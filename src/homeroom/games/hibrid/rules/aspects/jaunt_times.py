"""When each recent entry was, in words that any player could work out from the log."""

from itertools import islice

from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.rounds import OrderSet, RoundEnded, SceneLeft
from homeroom.table.core.events import Entry, Mark
from homeroom.table.core.masks_back import with_masks_back
from homeroom.table.core.rewind import Struck
from homeroom.table.story.prep.scenes import SceneSet
from homeroom.table.story.sessions import SessionStarted

MOST_ENTRIES_READ = 1000


def recent_entries(act: Play) -> list[tuple[Entry, str]]:
    """Newest first, each with words such as “Session 2 · The gym · Round 3”."""
    latest = islice(act.sources.history.entries(2**53, backwards=True), MOST_ENTRIES_READ)
    entries = [with_masks_back(entry, act.table.masks_back) for entry in latest]
    begun = sum(isinstance(fact.event, SessionStarted) for entry in entries for fact in entry.standing())
    session, scene, round = act.story.session - begun, "", 0
    dated, taken_back = [], set[Mark]()
    for entry in reversed(entries):
        # Episodes have numbers of their own.
        sitting = f"Session {session}" if session and not act.table.has_no_gm else ""
        where = ("A scene that was taken back",) if taken_back else (scene, f"Round {round}" if round else "")
        dated.append((entry, " · ".join(filter(None, (sitting, *where)))))
        # A struck scene was being played until the strike, or until the next one started.
        taken_back -= {mark for strike in entry.events(Struck) for mark in strike.marks}
        for mark, fact in entry.marked():
            if isinstance(fact.event, SceneSet):
                taken_back = {mark} if mark[1] in entry.struck else set()
        for fact in entry.standing():
            match fact.event:
                case SessionStarted():
                    session += 1
                case SceneSet(title=title):
                    scene = title
                case OrderSet(order=()) | SceneLeft():
                    round = 0
                case OrderSet():
                    round = round or 1
                case RoundEnded() if round:
                    round += 1
    return dated[::-1]

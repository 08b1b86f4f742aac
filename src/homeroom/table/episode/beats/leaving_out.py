"""What becomes of an episode when the table keeps out one of its topics midway."""

from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.lines import public
from homeroom.table.core.spelling import matching
from homeroom.table.core.state import State
from homeroom.table.core.story import S
from homeroom.table.core.wording import listed
from homeroom.table.episode.hooks import EpisodeRules
from homeroom.table.episode.offers import kept_out
from homeroom.table.episode.progress import note, now


def newly_kept_out(rules: EpisodeRules[Any], state: State[Any]) -> list[str]:
    """The episode's topics that have just been kept out."""
    if not state.table.boundaries:
        return []
    _, case, progress = now(state.story)
    written = {*case.mystery.topics, *(topic for event in case.events.values() for topic in event.part.topics)}
    ticked = dict.fromkeys(filter(None, kept_out(rules, state).values()))
    return [topic for topic in ticked if topic not in progress.minded and matching(topic, written)]


def leave_out(act: Act[S], topics: list[str]) -> None:
    """A scene can be skipped, but the mystery was written whole, so the table is told if it is in that."""
    case = now(act.story).case
    note(act, "minded", *topics)
    skipped = (title for title, event in case.events.items() if any(matching(t, event.part.topics) for t in topics))
    note(act, "happened", *skipped)
    if rest := [f"“{topic}”" for topic in topics if matching(topic, case.mystery.topics)]:
        text = f"This mystery was written before you kept out {listed(rest)}, and may touch on it. The next one won’t."
        act.tell(public(text, "safety"))

"""What a Jaunt takes back although it could stand (V16): a death from the blow, or bleeding that first aid stops."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.cast.fates import TIME_PASSES, FateSet
from homeroom.games.hibrid.rules.harm import Bled
from homeroom.table.core.events import Entry, Event, applied, fold
from homeroom.table.core.rewind import Rewind
from homeroom.table.core.state import State


@dataclass(frozen=True)
class Aftermath:
    killed: Collection[str] = ()
    """Those who died before they had got over the blow."""
    patient: str | None = None
    over_in: int | None = None
    """The round in which the patient's bleeding was stopped, or they were hurt anew."""

    def picks(self, event: Event[Any], state: State[HibridState]) -> bool:
        story = state.story
        in_time = self.over_in is None or story.round <= self.over_in
        if isinstance(event, Bled):
            return event.character == self.patient and in_time
        if not isinstance(event, FateSet) or event.fate != "dead" or event.character not in story.cast:
            return False
        if event.character == self.patient:
            return self.over_in is None
        # Someone who would be down even without the blow died of something else.
        return event.character in self.killed and not story.is_out(story.cast[event.character])


def aftermath(act: Play, entry: Entry, victims: Collection[str], patient: str | None) -> Aftermath:
    hurt, killed, over_in = set(victims), set(), None
    for before, after in _changes_since(act, entry) if victims or patient else ():
        hurt = {victim for victim in hurt if victim in after.cast and after.cast[victim].stun_lost}
        killed |= {victim for victim in hurt if after.cast[victim].fate == "dead"}
        was, now = before.cast.get(patient or ""), after.cast.get(patient or "")
        if over_in is None and was and now and _ends_wound(was, now):
            over_in = after.round
    return Aftermath(killed, patient, over_in)


def missed_rest(act: Play, entry: Entry, patient: str | None, rewound: Rewind[HibridState]) -> list[str]:
    """A Jaunt only takes away, so it can't give a rest to someone who was bleeding through it."""
    after = rewound.state.story
    was, person = rewound.after_target.story.cast.get(patient or ""), after.cast.get(patient or "")
    if not (was and person) or person.fate or not after.is_out(person) or person.stun_lost != was.stun_lost:
        return []
    facts = (fact for later in act.sources.history.entries(entry.number, backwards=False) for fact in later.standing())
    # A rest leaves no event for someone whom it passes over.
    if not any(line.text == TIME_PASSES and not line.label for fact in facts for line in fact.lines):
        return []
    return [
        f"If the first aid works, {person.name} still gets nothing from the rest since, and stays down. "
        "To count it, give their STUN back on their sheet."
    ]


def _ends_wound(was: Person, now: Person) -> bool:
    return now.stable or now.stun_lost != was.stun_lost


def _changes_since(act: Play, entry: Entry) -> Iterator[tuple[HibridState, HibridState]]:
    """The game before and after each event that has stood since that entry."""
    state, entries = act.sources.history.since(entry.number)
    state = fold(state, (earlier for earlier in entries if earlier.number <= entry.number))
    for fact in (fact for later in entries if later.number > entry.number for fact in later.standing()):
        before, state = state, applied(state, fact.event)
        yield before.story, state.story

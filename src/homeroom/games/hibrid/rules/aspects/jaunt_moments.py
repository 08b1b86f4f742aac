"""The actions and choices that a Jaunt can go back to, as its user knows them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.rules.aspects.jaunt_times import recent_entries
from homeroom.games.hibrid.rules.base import PersonEvent, Play
from homeroom.table.core.events import Entry, Fact, Told
from homeroom.table.core.lines import Line
from homeroom.table.core.masks_back import with_masks_back
from homeroom.table.core.memory import Choice
from homeroom.table.core.model import Model
from homeroom.table.core.phrases import Phrase, read, say, shortened
from homeroom.table.core.readers import reaches
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.choices import audience_of
from homeroom.table.story.plot.going_back import (
    Since,
    choice_in,
    since_choice,
)

MOST_OFFERED = 60


def _is_outcome(fact: Fact) -> bool:
    if isinstance(fact.event, Told):
        return any(line.throws for line in fact.lines)
    return isinstance(fact.event, PersonEvent) and fact.event.outcome


def outcome_of(entry: Entry) -> dict[int, Fact]:
    """What still stands of how an action turned out, by its place in the entry."""
    return {place: fact for place, fact in enumerate(entry.facts) if _is_outcome(fact) and place not in entry.struck}


def line_in_words(line: Line) -> Phrase:
    if line.rule == "V13" and line.throws and not line.label:
        # In the log, a roll against an Aspect comes right after the question that it answers.
        return say("{who} resists something unseen: {roll}", who=line.throws[0].who, roll=line.text)
    return shortened(line.in_full, 200)


def line_known_to(user: Person, entry: Entry) -> Line | None:
    """One that all who play the character have been told, whoever is sending the command."""
    lines = (line for fact in outcome_of(entry).values() for line in fact.lines)
    return next((line for line in lines if all(map(line.reaches, user.players))), None)


def _as_known_to(user: Person, entry: Entry) -> Phrase | None:
    return line_in_words(line) if (line := line_known_to(user, entry)) else None


def action_in_words(act: Play, number: int, user: Person) -> Phrase:
    entry = with_masks_back(act.entry(number, anyones=True), act.table.masks_back)
    chosen = (past.what for past in _choices_known(act.story.choices, user.players) if past.entry == number)
    if words := next(chosen, None) or _as_known_to(user, entry):
        return words
    raise Refusal("not_an_action", "Nothing in that entry is an action or a choice that could turn out otherwise.")


class PastAction(Model):
    entry: int
    what: str
    when: str = ""
    """Its session, scene and round, as far as it had them."""


def _choices_known(choices: Mapping[str, Choice], players: Collection[str]) -> Iterator[PastAction]:
    return (
        PastAction(entry=choice.entry, what=f"{clipped(choice.text)} → {choice.options[choice.chosen].text}")
        for choice in choices.values()
        if choice.chosen is not None and all(reaches(audience_of(choice), seat) for seat in players)
    )


def past_choices(choices: Mapping[str, Choice], players: Collection[str]) -> tuple[PastAction, ...]:
    """Those made that all these seats know of, newest first."""
    return tuple(sorted(_choices_known(choices, players), key=lambda past: -past.entry)[:MOST_OFFERED])


def what_followed(act: Play, number: int) -> tuple[Since, ...] | None:
    entry = act.entry(number, anyones=True)
    return None if choice_in(entry) is None else since_choice(act, entry)


def past_moments(act: Play, user: Person) -> tuple[tuple[PastAction, ...], tuple[PastAction, ...]]:
    """The actions and the choices to go back to, newest first."""
    recent = recent_entries(act)
    actions = (
        PastAction(entry=entry.number, what=read(words, act.seat.id), when=when)
        for entry, when in recent
        if choice_in(entry) is None and (words := _as_known_to(user, entry))
    )
    times = {entry.number: when for entry, when in recent}
    choices = (past.but(when=times.get(past.entry, "")) for past in past_choices(act.story.choices, user.players))
    return _told_apart(islice(actions, MOST_OFFERED)), _told_apart(choices)


def _told_apart(newest_first: Iterable[PastAction]) -> tuple[PastAction, ...]:
    """Those that would read the same are numbered, in the order in which they happened."""
    moments, apart = [*newest_first], []
    alike = Counter((past.what, past.when) for past in moments)
    left = alike.copy()
    for past in moments:
        key = past.what, past.when
        which = f"Time {left[key]} of {alike[key]}" if alike[key] > 1 else ""
        apart.append(past.but(when=" · ".join(filter(None, (past.when, which)))))
        left[key] -= 1
    return tuple(apart)

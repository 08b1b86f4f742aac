"""The lines of the log that make up one session, for all readers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from homeroom.table.core.events import Entry, Fact
from homeroom.table.core.lines import Line, Topic, public
from homeroom.table.core.memory import Choice, Met
from homeroom.table.core.phrases import Mention, read, say
from homeroom.table.core.readers import GM
from homeroom.table.core.rewind import Struck
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.recaps.account import BETWEEN_SESSIONS, TAKEN_BACK, is_narration
from homeroom.table.story.plot.recaps.told_fights import after_roll

_IN_A_FIGHT = ("fought", "hurt", "fell", "uncanny")
AFTERWARDS = public(BETWEEN_SESSIONS, "scene").noted("scene")
TAKEN_BACK_HEADING = public(TAKEN_BACK, "scene").noted("scene").but(label=TAKEN_BACK)
"""Its label keeps a heading out of the list of scenes."""
_NO_SCENE = public("", "scene").noted("scene")


class Played(NamedTuple):
    """What every seat's recap of one session is made from."""

    lines: Sequence[Line]
    retelling: str = ""
    known: Sequence[Mention] = ()
    """Those whom the players had met before it, by the names that they had then."""
    characters: Mapping[str, str | None] = {}
    """The seat of each."""
    gm_title: str = "GM"
    names: Mapping[str, str] = {}
    """What each character is called today."""
    seats: Mapping[str, str] = {}
    """The name of each."""


def played(state: State[Any], session: int, backwards: Iterator[Entry], gm_title: str) -> Played:
    """`backwards` is the log from just before the next session's heading. It is read no further than is needed.

    Play that got under way before its session was started belongs to that session.
    """
    story, seats = state.story, {seat.id: seat.name for seat in state.table.seats.values()}
    entries, characters = [], {character.id: character.seat for character in story.cast.values()}
    for entry in backwards:
        entries.append(entry)
        if starts_a_session(entry):
            break
    if 0 < session < story.session:
        del entries[: len(_early_play(entries))]
    if session == 1:
        # A character's own family is no news.
        entries += (entry for entry in backwards if not any(map(characters.get, entry.created)))
    elif session and not _ends_a_session(entries[-1]):
        entries += _early_play(backwards)
    lines = lines_to_recap(story, reversed(entries))
    known = _met_before(story.notebook.people.values(), entries[-1].number if entries else 0, lines)
    names = {character.id: character.name for character in story.cast.values()}
    return Played(lines, story.retellings.get(session, ""), known, characters, gm_title, names, seats)


def starts_a_session(entry: Entry) -> bool:
    return any(line.kind == "session" for fact in entry.standing() for line in fact.lines)


def _ends_a_session(entry: Entry) -> bool:
    return any(fact.event.stored_as == "session_ended" for fact in entry.standing())


def _early_play(backwards: Iterable[Entry]) -> list[Entry]:
    """Newest first, back to the first scene, entrance or fight since the last session ended."""
    since, length = list[Entry](), 0
    for entry in takewhile(lambda entry: not starts_a_session(entry), backwards):
        if _ends_a_session(entry):
            return since[:length]
        since.append(entry)
        if any(_is_play(line) for fact in entry.standing() for line in fact.lines):
            length = len(since)
    return []


def _is_play(line: Line) -> bool:
    topic = line.gist.topic if line.gist else None
    return topic in ("scene", "fought") or (topic == "met" and line.kind != "note")


def _met_before(people: Iterable[Met], entry: int, lines: Iterable[Line]) -> list[Mention]:
    """A newcomer may go by the name of someone who has left the story."""
    here = {name.id for line in lines for name in line.mentions}
    about = (met for met in people if met.character in here or not met.gone)
    return [Mention(id=met.character, name=name) for met in about for name, first in met.since.items() if first < entry]


def lines_to_recap(story: Story[Any], entries: Iterable[Entry]) -> list[Line]:
    """What stays of a scene that was taken back has a heading of its own, since it happened in no other."""
    lines, in_play, entries = list[Line](), False, [*entries]
    powers = (
        entry for entry in entries if 0 not in entry.struck and any(line.kind == "rewind" for line in entry.lines)
    )
    rewound = {mark for entry in powers for strike in entry.events(Struck) for mark in strike.marks}
    # Such a scene's entry, and where its lines start.
    gone: tuple[int, int] | None = None
    unfought, undecided = False, dict[str, Line]()
    for entry in entries:
        was_gone = gone is not None
        is_back = gone is not None and any((gone[0], 0) in strike.marks for strike in entry.events(Struck))
        if gone and (is_back or _ends_a_session(entry) or any(map(_is_a_heading, entry.standing()))):
            _set_apart(
                lines,
                gone[1],
                go_on=is_back or bool(undecided and _ends_a_session(entry)),
                unfought=unfought,
            )
            gone, unfought = None, False
        elif 0 in entry.struck and _is_a_heading(entry.facts[0]):
            gone = entry.number, gone[1] if gone else len(lines)
        unfought = gone is not None and (unfought or (gone[0], 0) in rewound or _lost_a_fight(entry))
        _follow_choices(entry, undecided)
        start = len(lines)
        in_a_new_scene, star, roll = False, story.notebook.stars.get(entry.number), None
        for logged in (line for fact in entry.standing() for line in fact.lines):
            line = after_roll(roll, logged)
            roll = line if line.gist and line.gist.deed else roll
            in_a_new_scene = in_a_new_scene or line.kind == "scene"
            in_play = in_play or line.kind in ("scene", "session")
            if line.gist or line.kind == "note" or (in_a_new_scene and is_narration(line)):
                lines.append(line)
            elif in_play and not star and _narrates(entry, line):
                lines.append(line.noted("narrated", line.text))
        if star:
            sentence = say("One line stands out: “{words}”", words=star.text)
            lines.append(Line(text=star.text, audience=star.audience).noted("starred", sentence=sentence))
        if _ends_a_session(entry) and not starts_a_session(entry):
            # No fight is cut off in a scene that was taken back.
            lines[start:] = (line for line in lines[start:] if not (was_gone and is_about(line, "cut_off")))
            lines += [*undecided.values(), AFTERWARDS]
            in_play = False
    if gone:
        _set_apart(lines, gone[1], go_on=False, unfought=unfought)
    return lines


def _is_a_heading(fact: Fact) -> bool:
    return any(line.kind == "scene" for line in fact.lines)


def _follow_choices(entry: Entry, undecided: dict[str, Line]) -> None:
    """The events are known by name, since their module depends on this package."""
    for fact in entry.standing():
        kind, choice = fact.event.stored_as, getattr(fact.event, "choice", "")
        if kind in ("choice_posed", "choice_reopened") and fact.lines:
            words = f"A choice is still to be made: “{clipped(read(fact.lines[0].text, GM))}”"
            id = choice.id if isinstance(choice, Choice) else choice
            undecided[id] = fact.lines[0].but(label="").noted("cut_off", sentence=words)
        elif kind in ("choice_made", "choice_dropped"):
            undecided.pop(choice, None)


def is_about(line: Line, topic: Topic) -> bool:
    return line.gist is not None and line.gist.topic == topic


def _lost_a_fight(entry: Entry) -> bool:
    return any(is_about(line, "fought") for place in entry.struck for line in entry.facts[place].lines)


def _is_a_scrap(line: Line) -> bool:
    """Of a fight. A death stays, and so does what someone remembers."""
    return line.gist is not None and line.gist.topic in _IN_A_FIGHT and not (line.gist.for_good or line.is_remembered)


def _set_apart(lines: list[Line], start: int, *, go_on: bool, unfought: bool) -> None:
    """With `go_on`, play is then back in the scene before. With `unfought`, its fighting unhappened with it."""
    lines[start:] = [line for line in lines[start:] if not (unfought and _is_a_scrap(line))]
    if lines[start:]:
        headings = (line for line in reversed(lines) if line.kind == "scene" and line is not TAKEN_BACK_HEADING)
        lines += [next(headings, _NO_SCENE).but(label=TAKEN_BACK)] if go_on else []
        lines.insert(start, TAKEN_BACK_HEADING)


def _narrates(entry: Entry, line: Line) -> bool:
    """What the GM says to the whole table in nobody's voice. A typed line has the GM's own name as its label."""
    is_aloud = entry.seat == GM and line.kind == "talk" and line.audience is None
    return is_aloud and not (line.speaker or line.out_of_character or (line.label and entry.lines[1:]))

"""The story of a session, from the lines of its log that one seat may read."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import starmap, takewhile
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from homeroom.table.core.act import Act
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import Entry, Fact, StoryEvent
from homeroom.table.core.lines import Gist, Line, Topic, prep, public
from homeroom.table.core.memory import Chapter, Choice, Met, Recap, ToldCard
from homeroom.table.core.model import Id, Prose
from homeroom.table.core.phrases import Mention, Phrase, mentions, read, say, with_names
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Missing
from homeroom.table.core.rewind import Struck
from homeroom.table.core.state import State
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import clipped, labelled, times_over
from homeroom.table.story.plot.links import as_told, unlinked
from homeroom.table.story.plot.messages import UNKNOWN
from homeroom.table.story.plot.recaps.account import BETWEEN_SESSIONS, TAKEN_BACK, account, is_narration
from homeroom.table.story.plot.recaps.points import Reader
from homeroom.table.story.plot.recaps.told_fights import after_roll

HEADINGS: dict[Topic, str] = {
    "scene": "Scenes",
    "met": "Who was met",
    "heard": "Who was heard of",
    "spoke": "Who spoke",
    "learned": "What was learned",
    "revealed": "What came out",
    "seen": "Readings and visions",
    "messages": "In private",
    "chose": "Choices",
    "threads": "Threads",
    "clocks": "Clocks",
    "starred": "Starred lines",
    "uncanny": "The uncanny",
    "fought": "Who took on whom",
    "fell": "Who fell",
    "earned": "What was earned",
}
_TOLD_ONCE = ("met", "heard", "spoke", "learned", "threads")
_IN_A_FIGHT = ("fought", "hurt", "fell", "uncanny")
_AFTERWARDS = public(BETWEEN_SESSIONS, "scene").noted("scene")
_TAKEN_BACK = public(TAKEN_BACK, "scene").noted("scene").but(label=TAKEN_BACK)
"""Its label keeps a heading out of the list of scenes."""
_NO_SCENE = public("", "scene").noted("scene")


def as_markdown(recap: Recap) -> str:
    def quoted(text: str) -> str:
        # As a quote, so that its headings and code end with it. Its HTML stays text, as it does at the table.
        return "\n".join(f"> {line}" for line in unlinked(text).replace("<", "&lt;").splitlines())

    parts = [f"# {_escaped(recap.title)}", *([quoted(recap.text)] if recap.text else [])]
    parts += _in_paragraphs(recap.chapters if recap.account else ())
    for heading, items in recap.sections.items():
        parts += [f"## {heading}", "\n".join(f"- {_escaped(item)}" for item in items)]
    for card in recap.cards:
        parts += [f"## {_escaped(card.title or 'A card')}", quoted(card.text)]
    return "\n\n".join(parts) + "\n"


def as_draft(recap: Recap) -> str:
    """The table's own telling, for the GM to start from."""
    return "\n\n".join(_in_paragraphs(recap.chapters))


def _in_paragraphs(chapters: Iterable[Chapter]) -> Iterator[str]:
    for chapter in chapters:
        if chapter.title:
            yield f"**{_escaped(chapter.title)}**"
        yield from map(_escaped, chapter.shared)
        if chapter.private:
            yield "\n>\n".join(
                f"> {words}" for words in ("*Not everyone knows this:*", *map(_escaped, chapter.private))
            )


def _escaped(text: str) -> str:
    r"""
    >>> print(_escaped("<b>Zoë</b> #1"))
    \<b\>Zoë\</b\> \#1
    """
    marked = re.sub(r"([\\`*_\[\]<>#|~&!$])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", marked)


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
        if _starts_a_session(entry):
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


def _starts_a_session(entry: Entry) -> bool:
    return any(line.kind == "session" for fact in entry.standing() for line in fact.lines)


def _ends_a_session(entry: Entry) -> bool:
    return any(fact.event.stored_as == "session_ended" for fact in entry.standing())


def _early_play(backwards: Iterable[Entry]) -> list[Entry]:
    """Newest first, back to the first scene, entrance or fight since the last session ended."""
    since, length = list[Entry](), 0
    for entry in takewhile(lambda entry: not _starts_a_session(entry), backwards):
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
        if _ends_a_session(entry) and not _starts_a_session(entry):
            # No fight is cut off in a scene that was taken back.
            lines[start:] = (line for line in lines[start:] if not (was_gone and _is_about(line, "cut_off")))
            lines += [*undecided.values(), _AFTERWARDS]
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


def _is_about(line: Line, topic: Topic) -> bool:
    return line.gist is not None and line.gist.topic == topic


def _lost_a_fight(entry: Entry) -> bool:
    return any(_is_about(line, "fought") for place in entry.struck for line in entry.facts[place].lines)


def _is_a_scrap(line: Line) -> bool:
    """Of a fight. A death stays, and so does what someone remembers."""
    return line.gist is not None and line.gist.topic in _IN_A_FIGHT and not (line.gist.for_good or line.is_remembered)


def _set_apart(lines: list[Line], start: int, *, go_on: bool, unfought: bool) -> None:
    """With `go_on`, play is then back in the scene before. With `unfought`, its fighting unhappened with it."""
    lines[start:] = [line for line in lines[start:] if not (unfought and _is_a_scrap(line))]
    if lines[start:]:
        headings = (line for line in reversed(lines) if line.kind == "scene" and line is not _TAKEN_BACK)
        lines += [next(headings, _NO_SCENE).but(label=TAKEN_BACK)] if go_on else []
        lines.insert(start, _TAKEN_BACK)


def _narrates(entry: Entry, line: Line) -> bool:
    """What the GM says to the whole table in nobody's voice. A typed line has the GM's own name as its label."""
    is_aloud = entry.seat == GM and line.kind == "talk" and line.audience is None
    return is_aloud and not (line.speaker or line.out_of_character or (line.label and entry.lines[1:]))


def recap(title: str, session: Played, seat: str) -> Recap:
    """Under the GM's own telling, only what not everyone knows is listed."""
    seen, retelling = _without_earlier_ticks([line for line in session.lines if line.reaches(seat)]), session.retelling
    seen = [*_without_old_secrets(seen)]
    if seen and seen[-1] is _AFTERWARDS:
        seen.pop()
    named = [name for line in seen if line.gist for name in _named_in(line, line.gist)]
    seen = [_as_heard_of(line, named, seat) for line in seen]
    in_words = _reader(seen, seat, session.names)
    listed = [line for line in seen if not (retelling and line.audience is None)]
    notes = dict.fromkeys(
        (in_words(line.label), in_words(line.text)) for line in listed if line.kind == "note" and line.text
    )
    cards = tuple(ToldCard(title=label, text=text) for label, text in notes)
    # An account goes in order, so it gives a player no name before they learned it.
    as_it_went = in_words if seat == GM else partial(read, seat=seat)
    # Of a player's characters, only the latest is “you”.
    own = [name.id for name in named if session.characters.get(name.id) == seat][-1:]
    known = {name.name for name in session.known}
    if seat == GM:
        ids = {name.id for name in session.known}
        known |= {in_words((name,)) for name in named if name.id in ids}
    party = frozenset(id for id, player in session.characters.items() if player)
    reader = Reader(as_it_went, frozenset((seat, *own)), seat == GM, party, session.gm_title, session.seats)
    chapters = account(seen, reader, known, only_private=bool(retelling))
    sections = _sections(listed, in_words, known)
    return Recap(title=title, text=retelling, account=chapters, sections=sections, cards=cards)


def _named_in(line: Line, gist: Gist) -> Iterator[Mention]:
    return mentions(gist.text, gist.who, gist.sentence, line.label)


def _as_heard_of(line: Line, named: Iterable[Mention], seat: str) -> Line:
    """To be told a person's card isn't to meet them. One that went under an alias is about whoever has that alias."""
    if not (line.kind == "note" and line.gist and line.gist.topic == "met"):
        return line
    behind = {name.id: name for name in named if name.alias == line.label}
    # To the GM, an unknown sender is whoever wrote, who may only have borrowed the name.
    people = [name for id, name in behind.items() if not (seat == GM and id.startswith(UNKNOWN))]
    return line.noted("heard", tuple(people) if len(people) == 1 else line.gist.text)


def _sections(lines: Iterable[Line], in_words: Callable[[Phrase], str], known: set[str]) -> dict[str, tuple[str, ...]]:
    told: dict[Topic, dict[str, Counter[str]]] = {topic: {} for topic in HEADINGS}
    lines = (_under_its_label(line) for line in lines if line is not _AFTERWARDS and line.label != TAKEN_BACK)
    for gist in (line.gist for line in lines if line.gist and line.gist.topic in told):
        times, who = told[gist.topic].setdefault(unlinked(in_words(gist.text)), Counter()), in_words(gist.who)
        times[who] = 1 if gist.topic in _TOLD_ONCE else times[who] + 1
    told["heard"] = {name: times for name, times in told["heard"].items() if name not in {*known, *told["met"]}}
    return {HEADINGS[topic]: tuple(starmap(_item, items.items())) for topic, items in told.items() if items}


def _under_its_label(line: Line) -> Line:
    """All that one person remembers makes one item."""
    is_listed = line.is_remembered and _is_about(line, "uncanny")
    return line.noted("uncanny", line.label, say("“{words}”", words=line.text)) if is_listed else line


def _is_a_telling(line: Line) -> bool:
    return line.kind == "note" or (_is_about(line, "revealed") and not line.picture)


def _without_old_secrets(lines: Sequence[Line]) -> Iterator[Line]:
    """A card or a truth that went on to everyone is no longer something that not everyone knows."""
    keys = [(line.label, line.text) if _is_a_telling(line) else None for line in lines]
    told = {key: place for place, key in enumerate(keys) if key and lines[place].audience is None}
    is_out = False
    for place, (line, key) in enumerate(zip(lines, keys, strict=True)):
        # The GM's line after it says who was told.
        is_aside = is_out and line.audience == () and (_is_about(line, "learned") or _is_about(line, "revealed"))
        is_out = bool(key and line.audience and told.get(key, 0) > place)
        if not (is_out or is_aside):
            yield line


def _without_earlier_ticks(lines: Sequence[Line]) -> list[Line]:
    clocks = [line.gist.clock if line.gist else "" for line in lines]
    last = {clock: place for place, clock in enumerate(clocks)}
    return [line for place, line in enumerate(lines) if not clocks[place] or last[clocks[place]] == place]


def _reader(lines: Sequence[Line], seat: str, today: Mapping[str, str]) -> Callable[[Phrase], str]:
    """Gives each character one name. A player's recap joins an alias to a name only if they saw it unmasked."""
    unmasked = {(line.unmasks.id, line.unmasks.alias): line.unmasks.name for line in lines if line.unmasks}
    names = [name for line in lines if line.gist for name in mentions(line.gist.text, line.gist.who)]
    latest = {**{name.id: name.name for name in names}, **today}
    renamed = {name.name: latest[name.id] for name in names}

    def named(name: Mention) -> str:
        if seat != GM:
            return unmasked.get((name.id, name.alias), name.name_for(seat))
        if not name.id.startswith(UNKNOWN):
            return latest.get(name.id, name.name)
        # Several people can write as one unknown sender, so only the name says who did.
        writer, as_, sender = name.name.partition(", as ")
        return f"{renamed.get(writer, writer)}{as_}{sender}" if sender else writer

    return lambda phrase: with_names(phrase, named)


def _item(text: str, who: Counter[str]) -> str:
    """
    >>> _item("Fight with Brent", Counter(["Ana", "Ben", "Ana"])), _item("A blast", Counter(["", ""]))
    ('Fight with Brent: Ana (× 2), Ben', 'A blast (× 2)')
    """
    names = [times_over(name, times) for name, times in who.items() if name]
    return labelled(text, ", ".join(names)) if names else times_over(text, who.total())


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


def _of_last_session(act: Act[S]) -> dict[str, Recap]:
    # The log doesn't yet have this entry's strikes.
    restruck = {entry.number: entry for entry in act.rewound.changed} if act.rewound else {}
    stored = act.sources.history.entries(act.sources.number, backwards=True)
    backwards = (restruck.get(entry.number, entry) for entry in stored)
    # The session that is on has its own heading in the log too, unless it starts with this very entry.
    if not any(line.kind == "session" for fact in act.facts for line in fact.lines):
        next(filter(_starts_a_session, backwards), None)
    last = act.story.session - 1
    session = played(act.state, last, backwards, act.gm_title)
    recaps = {seat: recap(f"Session {last}", session, seat) for seat in (SCREEN, *act.table.seats)}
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
        act.record(
            Retold(session=self.session, text=as_told(act.story, self.text)),
            prep(f"Recap changed: session {self.session}"),
        )
        redo_recap(act)

"""Clocks, and the words that come up for the GM as one fills."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from homeroom.table.core.act import Act
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import Fact, StoryEvent
from homeroom.table.core.lines import EVERYONE, Gist, Line, aside, prep, public
from homeroom.table.core.memory import Cue
from homeroom.table.core.model import Id, Name, Prose, without
from homeroom.table.core.prep import Clock
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Malformed, Missing, Refusal
from homeroom.table.core.state import Seat, State
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import labelled
from homeroom.table.story.plot.links import as_plain_text, as_told, left_vague, names_in, plainly, reworded

MOST_CLOCKS = 100
MOST_CUES = 100

Segments = Annotated[int, Field(ge=2, le=12)]


def _one_a_line(words: object) -> object:
    return words.splitlines() if isinstance(words, str) else words


SegmentWords = Annotated[
    tuple[Annotated[Prose, Field(max_length=2_000)], ...], Field(max_length=12), BeforeValidator(_one_a_line)
]


class ClockSet(StoryEvent):
    stored_as = "clock_set"

    clock: Clock
    """How full it is doesn't change, so that an earlier tick can be undone."""

    def basis(self, state: State[Any]) -> object:
        clocks = state.story.clocks
        old = clocks.get(self.clock.id)
        return old.but(filled=0, entry=0, told_as="", names=()) if old else len(clocks) >= MOST_CLOCKS

    def apply(self, story: Story[Any]) -> Story[Any]:
        filled = min(self.clock.segments, story.clocks[self.clock.id].filled) if self.clock.id in story.clocks else 0
        return story.but(clocks=story.clocks | {self.clock.id: self.clock.but(filled=filled)})


class _ClockEvent(StoryEvent):
    clock: str

    def holds(self, story: Story[Any]) -> bool:
        return self.clock in story.clocks


class ClockTicked(_ClockEvent):
    stored_as = "clock_ticked"

    by: int
    entry: int = 0

    def apply(self, story: Story[Any]) -> Story[Any]:
        clock = story.clocks[self.clock]
        filled = max(0, min(clock.segments, clock.filled + self.by))
        return story.but(clocks=story.clocks | {clock.id: clock.but(filled=filled, entry=self.entry or clock.entry)})


class ClockDropped(_ClockEvent):
    stored_as = "clock_dropped"

    def apply(self, story: Story[Any]) -> Story[Any]:
        cues = {id: cue for id, cue in story.cues.items() if cue.clock != self.clock}
        return story.but(clocks=without(story.clocks, self.clock), cues=cues)


class SegmentReached(_ClockEvent):
    stored_as = "segment_reached"

    segment: int
    cue: Cue

    def holds(self, story: Story[Any]) -> bool:
        return super().holds(story) and story.clocks[self.clock].filled >= self.segment

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(cues=dict([*story.cues.items(), (self.cue.id, self.cue)][-MOST_CUES:]))


class CueAnswered(StoryEvent):
    stored_as = "cue_answered"

    cue: str

    def holds(self, story: Story[Any]) -> bool:
        return self.cue in story.cues

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(cues=without(story.cues, self.cue))


def find_clock(act: AnyAct, clock: str) -> Clock:
    if clock not in act.story.clocks:
        raise Missing("no_such_clock", "That clock has been deleted.")
    return act.story.clocks[clock]


def check_clock(story: Story[Any], clock: Clock) -> None:
    if clock.id not in story.clocks and len(story.clocks) >= MOST_CLOCKS:
        raise Refusal("too_many_clocks", f"A table holds at most {MOST_CLOCKS} clocks. Delete some that have run out.")
    if any(clock.words[clock.segments :]):
        raise Refusal(
            "too_many_words", f"“{gms_title(clock)}” has {clock.segments} segments, and words for {len(clock.words)}."
        )


def in_sight(story: Story[Any]) -> Mapping[str, Clock]:
    """While an episode has a clock running, the one that was prepared for its mystery waits out of sight."""
    episode = story.casebook.playing
    if (running := story.clocks.get(episode.progress.clock) if episode else None) is None:
        return story.clocks
    return {id: clock for id, clock in story.clocks.items() if clock is running or clock.title != running.title}


def gms_title(clock: Clock) -> str:
    return as_plain_text(clock.title) or clock.title


def _called(clock: Clock) -> str:
    """In a line about it, which everyone reads if it is shown."""
    return clock.public_title if clock.shown else gms_title(clock)


def _standing(clock: Clock) -> str:
    return labelled(_called(clock), f"{clock.filled} of {clock.segments}")


def clock_gist(clock: str, title: str, filled: int, segments: int) -> Gist:
    count = f"{filled} of {segments}"
    sentence = f"Time runs out on “{title}”" if filled == segments else f"The clock “{title}” stands at {count}"
    gist = Gist(topic="clocks", text=labelled(title, count), sentence=sentence, clock=clock, clock_title=title)
    return gist.but(count=(filled, segments), is_at_zero=not filled)


def _noted(line: Line, clock: Clock, text: str | None = None) -> Line:
    gist = clock_gist(clock.id, _called(clock), clock.filled, clock.segments)
    return line.but(gist=gist.but(text=text or line.in_full))


def with_todays_count(line: Line, clock: Clock) -> Line:
    return _noted(line, clock, _standing(clock))


def _reach(act: Act[S], clock: Clock, segments: Container[int]) -> None:
    for segment, words in enumerate(clock.words, start=1):
        if words and segment in segments:
            title = labelled(gms_title(clock), f"{segment} of {clock.segments}")
            cue = Cue(id=act.sources.new_id(), title=title, text=words, clock=clock.id)
            act.record(SegmentReached(clock=clock.id, segment=segment, cue=cue), aside(words))


def _left_standing(act: Act[S]) -> Iterator[Fact]:
    """What the strike being made leaves of the log, newest first."""
    changed = {entry.number: entry for entry in act.rewound.changed} if act.rewound else {}
    for entry in act.sources.history.entries(act.sources.number, backwards=True):
        yield from reversed([*changed.get(entry.number, entry).standing()])


def _segments_in(facts: Iterable[Fact], clock: Clock) -> Iterator[int]:
    events = (fact.event for fact in facts)
    return (event.segment for event in events if isinstance(event, SegmentReached) and event.clock == clock.id)


def _say_the_new_sum(act: Act[S], clock: Clock) -> None:
    gists = (line.gist for fact in _left_standing(act) for line in fact.lines if line.gist)
    last = next((gist for gist in gists if gist.clock == clock.id), None)
    words = f"The clock “{_called(clock)}” now stands at {clock.filled} of {clock.segments}."
    line = _noted((public if clock.shown else aside)(words), clock, _standing(clock))
    if last and line.gist and last.sentence != line.gist.sentence:
        act.tell(line)


def _bring_up_missed_words(act: Act[S], clock: Clock, was_filled: int) -> None:
    """Of a segment that the strike has filled, or that is still full though the tick that filled it is gone."""
    assert act.rewound
    marks = set(act.rewound.event.marks)
    struck = (fact for entry in act.rewound.changed for mark, fact in entry.marked() if mark in marks)
    missed = {*_segments_in(struck, clock), *range(was_filled + 1, clock.filled + 1)}
    if missed := {segment for segment, words in enumerate(clock.words[: clock.filled], start=1) if words} & missed:
        _reach(act, clock, missed.difference(_segments_in(_left_standing(act), clock)))


def restate_clocks(act: Act[S], before: S) -> None:
    """When an earlier tick is struck or comes back, the later ones still count, but they went by the old sum."""
    for clock in in_sight(act.story).values():
        if (old := before.clocks.get(clock.id)) and old.filled != clock.filled:
            _say_the_new_sum(act, clock)
            _bring_up_missed_words(act, clock, old.filled)


def _for_players(act: AnyAct, title: str) -> str:
    told = plainly(act.story, title, act.table.players)
    if left_vague(act.story, title, act.table.players) and not act.sources.is_automatic:
        question = (
            "Not everyone knows what that links to, so players would read this. The name will appear once they have"
            " met that person, or you tell everyone the card. To keep it out, write [[Name|someone]]. Go ahead?"
        )
        act.confirm("reworded", question, [told])
    return "" if told == title else told


class SetClock(TableCommand):
    """Make a clock or, naming one, change the fields given. Players know nothing of it unless it is `shown`."""

    role = "gm"
    type: Literal["set_clock"] = "set_clock"
    clock: Id | None = None
    title: Name | None = None
    segments: Segments | None = None
    shown: bool | None = None
    words: SegmentWords | None = None
    """For each segment in turn. They come up for the GM alone, even on a clock that is shown."""

    def decide(self, act: AnyAct) -> None:
        old = find_clock(act, self.clock) if self.clock else None
        if old is None and (self.title is None or self.segments is None):
            raise Malformed("malformed", "A new clock needs a “title” and “segments”.")
        given = self.model_dump(include={"title", "segments", "shown", "words"}, exclude_none=True)
        clock = old.but(**given) if old else Clock(id=act.create(), **given)
        clock = clock.but(filled=min(clock.filled, clock.segments))
        appears = clock.shown and not (old and old.shown)
        if appears or not clock.shown or (old and old.title != clock.title):
            title = clock.title if clock.shown else ""
            names = names_in(act.story, title, SCREEN, act.table.players)
            clock = clock.but(told_as=title and _for_players(act, title), names=names)
        check_clock(act.story, clock)
        clock = clock.but(entry=act.sources.number) if appears else clock
        line = public(f"A clock is running. {_standing(clock)}") if appears else prep(f"Clock set: {gms_title(clock)}")
        act.record(ClockSet(clock=clock), _noted(line, clock, _standing(clock)) if appears else line)


class TickClock(TableCommand):
    """Fill segments of a clock or, with `by` below 0, empty some. It stops at full and at empty."""

    role = "gm"
    type: Literal["tick_clock"] = "tick_clock"
    clock: Id
    by: Annotated[int, Field(ge=-12, le=12)] = 1

    def decide(self, act: AnyAct) -> None:
        old = find_clock(act, self.clock)
        clock = ClockTicked(clock=old.id, by=self.by).apply(act.story).clocks[old.id]
        if clock == old:
            raise Refusal("nothing_changed", f"{_standing(old)}. It can’t move that way.")
        line = (public if clock.shown else aside)(
            f"{_standing(clock)}{'. Time’s up.' if clock.filled == clock.segments else ''}"
        )
        act.record(
            ClockTicked(clock=old.id, by=clock.filled - old.filled, entry=act.sources.number), _noted(line, clock)
        )
        _reach(act, clock, range(old.filled + 1, clock.filled + 1))


def narrated(story: Story[Any], text: str, hearer: str | None = None, players: Sequence[Seat] = ()) -> Line:
    told = as_told(story, text, hearer or SCREEN, players)
    return Line(text=told, kind="talk", audience=(hearer,) if hearer else EVERYONE)


def _told(act: AnyAct, cue: Cue) -> Line:
    """The words of a hidden clock pass for narration, in a recap too."""
    line, clock = narrated(act.story, cue.text, None, act.table.players), in_sight(act.story).get(cue.clock)
    if not (clock and clock.shown):
        return line.noted("narrated")
    line = line.but(label=clock.public_title)
    return line.but(gist=Gist(topic="clocks", text=line.in_full, words_of=clock.id))


class Rewording(TableCommand):
    """For words that were written ahead, and have come up."""

    role = "gm"
    text: Annotated[Prose, Field(max_length=2_000)] | None = None
    """To take their place."""

    def words_for(self, written: str) -> str:
        if self.text is not None and not self.text.strip():
            raise Malformed("malformed", "There are no words left. Write some, or put back the ones that you had.")
        return self.text or written


def confirm_wording(act: AnyAct, words: str, hearer: str | None = None) -> None:
    """For words that the GM hasn't seen as the players would get them."""
    if other := reworded(act.story, words, hearer or SCREEN, act.table.players):
        act.confirm("reworded", "Players would be told it in these words. Tell it anyway?", [other])


class AnswerCue(Rewording):
    """Put away the words of a clock's segment, and perhaps `tell` them to everyone."""

    type: Literal["answer_cue"] = "answer_cue"
    cue: Id
    tell: bool = False

    def decide(self, act: AnyAct) -> None:
        if (cue := act.story.cues.get(self.cue)) is None:
            raise Missing("no_such_cue", "Those words have been put away.")
        words = self.words_for(cue.text)
        if not self.tell:
            new = [aside(words)] if words != cue.text else []
            act.record(CueAnswered(cue=cue.id), aside(f"Left for you to work in: the words for “{cue.title}”"), *new)
            return
        if words != cue.text:
            confirm_wording(act, words)
        act.record(CueAnswered(cue=cue.id), _told(act, cue.but(text=words)))

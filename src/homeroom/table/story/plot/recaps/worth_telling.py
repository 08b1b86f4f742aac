"""Which lines of a stretch of the log a recap tells, and under what headings, once strikes are allowed for."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile, tee
from typing import Any

from homeroom.table.core.events import Entry, Fact, Mark
from homeroom.table.core.lines import Line, Topic, public
from homeroom.table.core.memory import Choice
from homeroom.table.core.phrases import chained, mentions, read, say
from homeroom.table.core.readers import GM
from homeroom.table.core.rewind import Struck, turns_back_time
from homeroom.table.core.story import Story
from homeroom.table.core.wording import clipped
from homeroom.table.story.plot.recaps.account import (
    BETWEEN_SESSIONS,
    LEFT_OPEN,
    PLAY_GOES_ON,
    TAKEN_BACK,
    is_narration,
    with_opening,
)
from homeroom.table.story.plot.recaps.old_gists import with_fields
from homeroom.table.story.plot.recaps.told_fights import after_blow, after_roll

_IN_A_FIGHT = ("fought", "hurt", "fell", "fled", "ended", "left", "fight_over", "uncanny")
KNOCKOUT = " That blow was the knockout."
AFTERWARDS = public(BETWEEN_SESSIONS, "scene").noted("scene")
TAKEN_BACK_HEADING = public(TAKEN_BACK, "scene").noted("scene").but(label=TAKEN_BACK)
"""Its label keeps a heading out of the list of scenes."""
_NO_SCENE = public(PLAY_GOES_ON, "scene").noted("scene")


def lines_to_recap(
    story: Story[Any], entries: Iterable[Entry], earlier: Iterable[Entry] = (), later: Iterable[Fact] = ()
) -> list[Line]:
    """What stays of a scene that was taken back has a heading of its own, since it happened in no other.

    `earlier` is the log before them, newest first. It is read only if play goes back to something there.
    `later` is what stands after them. It is read only if it struck an answer or a fall of theirs.
    """
    lines, in_play, entries = list[Line](), False, [*entries]
    earlier, carried_over = tee(earlier)
    opened_in = cache(lambda: _last_heading(entry for entry in earlier if entry.number < entries[0].number))
    struck_here = {mark for entry in entries for mark in _strikes(entry)}
    rewound = {mark for entry in entries if any(map(turns_back_time, entry.standing())) for mark in _strikes(entry)}
    # A scene that the GM undid that same evening was a slip, and what stands of it belongs to the one before.
    slips = (struck_here - rewound) | {*_second_answers_undone(story, entries, struck_here)}
    later, after_it = tee(later)
    slips |= _answers_undone_later(entries, struck_here, later)
    falls_gone = _falls_rewound_later(entries, struck_here, after_it)
    # Where the lines of such scenes start, and those scenes that were still on at this point of the log.
    still_on = _opened_in_and_rewound(entries, carried_over, rewound)
    gone: int | None = 0 if still_on else None
    unfought, undecided = False, dict[str, Line]()
    skips: list[Line] = []
    never_fought, had_an_inset = set[int](), False
    for entry in entries:
        was_gone, is_end = gone is not None, ends_a_session(entry) and not starts_a_session(entry)
        still_on -= _strikes(entry)
        if gone is not None and (not still_on or is_end or any(map(_is_a_heading, entry.standing()))):
            needs_a_heading = _set_apart(lines, gone, skips, unfought=unfought) or not lines
            if needs_a_heading and (not still_on or (undecided and is_end)):
                lines.append(_way_back(lines, opened_in))
            gone, still_on, unfought = None, set(), False
        elif 0 in entry.struck and _is_a_heading(entry.facts[0]) and (entry.number, 0) not in slips:
            gone = len(lines) if gone is None else gone
            still_on.add((entry.number, 0))
        unfought = gone is not None and (unfought or bool(still_on & rewound) or _lost_a_fight(entry))
        never_fought.update([entry.number] if unfought else [])
        was_left_open = _follow_choices(entry, undecided, slips)
        start = len(lines)
        in_play = in_play or any(line.kind in ("scene", "session") for fact in entry.standing() for line in fact.lines)
        told = [*_answers_taken_back(story, entry, slips, rewound), *_worth_telling(story, entry, in_play=in_play)]
        told = _without_untold_falls(told, entry, entries)
        told += _falls_taken_back(entry, falls_gone)
        told = [with_opening(line, LEFT_OPEN) for line in told] if was_left_open else told
        if _goes_with_its_action(entry, never_fought):
            told = [*_without_its_action(told)]
            skips += told
        # Looking back for one at every entry would be slow in a long scene.
        if had_an_inset and not undecided and _leaves_an_inset(lines, told):
            lines.append(_way_back(lines, opened_in))
        had_an_inset = had_an_inset or any(line.gist and line.gist.is_an_inset for line in told)
        lines += told
        if any(line.kind == "rewind" for line in told):
            skips += (line for line in lines[start:] if is_about(line, "uncanny"))
        if is_end:
            # No fight is cut off in a scene that was taken back.
            lines[start:] = (line for line in lines[start:] if not (was_gone and is_about(line, "cut_off")))
            lines += [*undecided.values(), AFTERWARDS]
            in_play = False
    if gone is not None:
        _set_apart(lines, gone, skips, unfought=unfought)
    return lines


def _opened_in_and_rewound(entries: Sequence[Entry], earlier: Iterable[Entry], rewound: Collection[Mark]) -> set[Mark]:
    """The heading of the scene that they carried on in, if they went on to take it back."""
    first = min(rewound, default=None)
    if first is None or first[0] >= entries[0].number:
        return set()
    since = takewhile(lambda entry: entry.number >= first[0], earlier)
    for entry in (entry for entry in since if entry.number < entries[0].number):
        if (entry.number, 0) in rewound and _is_a_heading(entry.facts[0]):
            return {(entry.number, 0)}
        if any(map(_is_a_heading, entry.standing())):
            break
    return set()


def _goes_with_its_action(entry: Entry, unhappened: Collection[int]) -> bool:
    """It turned back time to an action in one of those entries, and has left no wound."""
    facts = [*entry.standing()]
    if not any(map(turns_back_time, facts)) or any(fact.event.stored_as == "choice_reopened" for fact in facts):
        return False
    wounds = any(line.kind == "harm" for fact in facts for line in fact.lines)
    return not wounds and min(_strikes(entry), default=(0, 0))[0] in unhappened


def _without_its_action(told: Iterable[Line]) -> Iterator[Line]:
    """Whoever turned back time has still done so, and has paid for it."""
    for line in told:
        if not _is_a_scrap(line):
            yield line
        elif line.gist and line.audience and line.kind == "plain" and is_about(line, "uncanny"):
            yield line.noted("uncanny", line.gist.text)


def _without_untold_falls(told: list[Line], entry: Entry, entries: Iterable[Entry]) -> list[Line]:
    """Nobody gets up from a fall that this entry takes out of the recap, unless it says that there was one."""
    skip = next((line.gist for line in told if line.kind == "rewind"), None)
    if skip is None:
        return told
    marks = _strikes(entry)
    falls = (line for one in entries for mark, fact in one.marked() if mark in marks for line in _falls_in(fact))
    untold = {name.id for line in falls for name in line.mentions}
    untold -= {name.id for name in mentions(skip.sentence) if read(skip.sentence, GM).endswith(KNOCKOUT)}
    return [line for line in told if not (is_about(line, "ended") and untold & {name.id for name in line.mentions})]


def _leaves_an_inset(so_far: Sequence[Line], told: Iterable[Line]) -> bool:
    """It lasts until something happens that isn't its choice, or what came of that."""
    topic = next((line.gist.topic for line in told if line.gist and line.gist.topic != "earned"), None)
    if topic in (None, "scene", "chose", "narrated", "cut_off"):
        return False
    return next((line.gist.is_an_inset for line in reversed(so_far) if line.gist and is_about(line, "scene")), False)


def _only_seats_someone(entry: Entry) -> bool:
    added = (fact.event for fact in entry.facts if fact.event.stored_as == "character_added")
    is_a_players = any(getattr(getattr(event, "character", None), "seat", None) for event in added)
    return is_a_players and not any(line.kind in ("scene", "session") for line in entry.lines)


def _worth_telling(story: Story[Any], entry: Entry, *, in_play: bool) -> Iterator[Line]:
    in_a_new_scene, star, roll, blow = False, story.notebook.stars.get(entry.number), None, None
    lines = [line for fact in entry.standing() for line in fact.lines]
    if _only_seats_someone(entry):
        # The family that a character comes with is no news.
        lines = [line for line in lines if line.kind != "note"]
    elif any(fact.event.stored_as == "seat_returned" for fact in entry.standing()):
        # Nor is that of a second seat's character, whose cards come with its player.
        lines = [line for line in lines if not (line.kind == "note" and is_about(line, "met"))]
    # What ends with a scene is told in that scene, and not under the next one's heading.
    end = len([*takewhile(lambda line: not (line.kind == "scene" or is_about(line, "cut_off")), lines)])
    lines[end:] = sorted(lines[end:], key=lambda line: not is_about(line, "ended"))
    for logged in lines:
        line = after_blow(blow, after_roll(roll, with_fields(logged)))
        blow = line if line.kind == "plain" and is_about(line, "fought") else blow
        roll = line if line.gist and line.gist.deed and is_about(line, "fought") else roll
        in_a_new_scene = in_a_new_scene or line.kind == "scene"
        if line.gist or line.kind == "note" or (in_a_new_scene and is_narration(line)):
            yield line
        elif in_play and not star and _narrates(entry, line):
            yield line.noted("narrated", line.text)
    if star:
        sentence = say("One line stands out: “{words}”", words=star.text)
        yield Line(text=star.text, audience=star.audience).noted("starred", sentence=sentence)


def _last_heading(backwards: Iterable[Entry]) -> Line:
    lines = (line for entry in backwards for fact in entry.standing() for line in fact.lines)
    return next((line for line in lines if line.kind == "scene"), _NO_SCENE)


def _way_back(lines: Sequence[Line], opened_in: Callable[[], Line]) -> Line:
    """The heading of the scene that play returns to."""
    headings = (line for line in reversed(lines) if line.kind == "scene" and line is not TAKEN_BACK_HEADING)
    return (next(headings, None) or opened_in()).but(label=TAKEN_BACK)


def _strikes(entry: Entry) -> set[Mark]:
    return {mark for fact in entry.standing() if isinstance(fact.event, Struck) for mark in fact.event.marks}


def _is_a_heading(fact: Fact) -> bool:
    return any(line.kind == "scene" for line in fact.lines)


def _follow_choices(entry: Entry, undecided: dict[str, Line], slips: Collection[Mark]) -> bool:
    """Whether it settles one from an earlier session.

    The events are known by name, since their module depends on this package.
    """
    was_left_open = False
    for mark, fact in entry.marked():
        if not (kind := fact.event.stored_as).startswith("choice_"):
            continue
        choice = getattr(fact.event, "choice", "")
        if kind in ("choice_posed", "choice_reopened") and fact.lines and mark[1] not in entry.struck:
            words = f"A choice is still to be made: “{clipped(read(fact.lines[0].text, GM))}”"
            id = choice.id if isinstance(choice, Choice) else choice
            undecided[id] = fact.lines[0].but(label="").noted("cut_off", sentence=words)
        elif kind in ("choice_made", "choice_dropped") and mark not in slips:
            # Going back opens it anew. If a later session did so, it still wasn't open when this one ended.
            was_left_open = undecided.pop(choice, None) is None
    return was_left_open


def _second_answers_undone(
    story: Story[Any], entries: Iterable[Entry], struck_here: Collection[Mark]
) -> Iterator[Mark]:
    """Those that fell when a later session undid the going back, so that their choice was never open again."""
    never_reopened = set[str]()
    for entry in entries:
        for mark, fact in entry.marked():
            kind, id = fact.event.stored_as, getattr(fact.event, "choice", "")
            if kind == "choice_reopened" and mark[1] in entry.struck and mark not in struck_here:
                never_reopened.add(id)
            elif kind == "choice_made" and mark[1] in entry.struck:
                choice = story.choices.get(id)
                if id in never_reopened or (choice and choice.chosen is not None and choice.entry < entry.number):
                    yield mark


def _answers_undone_later(entries: Iterable[Entry], struck_here: set[Mark], later: Iterable[Fact]) -> set[Mark]:
    """An undo is no part of the story, however long afterwards it comes."""
    struck = ((entry, place) for entry in entries for place in entry.struck)
    answers = {(entry.number, place) for entry, place in struck if entry.facts[place].event.stored_as == "choice_made"}
    answers -= struck_here
    for fact in later if answers else ():
        if isinstance(fact.event, Struck) and turns_back_time(fact):
            answers -= {*fact.event.marks}
    return answers


def _falls_in(fact: Fact) -> list[Line]:
    return [line for line in fact.lines if line.audience is None and is_about(line, "fell")]


def _falls_rewound_later(entries: Iterable[Entry], struck_here: set[Mark], later: Iterable[Fact]) -> set[Mark]:
    falls = {(entry.number, place) for entry in entries for place in entry.struck if _falls_in(entry.facts[place])}
    if not (falls := falls - struck_here):
        return falls
    strikes = (fact.event for fact in later if isinstance(fact.event, Struck) and turns_back_time(fact))
    return falls & {mark for strike in strikes for mark in strike.marks}


def _falls_taken_back(entry: Entry, gone: Collection[Mark]) -> Iterator[Line]:
    """The rest of the session was played with them down, and makes no sense without it."""
    for place in sorted(place for place in entry.struck if (entry.number, place) in gone):
        for line in _falls_in(entry.facts[place]):
            yield line.noted("uncanny", chained([line.in_full, " That is taken back in a later session."]))


def _answers_taken_back(
    story: Story[Any], entry: Entry, slips: Collection[Mark], rewound: Collection[Mark]
) -> Iterator[Line]:
    """What followed one makes no sense without it. If this session doesn't tell of its taking back, it says so."""
    for mark, fact in entry.marked():
        if fact.event.stored_as != "choice_made" or mark[1] not in entry.struck or mark in slips:
            continue
        for line in fact.lines:
            if line.gist and line.gist.sentence and getattr(fact.event, "choice", "") in story.choices:
                later = "" if mark in rewound else ". That answer is later taken back"
                text, sentence = chained([line.gist.text, " (taken back)"]), chained([line.gist.sentence, later])
                yield line.noted("chose", text, sentence=sentence)


def is_about(line: Line, topic: Topic) -> bool:
    return line.gist is not None and line.gist.topic == topic


def _lost_a_fight(entry: Entry) -> bool:
    return any(is_about(line, "fought") for place in entry.struck for line in entry.facts[place].lines)


def _is_a_scrap(line: Line) -> bool:
    """Of a fight. A death stays, and so does what someone remembers or was told in private."""
    is_kept = line.is_remembered or (line.kind == "talk" and bool(line.audience))
    return line.gist is not None and line.gist.topic in _IN_A_FIGHT and not (line.gist.for_good or is_kept)


def _is_a_wound(line: Line) -> bool:
    return is_about(line, "hurt") or is_about(line, "fell")


def _leads_to_a_wound(lines: Sequence[Line]) -> bool:
    """The first is a wound, the blow that dealt it, or the private line that says whose doing the blow was."""
    match lines:
        case [wound, *_] if _is_a_wound(wound):
            return True
        case [blow, wound, *_] if is_about(blow, "fought"):
            return _is_a_wound(wound)
        case [whose, blow, wound] if whose.audience is not None and is_about(whose, "uncanny"):
            return blow.kind == "plain" and is_about(blow, "fought") and _is_a_wound(wound)
    return False


def _set_apart(lines: list[Line], start: int, skips: Collection[Line], *, unfought: bool) -> bool:
    """Whether anything stays. With `unfought`, its fighting unhappened, but not its wounds or `skips` of time."""
    kept = [
        line
        for place, line in enumerate(lines[start:], start)
        if not (unfought and _is_a_scrap(line)) or line in skips or _leads_to_a_wound(lines[place : place + 3])
    ]
    lines[start:] = [TAKEN_BACK_HEADING, *kept] if kept else []
    return bool(kept)


def _narrates(entry: Entry, line: Line) -> bool:
    """What the GM says to the whole table in nobody's voice. A typed line has the GM's own name as its label."""
    is_aloud = entry.seat == GM and line.kind == "talk" and line.audience is None
    return is_aloud and not (line.speaker or line.out_of_character or (line.label and entry.lines[1:]))


def starts_a_session(entry: Entry) -> bool:
    return any(line.kind == "session" for fact in entry.standing() for line in fact.lines)


def ends_a_session(entry: Entry) -> bool:
    return any(fact.event.stored_as == "session_ended" for fact in entry.standing())

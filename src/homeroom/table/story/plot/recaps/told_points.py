"""A scene's points as sentences, with those of one kind joined."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from homeroom.table.core.lines import Topic
from homeroom.table.core.wording import listed, mid_sentence
from homeroom.table.story.plot.recaps.excerpts import LONGEST_QUOTE, ended, in_single_quotes
from homeroom.table.story.plot.recaps.points import CARD_SAYS, Point
from homeroom.table.story.plot.recaps.told_fights import objects, of_fights, times_in_words

MOST_DESCRIBED = 3
"""More people than this, heard of in one scene, are only named."""
MOST_CARDS = 6
"""More than this, told one after another, are only named."""
MOST_REMEMBERED = 3
"""Of the lines of one voice that have unhappened, the latest."""
THE_GROUP = "The group"
UNMASKING: Topic = "revealed"
"""Every other truth has been put under `learned`."""
_LEARNING = "cards", "heard of", "met", "again", "spoke"
_ON_THEIR_OWN = "told", "narrated", "says"
"""What happens twice is told twice, since the second time may reverse what came between."""
_IN_ORDER: set[Topic] = {"fought", "chose"}
"""Nothing of these is summed up past the next thing that happens."""


class _Learner(NamedTuple):
    name: str
    is_one: bool

    def does(self, verb: str) -> str:
        first, space, rest = verb.partition(" ")
        return f"{self.name} {first}{'s' * self.is_one}{space}{rest}"


def _groups(points: Sequence[Point], known: set[str]) -> dict[tuple[str, str, int], list[Point]]:
    """Less those that another makes needless."""
    # An episode's card for someone who comes on only introduces them. One that a GM tells is quoted, like any other.
    quoted_cards = {point.item for point in points if point.kind == "heard of" and point.detail.startswith(CARD_SAYS)}
    introduced = {point.item for point in points if point.kind == "met"} - quoted_cards
    introduced |= {point.unmasked for point in points}
    quoted = {point.subject for point in points if point.kind in ("quoted", "did")}
    groups: dict[tuple[str, str, int], list[Point]] = {}
    stretch, happenings, last, speaker = 0, 0, None, ""
    for point, unmaskings in zip(points, accumulate(int(bool(point.unmasked)) for point in points), strict=True):
        hearers = point.hearers if point.kind in _LEARNING else ""
        # Rolls are summed up only as far as the next thing that happens.
        stretch += point.kind in ("met", *_ON_THEIR_OWN) and (point.item, point.detail) != last
        in_order = point.kind in _ON_THEIR_OWN or (point.topic in _IN_ORDER and point.kind != "remembered")
        when, last = stretch if in_order else unmaskings, (point.item, point.detail)
        # A card stays after whatever brought it to light.
        happenings += point.kind in ("told", "narrated", "fight", "says")
        when = happenings if point.kind == "cards" else when
        key = point.kind, point.item if point.kind in ("told", "narrated") else point.subject or hearers, when
        if point.kind == "did":
            # The last thing that someone did is the one that counts.
            groups.pop(key, None)
        elif point.kind == "quoted":
            # Two speeches make one quotation only if nobody else is quoted between them.
            earlier = groups.pop(key, [])
            groups[key], speaker = earlier[-1:] if point.speaker == speaker else [], point.speaker
        is_old = (point.kind == "spoke" and point.item in known | quoted) or (
            point.kind == "heard of" and point.item in (introduced if point.detail else known)
        )
        if point.item and not (point.is_told or is_old):
            groups.setdefault(key, []).append(point)
    return groups


def passages_of(
    points: Sequence[Point], met_before: set[str], party: str, setting: str = ""
) -> Iterator[tuple[Topic, Iterable[str]]]:
    """Sentences that belong together. `party` is who meets and learns."""
    known = {point.item for point in points if point.kind in ("met", "again")} | met_before
    known |= {point.unmasked for point in points}
    narration, clock = setting, ""
    to_come = {point.item for point in points if point.kind == "met"} - met_before
    for (kind, subject, _), group in _groups(points, known).items():
        items, topic = [point.item for point in group], group[0].topic
        who = _Learner(group[0].hearers or party, group[0].is_one or party == THE_GROUP)
        to_come -= {*items} if kind == "met" else set()
        just_told, narration = narration, items[0] if kind == "narrated" else ""
        # A scene's setting may name someone without bringing them on.
        may_be_told = kind == "again" or (kind == "met" and just_told != setting)
        if may_be_told and all(_is_named(point.item, just_told) and not point.detail for point in group):
            continue
        items = [group[-1].in_short] if clock and clock == group[-1].clock else items
        clock = group[-1].clock
        if kind == "cards":
            yield from ((topic, one) for one in _of_cards({point.item: point.detail for point in group}, who))
        elif kind == "heard of":
            yield topic, _of_people({point.item: point.detail for point in group}, who, known - to_come)
        elif kind in ("met", "again"):
            people = objects({point.item: point.item + point.detail for point in group}.values())
            yield topic, [f"{who.does('meet')} {people}" if kind == "met" else f"{who.does('see')} {people} again"]
        elif kind == "fight":
            yield from ((topic, [sentence]) for sentence in of_fights(subject, (point.clash for point in group)))
        elif group[0].is_a_blow and items[1:]:
            yield topic, [f"{items[0].removesuffix('.')} {times_in_words(len(items))}"]
        elif group[0].is_counted and items[1:]:
            yield topic, [items[0], f"That happens {times_in_words(len(items))}"]
        elif kind == "messages":
            # How a talk ends matters as much as how it starts.
            yield topic, (items[0], f"{len(items) - 3} more messages follow", *items[-2:]) if items[4:] else items
        else:
            topic = UNMASKING if group[0].unmasked else topic
            yield topic, [_sentence(kind, subject, list(dict.fromkeys(items)), who), group[-1].detail]


def _is_named(name: str, narration: str) -> bool:
    """
    >>> [_is_named("The Clerk", text) for text in ("In comes the Clerk.", "The Clerk’s desk is bare.", "The Clerks")]
    [True, False, False]
    """
    words = f"{re.escape(name)}|{re.escape(mid_sentence(name))}"
    if name.startswith("The "):
        words += f"|[Aa]n? {re.escape(name.removeprefix('The '))}"
    return re.search(rf"(?<!\w)({words})(?![\w'’])", narration) is not None


def _sentence(kind: str, subject: str, items: Sequence[str], who: _Learner) -> str:
    match kind:
        case "spoke":
            return f"{who.does('hear from')} {objects(items)}"
        case "remembered":
            *earlier, last = items[-MOST_REMEMBERED:]
            return subject + " Later: ".join(f"“{words}”" for words in (*map(ended, earlier), last))
        case "says":
            return f"{subject} says, “{in_single_quotes(items[0])}”"
        case "quoted":
            both = " … ".join(items)
            return f"{subject} says, “{ended(in_single_quotes(both if len(both) <= LONGEST_QUOTE else items[-1]))}”"
    return items[0]


def _of_people(openings: dict[str, str], who: _Learner, known: set[str]) -> Iterator[str]:
    """By name."""
    described = {name: words for name, words in openings.items() if words and len(openings) <= MOST_DESCRIBED}
    for verb, names in (("hear of", openings.keys() - known), ("learn more about", known)):
        if others := [name for name in openings if name in names and name not in described]:
            yield f"{who.does(verb)} {objects(others)}"
        for name in (name for name in described if name in names):
            yield f"{ended(f'{who.does(verb)} {objects([name])}')} {described[name]}"


def _of_cards(texts: dict[str, str], who: _Learner) -> Iterator[tuple[str, ...]]:
    """By title. A title seldom says what was found, so each card has its say."""
    described = {title: words for title, words in texts.items() if words and len(texts) <= MOST_CARDS}
    if named := [title for title in texts if title not in described]:
        yield (_learning(named, who),)
    yield from ((_learning([title], who), words) for title, words in described.items())


def _learning(titles: Sequence[str], who: _Learner) -> str:
    title, *others = titles
    if not others and title.startswith("Talk about "):
        return f"{who.does('hear')} t{title[1:]}"
    return f"{who.does('learn of')} {listed(f'“{title}”' for title in titles)}"

"""What each line of the log adds to a recap, before it is put into sentences."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from sys import maxsize
from typing import NamedTuple

from homeroom.table.core.lines import Gist, Line, Topic
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.phrases import Phrase, mentions, parts_of, read
from homeroom.table.core.readers import GM
from homeroom.table.core.wording import clipped, listed, mid_sentence
from homeroom.table.story.plot.messages import UNKNOWN
from homeroom.table.story.plot.recaps.articles import definite, indefinite
from homeroom.table.story.plot.recaps.excerpts import (
    LONGEST_PASSAGE,
    LONGEST_QUOTE,
    LONGEST_WHOLE,
    SENTENCE_END,
    ended,
    in_single_quotes,
    is_in_a_quotation,
    opening_of,
    whole_or_nothing,
    without_echo,
    without_its_time,
)
from homeroom.table.story.plot.recaps.old_fights import with_deed
from homeroom.table.story.plot.recaps.second_person import addressed, plural
from homeroom.table.story.plot.recaps.told_fights import YOU, Clash, deed_of, felling, objects, outcome_for

_TO_THE_TABLE = re.compile(r"(?:^|(?<=[.!?…] ))[^.!?…“”\"]*\b(you|anyone|everyone)\b[^.!?…“”\"]*\?$", re.IGNORECASE)
"""A closing question, such as “What do you do?”"""
_QUOTING = re.compile(r"(?P<lead>.*?[:,] )“(?P<words>.*)”")
_LEFT_OUT: set[Topic] = {"earned", "outcome", "dead_end"}
"""The first two have places of their own in a recap. A dead end makes no sense without the move that led to it."""
_GOES_WITH: dict[Topic, Topic] = {
    "heard": "learned",
    "revealed": "learned",
    "seen": "learned",
    "threads": "learned",
    "fell": "fought",
    "fled": "fought",
    "ended": "fought",
    "left": "fought",
    "fight_over": "fought",
    "uncanny": "fought",
}
"""Topics that share a paragraph."""
FATES: set[Topic] = {"fell", "fled", "ended"}
CARD_SAYS = "The card says, "
_CARDS = "cards", "heard of"
_WORKS = {"won": "works", "lost": "fails", "tied": "fails"}


class Reader(NamedTuple):
    """Whom an account is for."""

    in_words: Callable[[Phrase], str]
    you: frozenset[str]
    """The ids of their seat and their character."""
    is_gm: bool
    party: frozenset[str]
    """The ids of all players' characters."""
    gm_title: str
    seats: Mapping[str, str]
    """The name of each."""
    was_absent: bool = False
    family: Collection[str] = ()
    """The names of those whom their character came with."""
    is_alone: bool = False
    """There is nobody at the table to keep anything from."""
    is_an_episode: bool = False
    is_singled_out: bool = False
    """They are one of several players, and what everyone knows tells of them by themselves."""

    def room(self, length: int) -> int:
        """An episode's passages are written to end on their point, so none is cut short."""
        return maxsize if self.is_an_episode else length

    def card(self, words: str) -> str:
        """Set off from narration, except in an episode, whose cards are in its narrator's voice."""
        return f"{CARD_SAYS}“{ended(in_single_quotes(words))}”" if words and not self.is_an_episode else words

    def hearers(self, line: Line) -> str:
        """For the GM, of a line that only some players could read."""
        if not (self.is_gm and line.audience):
            return ""
        names = [self.seats[seat] for seat in line.audience if seat in self.seats]
        return (
            listed(names) if len(names) == len(line.audience) else "Some players" if line.audience[1:] else "One player"
        )

    def called(self, name: Phrase) -> str:
        return YOU if any(one.id in self.you for one in mentions(name)) else self.in_words(name)


class Point(NamedTuple):
    """A scene's points of one kind and subject make one sentence, where the first came, up to an unmasking."""

    kind: str
    subject: str = ""
    item: str = ""
    detail: str = ""
    outcome: str = ""
    unmasked: str = ""
    """The name that someone goes by from here on."""
    topic: Topic = "scene"
    hearers: str = ""
    """Who meets or learns, if the reader is the GM and it isn't everyone."""
    is_one: bool = False
    """That is one player."""
    hurts: bool = False
    wounds: bool = False
    is_a_fate: bool = False
    """Someone falls, gets away, or is rid of something."""
    is_a_blow: bool = False
    """It took no roll, and so has a sentence of its own."""
    is_counted: bool = False
    """Each one is a use of a power, or its effect."""
    is_a_thread: bool = False
    """Its card is told."""
    is_a_message: bool = False
    is_told: bool = False
    """It is a card, and the sentence that says who told it to whom has its words."""
    attempt: str = ""
    """Who tries what on whom."""
    speaker: str = ""
    """The id of whoever is quoted, since two people can go by one name."""
    clock: str = ""
    """The one that `item` names."""
    in_short: str = ""
    """In place of `item`, if that clock has only just been named."""

    @property
    def clash(self) -> Clash:
        return Clash(self.item, self.detail, self.outcome, self.hurts, self.wounds)


def points_in(lines: Sequence[Line], reader: Reader, met: set[str]) -> list[Point]:
    # Someone who was renamed backstage comes on first, and then it is said who they are.
    masks = (line.unmasks for line in lines if line.unmasks)
    known = met | {name.name for name in masks if name.alias and {name.alias, definite(name.alias)} & met}
    points: list[Point] = []
    is_fighting, fighters = False, set[str]()
    before: Line | None = None
    for line in lines:
        if not ((gist := line.gist) and gist.topic not in _LEFT_OUT and (point := _point(line, gist, reader, known))):
            continue
        # A GM may end the turns first, and only then have the foe leave.
        gets_away = gist.topic == "left" and not reader.is_an_episode and bool(fighters & _ids_in(gist))
        if gist.topic in ("left", "fight_over") and not (is_fighting or gets_away):
            continue
        fighters |= _ids_in(gist) if gist.topic == "fought" and gist.deed == "attacks" else set()
        is_fighting = gist.topic == "fought" or (is_fighting and gist.topic != "fight_over")
        roll = points[-1] if points and points[-1].kind == "fight" else None
        if point.kind == "hurt":
            if roll and roll.item == point.item:
                points[-1] = roll._replace(hurts=True)
            elif roll and roll.detail == point.item:
                points[-1] = roll._replace(wounds=True)
            continue
        if roll and gist.topic == "fell" and gist.deed == roll.subject:
            points.pop()
            again = bool(points) and (points[-1].subject, points[-1].clash[:3]) == (roll.subject, roll.clash[:3])
            point = point._replace(item=felling(roll.subject, roll.clash, point.item, again=again))
        if point.attempt and points and points[-1].attempt == point.attempt:
            works, is_alike = _WORKS[point.outcome], _WORKS[point.outcome] == _WORKS[points[-1].outcome]
            point = point._replace(item=f"It {works} again" if is_alike else f"The next time, it {works}")
        elif point.kind == "told" and gist.topic == "fought" and any(point.item == one.item for one in points):
            point = point._replace(item=re.sub(r"(?<=, and it )(works|fails)$", r"\1 again", point.item))
        # Narration with a sentence of its own only leads up to a card.
        gist = gist.but(topic="learned") if gist.topic == "narrated" and gist.sentence else gist
        topic, is_one = _paragraph_of(line, gist), reader.is_gm and len(line.audience or ()) == 1
        is_a_fate = gist.topic in FATES or gets_away
        is_a_message = point.kind == "messages" or bool(line.thread and gist.topic == "learned")
        is_a_blow = point.kind == "told" and line.kind == "plain" and gist.topic == "fought"
        is_counted = point.kind == "told" and line.kind == "plain" and gist.topic == "uncanny"
        point = point._replace(is_a_message=is_a_message, is_a_blow=is_a_blow, is_counted=is_counted)
        points.append(point._replace(topic=topic, hearers=reader.hearers(line), is_one=is_one, is_a_fate=is_a_fate))
        points[-2:] = _with_the_cards_words(points[-2], points[-1], before, line) if before and points[1:] else points
        points[-1] = _after_the_others(points, line)
        before = line
    return points


def _paragraph_of(line: Line, gist: Gist) -> Topic:
    """What someone is told in private is no part of the fight around it."""
    is_apart = gist.topic == "uncanny" and line.kind == "talk" and line.audience and not line.is_remembered
    return gist.topic if is_apart else _GOES_WITH.get(gist.topic, gist.topic)


def _after_the_others(points: Sequence[Point], line: Line) -> Point:
    """The last, reworded where it would seem to be about what has been told, or to tell that again."""
    point = points[-1]
    if line.kind == "rewind" and line.gist and line.gist.topic == "uncanny" and any(mentions(line.gist.sentence)):
        # The roll that was taken back isn't told, so the last one that is would be taken for it.
        is_mistakable = any(one.is_a_blow or (one.subject, one.outcome) == ("attacks", "won") for one in points)
        return point._replace(detail="The other blows stand") if is_mistakable else point
    search, turns_up, card = point.item.partition("”, turns up ")
    if (
        turns_up
        and search.startswith("A search, ")
        and any(one.item.startswith(search + turns_up) for one in points[-3:-1])
    ):
        return point._replace(item=f"That search also turns up {card}")
    return point


def _ids_in(gist: Gist) -> set[str]:
    return {name.id for name in mentions(gist.who, gist.text)}


def _says_who_was_told(line: Line, card: Line) -> bool:
    """The GM's own line after a card. Its title may not be the one that the card was told under, or has today."""
    is_an_aside = line.audience == () and line.gist is not None and line.gist.topic == "learned"
    return is_an_aside and line.kind == "plain" and card.kind == "note" and bool(card.audience)


def _passes_on(line: Line, card: Line) -> bool:
    """Its audience is everyone, or the teller and then the hearer."""
    if not (line.kind == "plain" and line.gist and card.kind == "note" and card.gist):
        return False
    is_the_hearers = card.audience == (line.audience and line.audience[1:])
    return is_the_hearers and line.gist.passes_on == read(card.label or card.gist.text, GM)


def _with_the_cards_words(first: Point, second: Point, before: Line, line: Line) -> list[Point]:
    """Each telling of a card may have other words, so they go only with the line next to it."""
    if (first.kind in _CARDS or first.is_a_thread) and _says_who_was_told(line, before):
        return [second._replace(detail=first.detail), first._replace(is_told=True)]
    if second.kind in _CARDS and _passes_on(before, line):
        return [first._replace(detail=second.detail), second._replace(is_told=True)]
    return [first, second]


def _point(line: Line, gist: Gist, reader: Reader, met: set[str]) -> Point | None:
    in_words = reader.in_words
    text, label = " ".join(unlinked(in_words(gist.text)).split()), in_words(line.label)
    match gist.topic:
        case "narrated" if not gist.sentence:
            return _narrated(in_words(gist.text), reader.room(LONGEST_WHOLE))
        case "met" | "heard" | "spoke" if not gist.sentence:
            return _person(line, gist, reader, met)
        case "fought" if (fight := with_deed(gist)).deed:
            return _fight(line, fight, reader)
        case "hurt":
            return Point("hurt", item=reader.called(gist.text))
        case "learned" if line.kind == "note" and not gist.sentence:
            return Point("cards", item=text, detail=reader.card(whole_or_nothing(in_words(line.text))) if label else "")
        case "clocks":
            return _clock(line, gist, reader)
        case "messages":
            return _message(line, reader)
        case "revealed" if line.kind == "talk" and label and gist.text != line.in_full and not line.is_remembered:
            # A gist that is more than its line quotes a speaker.
            return Point("says", label, opening_of(in_words(line.text), reader.room(LONGEST_WHOLE)))
    return _in_its_own_words(line, gist, reader)


def _clock(line: Line, gist: Gist, reader: Reader) -> Point | None:
    if gist.is_at_zero or (reader.is_an_episode and gist.clock):
        # An episode's clock ticks on the way out of a scene, so it would be told under the wrong one.
        return None
    if line.kind == "talk" and not gist.sentence:
        title, words = reader.in_words(line.label), opening_of(reader.in_words(line.text), LONGEST_WHOLE)
        if reader.is_an_episode or not (title and words):
            # An episode's recap names no clock.
            return Point("told", item=words)
        # Under the clock's bare title, its words would read as speech. It may not have moved since its last count.
        named = f"This comes of the clock “{title}”: {words}"
        return Point("told", item=named, clock=gist.words_of or title, in_short=words)
    point = _in_its_own_words(line, gist, reader)
    if not gist.count:
        return point
    filled, segments = gist.count
    in_short = (
        "Time runs out on that clock" if filled == segments else f"That clock now stands at {filled} of {segments}"
    )
    return point._replace(clock=gist.clock, in_short=in_short)


def _in_its_own_words(line: Line, gist: Gist, reader: Reader) -> Point:
    in_words = reader.in_words
    # A starred line is a quotation.
    words = addressed(gist.sentence or gist.text, () if gist.topic == "starred" else reader.you)
    text = without_echo(" ".join(unlinked(in_words(words)).split()), gist.nature)
    # An option may be a line of speech, with quotation marks of its own.
    text = re.sub(r"“(“[^“”]*”)”", r"\1", without_its_time(text)) if gist.topic == "chose" else text
    if line.is_remembered and gist.topic == "uncanny" and (memory := _QUOTING.fullmatch(text)):
        return Point("remembered", memory["lead"], memory["words"])
    if gist.topic == "cut_off" and (whose := reader.hearers(line)):
        return Point("told", item=text.replace("A choice", f"A choice for {whose}", 1))
    if gist.sentence and gist.topic not in ("seen", "uncanny"):
        # A thread's own words say what there is to find out.
        detail = reader.card(whole_or_nothing(in_words(line.text))) if line.kind == "note" and line.label else ""
        return Point("told", item=text, detail=detail, is_a_thread=line.kind == "note" and gist.topic == "threads")
    unmasked = line.unmasks.name if line.unmasks else ""
    if line.unmasks and (alias := line.unmasks.alias) and text.startswith(f"{alias} "):
        # Such a line spells out both names.
        text = definite(alias) + text.removeprefix(alias)
    return Point(
        "told", item=opening_of(text, reader.room(LONGEST_PASSAGE)) or clipped(text, LONGEST_PASSAGE), unmasked=unmasked
    )


def _person(line: Line, gist: Gist, reader: Reader, met: set[str]) -> Point | None:
    """That the players' own characters talk is no news, and a quiet word or two is not worth quoting."""
    who = gist.who or gist.text
    name = " ".join(unlinked(reader.in_words(who)).split())
    if gist.topic == "spoke":
        if line.out_of_character or any(one.id in reader.party for one in mentions(who)):
            return None
        words = _start_and_end(
            opening_of(spoken := reader.in_words(line.text), len(spoken)), reader.room(LONGEST_QUOTE)
        )
        if words and not line.label:
            return Point("did", name, words)
        words = re.sub(r'^[“"]([^“”"]*)[”"]$', r"\1", words)
        return (
            Point("quoted", name, words, speaker=line.speaker or "")
            if words.split()[2:] or words.endswith(("!", "?"))
            else Point("spoke", item=name)
        )
    if gist.topic == "heard":
        if reader.is_an_episode and name in met:
            # Each episode tells its people's cards anew.
            return None
        about = reader.card(opening_of(reader.in_words(line.text), LONGEST_QUOTE)) if line.label else ""
        return Point("heard of", item=name, detail=about)
    if name in reader.family:
        return Point("told", item=f"{name} shows up")
    notes = [f"{gist.headcount} of them"] if gist.headcount > 1 and name not in met else []
    notes += (f"as {mid_sentence(definite(one.alias))}" for one in mentions(who) if reader.is_gm and one.alias)
    return Point("again" if name in met else "met", item=name, detail=f" ({', '.join(notes)})" if notes else "")


def _narrated(markdown: str, longest: int) -> Point | None:
    """A word or two with no full stop is table talk."""
    whole = _TO_THE_TABLE.sub("", opening_of(markdown, len(markdown))).strip()
    if not (whole.split()[2:] or SENTENCE_END.search(whole)):
        return None
    return Point("narrated", item=whole if len(whole) <= longest else _start_and_end(whole, LONGEST_PASSAGE))


def _start_and_end(whole: str, length: int) -> str:
    """A long passage keeps its last sentence, which is often what it was leading up to."""
    start = opening_of(whole, length)
    breaks = [end.end() for end in SENTENCE_END.finditer(whole) if len(start) <= end.end() < len(whole)]
    last = max((place for place in breaks if not is_in_a_quotation(whole, place)), default=None)
    if last is None:
        return start
    return f"{start}{' …' if last > breaks[0] else ''} {opening_of(whole[last:], LONGEST_QUOTE)}"


def _message(line: Line, reader: Reader) -> Point:
    label, text = reader.in_words(addressed(line.label, reader.you)), reader.in_words(line.text)
    words = opening_of(text, reader.room(LONGEST_QUOTE)) or clipped(text)
    words = in_single_quotes(words)
    said, (sender, _, hearer) = f"“{words}”" if words else "a picture", label.partition(" to ")
    if line.thread and hearer:
        first, gm = parts_of(line.label)[:1], YOU if reader.is_gm else f"The {reader.gm_title}"
        sender, hearer = (gm if end == reader.gm_title else end for end in (sender, hearer))
        # The GM reads “Jenny, as Unknown number”.
        comma = "," if reader.is_gm and ", as " in sender else ""
        # A whisper and a text are both messages, so the verb must fit either. An unknown sender has only texts.
        if any(end.id.startswith(UNKNOWN) for end in mentions(line.label)):
            verb, how = "writes to" if words else "sends a picture to", ""
            sender, hearer = indefinite(sender), _behind_the_number(hearer, line, reader)
        else:
            verb, how = ("tells", " in private") if words else ("shows a picture to", "")
        subject = f"You {plural(verb)}" if YOU in (sender, reader.called(first)) else f"{sender}{comma} {verb}"
        return Point("messages", line.thread, f"{subject} {objects([hearer])}{how}{f': {said}' if words else ''}")
    source = re.sub(r"^Your ", "your ", mid_sentence(indefinite(label)))
    return Point("messages", line.thread or label, f"A message comes from {source}: {said}")


def _behind_the_number(hearer: str, line: Line, reader: Reader) -> str:
    """After the one who is written to, the GM's “Jenny, as Unknown number” would seem to be said of the writer."""
    for end in mentions(line.label):
        called = reader.in_words((end,))
        name, _, number = called.partition(", as ")
        if reader.is_gm and number and end.id.startswith(UNKNOWN):
            hearer = hearer.replace(called, f"{mid_sentence(indefinite(number))} (really {mid_sentence(name)})")
    return indefinite(hearer)


def _fight(line: Line, gist: Gist, reader: Reader) -> Point | None:
    """A roll against an obstacle is no fight."""
    if gist.deed is None or gist.deed == "braves":
        return None
    doer, foe = mentions(gist.who, gist.text)
    deed, outcome = deed_of(gist), outcome_for(doer, line)
    who, whom = reader.called((doer,)), reader.called((foe,))
    what = reader.in_words(parts_of(line.label)[-1:]).partition(", “")[2]
    if deed == "tries" and outcome and what.endswith("”"):
        # Only its own words say what the roll was for.
        attempt = f"{who} {'try' if who == YOU else 'tries'} “{what} on {objects([whom])}"
        return Point("told", item=f"{attempt}, and it {_WORKS[outcome]}", outcome=outcome, attempt=attempt)
    return Point("fight", deed, who, whom, outcome)

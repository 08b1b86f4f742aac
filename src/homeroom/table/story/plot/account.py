"""A session in a few sentences for each scene. It is in the present tense, as the log's own lines are."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, takewhile, zip_longest
from typing import NamedTuple

from homeroom.table.core.lines import Gist, Line, Topic
from homeroom.table.core.memory import Chapter
from homeroom.table.core.phrases import Phrase, mentions, parts_of
from homeroom.table.core.wording import clipped, listed, mid_sentence
from homeroom.table.story.plot.links import unlinked
from homeroom.table.story.plot.old_fights import with_deed
from homeroom.table.story.plot.second_person import addressed, plural
from homeroom.table.story.plot.told_fights import YOU, Clash, deed_of, objects, of_fights, outcome_for

LONGEST_QUOTE, LONGEST_PASSAGE = 160, 320
SHORTEST_PARAGRAPH = 60
MOST_NARRATED = 640
"""In characters, for each scene."""
MOST_DESCRIBED = 3
"""More people than this, heard of in one scene, are only named."""
MOST_QUOTED = 3
"""Of those who speak in one scene, the latest."""

OPEN_AGAIN = "The choice is open again"
BETWEEN_SESSIONS = "Between sessions"

_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?…][”’]?(?= |$)")
_NOT_PROSE = re.compile(r"^ *([-+*] |\d+[.)] |[#>|]|```)|~~|\]\(", re.MULTILINE)
_TO_THE_TABLE = re.compile(r"(?:^|(?<=[.!?…] ))[^.!?…“”\"]*\b(you|anyone|everyone)\b[^.!?…“”\"]*\?$", re.IGNORECASE)
"""A closing question, such as “What do you do?”"""
_GOES_WITH: dict[Topic, Topic] = {
    "heard": "learned",
    "revealed": "learned",
    "seen": "learned",
    "threads": "learned",
    "fell": "fought",
    "uncanny": "fought",
}
"""Topics that share a paragraph."""
_STANDS_ALONE: set[Topic] = {"narrated", "cut_off"}
"""However short it is, since it may be where the story was left."""


class Reader(NamedTuple):
    """Whom an account is for."""

    in_words: Callable[[Phrase], str]
    you: frozenset[str]
    """The ids of their seat and their character."""
    is_gm: bool
    party: frozenset[str]
    """The ids of all players' characters."""
    gm_title: str

    def called(self, name: Phrase) -> str:
        return YOU if any(one.id in self.you for one in mentions(name)) else self.in_words(name)


class _Beat(NamedTuple):
    """A scene's beats of one kind and subject make one sentence, where the first came, up to an unmasking."""

    kind: str
    subject: str = ""
    item: str = ""
    detail: str = ""
    outcome: str = ""
    unmasked: str = ""
    """The name that someone goes by from here on."""
    topic: Topic = "scene"


def is_narration(line: Line) -> bool:
    return line.kind == "talk" and not (line.gist or line.label or line.speaker)


def account(lines: Iterable[Line], reader: Reader, known: Iterable[str], *, only_private: bool) -> tuple[Chapter, ...]:
    """`known` are those met in earlier sessions. What not everyone knows is set apart, so that it isn't read aloud."""
    chapters, met, been = [], set(known), {""}
    party, few = ("The players", "Some players") if reader.is_gm else (YOU, YOU)
    scenes = _scenes(_with_second_tries(lines), reader.in_words)
    last = next(scene for title, scene in reversed(scenes) if title != BETWEEN_SESSIONS)
    for title, scene in scenes:
        told = [line for line in _said_once(scene, reader.in_words) if line.audience is not None or not only_private]
        beats = _beats([line for line in told if line.audience is None], reader, met)
        beats = _with_latest_speech(_with_latest_narration(beats))
        own = _beats([line for line in told if line.audience is not None], reader, met)
        aloud = next((reader.in_words(line.text) for line in told if is_narration(line) and title not in been), "")
        setting = opening_of(
            aloud, LONGEST_QUOTE if [beat for beat in beats if beat.kind != "hurt"][2:] else LONGEST_PASSAGE
        )
        shared = [*([_ended(setting)] if setting else []), *_paragraphs(_passages(beats, met, party, setting))]
        met.update(_introduced(beats))
        private = _paragraphs(_passages(own, met, few), shortest=0)
        # A return to a place is worth its heading if the session ends there.
        if shared or private or (title and not only_private and (title not in been or scene is last)):
            private_from = len(shared) if private and not only_private else None
            passages = setting, *(beat.item for beat in beats if beat.kind == "narrated")
            narration = tuple(_ended(passage) for passage in passages if passage)
            narrated = max((place for place, words in enumerate(shared) if words.endswith(narration)), default=None)
            text = "\n\n".join((*shared, *private))
            chapters.append(Chapter(title=title, text=text, private_from=private_from, last_narrated=narrated))
        met.update(_introduced(own))
        been.add(title)
    return tuple(chapters)


def _with_second_tries(lines: Iterable[Line]) -> Iterator[Line]:
    """A choice that was opened again doesn't come up anew."""
    reopened = set[Phrase]()
    for line in lines:
        if line.label == OPEN_AGAIN:
            reopened.add(line.text)
        if line.gist and line.gist.topic == "chose" and line.label in reopened:
            first, *rest = parts_of(line.gist.sentence)
            first = first.replace("A choice comes up", "It is decided again", 1) if isinstance(first, str) else first
            yield line.but(gist=line.gist.but(sentence=(first, *rest)))
        else:
            yield line


def _with_latest_narration(beats: Sequence[_Beat]) -> list[_Beat]:
    """How a scene ends is where the story stands."""
    places = [place for place, beat in enumerate(beats) if beat.topic == "narrated"][::-1]
    lengths = accumulate(len(beats[place].item) for place in places)
    cut = {place for place, length in zip(places, lengths, strict=True) if length > MOST_NARRATED} - {*places[:1]}
    return [beat for place, beat in enumerate(beats) if place not in cut]


def _with_latest_speech(beats: Sequence[_Beat]) -> list[_Beat]:
    """A starred line is quoted already."""
    starred = " ".join(beat.item for beat in beats if beat.topic == "starred")
    beats = [beat for beat in beats if not (beat.kind == "quoted" and beat.item in starred)]
    speakers = [*dict.fromkeys(beat.subject for beat in reversed(beats) if beat.kind == "quoted")]
    return [
        _Beat("spoke", item=beat.subject, topic=beat.topic)
        if beat.kind == "quoted" and beat.subject in speakers[MOST_QUOTED:]
        else beat
        for beat in beats
    ]


def _introduced(beats: Iterable[_Beat]) -> Iterator[str]:
    return (beat.unmasked or beat.item for beat in beats if beat.unmasked or beat.kind in ("met", "heard of"))


def _paragraphs(passages: Iterable[tuple[Topic, Iterable[str]]], shortest: int = SHORTEST_PARAGRAPH) -> list[str]:
    """A new one starts where the subject changes, or where the last would grow long."""
    paragraphs: list[str] = []
    said, last_topic = set[str](), None
    for topic, sentences in passages:
        new = [sentence for sentence in dict.fromkeys(map(_ended, filter(None, sentences))) if sentence not in said]
        if not new:
            continue
        said.update(new)
        passage, so_far = " ".join(new), len(paragraphs[-1]) if paragraphs else 0
        is_break = topic != last_topic or so_far + len(passage) > LONGEST_PASSAGE
        if not paragraphs or (is_break and (so_far >= shortest or _STANDS_ALONE & {topic, last_topic})):
            paragraphs.append(passage)
        else:
            paragraphs[-1] += f" {passage}"
        last_topic = topic
    return paragraphs


def _said_once(lines: Sequence[Line], in_words: Callable[[Phrase], str]) -> Iterator[Line]:
    """Of a truth told to one player, the GM has a line that repeats it and says to whom."""
    for line, after in zip_longest(lines, lines[1:]):
        is_truth = line.audience and line.kind == "talk" and line.gist and line.gist.topic == "revealed"
        aside = in_words(after.gist.text) if after and after.audience == () and after.gist else ""
        if not (is_truth and aside.endswith(clipped(in_words(line.text)))):
            yield line


def _beats(lines: Sequence[Line], reader: Reader, met: set[str]) -> list[_Beat]:
    # Someone who was renamed backstage comes on first, and then it is said who they are.
    known = met | {line.unmasks.name for line in lines if line.unmasks and line.unmasks.alias in met}
    return [
        beat._replace(topic=_GOES_WITH.get(line.gist.topic, line.gist.topic))
        for line in lines
        if line.gist and line.gist.topic != "earned" and (beat := _beat(line, line.gist, reader, known))
    ]


def _scenes(lines: Iterable[Line], in_words: Callable[[Phrase], str]) -> list[tuple[str, list[Line]]]:
    """Staying on in a place is no new scene."""
    scenes: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        if not (line.gist and line.gist.topic == "scene"):
            scenes[-1][1].append(line)
        elif (title := in_words(line.gist.text)) != scenes[-1][0]:
            scenes.append((title, []))
    return scenes


def _beat(line: Line, gist: Gist, reader: Reader, met: set[str]) -> _Beat | None:
    in_words = reader.in_words
    text, label = " ".join(unlinked(in_words(gist.text)).split()), in_words(line.label)
    match gist.topic:
        case "narrated":
            return _narrated(in_words(gist.text))
        case "met" | "heard" | "spoke":
            return _person(line, gist, reader, met)
        case "fought" if (fight := with_deed(gist)).deed:
            return _fight(line, fight, reader)
        case "hurt":
            return _Beat("hurt", item=reader.called(gist.text))
        case "learned" if line.kind == "note":
            return _Beat("cards", item=text, detail=opening_of(in_words(line.text), LONGEST_PASSAGE) if label else "")
        case "messages":
            return _message(line, reader)
        case "seen" if not gist.sentence and re.search(r"['’]s ", label) and text.startswith(label):
            answer = opening_of(text.removeprefix(label).lstrip(".: ").removeprefix("“”"), LONGEST_PASSAGE)
            return _Beat("told", item=f"A reading turns up {mid_sentence(label)}: {answer}")
        case "revealed" if line.kind == "talk" and label and gist.text != line.in_full:
            # A gist that is more than its line quotes a speaker.
            return _Beat("says", label, opening_of(in_words(line.text), LONGEST_QUOTE))
    # A starred line is a quotation.
    words = addressed(gist.sentence or gist.text, () if gist.topic == "starred" else reader.you)
    text = " ".join(unlinked(in_words(words)).split())
    if gist.sentence:
        # A thread's own words say what there is to find out.
        is_thread = line.kind == "note" and label
        return _Beat("told", item=text, detail=opening_of(in_words(line.text), LONGEST_QUOTE) if is_thread else "")
    unmasked = line.unmasks.name if line.unmasks else ""
    return _Beat("told", item=opening_of(text, LONGEST_PASSAGE) or clipped(text, LONGEST_PASSAGE), unmasked=unmasked)


def _person(line: Line, gist: Gist, reader: Reader, met: set[str]) -> _Beat | None:
    """That the players' own characters talk is no news, and a word or two is not worth quoting."""
    who = gist.who or gist.text
    name = " ".join(unlinked(reader.in_words(who)).split())
    if gist.topic == "spoke":
        if line.out_of_character or any(one.id in reader.party for one in mentions(who)):
            return None
        words = opening_of(reader.in_words(line.text), LONGEST_QUOTE) if line.label else ""
        words = re.sub(r'^[“"]([^“”"]*)[”"]$', r"\1", words)
        return _Beat("quoted", name, words) if words.split()[2:] else _Beat("spoke", item=name)
    if gist.topic == "heard":
        about = opening_of(reader.in_words(line.text), LONGEST_QUOTE) if line.label else ""
        return _Beat("heard of", item=name, detail=about)
    if name in met:
        return _Beat("again", item=name)
    alias = next((one.alias for one in mentions(who) if reader.is_gm), None)
    return _Beat("met", item=name, detail=f" (as {mid_sentence(alias)})" if alias else "")


def _narrated(markdown: str) -> _Beat | None:
    """A long passage keeps its start and its last sentence. A word or two with no full stop is table talk."""
    whole = _TO_THE_TABLE.sub("", opening_of(markdown, len(markdown))).strip()
    if not (whole.split()[2:] or _SENTENCE_END.search(whole)):
        return None
    start = opening_of(whole, LONGEST_PASSAGE)
    breaks = [end.end() for end in _SENTENCE_END.finditer(whole) if len(start) <= end.end() < len(whole)]
    ending = f"{' …' if breaks[1:] else ''} {opening_of(whole[breaks[-1] :], LONGEST_QUOTE)}" if breaks else ""
    return _Beat("narrated", item=start + ending)


def _message(line: Line, reader: Reader) -> _Beat:
    label, text = reader.in_words(addressed(line.label, reader.you)), reader.in_words(line.text)
    words = opening_of(text, LONGEST_QUOTE) or clipped(text)
    said, (sender, _, hearer) = f"“{words}”" if words else "a picture", label.partition(" to ")
    if line.thread and hearer:
        first, gm = parts_of(line.label)[:1], YOU if reader.is_gm else f"The {reader.gm_title}"
        sender, hearer = (gm if end == reader.gm_title else end for end in (sender, hearer))
        # The GM reads “Jenny, as Unknown number”.
        comma = "," if reader.is_gm and ", as " in sender else ""
        # A whisper and a text are both messages, so the verb must fit either.
        verb = "says" if words else "shows a picture"
        subject = f"You {plural(verb)}" if YOU in (sender, reader.called(first)) else f"{sender}{comma} {verb}"
        return _Beat("messages", line.thread, f"{subject} to {objects([hearer])}{f': {said}' if words else ''}")
    source = re.sub(r"^Your ", "your ", mid_sentence(label))
    return _Beat("messages", line.thread or label, f"A message comes from {source}: {said}")


def _fight(line: Line, gist: Gist, reader: Reader) -> _Beat | None:
    """A roll against an obstacle is no fight."""
    if gist.deed is None or gist.deed == "braves":
        return None
    doer, foe = mentions(gist.who, gist.text)
    return _Beat("fight", deed_of(gist), reader.called((doer,)), reader.called((foe,)), outcome_for(doer, line))


def _groups(beats: Sequence[_Beat], known: set[str]) -> dict[tuple[str, str, int], list[_Beat]]:
    """Less those that another makes needless."""
    # The card of someone who comes on only introduces them.
    introduced = {beat.item for beat in beats if beat.kind == "met"} | {beat.unmasked for beat in beats}
    quoted = {beat.subject for beat in beats if beat.kind == "quoted"}
    # Whoever passes a card on has still learned of it first.
    told = " ".join(beat.item for beat in beats if beat.kind == "told" and not beat.item.startswith(f"{YOU} "))
    groups: dict[tuple[str, str, int], list[_Beat]] = {}
    for beat, unmaskings in zip(beats, accumulate(int(bool(beat.unmasked)) for beat in beats), strict=True):
        key = beat.kind, beat.item if beat.kind in ("told", "narrated") else beat.subject, unmaskings
        if beat.kind == "says":
            # A person's last word is the one that counts.
            groups.pop(key, None)
        elif beat.kind == "quoted":
            groups[key] = groups.pop(key, [])[-1:]
        # A sentence that tells of a card stands in for the card's own.
        is_told = beat.kind in ("cards", "heard of") and f"“{beat.item}”" in told
        is_old = (beat.kind == "spoke" and beat.item in known | quoted) or (
            beat.kind == "heard of" and beat.item in (introduced if beat.detail else known)
        )
        if beat.item and not (is_told or is_old or beat.kind == "hurt"):
            groups.setdefault(key, []).append(beat)
    return groups


def _passages(
    beats: Sequence[_Beat], met_before: set[str], party: str, setting: str = ""
) -> Iterator[tuple[Topic, Iterable[str]]]:
    """Sentences that belong together. `party` is who meets and learns."""
    known = {beat.item for beat in beats if beat.kind in ("met", "again")} | met_before
    known |= {beat.unmasked for beat in beats}
    hurt = {beat.item for beat in beats if beat.kind == "hurt"}
    cards = [beat for beat in beats if beat.kind in ("cards", "heard of")]
    narration = setting
    for (kind, subject, _), group in _groups(beats, known).items():
        items, topic = [beat.item for beat in group], group[0].topic
        just_told, narration = narration, items[0] if kind == "narrated" else ""
        if kind in ("met", "again") and all(_is_named(beat.item, just_told) and not beat.detail for beat in group):
            continue
        if kind == "cards":
            yield topic, _of_cards({beat.item: beat.detail for beat in group}, party)
        elif kind == "heard of":
            yield topic, _of_people({beat.item: beat.detail for beat in group}, party, known)
        elif kind == "met":
            yield topic, [f"{party} meet {objects({beat.item: beat.item + beat.detail for beat in group}.values())}"]
        elif kind == "fight":
            clashes = (Clash(beat.item, beat.detail, beat.outcome) for beat in group)
            yield from ((topic, [sentence]) for sentence in of_fights(subject, clashes, hurt))
        elif kind == "messages":
            # How a talk ends matters as much as how it starts.
            yield topic, (items[0], f"{len(items) - 3} more messages follow", *items[-2:]) if items[4:] else items
        else:
            words = [card.detail for card in cards if kind != "narrated" and f"“{card.item}”" in items[0]]
            yield topic, [_sentence(kind, subject, list(dict.fromkeys(items)), party), *words, group[-1].detail]


def _is_named(name: str, narration: str) -> bool:
    """
    >>> [_is_named("The Clerk", text) for text in ("In comes the Clerk.", "The Clerk’s desk is bare.", "The Clerks")]
    [True, False, False]
    """
    return re.search(rf"(?<!\w)({re.escape(name)}|{re.escape(mid_sentence(name))})(?![\w'’])", narration) is not None


def _sentence(kind: str, subject: str, items: Sequence[str], party: str) -> str:
    match kind:
        case "again":
            return f"{party} see {objects(items)} again"
        case "spoke":
            return f"{party} hear from {objects(items)}"
        case "says":
            return f"{subject} says, “{items[0]}”"
        case "quoted":
            both = " … ".join(items)
            return f"{subject} says, “{_ended(both if len(both) <= LONGEST_QUOTE else items[-1])}”"
    return items[0]


def _of_people(openings: dict[str, str], party: str, known: set[str]) -> Iterator[str]:
    """By name."""
    described = {name: words for name, words in openings.items() if words and len(openings) <= MOST_DESCRIBED}
    for verb, names in (("hear of", openings.keys() - known), ("learn more about", known)):
        if others := [name for name in openings if name in names and name not in described]:
            yield f"{party} {verb} {objects(others)}"
        for name in (name for name in described if name in names):
            yield f"{_ended(f'{party} {verb} {objects([name])}')} {described[name]}"


def _of_cards(openings: dict[str, str], party: str) -> Iterator[str]:
    """By title. A card that comes alone has its say."""
    (title, opening), *others = openings.items()
    if not others and re.match(r"(What|Who|Where|Why|How) [^?]+$", title):
        yield f"{party} learn {title[0].lower()}{title[1:]}"
    else:
        yield f"{party} learn of {listed(f'“{title}”' for title in openings)}"
    if opening and not others:
        yield opening


def opening_of(markdown: str, length: int) -> str:
    """As many whole sentences as fit, up to the first list, table or heading.

    >>> opening_of("Ask *Mr. Voss*. He knows. Nobody else does.", 30), opening_of("1. Gym", 30)
    ('Ask Mr. Voss. He knows.', '')
    """
    paragraphs = takewhile(lambda paragraph: not _NOT_PROSE.search(paragraph), unlinked(markdown).split("\n\n"))
    text = " ".join(re.sub(r"[*`]|\b_|_\b", "", " ".join(paragraphs)).split())
    if len(text) > length:
        ends = [end.end() for end in _SENTENCE_END.finditer(text[: length + 1]) if end.end() <= length]
        text = text[: ends[-1]] if ends else text[:length].rsplit(" ", 1)[0] + "…"
    return text + "”" * (text.count("“") > text.count("”"))


def _ended(sentence: str) -> str:
    return sentence if sentence.rstrip('”’")').endswith((".", "!", "?", "…")) else f"{sentence}."

"""A session in a few sentences for each scene. It is in the present tense, as the log's own lines are."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, takewhile, zip_longest
from typing import NamedTuple

from homeroom.table.core.lines import Gist, Line
from homeroom.table.core.memory import Chapter
from homeroom.table.core.phrases import Phrase, mentions
from homeroom.table.core.wording import clipped, counted, listed, mid_sentence
from homeroom.table.story.plot.links import unlinked
from homeroom.table.story.plot.old_fights import with_deed

Reader = Callable[[Phrase], str]

LONGEST_QUOTE, LONGEST_PASSAGE = 160, 320

_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?…][”’]?(?= |$)")
_NOT_PROSE = re.compile(r"^ *([-+*] |\d+[.)] |[#>|]|```)|~~|\]\(", re.MULTILINE)
_VERBS = {
    "fights": ("takes on", "take on"),
    "argues": ("has words with", "have words with"),
    "attacks": ("attacks", "attack"),
}


class _Beat(NamedTuple):
    """A scene's beats of one kind and subject make one sentence, where the first came, up to an unmasking."""

    kind: str
    subject: str = ""
    item: str = ""
    detail: str = ""
    outcome: str = ""
    """Of a roll, for the players' side."""
    unmasked: str = ""
    """The name that someone goes by from here on."""


def is_narration(line: Line) -> bool:
    return line.kind == "talk" and not (line.gist or line.label or line.speaker)


def account(lines: Iterable[Line], in_words: Reader, *, only_private: bool, marks_private: bool) -> tuple[Chapter, ...]:
    """`marks_private` sets apart what not everyone knows, so that it isn't read aloud by mistake."""
    chapters, met, been = [], set[str](), {""}
    for title, scene in _scenes(lines, in_words):
        told = [line for line in _said_once(scene, in_words) if line.audience is not None or not only_private]
        apart = [line for line in told if marks_private and not only_private and line.audience is not None]
        beats, own = _beats([line for line in told if line not in apart], in_words, met), _beats(apart, in_words, met)
        aloud = next((in_words(line.text) for line in told if is_narration(line) and title not in been), "")
        setting = _opening(aloud, LONGEST_QUOTE if beats[2:] else LONGEST_PASSAGE)
        text = _paragraph(setting, *_sentences(beats, met))
        met.update(_introduced(beats))
        if secrets := _paragraph(*_sentences(own, met)):
            text = f"{text} Not everyone knows this: {secrets}".lstrip()
        if text or not (only_private or title in been):
            chapters.append(Chapter(title=title, text=text))
        met.update(_introduced(own))
        been.add(title)
    return tuple(chapters)


def _introduced(beats: Iterable[_Beat]) -> Iterator[str]:
    return (beat.unmasked or beat.item for beat in beats if beat.unmasked or beat.kind in ("met", "heard of"))


def _paragraph(*sentences: str) -> str:
    return " ".join(dict.fromkeys(map(_ended, filter(None, sentences))))


def _said_once(lines: Sequence[Line], in_words: Reader) -> Iterator[Line]:
    """Of a truth told to one player, the GM has a line that repeats it and says to whom."""
    for line, after in zip_longest(lines, lines[1:]):
        is_truth = line.audience and line.kind == "talk" and line.gist and line.gist.topic == "revealed"
        aside = in_words(after.gist.text) if after and after.audience == () and after.gist else ""
        if not (is_truth and aside.endswith(clipped(in_words(line.text)))):
            yield line


def _beats(lines: Iterable[Line], in_words: Reader, met: set[str]) -> list[_Beat]:
    return [beat for line in lines if line.gist and (beat := _beat(line, line.gist, in_words, met))]


def _scenes(lines: Iterable[Line], in_words: Reader) -> list[tuple[str, list[Line]]]:
    """Staying on in a place is no new scene."""
    scenes: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        if not (line.gist and line.gist.topic == "scene"):
            scenes[-1][1].append(line)
        elif (title := in_words(line.gist.text)) != scenes[-1][0]:
            scenes.append((title, []))
    return scenes


def _beat(line: Line, gist: Gist, in_words: Reader, met: set[str]) -> _Beat | None:
    text, label = " ".join(unlinked(in_words(gist.text)).split()), in_words(line.label)
    match gist.topic:
        case "earned":
            return None
        case "met":
            return _Beat("heard of" if line.kind == "note" else "again" if text in met else "met", item=text)
        case "spoke":
            return _Beat("spoke", item=in_words(gist.who))
        case "fought":
            fight = _fight(with_deed(gist), text, in_words)
            return fight._replace(outcome=line.verdict.outcome) if fight and line.verdict else fight
        case "learned" if line.kind == "note":
            return _Beat("cards", item=text, detail=_opening(in_words(line.text), LONGEST_PASSAGE) if label else "")
        case "messages":
            return _message(line, label, in_words)
        case "seen" if not gist.sentence and re.search(r"['’]s ", label) and text.startswith(label):
            answer = _opening(text.removeprefix(label).lstrip(".: ").removeprefix("“”"), LONGEST_PASSAGE)
            return _Beat("told", item=f"A reading turns up {mid_sentence(label)}: {answer}")
        case "revealed" if line.kind == "talk" and label and gist.text != line.in_full:
            # A gist that is more than its line quotes a speaker.
            return _Beat("says", label, _opening(in_words(line.text), LONGEST_QUOTE))
    if gist.sentence:
        return _Beat("told", item=" ".join(unlinked(in_words(gist.sentence)).split()))
    unmasked = line.unmasks.name if line.unmasks else ""
    return _Beat("told", item=_opening(text, LONGEST_PASSAGE) or clipped(text, LONGEST_PASSAGE), unmasked=unmasked)


def _message(line: Line, label: str, in_words: Reader) -> _Beat:
    words = _opening(in_words(line.text), LONGEST_QUOTE) or clipped(in_words(line.text))
    said, (sender, _, hearer) = f"“{words}”" if words else "a picture", label.partition(" to ")
    if line.thread and hearer:
        return _Beat("messages", line.thread, f"{sender} writes to {mid_sentence(hearer)}: {said}")
    return _Beat("messages", line.thread or label, f"A message comes from {mid_sentence(label)}: {said}")


def _fight(gist: Gist, text: str, in_words: Reader) -> _Beat | None:
    """A roll against an obstacle is no fight."""
    if gist.deed is None:
        return _Beat("told", item=text)
    if gist.deed == "braves":
        return None
    doer, foe = (in_words((name,)) for name in mentions(gist.who, gist.text))
    return _Beat("fight", gist.deed, doer, foe)


def _sentences(beats: Sequence[_Beat], met_before: set[str]) -> Iterator[str]:
    known = {beat.item for beat in beats if beat.kind in ("met", "again")} | met_before
    known |= {beat.unmasked for beat in beats}
    groups: dict[tuple[str, str, int], list[_Beat]] = {}
    for beat, unmaskings in zip(beats, accumulate(int(bool(beat.unmasked)) for beat in beats), strict=True):
        key = beat.kind, beat.item if beat.kind == "told" else beat.subject, unmaskings
        if beat.kind == "says":
            # A person's last word is the one that counts.
            groups.pop(key, None)
        if beat.item and not (beat.kind == "heard of" and beat.item in known):
            groups.setdefault(key, []).append(beat)
    for (kind, subject, _), group in groups.items():
        items = [beat.item for beat in group]
        if kind == "cards":
            told = " ".join(beat.item for beat in beats if beat.kind == "told")
            yield from _of_cards({beat.item: beat.detail for beat in group if f"“{beat.item}”" not in told})
        elif kind == "fight":
            yield from (*_of_fights(subject, group), _how_it_went([beat.outcome for beat in group]))
        elif kind == "messages":
            # How a talk ends matters as much as how it starts.
            yield from (items[0], f"{len(items) - 3} more messages follow", *items[-2:]) if items[4:] else items
        elif not (kind == "spoke" and len(set(items)) == 1 and items[0] in known):
            yield _sentence(kind, subject, list(dict.fromkeys(items)))
            # A sentence that tells of a card stands in for the card's own, and is followed by its words.
            yield from (card.detail for card in beats if card.kind == "cards" and f"“{card.item}”" in items[0])


def _of_fights(deed: str, beats: Iterable[_Beat]) -> Iterator[str]:
    """Foes who were faced by the same people share a sentence."""
    faced_by: dict[str, dict[str, None]] = {}
    for beat in beats:
        faced_by.setdefault(beat.detail, {})[beat.item] = None
    foes_of: dict[frozenset[str], list[str]] = {}
    for foe, names in faced_by.items():
        foes_of.setdefault(frozenset(names), []).append(foe)
    for side, foes in foes_of.items():
        one, several = _VERBS[deed]
        yield f"{_subjects(faced_by[foes[0]])} {several if len(side) > 1 else one} {listed(map(mid_sentence, foes))}"


def _subjects(names: Iterable[str]) -> str:
    first, *others = names
    return listed([first, *map(mid_sentence, others)])


def _how_it_went(outcomes: Sequence[str]) -> str:
    won, lost = outcomes.count("won"), outcomes.count("lost")
    if not (won and lost):
        return "It goes your way" if won else "It goes against you" if lost else ""
    return f"You win {counted(won, 'roll')} and lose {lost}"


def _sentence(kind: str, subject: str, items: Sequence[str]) -> str:
    names, objects, are_several = _subjects(items), listed(map(mid_sentence, items)), len(items) > 1
    match kind:
        case "met":
            return f"You meet {objects}"
        case "heard of":
            return f"You hear of {objects}"
        case "again":
            return f"{names} {'are' if are_several else 'is'} back"
        case "spoke":
            return f"{names} {'talk' if are_several else 'speaks up'}"
        case "says":
            return f"{subject} says, “{items[0]}”"
    return items[0]


def _of_cards(openings: dict[str, str]) -> Iterator[str]:
    """By title. A card that comes alone has its say."""
    if not openings:
        return
    (title, opening), *others = openings.items()
    if not others and re.match(r"(What|Who|Where|Why|How) [^?]+$", title):
        yield f"You learn {title[0].lower()}{title[1:]}"
    else:
        yield f"You learn of {listed(f'“{title}”' for title in openings)}"
    if opening and not others:
        yield opening


def _opening(markdown: str, length: int) -> str:
    """As many whole sentences as fit, up to the first list, table or heading.

    >>> _opening("Ask *Mr. Voss*. He knows. Nobody else does.", 30), _opening("1. Gym", 30)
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

"""A session in full, as a list for each topic."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import starmap

from homeroom.table.core.lines import Gist, Line
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.phrases import Phrase, mentions, say
from homeroom.table.core.wording import labelled, mid_sentence, times_over
from homeroom.table.story.plot.recaps.account import TAKEN_BACK
from homeroom.table.story.plot.recaps.articles import definite
from homeroom.table.story.plot.recaps.excerpts import ended, without_echo, without_its_time
from homeroom.table.story.plot.recaps.old_fights import with_deed
from homeroom.table.story.plot.recaps.points import Reader
from homeroom.table.story.plot.recaps.worth_telling import AFTERWARDS, TAKEN_BACK_HEADING, is_about

_TO_EVERYONE = "messages to everyone"
_IN_A_SCENE = "in a scene"
"""A character's own friend, whom an episode's scene is about. It may not have them there in person."""
HEADINGS: dict[str, str] = {
    "scene": "Scenes",
    "met": "Who was there",
    _IN_A_SCENE: "Also in the story",
    "heard": "Who was heard of",
    "spoke": "Who spoke",
    "learned": "What was learned",
    "revealed": "What came out",
    "seen": "Readings and visions",
    _TO_EVERYONE: "Messages to everyone",
    "messages": "In private",
    "chose": "Choices",
    "threads": "Threads",
    "clocks": "Clocks",
    "starred": "Starred lines",
    "uncanny": "The uncanny",
    "fought": "Who took on whom",
    "fell": "Who fell",
    "fled": "Who got away",
    "ended": "How things turned out",
    "earned": "What was earned",
}
_TOLD_ONCE = ("met", "heard", "spoke", "learned", "threads")
_SPELT_OUT = ("learned", "chose", "threads", "clocks")
"""Their names are plain words, which stay as they were told."""


def by_topic(
    lines: Sequence[Line], reader: Reader, in_words: Callable[[Phrase], str], known: set[str]
) -> dict[str, tuple[str, ...]]:
    """`in_words` gives each character one name throughout, which the reader's own doesn't."""
    told: dict[str, dict[str, Counter[str]]] = {topic: {} for topic in HEADINGS}
    placed = _where_spoken(lines if reader.is_an_episode else _with_escapes(lines, reader.party))
    kept = (_under_its_label(line) for line in placed if line is not AFTERWARDS and line.label != TAKEN_BACK)
    for line, gist in ((line, line.gist) for line in kept if line.gist and line.gist.topic in told):
        # In an episode, a roll against an obstacle is an ordinary search or errand.
        if gist.is_at_zero or (reader.is_an_episode and gist.deed == "braves"):
            continue
        topic = _TO_EVERYONE if gist.topic == "messages" and line.audience is None else gist.topic
        text = without_echo(unlinked(in_words(_by_character(gist, reader.seats))), gist.nature)
        times = told[topic].setdefault(without_its_time(text) if topic == "chose" else text, Counter())
        who = unlinked(in_words(gist.who))
        times[who] = 1 if gist.topic in _TOLD_ONCE else times[who] + 1
    friends = (in_words(line.gist.who) for line in lines if line.gist and line.gist.topic == "narrated")
    told[_IN_A_SCENE] = {name: Counter([""]) for name in friends if name and name not in told["met"]}
    listed = {*known, *told["met"], *told[_IN_A_SCENE]}
    told["heard"] = {name: times for name, times in told["heard"].items() if name not in listed}
    lists = {topic: [*starmap(_item, items.items())] for topic, items in told.items()}
    for mask in (line.unmasks for line in lines if line.unmasks and not (line.gist and line.gist.is_a_rename)):
        for topic in _SPELT_OUT:
            lists[topic] = _with_who_it_was(lists[topic], mask.alias or mask.name, in_words((mask,)))
    return {HEADINGS[topic]: tuple(items) for topic, items in lists.items() if items}


def _where_spoken(lines: Iterable[Line]) -> Iterator[Line]:
    """A scene that was taken back may be played again under its title, with other speakers."""
    is_gone = False
    for line in lines:
        is_gone = line is TAKEN_BACK_HEADING or (is_gone and not is_about(line, "scene"))
        is_moved = is_gone and is_about(line, "spoke")
        yield line.but(gist=line.gist.but(text=TAKEN_BACK)) if is_moved and line.gist else line


def _under_its_label(line: Line) -> Line:
    """All that one person remembers makes one item."""
    is_listed = line.is_remembered and is_about(line, "uncanny")
    return line.noted("uncanny", line.label, say("“{words}”", words=line.text)) if is_listed else line


def _by_character(gist: Gist, seats: Collection[str]) -> Phrase:
    """The log names the player who is told something, and the account their character."""
    names_a_seat = gist.topic in ("learned", "revealed") and any(name.id in seats for name in mentions(gist.sentence))
    return gist.sentence if names_a_seat else gist.text


def _with_escapes(lines: Iterable[Line], party: Collection[str]) -> Iterator[Line]:
    """Whoever leaves a scene in which they traded blows with a player's character has got away."""
    foes = set[str]()
    for line in lines:
        if is_about(line, "scene") or is_about(line, "cut_off"):
            foes.clear()
        elif (gist := line.gist) and gist.topic == "fought" and with_deed(gist).deed == "attacks":
            fighters = {name.id for name in mentions(gist.who, gist.text)}
            foes |= set() if fighters.isdisjoint(party) else fighters.difference(party)
        who = next(mentions(line.text), None) if is_about(line, "left") else None
        if who and who.id in foes:
            foes.remove(who.id)
            yield line.noted("fled", (who,))
        else:
            yield line


def _with_who_it_was(items: Sequence[str], alias: str, name: str) -> list[str]:
    """Said once. The words stay, since “Who is the Potter?” would be nonsense with the name put in.

    >>> _with_who_it_was(["Potters", "Trust the Potter? → No", "The Potter’s key"], "The Potter", "Orlov")
    ['Potters', 'Trust the Potter? → No (the Potter is Orlov)', 'The Potter’s key']
    >>> _with_who_it_was(["The Potter leaves."], "The Potter", "Orlov")
    ['The Potter leaves. (The Potter is Orlov.)']
    """
    called = re.compile(rf"(?<!\w)({re.escape(alias)}|{re.escape(mid_sentence(definite(alias)))})(?!\w)")
    first = next((item for item in items if called.search(item)), None)
    note = f" ({mid_sentence(definite(alias))} is {mid_sentence(name)})"
    if first and ended(first) == first:
        note = f" ({ended(f'{definite(alias)} is {mid_sentence(name)}')})"
    return [item + note if item is first and name not in item else item for item in items]


def _item(text: str, who: Counter[str]) -> str:
    """
    >>> _item("Fight with Brent", Counter(["Ana", "Ben", "Ana"])), _item("A blast", Counter(["", ""]))
    ('Fight with Brent: Ana (× 2), Ben', 'A blast (× 2)')
    """
    names = [times_over(name, times) for name, times in who.items() if name]
    return labelled(text, ", ".join(names)) if names else times_over(text, who.total())

"""A scene's fights in brief: who took on whom, how often, and who came off better."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import Mention, mentions
from homeroom.table.core.wording import counted, listed, mid_sentence
from homeroom.table.story.plot.second_person import plural

YOU = "You"

_VERBS = {"fights": "takes on", "argues": "has words with", "attacks": "attacks"}


class Clash(NamedTuple):
    """One roll."""

    doer: str
    foe: str
    outcome: str
    """For the doer. It is empty if the log doesn't say."""


def outcome_for(doer: Mention, line: Line) -> str:
    """A line's verdict is for one side, which needn't be the doer's."""
    side = next((throw.side for throw in line.throws if doer.id in (name.id for name in mentions(throw.who))), None)
    if not (line.verdict and side):
        return ""
    outcome = line.verdict.outcome
    return outcome if side == "you" or outcome == "tied" else "lost" if outcome == "won" else "won"


def subjects(names: Iterable[str]) -> str:
    first, *others = sorted(names, key=lambda name: name != YOU)
    return listed([first, *map(mid_sentence, others)])


def objects(names: Iterable[str]) -> str:
    return listed("you" if name == YOU else mid_sentence(name) for name in names)


def of_fights(deed: str, clashes: Iterable[Clash]) -> Iterator[str]:
    """Those who fared alike share a sentence."""
    rolls: dict[tuple[str, str], list[str]] = {}
    for clash in clashes:
        rolls.setdefault((clash.doer, clash.foe), []).append(clash.outcome)
    sides: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for (doer, foe), outcomes in rolls.items():
        sides.setdefault((foe, tuple(sorted(outcomes))), []).append(doer)
    alike: dict[tuple[frozenset[str], tuple[str, ...]], tuple[list[str], list[str]]] = {}
    for (foe, fared), doers in sides.items():
        alike.setdefault((frozenset(doers), fared), (doers, []))[1].append(foe)
    for (_, fared), (doers, foes) in alike.items():
        verb, result = _VERBS[deed], _result(deed, fared)
        if doers[1:] or doers == [YOU]:
            verb, result = plural(verb), plural(result)
        how_often = f" {_times(len(fared))}{' each' if doers[1:] or foes[1:] else ''}" if fared[1:] else ""
        yield f"{subjects(doers)} {verb} {objects(foes)}{how_often}{', and ' if result else ''}{result}"


def _result(deed: str, outcomes: Sequence[str]) -> str:
    won, lost = outcomes.count("won"), outcomes.count("lost")
    if "" in outcomes:
        return ""
    if deed == "attacks" and not outcomes[1:]:
        return "hits" if won else "misses"
    if deed == "attacks":
        every_time = "every time" if outcomes[2:] else "both times"
        return f"hits {_times(won)}" if won and lost else f"{'hits' if won else 'misses'} {every_time}"
    if won and won == lost:
        return "comes out even"
    if won and lost:
        return f"{'wins' if won > lost else 'loses'} {counted(max(won, lost), 'roll')} to {min(won, lost)}"
    return "comes out on top" if won else "comes off worse" if lost else "gets nowhere"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")

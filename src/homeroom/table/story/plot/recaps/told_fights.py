"""A scene's fights in brief: who fought whom, who was hurt, and who came off better."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from homeroom.table.core.lines import Gist, Line
from homeroom.table.core.phrases import Mention, mentions, say
from homeroom.table.core.wording import listed, mid_sentence
from homeroom.table.story.plot.recaps.second_person import plural

YOU = "You"

_VERBS = {"fights": "fights", "tries": "takes on", "argues": "has words with", "attacks": "attacks"}
_HURT = {"fights": "gets hurt", "argues": "gets rattled"}


class Clash(NamedTuple):
    """One roll."""

    doer: str
    foe: str
    outcome: str
    """For the doer. It is empty if the log doesn't say."""


class _Fared(NamedTuple):
    tries: int
    """Only attacks are counted."""
    harm: str
    result: str


def outcome_for(doer: Mention, line: Line) -> str:
    """A line's verdict is for one side, which needn't be the doer's."""
    side = next((throw.side for throw in line.throws if doer.id in (name.id for name in mentions(throw.who))), None)
    if not (line.verdict and side):
        return ""
    outcome = line.verdict.outcome
    return outcome if side == "you" or outcome == "tied" else "lost" if outcome == "won" else "won"


def deed_of(gist: Gist) -> str:
    """A roll that is listed under the foe may have been started by either side, and so nobody “takes on” anybody."""
    return "tries" if gist.deed == "fights" and not gist.who else gist.deed or ""


def after_roll(roll: Line | None, line: Line) -> Line:
    """With a gist for what `roll`, earlier in the same entry, did to its loser."""
    if not (roll and roll.gist and roll.gist.deed in _VERBS):
        return line
    doer, foe = mentions(roll.gist.who, roll.gist.text)
    outcome, victim = outcome_for(doer, roll), next(mentions(line.text), None)
    winner, loser = (doer, foe) if outcome == "won" else (foe, doer)
    if not (victim and victim.id == loser.id and (outcome == "won" or (outcome == "lost" and roll.gist.who))):
        return line
    if line.gist is None:
        return line.noted("hurt", (victim,)) if line.kind == "harm" else line
    if line.gist.topic != "fell" or line.gist.sentence:
        return line
    ends_it = "has the last word" if roll.gist.deed == "argues" else "lands the last blow"
    sentence = say("{winner} {ends_it}. {fall}", winner=(winner,), ends_it=ends_it, fall=line.gist.text)
    return line.but(gist=line.gist.but(sentence=sentence))


def subjects(names: Iterable[str]) -> str:
    first, *others = sorted(names, key=lambda name: name != YOU)
    return listed([first, *map(mid_sentence, others)])


def objects(names: Iterable[str]) -> str:
    return listed("you" if name == YOU else mid_sentence(name) for name in names)


def of_fights(deed: str, clashes: Iterable[Clash], hurt: Collection[str] = ()) -> Iterator[str]:
    """Those who fared alike share a sentence."""
    rolls: dict[tuple[str, str], list[str]] = {}
    for clash in clashes:
        rolls.setdefault((clash.doer, clash.foe), []).append(clash.outcome)
    sides: dict[tuple[str, _Fared], list[str]] = {}
    for (doer, foe), outcomes in rolls.items():
        harm = _HURT.get(deed, "") if doer in hurt and "lost" in outcomes else ""
        fared = _Fared(len(outcomes) if deed == "attacks" else 1, harm, _result(deed, outcomes))
        sides.setdefault((foe, fared), []).append(doer)
    alike: dict[tuple[frozenset[str], _Fared], tuple[list[str], list[str]]] = {}
    for (foe, fared), doers in sides.items():
        alike.setdefault((frozenset(doers), fared), (doers, []))[1].append(foe)
    for (_, fared), (doers, foes) in alike.items():
        verbs = _VERBS[deed], fared.harm, fared.result
        verb, harm, result = map(plural, verbs) if doers[1:] or doers == [YOU] else verbs
        how_often = f" {_times(fared.tries)}{' each' if doers[1:] or foes[1:] else ''}" if fared.tries > 1 else ""
        clauses = f"{subjects(doers)} {verb} {objects(foes)}{how_often}", harm, result and f"and {result}"
        yield ", ".join(filter(None, clauses))


def _result(deed: str, outcomes: Sequence[str]) -> str:
    won, lost = outcomes.count("won"), outcomes.count("lost")
    if "" in outcomes:
        return ""
    if deed == "attacks" and not outcomes[1:]:
        return "hits" if won else "misses"
    if deed == "attacks":
        every_time = "every time" if outcomes[2:] else "both times"
        return f"hits {_times(won)}" if won and lost else f"{'hits' if won else 'misses'} {every_time}"
    if won == lost:
        return "comes out even" if won else "gets nowhere"
    if not outcomes[1:]:
        return "wins an exchange" if won else "loses an exchange"
    return "comes out on top" if won > lost else "comes off worse"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")

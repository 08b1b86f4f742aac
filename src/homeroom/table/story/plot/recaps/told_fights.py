"""A scene's fights in brief: who fought whom, and how the rolls went. It never says who won the fight."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from homeroom.table.core.lines import Gist, Line
from homeroom.table.core.phrases import Mention, mentions
from homeroom.table.core.wording import listed, mid_sentence
from homeroom.table.story.plot.recaps.second_person import plural

YOU = "You"

_VERBS = {"fights": "clashes with", "tries": "takes on", "argues": "has words with", "attacks": "attacks"}
"""Either side may have started an exchange, so its verb must fit a defender too."""
_HURT = {"fights": "gets hurt", "argues": "gets rattled"}
_STATES = "dead", "unconscious"
_WON_OR_LOST = {"attacks": ("hits", "misses"), "tries": ("succeeds", "fails")}
"""Of the deeds that are one side's try, and no exchange."""


class Clash(NamedTuple):
    """One roll."""

    doer: str
    foe: str
    outcome: str
    """For the doer. It is empty if the log doesn't say."""
    hurts: bool = False
    """The doer came to harm by it."""
    wounds: bool = False
    """The foe did."""


class _Fared(NamedTuple):
    tries: int
    """Exchanges are counted in the result."""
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
    loser = foe if outcome == "won" else doer
    if not (victim and victim.id == loser.id and (outcome == "won" or (outcome == "lost" and roll.gist.who))):
        return line
    if line.gist is None:
        return line.noted("hurt", (victim,)) if line.kind == "harm" else line
    is_a_fall = line.gist.topic == "fell" and not line.gist.sentence
    return line.but(gist=line.gist.but(deed=roll.gist.deed)) if is_a_fall else line


def after_blow(blow: Line | None, line: Line) -> Line:
    """As `after_roll`, for a blow that took no roll. Its line starts with whoever is struck."""
    struck, victim = next(mentions(blow.text if blow else ""), None), next(mentions(line.text), None)
    is_its_harm = line.kind == "harm" and line.gist is None
    return line.noted("hurt", (victim,)) if is_its_harm and struck and victim and struck.id == victim.id else line


def felling(deed: str, clash: Clash, fall: str, *, again: bool = False) -> str:
    """A roll and the fall that it caused, told together. With `again`, the roll before it went the same way.

    >>> felling("attacks", Clash("You", "The Porter", "won"), "The Porter is unconscious.")
    'You hit the Porter, who goes down, unconscious.'
    >>> felling("fights", Clash("You", "Brent", "lost"), "You are knocked out.")
    'Brent wins an exchange with you. You are knocked out.'
    """
    winner, loser = (clash.doer, clash.foe) if clash.outcome == "won" else (clash.foe, clash.doer)
    exchange = f"wins {'another' if again else 'an'} exchange with"
    verb = {"attacks": "hits", "argues": "gets the better of"}.get(deed, exchange)
    blow = f"{winner} {plural(verb) if winner == YOU else verb} {objects([loser])}"
    blow += " again" if again and deed == "attacks" else ""
    if not fall.startswith(f"{loser} is "):
        return f"{blow}. {fall}"
    how = fall.removeprefix(f"{loser} is ")
    # After a hit, or before a state, “is” would read as how they were already.
    return f"{blow}, who {'goes down,' if deed == 'attacks' or how.startswith(_STATES) else 'is'} {how}"


def subjects(names: Iterable[str]) -> str:
    first, *others = sorted(names, key=lambda name: name != YOU)
    return listed([first, *map(mid_sentence, others)])


def objects(names: Iterable[str]) -> str:
    return listed("you" if name == YOU else mid_sentence(name) for name in names)


def of_fights(deed: str, clashes: Iterable[Clash]) -> Iterator[str]:
    """Those who fared alike share a sentence. A foe's wound comes after whoever first dealt one."""
    rolls: dict[tuple[str, str], list[Clash]] = {}
    # A tie is no event, so it doesn't bring a pair's later rolls forward.
    for clash in sorted(clashes, key=lambda clash: clash.outcome == "tied"):
        rolls.setdefault((clash.doer, clash.foe), []).append(clash)
    sides: dict[tuple[str, _Fared], list[str]] = {}
    for (doer, foe), own in rolls.items():
        harm = _HURT.get(deed, "") if any(clash.hurts for clash in own) else ""
        result = _result(deed, [clash.outcome for clash in own])
        sides.setdefault((foe, _Fared(len(own) if deed in _WON_OR_LOST else 1, harm, result)), []).append(doer)
    alike: dict[tuple[frozenset[str], _Fared], tuple[list[str], list[str]]] = {}
    for (foe, fared), doers in sides.items():
        alike.setdefault((frozenset(doers), fared), (doers, []))[1].append(foe)
    already_wounded = set[str]()
    for (_, fared), (doers, foes) in alike.items():
        verbs = _VERBS[deed], fared.harm, fared.result
        verb, harm, result = map(plural, verbs) if doers[1:] or doers == [YOU] else verbs
        each = " each" if doers[1:] or foes[1:] else ""
        how_often = f" {times_in_words(fared.tries)}{each}" if fared.tries > 1 else ""
        if "exchange" in result:
            result = f"{'each ' * bool(doers[1:])}{result}{' against each' * bool(foes[1:])}"
        *clauses, last = filter(None, (f"{subjects(doers)} {verb} {objects(foes)}{how_often}", result, harm))
        hit = (foe for foe in foes if any(clash.wounds for doer in doers for clash in rolls[doer, foe]))
        wounded = [foe for foe in hit if foe not in already_wounded]
        already_wounded.update(wounded)
        is_one_on_one = not (doers[1:] or foes[1:] or harm or foes == [YOU])
        if wounded and is_one_on_one and (wins := _winning(deed, fared.result)):
            yield f"{doers[0]} {plural(wins) if doers == [YOU] else wins} {objects(foes)}, who {_HURT[deed]}"
            continue
        yield ", ".join((*clauses, f"and {last}")) if clauses else last
        if wounded and (harm := _HURT.get(deed, "")):
            yield f"{subjects(wounded)} {plural(harm) if wounded[1:] or wounded == [YOU] else harm}"


def _winning(deed: str, result: str) -> str:
    """A verb that says both that they met and how it went, if it went well."""
    if deed == "fights" and result.startswith("wins "):
        return f"{result} with"
    return "gets the better of" if result == "has the better of it" else ""


def _result(deed: str, outcomes: Sequence[str]) -> str:
    won, lost = outcomes.count("won"), outcomes.count("lost")
    if "" in outcomes:
        return ""
    if deed in _WON_OR_LOST:
        works, fails = _WON_OR_LOST[deed]
        every_time = " every time" if outcomes[2:] else " both times" if outcomes[1:] else ""
        return f"{works} {times_in_words(won)}" if won and lost else f"{works if won else fails}{every_time}"
    if not (won or lost):
        return "neither side gets the upper hand"
    if won == lost:
        return "trades point for point" if deed == "argues" else "trades blow for blow"
    if deed == "argues":
        return f"has the {'better' if won > lost else 'worse'} of it{' on the whole' if won and lost else ''}"
    verb, count = ("wins", won) if won > lost else ("loses", lost)
    if won and lost:
        share = "most" if count * 2 > len(outcomes) else "more"
        return f"{verb} {share} of the exchanges"
    return f"{verb} { {1: 'an exchange', 2: 'two exchanges'}.get(count, 'several exchanges') }"


def times_in_words(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")

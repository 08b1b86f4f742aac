"""What the Substitute buys with negative Ité (V29). Each point is one setback, which is told before what it costs."""

from collections.abc import Iterator
from typing import Literal

from homeroom.dice.sources import pick
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.rolls.ite import unspent_negative_ite
from homeroom.table.core.lines import public
from homeroom.table.core.model import stamp
from homeroom.table.core.phrases import say
from homeroom.table.episode.effects import bring_about, lose_a_move
from homeroom.table.episode.hooks import send
from homeroom.table.episode.party import party
from homeroom.table.episode.progress import advance, now

Setback = Literal["move", "price", "time", "hurt"]

HURT = 1 / 5
"""Of their STUN."""

_TROUBLE: dict[Setback, tuple[str, ...]] = {
    "move": (
        "Your nose starts to bleed, and you have to stop and find something for it.",
        "You have left your bag somewhere that you are no longer sure you went.",
        "A teacher stops you about an essay. It takes a while to agree on what day it is.",
    ),
    "price": (
        "Somebody has noticed you acting strangely, and has mentioned it to exactly the wrong person.",
        "A page of your notes is missing. It was the page with the names on.",
        "Your phone has called somebody from your pocket, and stayed on for eleven minutes.",
    ),
    "time": (
        "You sit down for a moment, and it is an hour later and the light has moved.",
        "The road that you always take is under water. It wasn’t, the first time round.",
        "Home calls, and it is the kind of call that you can’t hurry.",
    ),
    "hurt": (
        "The headache arrives all at once, like a dropped tray.",
        "The floor is an inch lower than you remember it, and you land badly.",
        "Your ears pop, and then go on popping, a long way in.",
        "Every bruise that you ever had comes back for a moment, to see how you are getting on.",
    ),
}


def stun_for_a_point(story: HibridState, person: Person) -> int:
    return max(1, round(story.stat(person, "STUN") * HURT))


def _debts(act: Play) -> Iterator[Person]:
    """Someone once for each point. Those who are away keep theirs."""
    for person in party(act.state):
        yield from [person] * unspent_negative_ite(act.story, person)


def _fresh_words(act: Play, setback: Setback) -> str:
    """Those that were told longest ago, or never."""
    told = [*(past.said for past in act.story.casebook.past), now(act.story).progress.said]
    last_told = {line: (episode, turn) for episode, said in enumerate(told) for turn, line in enumerate(said)}
    lines = _TROUBLE[setback]
    words = min((pick(lines, act.dice), *lines), key=lambda line: last_told.get(stamp(line), (-1, 0)))
    advance(act, said=(*(line for line in told[-1] if line != stamp(words)), stamp(words)))
    return words


def _set_back(act: Play, person: Person, setback: Setback) -> None:
    (complication,) = send(act, "complicate", character=person.id, text=_fresh_words(act, setback))
    # For the others. Its own player is told that it has come due.
    if len(act.table.players) > 1:
        act.tell(public(say("{who}’s luck turns, to pay off 1 negative Ité.", who=person), "harm", "V29"))
    send(act, "tell_complication", complication=complication)
    if setback == "move":
        lose_a_move(act)
    elif setback == "hurt":
        send(act, "harm", character=person.id, damage=str(stun_for_a_point(act.story, person)))
    else:
        if setback == "time":
            act.tell(public("That costs a tick.", "harm"))
        bring_about(act, setback)


def pay_on_arriving(act: Play) -> None:
    for untold in act.story.complications:
        send(act, "tell_complication", complication=untold)
    for person in _debts(act):
        here = now(act.story)
        kinds: list[Setback] = ["price"]
        if here.progress.moves > 1:
            kinds.append("move")
        if not here.time_is_up:
            kinds.append("time")
        _set_back(act, person, "hurt" if here.case.is_only_scenes else pick(kinds, act.dice))


def pay_as_prices(act: Play) -> int:
    """As the showdown begins. Returns how many that makes."""
    debts = list(_debts(act))
    for person in debts:
        _set_back(act, person, "price")
    return len(debts)


def pay_in_a_fight(act: Play, person: Person) -> None:
    """For the use that has just been made."""
    assert person.aspect
    for _ in range(act.story.genre.kind_of(person.aspect).negative_ite):
        _set_back(act, person, "hurt")

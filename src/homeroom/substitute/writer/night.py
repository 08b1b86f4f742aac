"""The night as it really was: who was where at each hour, and what each will say about it."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from homeroom.substitute.writer.casting import Casting, shuffled
from homeroom.substitute.writer.stock import Alibi, Person, Place, Setting

Stance = Literal["lies", "refuses", "truthful"]
Seen = Literal["witness", "mark", "token"]

LIARS = 3


@dataclass(frozen=True)
class Evening:
    """One person's."""

    person: Person
    before: Place
    during: Place | None
    """None for the culprit."""
    after: Place
    doing: tuple[str, str, str]
    stance: Stance
    claim: tuple[Place, Alibi] | None
    seen: Seen | None
    """What shows where an innocent was. One who left only a token takes two clues to clear, by any route."""
    found_at: Setting
    """Where the players meet them."""


def draw_stances(casting: Casting, rng: Random) -> dict[str, Stance]:
    """With no regard to guilt. So a true account is of the hour before the deed, as a culprit's would have to be."""
    refuser, *liars = shuffled(casting.suspects, rng)[: LIARS + 1]
    return {refuser.name: "refuses", **dict.fromkeys((liar.name for liar in liars), "lies")}


def make_night(casting: Casting, stances: dict[str, Stance], rng: Random) -> dict[str, Evening]:
    """By name. A witness is with the innocent whom they saw, or else saw someone earlier in the evening."""
    places = casting.places
    innocents = shuffled((person for person in casting.suspects if person is not casting.culprit), rng)
    ways: list[Seen] = ["token", "token", "witness", "witness" if rng.random() < 0.5 else "mark", "mark"]
    seen = {person.name: way for person, way in zip(innocents, ways, strict=False)}
    during = {person.name: place for person, place in zip(innocents, shuffled(places, rng), strict=False)}
    before = {person.name: rng.choice(places) for person in casting.people}
    # An innocent who tells the truth stayed on, so that checking their account can clear them.
    stayed = {name: place for name, place in during.items() if name not in stances}
    before |= stayed
    if casting.culprit.name not in stances and before[casting.culprit.name] in stayed.values():
        # No two innocents' true accounts name one place, so two that did would point to the culprit.
        before[casting.culprit.name] = rng.choice([place for place in places if place not in stayed.values()])
    watched = [name for name, way in seen.items() if way == "witness"]
    for number, witness in enumerate(casting.witnesses):
        during[witness.name] = during[watched[number]] if watched[number:] else rng.choice(places)
        if not watched[number:]:
            before[witness.name] = before[rng.choice(casting.suspects).name]
    stops: list[Setting] = [casting.plot.scene, *places]
    found_at = shuffled([*stops, *rng.sample(places, len(casting.people) - len(stops))], rng)
    unclaimed, night = shuffled(places, rng), {}
    for person, stop in zip(casting.people, found_at, strict=True):
        stance, real, after = stances.get(person.name, "truthful"), during.get(person.name), rng.choice(places)
        claimed = next(place for place in unclaimed if place is not real) if stance == "lies" else None
        unclaimed = [place for place in unclaimed if place is not claimed]
        busy = rng.choice(real.pastimes) if real and stance == "truthful" else person.errand
        doing = (rng.choice(before[person.name].pastimes), busy, rng.choice(after.pastimes))
        night[person.name] = Evening(
            person=person,
            before=before[person.name],
            during=real,
            after=after,
            doing=(person.errand,) * 3 if person.role == "witness" and person.errand else doing,
            stance=stance,
            claim=(claimed, casting.fresh_first(claimed.alibis, rng)[0]) if claimed else None,
            seen=seen.get(person.name),
            found_at=stop,
        )
    return night

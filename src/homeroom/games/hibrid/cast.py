"""The Director's cast: students with an angst and an Aspect, and adults with dark secrets (V7)."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import Literal, TypeVar

from homeroom.dice.sources import Dice, pick
from homeroom.games.hibrid.base import CoveCommand, Play
from homeroom.games.hibrid.building import introduce
from homeroom.games.hibrid.foe import CALIBRES, Foe
from homeroom.games.hibrid.genre import Genre
from homeroom.games.hibrid.harm import read_damage
from homeroom.games.hibrid.person import Person, Secret
from homeroom.table import spelling
from homeroom.table.characters import entrance_line

T = TypeVar("T")


def _shuffled(items: Sequence[T], dice: Dice) -> list[T]:
    left = list(items)
    return [left.pop(dice.roll(len(left)) - 1) for _ in items]


def rolled_up(person: Person, genre: Genre, dice: Dice) -> Person:
    """With the points and ranks of a player's character, placed at random."""
    attributes = Counter(pick(list(genre.attributes), dice) for _ in range(genre.attribute_points))
    return person.but(
        attributes=dict(attributes), ranks=dict(zip(genre.skills, _shuffled(genre.ranks, dice), strict=True))
    )


def _numbers(act: Play, foe: Foe, person: Person) -> Person:
    genre = act.game.genre
    if foe.calibre is None and not foe.attributes:
        person = rolled_up(person, genre, act.dice)
    else:
        points = 0 if foe.attributes else round(genre.attribute_points * CALIBRES[foe.calibre or "able"])
        even = Counter(name for name, _ in zip(cycle(genre.attributes), range(points), strict=False))
        given = {spelling.named(name, genre.attributes): value for name, value in foe.attributes.items()}
        person = person.but(attributes={**even, **given}, ranks=dict(zip(genre.skills, genre.ranks, strict=True)))
    person = person.but(
        ranks=person.ranks | {spelling.named(name, genre.skills): rank for name, rank in foe.ranks.items()}
    )
    more_stun = foe.stun - act.game.stat(person, "STUN") if foe.stun else 0
    return person.but(bonuses={name: bonus for name, bonus in (("STUN", more_stun), ("ARMV", foe.armour)) if bonus})


def _troubles(act: Play, foe: Foe, person: Person) -> Person:
    genre, dice, secrets = act.game.genre, act.dice, [*filter(None, (foe.secret, *foe.secrets))]
    if foe.kind == "student":
        # Someone lined up for a fight gets no weapon of the mind unasked: the forecast has to hold.
        harmless = [name for name, one in genre.aspects.items() if not (foe.calibre and one.damage)]
        aspect = (
            spelling.named(foe.aspect, genre.aspects) if foe.aspect else pick(harmless or list(genre.aspects), dice)
        )
        person = person.but(aspect=aspect, angst=foe.angst or pick(genre.extras.angsts, dice))
    else:
        taken = {secret.text for one in act.game.cast.values() for secret in one.secrets}
        secrets = secrets or [
            pick([one for one in genre.extras.secrets if one not in taken] or genre.extras.secrets, dice)
        ]
        person = person.but(about=foe.about or pick(genre.extras.jobs, dice))
    return person.but(secrets=tuple(Secret(id=act.sources.new_id(), text=text) for text in secrets))


def bring_on(act: Play, foe: Foe, *, backstage: bool = False) -> None:
    extras = act.game.genre.extras
    if foe.weapon:
        read_damage(foe.weapon, act.game, any_at_all=True)
    for number in range(1, foe.count + 1):
        name = f"{foe.name} {number}" if foe.name and foe.count > 1 else foe.name
        person = Person(
            id=act.create(),
            name=name or f"{pick(extras.first_names, act.dice)} {pick(extras.last_names, act.dice)}",
            role=foe.kind,
            about=foe.about,
            texts={"looks": foe.looks},
            weapon=foe.weapon,
            place="backstage" if backstage else "scene",
        )
        person = _troubles(act, foe, _numbers(act, foe, person))
        introduce(act, person, entrance_line(person))


class AddNpc(CoveCommand, Foe):
    """Add a student or an adult. Whatever isn't given is made up."""

    role = "gm"
    type: Literal["add_npc"] = "add_npc"
    backstage: bool = False

    def decide(self, act: Play) -> None:
        bring_on(act, self, backstage=self.backstage)

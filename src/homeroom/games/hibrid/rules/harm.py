"""Damage and bleeding (V21, V22)."""

from typing import Literal

from homeroom.dice.notation import parse, written
from homeroom.dice.sources import faces_for
from homeroom.games.hibrid.model.genre import MOST_DAMAGE_DICE, Damage
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import Faces, HibridState
from homeroom.games.hibrid.rules.arithmetic import through_armour
from homeroom.games.hibrid.rules.base import HibridCommand, PersonEvent, Play, find
from homeroom.table.core import spelling
from homeroom.table.core.events import Mark
from homeroom.table.core.lines import Face, Throw
from homeroom.table.core.model import Id, Name
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Malformed
from homeroom.table.core.state import State
from homeroom.table.story.people.characters import openly, privately
from homeroom.table.tools.talk import TypedFaces


class Harmed(PersonEvent):
    stored_as = "harmed"
    outcome = True

    stun: int
    shows: bool
    faints: bool = False

    def basis(self, state: State[HibridState]) -> object:
        return self.shows and state.story.stat(state.story.cast[self.character], "ARMV")

    def apply(self, story: HibridState) -> HibridState:
        person = story.cast[self.character]
        hurt = person.but(
            stun_lost=person.stun_lost + self.stun, bruised=person.bruised or (self.shows and self.stun > 0)
        )
        return story.with_stun(hurt, faints=self.faints)


class KnockedOut(PersonEvent):
    """Changes nothing, since being out is derived. Its line falls when the blow no longer does it."""

    stored_as = "knocked_out"
    outcome = True

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and story.stun(story.cast[self.character]) <= 0


class Bled(PersonEvent):
    stored_as = "bled"

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and bleeds_now(story, story.cast[self.character])

    def change(self, person: Person) -> Person:
        return person.but(phys_lost=person.phys_lost + 1)


class Stabilised(PersonEvent):
    stored_as = "stabilised"
    outcome = True

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and story.is_bleeding(story.cast[self.character])

    def change(self, person: Person) -> Person:
        return person.but(stable=True)


def bleeds_now(story: HibridState, person: Person) -> bool:
    """Asked as a round has just ended. The first point goes at the end of the round after the fall."""
    return story.is_bleeding(person) and story.phys(person) > 0 and person.fell_in < story.round - 1


def read_damage(text: str, story: HibridState, *, any_at_all: bool) -> Damage:
    """A weapon of the genre or, for the Director, any number or dice."""
    if not any_at_all or not any(map(str.isdigit, text)) or spelling.matching(text, story.genre.weapons):
        return story.genre.weapons[spelling.named(text, story.genre.weapons)]
    if text.isdecimal() and len(text) < 5:
        return Damage(average=int(text))
    formula = parse(text)
    if (
        formula.label
        or -1 in formula.signs
        or len(formula.pool) > MOST_DAMAGE_DICE
        or max(formula.pool) > 100
        or abs(formula.modifier) > 999
    ):
        raise Malformed("bad_dice", f"Damage is a number, or up to {MOST_DAMAGE_DICE} dice and a number, like 2d6 + 1.")
    # With nothing printed to go by, the average is the mean, rounded up as a d6's 4 is.
    mean = -(-sum(sides + 1 for sides in formula.pool) // 2) + formula.modifier
    return Damage(dice=written(formula.pool), bonus=formula.modifier, average=max(0, mean))


def check_faces(act: Play, damage: Damage | None, faces: Faces) -> None:
    """Refuse typed faces now, and not when the blow lands on someone else's turn."""
    if faces is not None:
        if damage is None or not damage.dice:
            raise Malformed("bad_dice", "There are no dice to type faces for.")
        faces_for(damage.pool, act.dice, faces)


def amount_of(
    act: Play, damage: Damage, by: Person | None, *, rolled: bool, typed: Faces
) -> tuple[int, tuple[Throw, ...]]:
    plus = damage.added_by(by.attributes) if by else 0
    if not damage.dice or not (rolled or typed):
        return damage.average + plus, ()
    faces = faces_for(damage.pool, act.dice, typed)
    total = max(0, sum(faces) + damage.bonus + plus)
    dice = tuple(Face(sides=sides, face=face) for sides, face in zip(damage.pool, faces, strict=True))
    caption = damage.written(rolled=True)
    return total, (Throw(who="Damage", faces=dice, caption=caption, typed=typed is not None, total=total),)


def wound(act: Play, victim: Person, amount: int, throws: tuple[Throw, ...], cause: Mark | None = None) -> None:
    armv = act.story.stat(victim, "ARMV")
    stun = through_armour(amount, armv)
    text = f"loses {stun} STUN" + (f": {amount}, less {armv} for armour." if armv > 0 else ".")
    line = openly(victim, text, "harm", "V21").but(throws=throws)
    _fall(act, victim, act.record(Harmed(character=victim.id, stun=stun, shows=True), line, cause=cause))


def strain(act: Play, user: Person, aspect: str, amount: int, throws: tuple[Throw, ...]) -> None:
    """An Aspect's cost. Armour doesn't reduce it, and nobody else sees it unless it knocks its user out."""
    throws = tuple(throw.but(who="The cost") for throw in throws)
    event = Harmed(character=user.id, stun=amount, shows=False, faints=act.story.rules.strain == "faints")
    line = privately(user, f"pays {amount} STUN.", "harm", "V11").but(throws=throws)
    _fall(act, user, act.record(event, line), strain_of=aspect)


def _falls(story: HibridState, before: Person) -> bool:
    after = story.cast[before.id]
    return story.is_out(after) and story.condition(after) != story.condition(before)


def _fall(act: Play, before: Person, blow: Mark, *, strain_of: str = "") -> None:
    story, after = act.story, act.story.cast[before.id]
    if _falls(story, before):
        how = story.condition(after)
        sentence = say("{who} collapses, {how}.", who=after, how=how) if strain_of else ""
        line = openly(after, f"is {how}.", "harm", "V22").noted("fell", sentence=sentence)
        # A recap has told of the collapse already.
        cause = say("{who}’s collapse comes from the strain of {aspect}.", who=after, aspect=strain_of)
        own = privately(after, f"collapses from the strain of {strain_of}.").noted("uncanny", sentence=cause)
        # With the knockout, which can be struck while the cost stands.
        why = [own] if strain_of else []
        act.record(KnockedOut(character=after.id), line, *why, cause=blow)


class Harm(HibridCommand):
    """Deal damage with no roll to hit: a weapon of the genre, a number, or dice."""

    role = "gm"
    type: Literal["harm"] = "harm"
    character: Id
    damage: Name
    roll_damage: bool = False
    damage_faces: TypedFaces | None = None

    def decide(self, act: Play) -> None:
        victim, damage = find(act, self.character), read_damage(self.damage, act.story, any_at_all=True)
        check_faces(act, damage, self.damage_faces)
        wound(act, victim, *amount_of(act, damage, None, rolled=self.roll_damage, typed=self.damage_faces))

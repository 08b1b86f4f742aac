"""Damage, bleeding, death and recovery (V21 to V23)."""

from typing import Literal

from homeroom.dice.notation import parse, written
from homeroom.dice.sources import faces_for
from homeroom.games.hibrid.base import CoveCommand, PersonEvent, Play, find
from homeroom.games.hibrid.genre import MOST_DAMAGE_DICE, Damage
from homeroom.games.hibrid.odds import through_armour
from homeroom.games.hibrid.person import Person
from homeroom.games.hibrid.state import Cove, Faces
from homeroom.table import files
from homeroom.table.characters import openly, privately
from homeroom.table.events import Mark
from homeroom.table.lines import Face, Throw, public
from homeroom.table.model import Id, Name
from homeroom.table.refusal import Malformed, Refusal
from homeroom.table.talk import TypedFaces


class Harmed(PersonEvent):
    stored_as = "harmed"
    outcome = True

    stun: int
    shows: bool
    faints: bool = False

    def apply(self, game: Cove) -> Cove:
        one = game.cast[self.character]
        hurt = one.but(stun_lost=one.stun_lost + self.stun, bruised=one.bruised or (self.shows and self.stun > 0))
        return game.with_stun(hurt, faints=self.faints)


class KnockedOut(PersonEvent):
    """Changes nothing, since being out is derived. Its line falls when the blow no longer does it."""

    stored_as = "knocked_out"
    outcome = True

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and game.stun(game.cast[self.character]) <= 0


class Bled(PersonEvent):
    stored_as = "bled"

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and bleeds_now(game, game.cast[self.character])

    def change(self, person: Person) -> Person:
        return person.but(phys_lost=person.phys_lost + 1)


class Stabilised(PersonEvent):
    stored_as = "stabilised"
    outcome = True

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and game.is_bleeding(game.cast[self.character])

    def change(self, person: Person) -> Person:
        return person.but(stable=True)


class FateSet(PersonEvent):
    stored_as = "fate_set"

    fate: str | None
    bled_out: bool = False

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and (not self.bled_out or game.is_dying(game.cast[self.character]))

    def apply(self, game: Cove) -> Cove:
        game = game.with_character(game.cast[self.character].but(fate=self.fate))
        return game.after_exit(self.character) if self.fate else game


class PulledThrough(PersonEvent):
    stored_as = "pulled_through"

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and game.is_dying(game.cast[self.character])

    def apply(self, game: Cove) -> Cove:
        one = game.cast[self.character]
        return game.with_character(one.but(phys_lost=game.stat(one, "PHYS") - 1, stable=game.stun(one) <= 0))


class Rested(PersonEvent):
    stored_as = "rested"

    def holds(self, game: Cove) -> bool:
        return super().holds(game) and not game.is_bleeding(game.cast[self.character])

    def change(self, person: Person) -> Person:
        return person.but(stun_lost=0, stable=False, bruised=False)


def bleeds_now(game: Cove, person: Person) -> bool:
    """Asked as a round has just ended. The first point goes at the end of the round after the fall."""
    return game.is_bleeding(person) and game.phys(person) > 0 and person.fell_in < game.round - 1


def read_damage(text: str, game: Cove, *, any_at_all: bool) -> Damage:
    """A weapon of the genre or, for the Director, any number or dice."""
    if not any_at_all or not any(map(str.isdigit, text)) or files.matching(text, game.genre.weapons):
        return game.genre.weapons[files.named(text, game.genre.weapons)]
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
    plus = by.attributes.get(damage.plus, 0) if by and damage.plus else 0
    if not damage.dice or not (rolled or typed):
        return damage.average + plus, ()
    faces = faces_for(damage.pool, act.dice, typed)
    total = max(0, sum(faces) + damage.bonus + plus)
    dice = tuple(Face(sides=sides, face=face) for sides, face in zip(damage.pool, faces, strict=True))
    return total, (Throw(who="Damage", faces=dice, caption=str(damage), typed=typed is not None, total=total),)


def wound(act: Play, victim: Person, amount: int, throws: tuple[Throw, ...], cause: Mark | None = None) -> None:
    armv = act.game.stat(victim, "ARMV")
    stun = through_armour(amount, armv)
    text = f"loses {stun} STUN" + (f": {amount}, less {armv} for armour." if armv > 0 else ".")
    line = openly(victim, text, "harm", "V21").but(throws=throws)
    _fall(act, victim, act.record(Harmed(character=victim.id, stun=stun, shows=True), line, cause=cause))


def strain(act: Play, user: Person, amount: int, throws: tuple[Throw, ...]) -> None:
    """An Aspect's cost. Armour doesn't reduce it, and nobody else sees it unless it knocks its user out."""
    throws = tuple(throw.but(who="The cost") for throw in throws)
    event = Harmed(character=user.id, stun=amount, shows=False, faints=act.game.rules.strain == "faints")
    _fall(act, user, act.record(event, privately(user, f"pays {amount} STUN.", "harm", "V11").but(throws=throws)))


def _fall(act: Play, before: Person, blow: Mark) -> None:
    game, after = act.game, act.game.cast[before.id]
    if game.is_out(after) and game.condition(after) != game.condition(before):
        line = openly(after, f"is {game.condition(after)}.", "harm", "V22").noted("fell")
        act.record(KnockedOut(character=after.id), line, cause=blow)


class Harm(CoveCommand):
    """Deal damage with no roll to hit: a weapon of the genre, a number, or dice."""

    role = "gm"
    type: Literal["harm"] = "harm"
    character: Id
    damage: Name
    roll_damage: bool = False
    damage_faces: TypedFaces | None = None

    def decide(self, act: Play) -> None:
        victim, damage = find(act, self.character), read_damage(self.damage, act.game, any_at_all=True)
        check_faces(act, damage, self.damage_faces)
        wound(act, victim, *amount_of(act, damage, None, rolled=self.roll_damage, typed=self.damage_faces))


class JudgeDeath(CoveCommand):
    """Say whether someone at 0 PHYS dies. If not, they are stable at 1 PHYS."""

    role = "gm"
    type: Literal["judge_death"] = "judge_death"
    character: Id
    dies: bool

    def decide(self, act: Play) -> None:
        one = find(act, self.character)
        if not act.game.is_dying(one):
            raise Refusal("not_dying", f"{one.name} isn’t at 0 PHYS.")
        if self.dies:
            act.record(
                FateSet(character=one.id, fate="dead", bled_out=True), openly(one, "dies.", rule="V22").noted("fell")
            )
        else:
            act.record(PulledThrough(character=one.id), openly(one, "pulls through, barely."))


class SetFate(CoveCommand):
    """Take a character out of the story or, with no `fate`, put them back as they were."""

    role = "gm"
    type: Literal["set_fate"] = "set_fate"
    character: Id
    fate: Literal["dead", "retired"] | None = None

    def decide(self, act: Play) -> None:
        one = find(act, self.character)
        act.record(FateSet(character=one.id, fate=self.fate), openly(one, f"is {self.fate or 'back'}."))


class Rest(CoveCommand):
    """Restore everyone's STUN and wake those who are stable. Whoever is bleeding goes on bleeding."""

    role = "gm"
    type: Literal["rest"] = "rest"

    def decide(self, act: Play) -> None:
        act.tell(public("Time passes. STUN comes back to all who aren’t bleeding.", "reward", "V23"))
        for one in act.game.cast.values():
            if one.stun_lost and not one.fate and not act.game.is_bleeding(one):
                act.record(Rested(character=one.id), *([openly(one, "wakes up.")] if act.game.is_out(one) else []))

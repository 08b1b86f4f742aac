"""A fight as an outcome table. Chances, damage and knockouts come from the functions that play uses."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache

from homeroom.games.hibrid.model.genre import Damage
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.odds.chances import chance_of
from homeroom.games.hibrid.odds.exact import damage_chances
from homeroom.games.hibrid.rules.cast.line_up import Tactics
from homeroom.games.hibrid.rules.rolls.tasks import usual_opposition
from homeroom.table.forecast.encounter import Outcome, Skirmish, check_sides

Stun = tuple[int, int]
"""What a fighter has left, and what they have paid for an Aspect."""

_NO_BEARING = {
    "id",
    "name",
    "alias",
    "about",
    "seat",
    "angst",
    "secrets",
    "made_up",
    "texts",
    "face",
    "weapon",
    "stun_lost",
}


def _assumptions(tactics: Tactics, weapon: str) -> list[str]:
    aspects = {
        "thrifty": "Nobody uses an Aspect.",
        "all-in": "An Aspect that hits harder is used while its cost leaves its user standing.",
    }
    return [
        "Each round everyone attacks once, quickest first: the party the first foe standing, foes at random.",
        f"They roll their best Action Level, and are dodged. The party has this to hand: {weapon}.",
        f"Damage is {'rolled' if tactics.roll_damage else 'the average'}, and costs are the average.",
        aspects[tactics.style],
        "Nobody spends Ité, gives first aid or runs.",
    ]


def attack(tactics: Tactics, story: HibridState, actor: Person, target: Person, weapon: Damage) -> Task:
    """The roll that the actor makes, and what it does if it lands."""
    using = max(story.genre.modifiers, key=lambda name: story.modifier(actor, name))
    task = Task(id="", actor=actor.id, target=target.id, using=using, damage=weapon, roll_damage=tactics.roll_damage)
    return task.but(opposing=usual_opposition(story, task))


def aspect_attack(tactics: Tactics, story: HibridState, actor: Person, target: Person, weapon: Damage) -> Task | None:
    """For one who can pay for it."""
    if tactics.style == "thrifty" or actor.aspect is None:
        return None
    aspect, kind = story.genre.aspects[actor.aspect], story.genre.kind_of(actor.aspect)
    if aspect.effect != "force" or aspect.damage is None or kind.opposed_by is None:
        return None
    if _average(aspect.damage, actor) <= _average(weapon, actor):
        return None
    return attack(tactics, story, actor, target, aspect.damage).but(using=kind.rolled_with, opposing=kind.opposed_by)


def can_pay(story: HibridState, person: Person) -> bool:
    """For their Aspect, and stay standing."""
    return person.aspect is not None and _cost(story, person) < story.stun(person)


def _average(damage: Damage, person: Person) -> int:
    return damage.average + damage.added_by(person.attributes)


def _cost(story: HibridState, person: Person) -> int:
    cost = story.genre.kind_of(person.aspect or "").stun
    return _average(cost, person) if cost else 0


class HibridSkirmish(Skirmish):
    def __init__(
        self,
        story: HibridState,
        party: Sequence[Person],
        foes: Sequence[Person],
        weapons: Mapping[str, Damage],
        tactics: Tactics,
        armed: str,
    ) -> None:
        party, foes = ([person for person in side if not story.is_out(person)] for side in (party, foes))
        check_sides(len(party), len(foes))
        self.story, self.fighters, self.weapons, self._tactics = story, [*party, *foes], weapons, tactics
        self.names, self.party, self.assumptions = (
            [person.name for person in self.fighters],
            len(party),
            _assumptions(tactics, armed),
        )
        reflexes = [story.modifier(person, story.genre.rolls.turn_order) for person in self.fighters]
        self.order = sorted(range(len(self.fighters)), key=lambda fighter: -reflexes[fighter])
        self.kinds = [(fighter < self.party, self._kind(person)) for fighter, person in enumerate(self.fighters)]
        self._with, self._can_pay = cache(self._with_stun), cache(self._is_able_to_pay)
        self._blows = cache(self._work_out)

    def opening(self) -> tuple[list[Stun], None]:
        return [(self.story.stun(person), 0) for person in self.fighters], None

    def is_standing(self, fighter: int, state: Stun) -> bool:
        return not self.story.is_out(self._with(fighter, state[0]))

    def clash(self, actor: int, mine: Stun, target: int, theirs: Stun, shared: None) -> Iterator[Outcome]:
        cost, blows = self._blows(actor, target, self._can_pay(actor, mine[0]))
        paid = (mine[0] - cost, mine[1] + cost)
        for stun, chance in blows.items():
            yield chance, paid, (theirs[0] - stun, theirs[1]), None

    def toll(self, fighter: int | None, state: Stun) -> dict[str, float]:
        if fighter is None:
            return {}
        left, spent = state
        return {"STUN lost to blows": self.story.stun(self.fighters[fighter]) - left - spent, "STUN spent": spent}

    def _kind(self, person: Person) -> Hashable:
        """Without their STUN, which is in the state, or an Aspect that does no damage."""
        harms = person.aspect and self.story.genre.aspects[person.aspect].damage
        bonuses = {name: bonus for name, bonus in person.bonuses.items() if name != "STUN"}
        bare = person.but(aspect=person.aspect if harms else None, bonuses=bonuses)
        return bare.model_dump_json(exclude=_NO_BEARING), self.weapons[person.id]

    def _with_stun(self, fighter: int, left: int) -> Person:
        person = self.fighters[fighter]
        return person.but(stun_lost=self.story.stat(person, "STUN") - left)

    def _is_able_to_pay(self, fighter: int, left: int) -> bool:
        return can_pay(self.story, self._with(fighter, left))

    def _work_out(self, actor: int, target: int, may_use_aspect: bool) -> tuple[int, dict[int, float]]:
        """What the attack costs, and the chance of each amount of STUN that it takes. Being hurt changes no roll."""
        story, person, other = self.story, self.fighters[actor], self.fighters[target]
        weapon = self.weapons[person.id]
        by_aspect = aspect_attack(self._tactics, story, person, other, weapon) if may_use_aspect else None
        task = by_aspect or attack(self._tactics, story, person, other, weapon)
        assert task.damage is not None
        lands = float(chance_of(story, task))
        damage = damage_chances(
            task.damage,
            rolled=task.roll_damage,
            plus=task.damage.added_by(person.attributes),
            armv=story.stat(other, "ARMV"),
        )
        blows = {0: 1 - lands}
        for stun, chance in damage.items():
            blows[stun] = blows.get(stun, 0) + lands * float(chance)
        return _cost(story, person) if by_aspect else 0, {stun: chance for stun, chance in blows.items() if chance}

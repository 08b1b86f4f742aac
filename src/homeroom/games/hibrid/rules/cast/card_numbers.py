"""An NPC takes the numbers that are saved on their card."""

from contextlib import suppress

from homeroom.games.hibrid.model.foe import Foe
from homeroom.games.hibrid.model.person import Person, Role
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import PersonEvent, Play
from homeroom.games.hibrid.rules.calling_off import actor_of
from homeroom.games.hibrid.rules.cast.npcs import with_numbers, with_troubles
from homeroom.games.hibrid.rules.exits import all_waiting
from homeroom.games.hibrid.rules.harm import read_damage
from homeroom.games.hibrid.rules.rounds import keep_turn
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.story.people.card_numbers import check_may_change, confirm_losses
from homeroom.table.story.plot.titles import has_met


class Numbers(Model):
    """None leaves one as it is."""

    role: Role | None = None
    weapon: str | None = None
    attributes: dict[str, int] | None = None
    ranks: dict[str, int] | None = None
    bonuses: dict[str, int] | None = None
    aspect: str | None = None
    """Empty takes it away."""
    angst: str | None = None


class NumbersReplaced(PersonEvent):
    stored_as = "numbers_replaced"

    numbers: Numbers
    heals: bool
    keeps_face: bool = False

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and (self.numbers.aspect or None) in (None, *story.genre.aspects)

    def basis(self, state: State[HibridState]) -> object:
        return state.story.genre.title, state.story.cast[self.character].finished

    def change(self, character: Person) -> Person:
        """A truth that changes is hidden again, or the players would see the new one."""
        new = character.but(**self.numbers.model_dump(exclude_none=True))
        new = new.but(aspect=new.aspect or None)
        if self.keeps_face and new.role != character.role:
            new = new.but(looks_like=character.looks_like or character.role)
        if self.heals:
            new = new.but(stun_lost=0, phys_lost=0, bruised=False, stable=False)
        if (new.attributes, new.ranks, new.bonuses) != (character.attributes, character.ranks, character.bonuses):
            new = new.showing("numbers", False).but(seen_rolling={})
        for facet in ("aspect", "angst"):
            if getattr(new, facet) != getattr(character, facet):
                new = new.showing(facet, False)
        return new

    @property
    def in_words(self) -> str:
        return "The NPC takes the card’s numbers."


def _differ(one: Model, other: Model, *fields: str) -> bool:
    return any(getattr(one, field) != getattr(other, field) for field in fields)


def _as_drawn(foe: Foe, npc: Person) -> Foe:
    """With the attributes and ranks that they have now. This calibre adds no points, and rolls no dice."""
    return foe.but(calibre="feeble", attributes=npc.attributes, ranks=npc.ranks)


def _changes(act: Play, npc: Person, old: Foe, new: Foe) -> Numbers:
    """Only what the card changes, so that a new weapon doesn't draw their attributes again."""
    numbers, redrawn = Numbers(), _differ(old, new, "calibre", "attributes", "ranks")
    if new.weapon != old.weapon:
        if new.weapon:
            read_damage(new.weapon, act.story, any_at_all=True)
        numbers = numbers.but(weapon=new.weapon)
    if redrawn or _differ(old, new, "stun", "armour", "bonuses"):
        fresh = with_numbers(act, new if redrawn else _as_drawn(new, npc), npc.but(bonuses={}))
        numbers = numbers.but(bonuses=fresh.bonuses)
        if redrawn:
            numbers = numbers.but(attributes=fresh.attributes, ranks=fresh.ranks)
    if new.kind not in (old.kind, npc.role):
        fresh = with_troubles(act, new, npc, None)
        return numbers.but(role=new.kind, aspect=fresh.aspect or "", angst=fresh.angst)
    if new.aspect and new.aspect != old.aspect:
        numbers = numbers.but(aspect=with_troubles(act, new, npc, None).aspect)
    return numbers.but(angst=new.angst) if new.angst and new.angst != old.angst else numbers


def _has_own_numbers(act: Play, npc: Person, old: Foe, after: Person) -> bool:
    """Whether it would lose something that the card never gave it, whether that was drawn or set by hand."""
    was = Person(id=npc.id, name=npc.name, weapon=old.weapon, aspect=old.aspect, angst=old.angst)
    with suppress(Refusal):  # The old numbers may be another genre's.
        if old.calibre or old.attributes:
            was = with_numbers(act, old, was)
        else:
            was = was.but(bonuses=with_numbers(act, _as_drawn(old, npc), was).bonuses)
    fields = ("weapon", "attributes", "ranks", "bonuses", "aspect", "angst")
    return any(getattr(npc, one) and _differ(npc, after, one) and _differ(npc, was, one) for one in fields)


def follow_numbers(act: Play, character: str, old: Foe, new: Foe) -> None:
    before, npc = act.story, act.story.cast[character]
    event = NumbersReplaced(character=npc.id, numbers=_changes(act, npc, old, new), heals=False)
    if (after := event.change(npc)) == npc:
        return
    check_may_change(npc, is_waiting=any(npc.id in (actor_of(one), one.target) for one in all_waiting(before)))
    # Old wounds on a smaller STUN or PHYS could knock them out, or kill them.
    resized = any(before.stat(after, stat) != before.stat(npc, stat) for stat in ("STUN", "PHYS"))
    confirm_losses(
        act,
        npc,
        wounds=resized and bool(npc.stun_lost or npc.phys_lost),
        own_numbers=_has_own_numbers(act, npc, old, after),
        truths=[facet for facet in npc.revealed if facet not in after.revealed],
    )
    act.record(event.but(heals=resized, keeps_face=has_met(before, npc)))
    keep_turn(act, before)

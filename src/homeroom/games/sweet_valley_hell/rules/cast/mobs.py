"""Three or more monsters acting as one (S35)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.character import NO_STAKE, Character, Track, TrackName
from homeroom.games.sweet_valley_hell.model.sizes import raised
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyCommand, find, find_npc
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import CharacterAdded, introduce
from homeroom.games.sweet_valley_hell.rules.cast.naming import free_alias, free_name
from homeroom.games.sweet_valley_hell.rules.lapses import left_waiting
from homeroom.games.sweet_valley_hell.rules.standing import condition, is_down
from homeroom.table.core.model import Id, Name
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.story.people.characters import entrance_line, openly

SMALLEST_MOB = 3
SIZES_GAINED = 2


class MobFormed(CharacterAdded):
    stored_as = "mob_formed"

    def holds(self, story: ValleyState) -> bool:
        return all(member in story.cast and story.cast[member].place != "mob" for member in self.character.members)

    def basis(self, state: State[ValleyState]) -> object:
        monsters = [state.story.cast[member] for member in self.character.members]
        leader, tracks = monsters[0], (_highest(monsters, "body"), _highest(monsters, "mind"))
        return super().basis(state), tracks, leader.fight, leader.sosh, leader.powers

    def apply(self, story: ValleyState) -> ValleyState:
        for member in self.character.members:
            story = story.with_character(story.cast[member].but(place="mob")).after_fate(member)
        return super().apply(story)


class MobBrokenUp(CharacterEvent):
    stored_as = "mob_broken_up"

    def apply(self, story: ValleyState) -> ValleyState:
        mob = story.cast[self.character]
        for member in mob.members:
            story = story.with_character(story.cast[member].but(place=mob.place))
        return story.with_character(mob.but(members=())).without(mob.id)


def strength(monster: Character) -> tuple[bool, int, int, int]:
    return monster.unbeatable, monster.fight or 0, monster.sosh or 0, monster.body.maximum if monster.body else 0


def _highest(monsters: Sequence[Character], name: TrackName) -> Track | None:
    tracks = [track for monster in monsters if (track := monster.track(name))]
    if not tracks:
        return None
    return max(tracks, key=lambda track: track.maximum).at(max(track.current for track in tracks))


def form_mob(
    act: Play,
    monsters: Sequence[Character],
    *,
    leader: Character | None = None,
    name: str | None = None,
    alias: str | None = None,
) -> None:
    leader = leader or max(monsters, key=strength)
    largest = act.story.rules.largest
    members = (leader.id, *(monster.id for monster in monsters if monster.id != leader.id))
    backstage = all(monster.place != "scene" for monster in monsters)
    mob = leader.but(
        id=act.create(),
        name=free_name(act.story, name or f"{leader.nature} mob", typed=bool(name)),
        alias=free_alias(act, alias or "A whole mob", (), backstage=backstage, besides=members),
        about="",
        variant=None,
        revealed=tuple(facet for facet in leader.revealed if facet != "name"),
        place="backstage" if backstage else "scene",
        fight=leader.fight and raised(leader.fight, SIZES_GAINED, largest),
        sosh=leader.sosh and raised(leader.sosh, SIZES_GAINED, largest),
        body=_highest(monsters, "body"),
        mind=_highest(monsters, "mind"),
        stake=NO_STAKE,
        latched_on=None,
        possessed_by=None,
        members=members,
    )
    lapsed = (line for member in members for line in left_waiting(act, member, True))
    introduce(act, mob, entrance_line(mob), *lapsed, event=MobFormed)


class FormMob(ValleyCommand):
    """Gather monsters that are already in the cast into a mob."""

    role = "gm"
    type: Literal["form_mob"] = "form_mob"
    members: Annotated[tuple[Id, ...], Field(max_length=100)] = ()
    leader: Id | None = None
    """The one to count as strongest. Left out: highest Fight, then Sosh, then Body."""
    alias: Name | None = None

    def decide(self, act: Play) -> None:
        monsters = {member: find_npc(act, member) for member in self.members}
        if len(monsters) < SMALLEST_MOB:
            raise Refusal("mob_too_small", f"It takes {SMALLEST_MOB} or more monsters to make a mob.")
        if self.leader and self.leader not in monsters:
            raise Refusal("leader_outside", "The strongest has to be one of the mob.")
        for monster in monsters.values():
            if monster.members or monster.finished:
                raise Refusal("cannot_join_mob", f"{monster.name} is {monster.finished or 'a mob already'}.")
            if monster.named:
                act.forbid("named_npc", f"{monster.name} has a name, and named NPCs never join a mob.")
        form_mob(act, [*monsters.values()], leader=monsters.get(self.leader or ""), alias=self.alias)


class BreakUpMob(ValleyCommand):
    """Split a mob into its members, each as it was when it joined."""

    role = "gm"
    type: Literal["break_up_mob"] = "break_up_mob"
    character: Id

    def decide(self, act: Play) -> None:
        mob = find(act, self.character)
        if not mob.members:
            raise Refusal("not_a_mob", f"{mob.name} isn’t a mob.")
        if is_down(mob):
            act.forbid("not_allowed", f"{mob.name} is {condition(mob)}. Broken up, its members would all get back up.")
        act.record(
            MobBrokenUp(character=mob.id), openly(mob, "breaks up.").noted("ended"), *left_waiting(act, mob.id, True)
        )

"""Making monsters and people."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from homeroom.dice.sources import pick
from homeroom.games.sweet_valley_hell.base import Play, ValleyCommand
from homeroom.games.sweet_valley_hell.cast import introduce
from homeroom.games.sweet_valley_hell.catalog import CATALOG, Stats
from homeroom.games.sweet_valley_hell.character import SKILLS, TRACKS, Character, HitPoints, Skill, Track
from homeroom.games.sweet_valley_hell.mobs import SMALLEST_MOB, form_mob
from homeroom.games.sweet_valley_hell.sizes import Die
from homeroom.table.characters import entrance_line
from homeroom.table.lines import aside
from homeroom.table.model import Id, Label, Name
from homeroom.table.refusal import Malformed, Refusal
from homeroom.table.wording import listed

T = TypeVar("T")


def look_up(options: Mapping[str, T], key: str, what: str) -> T:
    if key not in options:
        raise Malformed("not_in_the_book", f"There is no {what} “{key}”. Choose {listed(options, 'or')}.")
    return options[key]


def unusual(character: Character) -> list[str]:
    """The monster's numbers that are outside its kind's ranges. They are pointed out, and allowed."""
    kind = CATALOG.kinds.get(character.kind or "")
    if kind is None or (variant := kind.variants.get(character.variant or "")) is None:
        return []
    ranges = kind.ranges.but(mind=variant.mind_range or kind.ranges.mind)
    values = [(name, "", track.base) for name in TRACKS if (track := character.track(name))]
    dice = [(skill, "d", die) for skill in SKILLS if (die := character.die(skill))]
    remarks = []
    for stat, prefix, value in (*values, *dice):
        low, high = getattr(ranges, stat) or (0, 0)
        if not low <= value <= high:
            usual = "none" if not high else f"{prefix}{low}" if low == high else f"{prefix}{low} to {prefix}{high}"
            remarks.append(f"{stat.title()} {prefix}{value} is unusual: this kind has {usual}.")
    return remarks


def _with_stats(character: Character, stats: Stats) -> Character:
    return character.but(
        body=Track(base=stats.body) if stats.body else None,
        mind=Track(base=stats.mind) if stats.mind else None,
        fight=stats.fight,
        sosh=stats.sosh,
    )


def _of_kind(character: Character, key: str) -> Character:
    kind = CATALOG.kinds[key]
    return character.but(
        kind=key,
        nature=kind.name,
        powers=kind.powers,
        weaknesses=(kind.weakness,),
        unbeatable=kind.unbeatable,
        revealed=(),
    )


def _numbered(name: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(label for n in count(1) if (label := name if n == 1 else f"{name} {n}") not in used)


class Arrival(ValleyCommand):
    backstage: bool = False
    """Keep it out of the players' sight for now."""

    def blank(self, act: Play, name: str) -> Character:
        return Character(id=act.create(), name=name, place="backstage" if self.backstage else "scene")


class AddMonster(Arrival):
    """Add monsters of one kind and variant. Numbers given here replace the variant's."""

    role = "gm"
    type: Literal["add_monster"] = "add_monster"
    kind: Id
    variant: Id | None = None
    count: Annotated[int, Field(ge=1, le=30)] = 1
    mob: bool = True
    """Three or more act as one. The mob's id is then the last one created."""
    name: Name | None = None
    """Secret until revealed. A monster with a name joins no mob."""
    alias: Name | None = None
    """What the players see."""
    body: HitPoints | None = None
    mind: HitPoints | None = None
    fight: Die | None = None
    sosh: Die | None = None
    bonus_skill: Skill | None = None

    def decide(self, act: Play) -> None:
        as_mob = self.mob and self.count >= SMALLEST_MOB
        monsters = []
        for _ in range(self.count):
            monster = self._monster(act, as_mob)
            introduce(act, monster, *([] if as_mob else [entrance_line(monster)]))
            monsters.append(act.game.cast[monster.id])
        if as_mob:
            form_mob(act, monsters, name=self.name, alias=self.alias)
        if remarks := unusual(monsters[0]):
            act.tell(*map(aside, remarks))

    def _monster(self, act: Play, as_mob: bool) -> Character:
        kind = look_up(CATALOG.kinds, self.kind, "kind of monster")
        key = self.variant or next(iter(kind.variants))
        variant = look_up(kind.variants, key, f"{kind.name} variant")
        cast = act.game.cast.values()
        # Aliases are told apart only from those in the scene: a number or a skipped choice would count the unseen.
        seen = [one.alias for one in cast if one.place == "scene" or one.id in act.created]
        looks = kind.aliases or CATALOG.strangers
        alias = self.alias or pick([look for look in looks if look not in seen] or looks, act.dice)
        name = None if as_mob else self.name
        monster = _of_kind(self.blank(act, _numbered(name or kind.name, (one.name for one in cast))), self.kind)
        given = {stat: value for stat in Stats.model_fields if (value := getattr(self, stat))}
        return _with_stats(monster, variant.but(**given)).but(
            alias=_numbered(alias, seen),
            variant=key,
            about=variant.label,
            named=name is not None,
            bonus_skill=self.bonus_skill or variant.bonus_skill,
        )


class AddPerson(Arrival):
    """Add one of the Valley's six named people."""

    role = "gm"
    type: Literal["add_person"] = "add_person"
    person: Id

    def decide(self, act: Play) -> None:
        person = look_up(CATALOG.people, self.person, "person")
        if any(one.is_npc and one.name == person.name for one in act.game.cast.values()):
            raise Refusal("already_cast", f"{person.name} is already in the cast.")
        npc = _with_stats(self.blank(act, person.name), person).but(about=person.about, alias=person.alias)
        if person.kind:
            npc = _of_kind(npc, person.kind)
        introduce(act, npc, entrance_line(npc))


class AddNpc(Arrival):
    """Make up a human on the spot. With no name given, the table picks one."""

    role = "gm"
    type: Literal["add_npc"] = "add_npc"
    name: Name | None = None
    about: Label = ""
    """For the Principal only."""
    fight: Die = 4
    sosh: Die = 4

    def decide(self, act: Play) -> None:
        name = self.name or f"{pick(CATALOG.first_names, act.dice)} {pick(CATALOG.last_names, act.dice)}"
        npc = self.blank(act, name).but(about=self.about, fight=self.fight, sosh=self.sosh)
        introduce(act, npc, entrance_line(npc))

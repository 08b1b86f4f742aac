"""Making monsters and people."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from homeroom.dice.sources import pick
from homeroom.games.sweet_valley_hell.model.catalog import CATALOG, Kind, Stats
from homeroom.games.sweet_valley_hell.model.character import (
    HUMAN,
    HUMAN_HIT_POINTS,
    SKILLS,
    TRACKS,
    Character,
    Facet,
    HitPoints,
    Skill,
    Track,
)
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import introduce
from homeroom.games.sweet_valley_hell.rules.cast.mobs import SMALLEST_MOB, form_mob
from homeroom.games.sweet_valley_hell.rules.cast.naming import check_free, free_alias, free_name
from homeroom.table.core import spelling
from homeroom.table.core.lines import aside
from homeroom.table.core.model import Label, Model, Name
from homeroom.table.core.prep import Note
from homeroom.table.core.refusal import Refusal
from homeroom.table.story.people.characters import entrance_line
from homeroom.table.story.people.staging import come_back
from homeroom.table.story.plot.returning import as_known, former_self

MOST_AT_ONCE = 30

SHOWS: dict[Facet, tuple[str, ...]] = {
    "nature": ("kind", "nature"),
    "powers": ("powers",),
    "weakness": ("weaknesses",),
    "hit_points": TRACKS,
}


def unusual(kind: Kind | None, character: Character) -> list[str]:
    """The monster's numbers that are outside its kind's ranges. They are pointed out, and allowed."""
    if kind is None or kind.ranges is None or (variant := kind.variants.get(character.variant or "")) is None:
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


def _of_kind(story: ValleyState, character: Character, key: str) -> Character:
    kind = story.kinds[key]
    return character.but(
        kind=key,
        nature=kind.name,
        powers=kind.powers,
        weaknesses=(kind.weakness,),
        unbeatable=kind.unbeatable,
        revealed=(),
    )


class Foe(Model):
    """Monsters of one kind, or one of the Valley's people. Numbers given here replace the usual ones."""

    kind: Name
    """A kind, a kind and variant as in `vamp/tough`, a person, or `human` for anyone ordinary."""
    variant: Label | None = None
    count: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] = 1
    mob: bool = True
    """Three or more act as one. The mob's id is then the last one created."""
    name: Name | None = None
    """Secret until revealed. A monster with a name joins no mob."""
    alias: Name | None = None
    """What the players see."""
    hit_points: HitPoints | None = None
    """For whichever of Body and Mind it has."""
    body: HitPoints | None = None
    mind: HitPoints | None = None
    fight: Die | None = None
    sosh: Die | None = None
    bonus_skill: Skill | None = None

    def changing(self, usual: Stats) -> Stats:
        both = {track: self.hit_points for track in TRACKS if self.hit_points and getattr(usual, track)}
        return usual.but(**both | {stat: value for stat in Stats.model_fields if (value := getattr(self, stat))})


def _blank(act: Play, name: str, backstage: bool) -> Character:
    return Character(id=act.create(), name=name, place="backstage" if backstage else "scene")


def _former_alias(story: ValleyState, name: str) -> str | None:
    old = former_self(story, name)
    return old.alias if old else None


def _as_remembered(act: Play, new: Character) -> Character:
    """A truth that the players were shown stays shown, if it is still true."""
    old = former_self(act.story, new.name)
    known = old and as_known(act, old, new, has_new_alias=not new.alias.startswith(old.alias))
    if not (old and known):
        return new
    for facet, fields in SHOWS.items():
        if facet in old.revealed and all(getattr(old, field) == getattr(new, field) for field in fields):
            known = known.showing(facet, True)
    return known


def bring_on(act: Play, foe: Foe, *, backstage: bool = False) -> None:
    if (found := act.story.kind_and_variant(foe.kind, foe.variant)) is None:
        in_book = spelling.matching(foe.kind.partition("/")[0], act.story.people)
        (_bring_person if in_book else _bring_humans)(act, foe, backstage)
        return
    as_mob = foe.mob and foe.count >= SMALLEST_MOB
    monsters = []
    for _ in range(foe.count):
        monster = _as_remembered(act, _monster(act, foe.but(name=None) if as_mob else foe, *found, backstage))
        introduce(act, monster, *([] if as_mob else [entrance_line(monster)]))
        monsters.append(act.story.cast[monster.id])
    if as_mob:
        form_mob(act, monsters, name=foe.name, alias=foe.alias)


def point_out_the_unusual(act: Play) -> None:
    """In the monsters that this command has made."""
    made = (act.story.cast[created] for created in act.created)
    if remarks := dict.fromkeys(
        text for monster in made for text in unusual(act.story.kinds.get(monster.kind or ""), monster)
    ):
        act.tell(*map(aside, remarks))


def _monster(act: Play, foe: Foe, key: str, variant_key: str, backstage: bool) -> Character:
    kind = act.story.kinds[key]
    variant = kind.variants[variant_key]
    name = free_name(act.story, foe.name or kind.name, typed=foe.name is not None)
    monster = _of_kind(act.story, _blank(act, name, backstage), key)
    alias = foe.alias or _former_alias(act.story, name)
    return _with_stats(monster, foe.changing(variant)).but(
        alias=free_alias(act, alias, kind.aliases or CATALOG.strangers, backstage=backstage),
        variant=variant_key,
        about=variant.label,
        named=foe.name is not None,
        bonus_skill=foe.bonus_skill or variant.bonus_skill,
    )


def people_in_cast(story: ValleyState) -> list[str]:
    """By their keys. There is only one of each."""
    names = {character.name for character in story.cast.values() if character.seat is None}
    return [key for key, person in story.people.items() if person.name in names]


def _bring_person(act: Play, foe: Foe, backstage: bool) -> None:
    key = spelling.named(foe.kind.partition("/")[0], act.story.people)
    person = act.story.people[key]
    if foe.count > 1 or key in people_in_cast(act.story):
        raise Refusal(
            "already_cast",
            f"There is only one {person.name}, and " + ("no more." if foe.count > 1 else "they are in the cast."),
        )
    npc = _with_stats(_blank(act, person.name, backstage), foe.changing(person))
    if foe.alias or person.alias or person.kind or person.hides_name:
        alias = foe.alias or _former_alias(act.story, person.name) or person.alias
        npc = npc.but(alias=free_alias(act, alias, CATALOG.strangers, backstage=backstage))
    if person.kind:
        npc = _of_kind(act.story, npc, person.kind)
    own = {field: getattr(person, field) for field in ("powers", "weaknesses", "unbeatable")}
    npc = npc.but(
        about=person.about,
        texts=person.texts,
        variant=person.variant,
        named=person.named,
        revealed=() if person.hides_name else npc.revealed,
        bonus_skill=foe.bonus_skill or person.bonus_skill,
        **{field: value for field, value in own.items() if value is not None},
    )
    npc = _as_remembered(act, npc)
    introduce(act, npc, entrance_line(npc))


def _bring_humans(act: Play, foe: Foe, backstage: bool) -> None:
    for _ in range(foe.count):
        npc = _blank(act, free_name(act.story, foe.name, typed=True) if foe.name else _random_name(act), backstage)
        npc = _with_stats(npc, foe.changing(Stats(body=HUMAN_HIT_POINTS, mind=HUMAN_HIT_POINTS, fight=4, sosh=4))).but(
            named=True, bonus_skill=foe.bonus_skill or npc.bonus_skill
        )
        if foe.alias:
            npc = npc.but(alias=free_alias(act, foe.alias, CATALOG.strangers, backstage=backstage), revealed=())
        npc = _as_remembered(act, npc)
        introduce(act, npc, entrance_line(npc))


def foe_for(story: ValleyState, card: Note) -> dict[str, JsonValue]:
    """A card with no numbers is the person of that name in the book, or else someone ordinary."""
    in_book = (
        key for key, person in story.people.items() if spelling.loosely(person.name) == spelling.loosely(card.title)
    )
    alias: dict[str, JsonValue] = {"alias": card.alias} if card.alias else {}
    return {"kind": next(in_book, HUMAN), **card.foe, **alias, "name": card.title, "count": 1}


def stage(act: Play, foe: Foe) -> None:
    """For a prepared scene."""
    person = act.story.people.get(spelling.matching(foe.kind, act.story.people) or "")
    name, npcs = person.name if person else foe.name, (npc for npc in act.story.cast.values() if npc.is_npc)
    if known := next((npc for npc in npcs if (npc.named or person) and npc.name == name), None):
        come_back(act, known, foe.count)
    else:
        bring_on(act, foe)


def _random_name(act: Play) -> str:
    first, taken = pick(CATALOG.first_names, act.dice), {character.name for character in act.story.cast.values()}
    names = [f"{first} {last}" for last in CATALOG.last_names]
    return free_name(act.story, pick([name for name in names if name not in taken] or names, act.dice))


class Arrival(ValleyCommand):
    backstage: bool = False
    """Keep it out of the players' sight for now."""


class AddMonster(Arrival, Foe):
    """Add monsters of one kind and variant."""

    role = "gm"
    type: Literal["add_monster"] = "add_monster"

    def decide(self, act: Play) -> None:
        bring_on(act, self, backstage=self.backstage)
        point_out_the_unusual(act)


class AddPerson(Arrival):
    """Add one of the Valley's six named people, or one from this table's own book."""

    role = "gm"
    type: Literal["add_person"] = "add_person"
    person: Name

    def decide(self, act: Play) -> None:
        _bring_person(act, Foe(kind=spelling.named(self.person, act.story.people)), self.backstage)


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
        name = self.name or _random_name(act)
        npc = _blank(act, name, self.backstage).but(about=self.about, fight=self.fight, sosh=self.sosh)
        check_free(act.story, npc, name)
        introduce(act, npc, entrance_line(npc))

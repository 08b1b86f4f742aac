"""Characters as each seat may see them. A field that isn't listed here reaches nobody."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from homeroom.dice.notation import Pool, written
from homeroom.games.sweet_valley_hell.model.catalog import Kind, PowerText
from homeroom.games.sweet_valley_hell.model.character import (
    FACETS,
    SKILLS,
    TRACKS,
    Character,
    Facet,
    Form,
    Omen,
    Skill,
    Track,
)
from homeroom.games.sweet_valley_hell.model.money import NOTHING, Funds
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.apocalypse import EFFECTS, MOVES, has_apocalypse
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import weaknesses_in_words
from homeroom.games.sweet_valley_hell.rules.cast.finishing import looks_finishable, open_weaknesses
from homeroom.games.sweet_valley_hell.rules.cast.npcs import unusual
from homeroom.games.sweet_valley_hell.rules.cast.turning import is_contagious
from homeroom.games.sweet_valley_hell.rules.exchange.pools import laid_out_pool, unspent_pool
from homeroom.games.sweet_valley_hell.rules.standing import barred, condition, forms_of, is_down
from homeroom.table.core.cast_member import TextField, called
from homeroom.table.core.columns import column
from homeroom.table.core.model import remembered
from homeroom.table.core.state import Seat
from homeroom.table.story.people.characters import called_for
from homeroom.table.views import characters
from homeroom.table.views.characters import Meter, Named
from homeroom.table.views.writing import Writing


class Figure(characters.Figure):
    """A character in the scene, as anyone sees it. The fields with defaults stay so until revealed."""

    down: bool
    went: bool
    headcount: int
    finishable: bool
    has_fought: Annotated[SkipJsonSchema[bool], Field(exclude=True)] = False
    """For drawing the page: it has joined this fight. A monster that is only watching hasn't."""
    form: Form = "human"
    kind: str | None = None
    nature: str | None = None
    powers: tuple[PowerText, ...] = ()
    weaknesses: tuple[str, ...] = ()
    finishers: tuple[str, ...] = ()
    body: Meter | None = None
    mind: Meter | None = None


class Sheet(Figure):
    """A character as its player and the Principal see it."""

    seat: str | None
    lent_to: str | None
    power_keys: tuple[str, ...]
    fight: Die | None
    sosh: Die | None
    bonus_skill: Skill
    bases: dict[str, int]
    """Its maximums, before any Apocalypse."""
    purse: Funds
    finished: bool
    revealed: tuple[Facet, ...]
    texts: dict[TextField, Writing]
    reminders: tuple[str, ...]
    afflictions: tuple[str, ...]
    boons: tuple[str, ...]
    """Those of its afflictions that do it no harm."""
    unspent_pools: Annotated[SkipJsonSchema[dict[Skill, Pool]], Field(exclude=True)]
    """For drawing the page: what it rolls with nothing spent."""
    forms: tuple[Form, ...]
    can_use: tuple[str, ...]
    """The commands that its powers open."""
    hosts: tuple[Named, ...]


class Dossier(Sheet):
    """A character as only the Principal sees it."""

    alias: str
    about: str
    place: str
    named: bool
    unbeatable: bool
    omens: tuple[Omen, ...]
    fate: str | None
    possessed: bool
    latched_on: str | None
    held: bool
    in_fight: bool
    due: bool
    """Its turn has come, while the Substitute plays the foes."""
    is_foe: bool
    laid_out: Funds
    free_dice: tuple[int, ...]
    pools: dict[Skill, str]
    remarks: tuple[str, ...]


AnyFigure = TypeVar("AnyFigure", bound=Figure)


def _just_now(steady: AnyFigure, character: Character) -> AnyFigure:
    """With what a steady character leaves out. Hit points that aren't shown stay so."""
    if character is character.steady:
        return steady
    body, mind = steady.body and character.body, steady.mind and character.mind
    return steady.but(
        condition=condition(character), went=character.went, body=body and _meter(body), mind=mind and _meter(mind)
    )


@remembered
def figure(character: Character, powers: dict[str, PowerText]) -> Figure:
    return _just_now(_figure(character.steady, powers), character)


@remembered
def _figure(character: Character, powers: dict[str, PowerText]) -> Figure:
    return Figure(**_seen(character, called(character), character.revealed, powers))


def _seen(character: Character, name: str, known: tuple[Facet, ...], powers: dict[str, PowerText]) -> dict[str, Any]:
    """The fields of a Figure."""
    seen: dict[str, Any] = {
        "id": character.id,
        "name": name,
        "is_npc": character.is_npc,
        "looks": character.texts.get("looks", ""),
        "condition": condition(character),
        "down": is_down(character),
        "went": character.went,
        "headcount": character.headcount,
        "finishable": looks_finishable(character),
        "has_fought": character.has_fought,
    }
    if character.form_seen or "powers" in known:
        seen.update(form=character.form)
    if "nature" in known:
        seen.update(kind=character.kind, nature=character.nature)
    if "powers" in known:
        seen.update(powers=[powers[power] for power in character.powers])
    if "weakness" in known:
        methods = [method for flaw in open_weaknesses(character) for method in flaw.methods]
        seen.update(weaknesses=weaknesses_in_words(character), finishers=methods)
    if "hit_points" in known:
        seen.update(body=character.body and _meter(character.body), mind=character.mind and _meter(character.mind))
    return seen


@remembered
def _meter(track: Track) -> Meter:
    return Meter(current=track.current, maximum=track.maximum)


class _Ties(NamedTuple):
    """What grips and possessions add to one character's sheet."""

    afflictions: tuple[str, ...] = ()
    boons: tuple[str, ...] = ()
    hosts: tuple[Named, ...] = ()
    victim: Character | None = None


_NO_TIES = _Ties()
_GRIP = "in a Fight it has an extra d6, and its hits drain Mind, not Body. Win any exchange with it to get free."


@remembered
def _tied(story: ValleyState) -> list[Character]:
    return [character for character in story.cast.values() if character.possessed_by or character.latched_on]


def _ties(story: ValleyState, seat: Seat) -> dict[str, _Ties]:
    """By character, for the few that have any."""
    if not _tied(story):
        return {}
    ties: dict[str, _Ties] = {}

    def add(to: Character, *words: str, hosts: tuple[Named, ...] = ()) -> None:
        had = ties.get(to.id, _NO_TIES)
        ties[to.id] = had._replace(afflictions=had.afflictions + words, hosts=had.hosts + hosts)

    for host in _tied(story):
        if guest := story.cast.get(host.possessed_by or ""):
            known = None if seat.is_gm or guest.place == "scene" else host.guest_seen_as
            name = known or called_for(seat, guest)
            add(host, f"{name} is steering this body: simple things only, and no starting Fights.")
            if seat.is_gm or host.place == "scene":
                add(guest, hosts=(Named(id=host.id, name=called_for(seat, host)),))
    for void in _tied(story):
        if victim := story.cast.get(void.latched_on or ""):
            ties[void.id] = ties.get(void.id, _NO_TIES)._replace(victim=victim.steady)
            if not is_down(void):
                add(victim, f"{called_for(seat, void)} has a grip: {_GRIP}")
                boon = f"Latched on to {called_for(seat, victim)}: in a Fight, a bonus d6, and hits drain Mind."
                ties[void.id] = ties[void.id]._replace(boons=(boon,))
    return ties


def sheets(story: ValleyState, cast: Iterable[Character], seat: Seat) -> tuple[Sheet, ...]:
    ties, kinds, powers = _ties(story, seat), story.kinds, story.powers
    return tuple(
        _sheet(
            character,
            story.spendable(character.purse),
            ties.get(character.id, _NO_TIES),
            kinds.get(character.kind or ""),
            powers,
        )
        for character in cast
    )


@remembered
def _sheet(character: Character, purse: Funds, ties: _Ties, kind: Kind | None, powers: dict[str, PowerText]) -> Sheet:
    return _just_now(_sheet_without_purse(character.steady, ties, kind, powers).but(purse=purse), character)


@remembered
def _sheet_without_purse(character: Character, ties: _Ties, kind: Kind | None, powers: dict[str, PowerText]) -> Sheet:
    opened = {"bite": is_contagious(character), "apocalypse": has_apocalypse(character)}
    boons = _boons(character, ties)
    return Sheet(
        **_seen(character, character.name, FACETS, powers),
        purse=NOTHING,
        power_keys=character.powers,
        seat=character.seat,
        lent_to=character.lent_to,
        fight=character.fight,
        sosh=character.sosh,
        bonus_skill=character.bonus_skill,
        bases={name: track.base for name in TRACKS if (track := character.track(name))},
        finished=bool(character.finished),
        revealed=character.revealed,
        texts={field: Writing.of(character.texts.get(field, "")) for field in character.TEXTS},
        reminders=kind.reminders if kind else (),
        afflictions=(*_under(character, "doom"), *ties.afflictions, *boons),
        boons=boons,
        unspent_pools={skill: unspent_pool(character, skill) for skill in SKILLS if character.die(skill)},
        forms=forms_of(character),
        can_use=tuple(command for command, is_open in opened.items() if is_open),
        hosts=ties.hosts,
    )


def _under(character: Character, omen: Omen) -> list[str]:
    return [f"Under {omen}: {EFFECTS[omen]}."] if omen in character.omens and character.track(MOVES[omen]) else []


def _boons(character: Character, ties: _Ties) -> tuple[str, ...]:
    found = [*_under(character, "grace"), *ties.boons]
    if character.form != "human" and not (character.form_seen or "powers" in character.revealed):
        found.append(f"In {character.form} form, which the table hasn’t been shown.")
    if character.stake.free_dice:
        found.append(f"{written(character.stake.free_dice)} free on the next roll.")
    return tuple(found)


class _Surroundings(NamedTuple):
    """All that a dossier takes from outside its character."""

    purses: dict[str, Funds]
    ties: dict[str, _Ties]
    kinds: dict[str, Kind]
    powers: dict[str, PowerText]
    largest: int


@remembered
def _surroundings(story: ValleyState, principal: Seat) -> _Surroundings:
    purses = {seat: story.spendable(seat) for seat in story.purses}
    return _Surroundings(purses, _ties(story, principal), story.kinds, story.powers, story.rules.largest)


def dossiers(story: ValleyState, cast: Iterable[Character], principal: Seat) -> tuple[Dossier, ...]:
    around = _surroundings(story, principal)
    return tuple([_dossier_in(character, around) for character in cast])


def all_dossiers(story: ValleyState, principal: Seat) -> tuple[Dossier, ...]:
    """A mob's stands for its members'."""
    cast = [character for character in story.cast.values() if character.place != "mob"]
    return _each_dossier(story.notebook, cast, _surroundings(story, principal))


def _dossier_in(character: Character, around: _Surroundings) -> Dossier:
    purse, ties = around.purses.get(character.purse, NOTHING), around.ties.get(character.id, _NO_TIES)
    return _dossier(character, purse, ties, around.kinds.get(character.kind or ""), around.powers, around.largest)


_each_dossier = column(_dossier_in)


@remembered
def _dossier(
    character: Character, purse: Funds, ties: _Ties, kind: Kind | None, powers: dict[str, PowerText], largest: int
) -> Dossier:
    """Every NPC's shows the Principal's purse, so a change to that alone only makes a copy."""
    laid_out = character.stake.funds.within(purse)
    steady = _dossier_without_purse(character.steady, laid_out, ties, kind, powers, largest)
    return _just_now(steady.but(purse=purse), character)


@remembered
def _dossier_without_purse(
    character: Character, laid_out: Funds, ties: _Ties, kind: Kind | None, powers: dict[str, PowerText], largest: int
) -> Dossier:
    able = (skill for skill in SKILLS if character.die(skill) and not barred(character, skill))
    return Dossier(
        **vars(_sheet_without_purse(character, ties, kind, powers)),
        alias=character.alias,
        about=character.about,
        place=character.place,
        named=character.named,
        unbeatable=character.unbeatable,
        omens=character.omens,
        fate=character.fate,
        possessed=character.possessed_by is not None,
        latched_on=character.latched_on,
        held=character.held,
        in_fight=character.in_fight,
        due=character.due,
        is_foe=character.is_foe,
        laid_out=laid_out,
        free_dice=character.stake.free_dice,
        pools={skill: written(laid_out_pool(character, ties.victim, skill, laid_out, largest)) for skill in able},
        remarks=tuple(unusual(kind, character)),
    )

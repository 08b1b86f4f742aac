"""Characters as each seat may see them. A field that isn't listed here reaches nobody."""

from typing import Any

from homeroom.dice.notation import written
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
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.apocalypse import EFFECTS, MOVES
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import weakness_in_words
from homeroom.games.sweet_valley_hell.rules.cast.finishing import looks_finishable, open_weaknesses
from homeroom.games.sweet_valley_hell.rules.cast.npcs import unusual
from homeroom.games.sweet_valley_hell.rules.cast.turning import CONTAGIOUS
from homeroom.games.sweet_valley_hell.rules.exchange.pools import pool_of
from homeroom.games.sweet_valley_hell.rules.standing import barred, condition, forms_of, is_down
from homeroom.table.core.cast_member import TextField, called
from homeroom.table.core.model import remembered
from homeroom.table.core.state import Seat
from homeroom.table.story.characters import called_for
from homeroom.table.views import characters
from homeroom.table.views.characters import Meter, Named
from homeroom.table.views.seat import Writing


class Figure(characters.Figure):
    """A character in the scene, as anyone sees it. The fields with defaults stay so until revealed."""

    down: bool
    went: bool
    headcount: int
    finishable: bool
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
    held: bool
    in_fight: bool
    is_foe: bool
    laid_out: Funds
    free_dice: tuple[int, ...]
    pools: dict[Skill, str]
    remarks: tuple[str, ...]


@remembered
def figure(character: Character, powers: dict[str, PowerText]) -> Figure:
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
        "headcount": len(character.members) or 1,
        "finishable": looks_finishable(character),
    }
    if character.form_seen or "powers" in known:
        seen.update(form=character.form)
    if "nature" in known:
        seen.update(kind=character.kind, nature=character.nature)
    if "powers" in known:
        seen.update(powers=[powers[power] for power in character.powers])
    if "weakness" in known:
        methods = [method for flaw in open_weaknesses(character) for method in flaw.methods]
        seen.update(weaknesses=[*map(weakness_in_words, character.weaknesses)], finishers=methods)
    if "hit_points" in known:
        seen.update(body=character.body and _meter(character.body), mind=character.mind and _meter(character.mind))
    return seen


@remembered
def _meter(track: Track) -> Meter:
    return Meter(current=track.current, maximum=track.maximum)


def sheet(story: ValleyState, character: Character, seat: Seat) -> Sheet:
    hosts = [
        Named(id=one.id, name=called_for(seat, one))
        for one in story.cast.values()
        if one.possessed_by == character.id and (seat.is_gm or one.place == "scene")
    ]
    kind, afflictions = story.kinds.get(character.kind or ""), _afflictions(story, character, seat)
    return _sheet(
        character, story.spendable(character.purse), kind.reminders if kind else (), afflictions, hosts, story.powers
    )


@remembered
def _sheet(
    character: Character,
    purse: Funds,
    reminders: tuple[str, ...],
    afflictions: tuple[str, ...],
    hosts: list[Named],
    powers: dict[str, PowerText],
) -> Sheet:
    opened = {"bite": set(CONTAGIOUS), "apocalypse": {"apocalypse"}}
    return Sheet(
        **_seen(character, character.name, FACETS, powers),
        power_keys=character.powers,
        seat=character.seat,
        lent_to=character.lent_to,
        fight=character.fight,
        sosh=character.sosh,
        bonus_skill=character.bonus_skill,
        bases={name: track.base for name in TRACKS if (track := character.track(name))},
        purse=purse,
        finished=bool(character.finished),
        revealed=character.revealed,
        texts={field: Writing.of(character.texts.get(field, "")) for field in character.TEXTS},
        reminders=reminders,
        afflictions=afflictions,
        forms=forms_of(character),
        can_use=tuple(command for command, keys in opened.items() if keys.intersection(character.powers)),
        hosts=tuple(hosts),
    )


def _afflictions(story: ValleyState, character: Character, seat: Seat) -> tuple[str, ...]:
    found = [f"Under {omen}: {EFFECTS[omen]}." for omen in character.omens if character.track(MOVES[omen])]
    if character.possessed_by:
        guest = called_for(seat, story.cast[character.possessed_by])
        found.append(f"{guest} is steering this body: simple things only, and no starting Fights.")
    for other in story.cast.values():
        if other.latched_on == character.id and not is_down(other):
            found.append(f"{called_for(seat, other)} has a grip, and drains Mind until beaten in an exchange.")
        if character.latched_on == other.id and not is_down(character):
            found.append(f"Latched on to {called_for(seat, other)}: a bonus d6, and hits drain Mind.")
    if character.form != "human" and not (character.form_seen or "powers" in character.revealed):
        found.append(f"In {character.form} form, which the table hasn’t been shown.")
    if character.stake.free_dice:
        found.append(f"{written(character.stake.free_dice)} free on the next roll.")
    return tuple(found)


def dossier(story: ValleyState, character: Character, principal: Seat) -> Dossier:
    victim = story.cast.get(character.latched_on or "")
    able = (skill for skill in SKILLS if character.die(skill) and not barred(character, skill))
    pools = {skill: written(pool_of(story, character, victim, skill)) for skill in able}
    return _dossier(character, sheet(story, character, principal), pools, story.kinds.get(character.kind or ""))


@remembered
def _dossier(character: Character, whole: Sheet, pools: dict[Skill, str], kind: Kind | None) -> Dossier:
    return Dossier(
        **vars(whole),
        alias=character.alias,
        about=character.about,
        place=character.place,
        named=character.named,
        unbeatable=character.unbeatable,
        omens=character.omens,
        fate=character.fate,
        possessed=character.possessed_by is not None,
        held=character.held,
        in_fight=character.in_fight,
        is_foe=character.is_foe,
        laid_out=character.stake.funds.within(whole.purse),
        free_dice=character.stake.free_dice,
        pools=pools,
        remarks=tuple(unusual(kind, character)),
    )

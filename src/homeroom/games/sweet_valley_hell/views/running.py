"""The Principal's moves in running play: bringing foes on, managing them, and setting the pace."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from homeroom.games.sweet_valley_hell.model.catalog import Edition, Homebrew
from homeroom.games.sweet_valley_hell.model.character import FACETS, SKILLS, Character, Omen, Skill
from homeroom.games.sweet_valley_hell.model.money import PRICE_OF_A_DIE
from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.cast.finishing import CAPTURED
from homeroom.games.sweet_valley_hell.rules.cast.npcs import MOST_AT_ONCE, people_in_cast
from homeroom.games.sweet_valley_hell.rules.exchange.fights import fight_is_on, standing_foes
from homeroom.games.sweet_valley_hell.rules.exchange.pending import too_many_exchanges
from homeroom.games.sweet_valley_hell.rules.exchange.pools import usable
from homeroom.games.sweet_valley_hell.rules.exchange.stakes import smaller_skill
from homeroom.games.sweet_valley_hell.rules.exchange.starting import between_sessions
from homeroom.games.sweet_valley_hell.rules.purse import MOST_AWARDED
from homeroom.games.sweet_valley_hell.rules.standing import cannot_be_faced, lacks
from homeroom.games.sweet_valley_hell.views.characters import Dossier
from homeroom.table.core.model import remembered
from homeroom.table.core.state import Table
from homeroom.table.story.building import LARGEST_CAST
from homeroom.table.views.prompts import ChoiceInput, FlagInput, NumberInput, Option, TextInput, choices, option

_BACKSTAGE = FlagInput(name="backstage", label="Keep backstage", seldom=True)
_DICE = choices((f"d{size}", f"d{size}") for size in SIZES)
_POOLS = choices((f"{count}d{size}", f"{count}d{size}") for count in (1, 2, 3) for size in SIZES[:-1])


@remembered
def foe_moves(foe: Character, dossier: Dossier, largest: int) -> list[Option]:
    """For an NPC in the scene, besides its exchanges and powers."""
    prefix, found = f"{foe.name}: ", []
    if not dossier.down and (dossier.pools or foe.unbeatable):
        if skill := smaller_skill(foe):
            most = usable(foe, None, skill, dossier.purse, largest)
            now = dossier.laid_out.within(most)
            pops = NumberInput(name="pops", label="Pops", default=now.pops, max=most.pops)
            money = NumberInput(name="money", label="Money", default=now.money, max=most.money, step=PRICE_OF_A_DIE)
            found.append(option(f"{prefix}Lay out", "lay_out", pops, money, character=foe.id))
        hold = "Stop holding" if foe.held else "Hold"
        found.append(option(prefix + hold, "hold_foe", character=foe.id, held=not foe.held))
    if foe.in_fight and not dossier.down:
        found.append(option(f"{prefix}Retreat", "retreat", characters=[foe.id]))
    found += ending_moves(dossier, prefix)
    if dossier.down or not foe.in_fight:
        leave = "Clear away" if dossier.down else "Leave"
        found.append(option(prefix + leave, "move", character=foe.id, place="backstage"))
    if hidden := [facet for facet in FACETS if facet not in foe.revealed]:
        truths = choices(([facet], facet.replace("_", " ").capitalize()) for facet in hidden)
        what = ChoiceInput(name="facets", label="What the players learn", choices=truths)
        found.append(option(f"{prefix}Reveal", "reveal", what, character=foe.id))
    return found


def ending_moves(dossier: Dossier, prefix: str = "") -> list[Option]:
    """The ways that the rules give to be rid of it now or, if 0 Body has done that already, to tell how."""
    verb, is_needed = ("Say how", False) if dossier.finished else ("Finish", dossier.down)
    found = [
        option(f"{prefix}{verb}: {method}", "finish", main=is_needed, target=dossier.id, method=method)
        for method in dossier.finishers
    ]
    if dossier.fate == CAPTURED:
        found.append(option(f"{prefix}Into the Hellhole", "set_fate", main=True, character=dossier.id, fate="banished"))
    return found


def running_moves(table: Table, story: ValleyState, in_play: Sequence[Character]) -> Iterator[Option]:
    room = min(LARGEST_CAST - len(story.cast), MOST_AT_ONCE + 1)
    yield from _arrivals(story.edition, story.homebrew, people_in_cast(story), room)
    yield from _obstacles(story, in_play)
    standing = tuple(foe.id for foe in standing_foes(story))
    yield from _pace(story.in_session, fight_is_on(story), standing, tuple(story.omens))
    yield from _awards(table)


@remembered
def _arrivals(edition: Edition, homebrew: Homebrew, in_cast: Sequence[str], room: int) -> list[Option]:
    kinds = choices(
        (f"{key}/{variant_key}", f"{kind.name}, {variant.label.lower()}")
        for key, kind in (edition.kinds | homebrew.kinds).items()
        for variant_key, variant in kind.variants.items()
    )
    monster = (
        ChoiceInput(name="kind", label="What crawls out", choices=kinds),
        # A mob takes a place in the cast besides its members'.
        NumberInput(name="count", label="How many", default=1, min=1, max=max(1, room - 1)),
        FlagInput(name="mob", label="Three or more are a mob", default=True, seldom=True),
    )
    stranger = [ChoiceInput(name=skill, label=skill.title(), default="d4", choices=_DICE) for skill in SKILLS]
    found = [
        option("Add a monster", "add_monster", *monster, _BACKSTAGE),
        option("Add someone new", "add_npc", *stranger, _BACKSTAGE),
    ]
    people = edition.people | homebrew.people
    if free := choices((key, person.name) for key, person in people.items() if key not in in_cast):
        who = ChoiceInput(name="person", label="Who shows up", choices=free)
        found.append(option("Add one of the Valley’s own", "add_person", who, _BACKSTAGE))
    return [move.unless(None if room > 0 else "The cast is full.") for move in found]


def _obstacles(story: ValleyState, in_play: Sequence[Character]) -> Iterator[Option]:
    busy = {exchange.answerer for exchange in story.exchanges.values() if exchange.obstacle}
    teens = [character for character in in_play if not character.is_npc and character.id not in busy]
    for skill in SKILLS:
        able = (teen for teen in teens if teen.die(skill) and not (lacks(teen, skill) or cannot_be_faced(teen, skill)))
        if names := tuple((teen.id, teen.name) for teen in able):
            yield _obstacle(skill, names, between_sessions(story) or too_many_exchanges(story))


@lru_cache(maxsize=256)
def _obstacle(skill: Skill, teens: tuple[tuple[str, str], ...], why_not: str | None) -> Option:
    return option(
        f"An obstacle for {skill.title()}",
        "face_obstacle",
        ChoiceInput(name="character", label="Who faces it", choices=choices(teens)),
        TextInput(name="name", label="What is it?", default="The obstacle"),
        ChoiceInput(name="pool", label="Its pool", default="1d6", choices=_POOLS),
        preview=True,
        skill=skill,
    ).unless(why_not)


@lru_cache(maxsize=256)
def _pace(in_session: bool, in_fight: bool, standing: tuple[str, ...], omens: tuple[Omen, ...]) -> list[Option]:
    found = []
    if in_fight:
        found.append(option("End fight", "end_fight"))
        if standing[1:]:
            found.append(option("All baddies retreat", "retreat", kind="all_retreat", characters=list(standing)))
        found.append(option("Players retreat", "end_fight", kind="players_retreat", players_retreat=True))
    if in_session or in_fight:
        found.append(option("Call a rest", "rest"))
    return found + [option(f"Lift the {omen}", "lift_omen", omen=omen) for omen in omens]


@remembered
def _awards(table: Table) -> list[Option]:
    pops = NumberInput(name="pops", label="Pops", default=1, min=1, max=MOST_AWARDED, seldom=True)
    reason = TextInput(name="reason", label="What for", default="", seldom=True)
    return [option(f"Award {seat.name} a Pop", "award_pops", pops, reason, seat=seat.id) for seat in table.players]

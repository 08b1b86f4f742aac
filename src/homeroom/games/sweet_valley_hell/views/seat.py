"""The game as a player sees it, and as the Principal does."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG, FIRST_EDITION, Edition, Homebrew
from homeroom.games.sweet_valley_hell.model.character import Character, Omen
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import HouseRules, ValleyState
from homeroom.games.sweet_valley_hell.rules.cast.building import suggested_build
from homeroom.games.sweet_valley_hell.rules.exchange.fights import baddies_are_down, fight_is_on
from homeroom.games.sweet_valley_hell.rules.exchange.starting import between_sessions
from homeroom.games.sweet_valley_hell.views.characters import Dossier, Figure, Sheet, all_dossiers, figure, sheets
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import in_scene
from homeroom.table.story.people.characters import names_in_play
from homeroom.table.story.plot.ties import Relatives
from homeroom.table.views.characters import StageView, StoryView


class ReadyMade(Model):
    name: str
    looks: str
    fight: Die
    sosh: Die
    relatives: Relatives


class SharedView(StoryView):
    rules: dict[str, int | str]


class PlayerView(SharedView, StageView):
    characters: tuple[Sheet, ...]
    """This seat's own, and any lent to it."""
    figures: tuple[Figure, ...]
    in_fight: bool
    """A player's character is in a fight that hasn't ended."""
    why_no_rolling: str | None
    ready_made: tuple[ReadyMade, ...] | None
    """Given while this seat has a character to build."""
    lost: Figure | None
    """This seat's last character, from when it leaves the story until there is another."""


class PrincipalView(SharedView):
    cast: tuple[Dossier, ...]
    purses: dict[str, Funds]
    omens: dict[Omen, int]
    fight_is_on: bool
    baddies_are_down: bool
    real_dice: bool
    homebrew: Homebrew
    edition: Annotated[SkipJsonSchema[Edition], Field(exclude=True, repr=False)] = FIRST_EDITION
    """For drawing the page. A program reads it from the table's reference."""


def view(state: State[ValleyState], seat: Seat) -> PlayerView | PrincipalView:
    table, story = state.table, state.story
    shared: dict[str, Any] = {
        "session": story.session,
        "in_session": story.in_session,
        "rules": _rules(story.rules)[seat.is_gm],
    }
    if seat.is_gm:
        return PrincipalView(
            **shared,
            cast=all_dossiers(story, seat),
            purses={owner: story.spendable(owner) for owner in table.seats},
            omens=story.omens,
            fight_is_on=fight_is_on(story),
            baddies_are_down=baddies_are_down(story),
            homebrew=story.homebrew,
            edition=story.edition,
            real_dice=story.principal_types,
        )
    played = played_by(story, seat)
    has_own = any(character.seat == seat.id for character in played)
    return PlayerView(
        **shared,
        characters=sheets(story, played, seat),
        figures=_figures(story, table),
        in_fight=any(character.in_fight and not character.is_npc for character in in_scene(story)),
        lost=None if has_own else _lost(story, seat),
        why_no_rolling=why_no_rolling(table) or between_sessions(story),
        ready_made=None if has_own else ready_made(story, names_in_play(table, story)),
    )


def played_by(story: ValleyState, seat: Seat) -> list[Character]:
    """A player's own character, and any lent to them. Players' characters never leave the scene."""
    return _played(story).get(seat.id, [])


@remembered
def _played(story: ValleyState) -> dict[str, list[Character]]:
    played: dict[str, list[Character]] = {}
    for character in in_scene(story):
        for seat in dict.fromkeys(character.players):
            played.setdefault(seat, []).extend([] if character.finished else [character])
    return played


def _lost(story: ValleyState, seat: Seat) -> Figure | None:
    last = next((character for character in reversed(in_scene(story)) if character.seat == seat.id), None)
    return figure(last, story.powers) if last else None


@remembered
def in_sight(story: ValleyState, table: Table) -> list[Character]:
    """Every player sees the same ones."""
    return [
        character
        for character in in_scene(story)
        if character.is_npc or (table.seats.keys() & character.players and not character.finished)
    ]


@remembered
def _figures(story: ValleyState, table: Table) -> tuple[Figure, ...]:
    return tuple([figure(character, story.powers) for character in in_sight(story, table)])


@remembered
def _rules(rules: HouseRules) -> dict[bool, dict[str, int | str]]:
    """By whether they are for the Principal."""
    return {True: rules.model_dump(), False: rules.model_dump(include=_PLAYERS_RULES)}


_PLAYERS_RULES = {"build_points", "pops", "money", "largest_die", "leftovers", "healing", "ties"}


def ready_made(story: ValleyState, taken: Collection[str] = ()) -> tuple[ReadyMade, ...]:
    free = (teen for teen in CATALOG.premades if teen.name.casefold() not in taken)
    builds = ((teen, suggested_build(story.rules.build_points, teen.best)) for teen in free)
    return tuple(
        ReadyMade(name=teen.name, looks=teen.looks, fight=fight, sosh=sosh, relatives=teen.relatives)
        for teen, (fight, sosh) in builds
    )

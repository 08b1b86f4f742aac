"""Who is in the story, and what the players know of them."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.catalog import PowerText
from homeroom.games.sweet_valley_hell.model.character import FACETS, TRACKS, Character, Facet, Weakness
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyCommand, ValleyEvent, find
from homeroom.games.sweet_valley_hell.rules.cast.naming import clashes, make_way_for
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import listed
from homeroom.table.story.characters import check_room, openly, privately


class CharacterAdded(ValleyEvent):
    stored_as = "character_added"

    character: Character

    def holds(self, story: ValleyState) -> bool:
        one = self.character
        is_new = one.id not in story.cast and (one.seat is None or story.own_character(one.seat) is None)
        return is_new and one.kind in (None, *story.kinds)

    def basis(self, state: State[ValleyState]) -> object:
        added = self.character
        return added.is_npc and clashes(state.story, added, added.name, added.alias)

    def apply(self, story: ValleyState) -> ValleyState:
        return story.with_character(self.character.under(tuple(story.omens)))


class FacetShown(CharacterEvent):
    stored_as = "facet_shown"

    facet: Facet
    shown: bool

    def change(self, character: Character) -> Character:
        kept = (self.shown if facet == self.facet else facet in character.revealed for facet in FACETS)
        return character.but(revealed=tuple(facet for facet, keep in zip(FACETS, kept, strict=True) if keep))


def introduce(act: Play, character: Character, *lines: Line, event: type[CharacterAdded] = CharacterAdded) -> None:
    check_room(act.story)
    asides = make_way_for(act, character)
    act.record(event(character=character), *lines, *asides)


def weakness_in_words(weakness: Weakness) -> str:
    how = listed(weakness.methods, "or") if weakness.methods else f"it is {weakness.fate}"
    return f"at 0 {weakness.track.title()}, {how}" if weakness.track else how


class Reveal(ValleyCommand):
    """Show the players some truths about a character, or hide them again."""

    role = "gm"
    type: Literal["reveal"] = "reveal"
    character: Id
    facets: Annotated[tuple[Facet, ...], Field(min_length=1, max_length=len(FACETS))] = FACETS
    shown: bool = True

    def decide(self, act: Play) -> None:
        for facet in (facet for facet in FACETS if facet in self.facets):
            character = find(act, self.character)
            if self.shown:
                line = openly(character, _truth(character, facet, act.story.powers)).noted("revealed")
            elif facet == "name" and not character.alias:
                raise Refusal("no_alias", f"First give {character.name} an alias for the players to use.")
            else:
                line = privately(character, f"has their {facet.replace('_', ' ')} hidden from the table.")
            act.record(FacetShown(character=character.id, facet=facet, shown=self.shown), line)


def _truth(character: Character, facet: Facet, powers: dict[str, PowerText]) -> str:
    match facet:
        case "name":
            return f"turns out to be {character.name}."
        case "nature":
            return f"is revealed for what they are: {character.nature}."
        case "powers":
            names = [powers[power].name for power in character.powers]
            return f"has these powers: {listed(names)}." if names else "has no powers."
        case "weakness":
            ways = "; ".join(map(weakness_in_words, character.weaknesses))
            return f"has a weakness: {ways}." if ways else "has no special weakness."
        case "hit_points":
            tracks = [f"{track.current} {name.title()}" for name in TRACKS if (track := character.track(name))]
            return f"has {listed(tracks)} left." if tracks else "has no Body or Mind to lose."

"""Who is in the story, who is in the scene, and what the players know of them."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.base import CharacterEvent, Play, ValleyCommand, ValleyEvent, find
from homeroom.games.sweet_valley_hell.catalog import CATALOG
from homeroom.games.sweet_valley_hell.character import FACETS, TRACKS, Character, Facet, Weakness
from homeroom.games.sweet_valley_hell.state import Valley
from homeroom.games.sweet_valley_hell.telling import openly, privately
from homeroom.table.lines import Line
from homeroom.table.model import Id, without
from homeroom.table.refusal import Refusal
from homeroom.table.wording import listed

LARGEST_CAST = 300


class CharacterAdded(ValleyEvent):
    stored_as = "character_added"

    character: Character

    def holds(self, game: Valley) -> bool:
        return self.character.seat is None or game.own_character(self.character.seat) is None

    def apply(self, game: Valley) -> Valley:
        return game.with_character(self.character.under(tuple(game.omens)))


class CharacterRemoved(CharacterEvent):
    stored_as = "character_removed"

    def holds(self, game: Valley) -> bool:
        return super().holds(game) and game.cast[self.character].place != "mob"

    def apply(self, game: Valley) -> Valley:
        for gone in (self.character, *game.cast[self.character].members):
            game = game.untied_from(gone)
            game = game.but(cast=without(game.cast, gone))
        return game


class Moved(CharacterEvent):
    stored_as = "moved"

    place: Literal["scene", "backstage"]

    def holds(self, game: Valley) -> bool:
        return super().holds(game) and game.cast[self.character].place != "mob"

    def change(self, character: Character) -> Character:
        return character.but(place=self.place)


class FacetShown(CharacterEvent):
    stored_as = "facet_shown"

    facet: Facet
    shown: bool

    def change(self, character: Character) -> Character:
        kept = (self.shown if facet == self.facet else facet in character.revealed for facet in FACETS)
        return character.but(revealed=tuple(facet for facet, keep in zip(FACETS, kept, strict=True) if keep))


def introduce(act: Play, character: Character, *lines: Line) -> None:
    if len(act.game.cast) >= LARGEST_CAST:
        raise Refusal("cast_full", f"A table holds at most {LARGEST_CAST} characters. Delete some that are done with.")
    act.record(CharacterAdded(character=character), *lines)


def entrance_line(character: Character) -> Line:
    return openly(character, "shows up." if character.place == "scene" else "waits backstage.")


def find_npc(act: Play, character: str) -> Character:
    found = find(act, character)
    if not found.is_npc:
        raise Refusal("not_an_npc", f"That is for NPCs, and {found.name} is a player’s character.")
    if found.place == "mob":
        raise Refusal("in_a_mob", f"{found.name} is in a mob. Break the mob up first.")
    return found


def weakness_in_words(weakness: Weakness) -> str:
    how = listed(weakness.methods, "or") if weakness.methods else f"it is {weakness.fate}"
    return f"at 0 {weakness.track.title()}, {how}" if weakness.track else how


class Move(ValleyCommand):
    """Bring an NPC into the scene, or send it backstage, where players know nothing of it."""

    role = "gm"
    type: Literal["move"] = "move"
    character: Id
    place: Literal["scene", "backstage"]

    def decide(self, act: Play) -> None:
        npc = find_npc(act, self.character)
        if npc.place == self.place:
            raise Refusal("already_there", f"{npc.name} is already there.")
        line = openly(npc, "leaves.") if npc.place == "scene" else entrance_line(npc.but(place="scene"))
        act.record(Moved(character=npc.id, place=self.place), line)


class DeleteCharacter(ValleyCommand):
    """Delete an NPC, or a mob with its members."""

    role = "gm"
    type: Literal["delete_character"] = "delete_character"
    character: Id

    def decide(self, act: Play) -> None:
        npc = find_npc(act, self.character)
        act.record(
            CharacterRemoved(character=npc.id), openly(npc, "leaves." if npc.place == "scene" else "is deleted.")
        )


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
                line = openly(character, _truth(character, facet))
            elif facet == "name" and not character.alias:
                raise Refusal("no_alias", f"First give {character.name} an alias for the players to use.")
            else:
                line = privately(character, f"has their {facet.replace('_', ' ')} hidden from the table.")
            act.record(FacetShown(character=character.id, facet=facet, shown=self.shown), line)


def _truth(character: Character, facet: Facet) -> str:
    match facet:
        case "name":
            return f"turns out to be {character.name}."
        case "nature":
            return f"is revealed for what they are: {character.nature}."
        case "powers":
            names = [CATALOG.powers[power].name for power in character.powers]
            return f"has these powers: {listed(names)}." if names else "has no powers."
        case "weakness":
            ways = "; ".join(map(weakness_in_words, character.weaknesses))
            return f"has a weakness: {ways}." if ways else "has no special weakness."
        case "hit_points":
            tracks = [f"{track.current} {name.title()}" for name in TRACKS if (track := character.track(name))]
            return f"has {listed(tracks)} left." if tracks else "has no Body or Mind to lose."

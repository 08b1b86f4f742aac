"""Who is in the story, and what the players know of them."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.catalog import PowerText
from homeroom.games.sweet_valley_hell.model.character import FACETS, TRACKS, Character, Facet, Weakness
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyCommand, find
from homeroom.games.sweet_valley_hell.rules.cast.naming import clashes, make_way_for
from homeroom.table.core.cast_member import called
from homeroom.table.core.lines import TURNS_OUT, Gist, Line, public
from homeroom.table.core.model import Id
from homeroom.table.core.phrases import mention
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import a_or_an, listed
from homeroom.table.story import building
from homeroom.table.story.people.characters import openly
from homeroom.table.story.people.reveals import hide, reveal
from homeroom.table.story.plot.titles import as_met


class CharacterAdded(building.CharacterAdded[ValleyState, Character]):
    stored_as = "character_added"

    def holds(self, story: ValleyState) -> bool:
        character = self.character
        is_new = super().holds(story) and (character.seat is None or story.own_character(character.seat) is None)
        return is_new and character.kind in (None, *story.kinds)

    def basis(self, state: State[ValleyState]) -> object:
        added = self.character
        return added.is_npc and clashes(state.story, added, added.name, added.alias)

    def apply(self, story: ValleyState) -> ValleyState:
        return story.with_character(self.character.under(tuple(story.omens)))


def introduce(act: Play, character: Character, *lines: Line, event: type[CharacterAdded] = CharacterAdded) -> None:
    asides = make_way_for(act, character)
    building.add_character(act, event(character=character), *lines, *asides)


def weakness_in_words(weakness: Weakness, *, is_a_lodger: bool = False) -> str:
    """Each method starts with "by", since one can have an "or" of its own. No pronoun suits every monster."""
    *first, last = [f"by {method}" for method in weakness.methods] or [""]
    how = ", ".join([*first, f"or {last}"]) if first else last
    zero = f"0 {weakness.track.title()}" if weakness.track else ""
    if how and not weakness.at_once:
        return f"once at {zero}, can be finished {how}" if zero else f"can be finished at any time {how}"
    if not how and (weakness.track, weakness.fate) == ("body", "dead"):
        whom = " the thing in the shadow, and not the person," if is_a_lodger else ""
        return f"ordinary blows, which kill{whom} at {zero}"
    return weakness.fate + (f" at {zero}" if zero else "") + (f", {how}" if how else "")


def weaknesses_in_words(character: Character) -> list[str]:
    return [weakness_in_words(weakness, is_a_lodger=character.is_a_lodger) for weakness in character.weaknesses]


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
                reveal(act, character, facet, _truth_line(as_met(act.story, character), facet, act.story.powers))
            elif facet == "name" and not character.alias:
                raise Refusal("no_alias", f"First give {character.name} an alias for the players to use.")
            else:
                hide(act, character, facet)


def _truth_line(character: Character, facet: Facet, powers: dict[str, PowerText]) -> Line:
    truth = _truth(character, facet, powers)
    if facet == "name" and character.place != "scene":
        return openly(character, "will come on under their own name.")
    if facet == "nature":
        line = openly(character, truth if character.place == "scene" else f"will come on revealed: {character.nature}.")
        gist = Gist(topic="revealed", text=line.in_full, nature=character.nature)
        if character.place == "scene":
            what = a_or_an(character.nature) + " mob" * (character.headcount > 1)
            gist = gist.but(sentence=openly(character, f"stands revealed as {what}.").text)
        return line.but(gist=gist)
    if facet != "name":
        line = openly(character, truth)
        return line.but(gist=Gist(topic="revealed", text=line.in_full, is_rules_text=True))
    # Both names are spelt out, even for the Principal.
    return public(f"{called(character)} {truth}").but(unmasks=mention(character))


def _truth(character: Character, facet: Facet, powers: dict[str, PowerText]) -> str:
    match facet:
        case "name":
            return f"{TURNS_OUT} {character.name}."
        case "nature":
            return f"stands revealed: {character.nature}."
        case "powers":
            names = [powers[power].name for power in character.powers]
            return f"has these powers: {listed(names)}." if names else "has no powers."
        case "weakness":
            ways = "; or ".join(weaknesses_in_words(character))
            return f"has a weakness: {ways}." if ways else "has no special weakness."
        case "hit_points":
            tracks = [f"{track.current} {name.title()}" for name in TRACKS if (track := character.track(name))]
            return f"has {listed(tracks)} left." if tracks else "has no Body or Mind to lose."

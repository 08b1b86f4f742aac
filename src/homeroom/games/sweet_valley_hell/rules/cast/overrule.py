"""The Principal can set any number, and give anyone any power."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.character import (
    SKILLS,
    TRACKS,
    Character,
    HitPoints,
    Skill,
    Track,
    TrackName,
)
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent, Play, ValleyCommand, find
from homeroom.games.sweet_valley_hell.rules.cast.naming import check_free, clashes, free_alias, make_way_for
from homeroom.games.sweet_valley_hell.rules.shifting import Shifted
from homeroom.games.sweet_valley_hell.rules.standing import forms_of, getting_up, is_down
from homeroom.table.core import spelling
from homeroom.table.core.model import Id, Label, Model, Name
from homeroom.table.core.prep import Note
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import listed
from homeroom.table.story.people.characters import privately
from homeroom.table.story.people.reveals import hide
from homeroom.table.story.plot.cards import edit_card, follow_name
from homeroom.table.story.plot.titles import card_of, has_met, npc_of

Current = Annotated[int, Field(ge=0, le=101)]
Nothing = Literal["none"]


class Edits(Model):
    name: Name | None = None
    alias: Name | None = None
    about: Label | None = None
    fight: Die | Nothing | None = None
    sosh: Die | Nothing | None = None
    bonus_skill: Skill | None = None
    body: Current | None = None
    mind: Current | None = None
    max_body: HitPoints | Nothing | None = None
    """Before any Apocalypse. Raising it is a magic boost (S4), and raises what is left by as much."""
    max_mind: HitPoints | Nothing | None = None

    def of_track(self, name: TrackName) -> tuple[int | Nothing | None, int | None]:
        return (self.max_body, self.body) if name == "body" else (self.max_mind, self.mind)


class CharacterEdited(CharacterEvent):
    stored_as = "character_edited"

    edits: Edits
    gets_up: bool = False
    """Then it falls if they turn out not to have been down."""

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and (not self.gets_up or is_down(story.cast[self.character]))

    def basis(self, state: State[ValleyState]) -> object:
        return clashes(state.story, state.story.cast[self.character], self.edits.name, self.edits.alias)

    def change(self, character: Character) -> Character:
        for field in ("name", "alias", "about", "bonus_skill", *SKILLS):
            if (value := getattr(self.edits, field)) is not None:
                character = character.but(**{field: None if field in SKILLS and value == "none" else value})
        if self.edits.name is not None and not character.members:
            character = character.but(named=True)
        if self.edits.fight is not None:
            character = character.but(unbeatable=False)
        for name in TRACKS:
            base, current = self.edits.of_track(name)
            track = character.track(name)
            if base is not None:
                track = None if base == "none" else track.resized(base) if track else Track(base=base)
            character = character.with_track(name, track).under(character.omens)
            if current is not None and (track := character.track(name)):
                character = character.with_track(name, track.at(current))
        return character


_LABELS = {"about": "role", "bonus_skill": "bonus die in", "max_body": "most Body", "max_mind": "most Mind"}


class EditCharacter(ValleyCommand, Edits):
    """Set the fields that are named, and leave the rest. `"none"` takes a skill or a track away."""

    role = "gm"
    type: Literal["edit_character"] = "edit_character"
    character: Id

    def decide(self, act: Play) -> None:
        character = find(act, self.character)
        given = self.model_dump(include=set(Edits.model_fields), exclude_none=True)
        if not given:
            raise Refusal("nothing_changed", "Nothing was changed.")
        new_name, new_alias = (
            None if new == old else new for new, old in ((self.name, character.name), (self.alias, character.alias))
        )
        check_free(act.story, character, new_name, new_alias)
        event = CharacterEdited(character=character.id, edits=Edits(**given))
        for name in TRACKS:
            track, current = event.change(character).track(name), self.of_track(name)[1]
            if current is not None and (track is None or current > track.maximum):
                most = f"at most {track.maximum}" if track else "no"
                raise Refusal("over_maximum", f"{character.name} has {most} {name.title()}. Raise the maximum too.")
        # A player is told of new numbers, but the role and alias are the Principal's own notes.
        told = {field: value for field, value in given.items() if character.is_npc or field not in ("about", "alias")}
        changes = listed(f"{_LABELS.get(field, field.title())} {value}" for field, value in told.items())
        words = f"is now called {self.name}." if [*told] == ["name"] else f"is set to {changes}."
        risen = getting_up(character, event.change(character))
        act.record(event.but(gets_up=bool(risen)), *([privately(character, words)] if told else []), *risen)
        follow_name(act, character)
        if new_alias and (card := card_of(act.story, act.story.cast[character.id])) and card.alias != new_alias:
            edit_card(act, card, card.but(alias=new_alias))


def follow_card(act: Play, card: Note) -> None:
    """A card without an alias unmasks nobody, and a name that the players have heard can't be hidden by writing one."""
    npc = npc_of(act.story, card)
    if not (npc and card.alias and card.alias != npc.alias and card_of(act.story, npc) == card):
        return
    is_known = "name" in npc.revealed and has_met(act.story, npc)
    alias = free_alias(act, card.alias, (), backstage=npc.place != "scene", besides=(npc.id, *npc.members))
    act.tell(*make_way_for(act, npc.but(alias=alias)))
    act.record(CharacterEdited(character=npc.id, edits=Edits(alias=alias)))
    if "name" in npc.revealed and not is_known:
        hide(act, npc, "name")


class PowerSet(CharacterEvent):
    stored_as = "power_set"

    power: str
    has: bool

    def change(self, character: Character) -> Character:
        others = tuple(power for power in character.powers if power != self.power)
        return character.but(powers=(*others, self.power) if self.has else others)


class SetPower(ValleyCommand):
    """Give any character a power, or take one away."""

    role = "gm"
    type: Literal["set_power"] = "set_power"
    character: Id
    power: Id
    has: bool = True

    def decide(self, act: Play) -> None:
        character, key = find(act, self.character), spelling.named(self.power, act.story.powers)
        power = act.story.powers[key]
        if self.has == (key in character.powers):
            raise Refusal(
                "nothing_changed", f"{character.name} {'already has' if self.has else 'doesn’t have'} {power.name}."
            )
        event = PowerSet(character=character.id, power=key, has=self.has)
        if character.form not in ("human", *forms_of(event.change(character))):
            act.record(Shifted(character=character.id, form="human"))
        act.record(event, privately(character, f"{'gains' if self.has else 'loses'} {power.name}."))

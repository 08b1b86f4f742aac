"""The Director can set any number."""

from collections.abc import Iterable
from typing import Literal

from homeroom.games.hibrid.model.foe import Points
from homeroom.games.hibrid.model.genre import Amount, Number
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, PersonEvent, Play, find
from homeroom.games.hibrid.rules.rounds import keep_turn
from homeroom.table.core import spelling
from homeroom.table.core.model import Id, Label, Model, Name
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import listed
from homeroom.table.story.characters import privately


class Edits(Model):
    name: Name | None = None
    angst: Name | None = None
    aspect: Name | None = None
    field_of_knowledge: Label | None = None
    attributes: Points | None = None
    ranks: Points | None = None
    bonuses: Points | None = None
    """Added to derived stats. `{"ARMV": 2}` is armour."""
    stun: Number | None = None
    phys: Amount | None = None
    stable: bool | None = None
    ite: Amount | None = None
    negative_ite: Amount | None = None


class CharacterEdited(PersonEvent):
    stored_as = "character_edited"

    edits: Edits

    def basis(self, state: State[HibridState]) -> object:
        return self.edits.name and state.story.is_name_taken(self.edits.name, but_for=self.character)

    def apply(self, story: HibridState) -> HibridState:
        edits, person = self.edits, story.cast[self.character]
        person = person.but(
            **edits.model_dump(
                include={"name", "angst", "aspect", "field_of_knowledge", "negative_ite"}, exclude_none=True
            )
        )
        for table in ("attributes", "ranks", "bonuses"):
            person = person.but(**{table: {**getattr(person, table), **(getattr(edits, table) or {})}})
        if edits.stun is not None:
            person = person.but(stun_lost=max(0, story.stat(person, "STUN") - edits.stun))
        if edits.phys is not None:
            person = person.but(phys_lost=max(0, story.stat(person, "PHYS") - edits.phys))
        if edits.ite is not None:
            person = person.but(ite_spent=story.genre.ite - edits.ite)
        story = story.with_stun(person)
        if edits.stable is None or story.stun(person) > 0:
            return story
        return story.with_character(story.cast[person.id].but(stable=edits.stable))


def _spelled(points: dict[str, int] | None, names: Iterable[str]) -> dict[str, int] | None:
    return {spelling.named(name, names): value for name, value in points.items()} if points else None


class EditCharacter(HibridCommand, Edits):
    """Set the fields that are named, and leave the rest."""

    role = "gm"
    type: Literal["edit_character"] = "edit_character"
    character: Id

    def decide(self, act: Play) -> None:
        person, genre = find(act, self.character), act.story.genre
        edits = Edits(**self.model_dump(include=set(Edits.model_fields))).but(
            aspect=self.aspect and spelling.named(self.aspect, genre.aspects),
            attributes=_spelled(self.attributes, genre.attributes),
            ranks=_spelled(self.ranks, genre.skills),
            bonuses=_spelled(self.bonuses, genre.stats),
        )
        given = edits.model_dump(exclude_none=True)
        if not given:
            raise Refusal("nothing_changed", "Nothing was changed.")
        if self.name and self.name != person.name and act.story.is_name_taken(self.name, but_for=person.id):
            raise Refusal("name_taken", f"Someone else is already called {self.name}.")
        event = CharacterEdited(character=person.id, edits=edits)
        before, after = act.story, event.apply(act.story)
        for stat, wanted in (("STUN", self.stun), ("PHYS", self.phys)):
            if wanted is not None and wanted > (most := after.stat(after.cast[person.id], stat)):
                raise Refusal("over_maximum", f"{person.name} has at most {most} {stat}. Give a bonus to raise that.")
        act.record(event, privately(person, f"now has {listed(_in_words(given))}."))
        keep_turn(act, before)


_LABELS = {
    "name": "the name",
    "angst": "the angst",
    "aspect": "the Aspect",
    "stun": "STUN",
    "phys": "PHYS",
    "ite": "Ité",
    "negative_ite": "negative Ité",
    "field_of_knowledge": "a knowledge of",
}


def _in_words(given: dict[str, object]) -> Iterable[str]:
    for field, value in given.items():
        if isinstance(value, dict):
            yield from (f"{name} {number:+}" for name, number in value.items())
        else:
            yield (
                ("no bleeding" if value else "bleeding")
                if field == "stable"
                else f"{_LABELS.get(field, field)} {value}"
            )

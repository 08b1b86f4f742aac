"""The Director can set any number."""

from collections.abc import Iterable
from typing import Literal

from homeroom.games.hibrid.model.foe import Points
from homeroom.games.hibrid.model.genre import Amount, Number
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, PersonEvent, Play, find
from homeroom.games.hibrid.rules.cast.reveals import unmasking
from homeroom.games.hibrid.rules.rounds import keep_turn
from homeroom.table.core import spelling
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id, Label, Model, Name
from homeroom.table.core.prep import Note
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import listed
from homeroom.table.story.people.characters import npc, openly, privately, up_again_line
from homeroom.table.story.people.reveals import reveal
from homeroom.table.story.plot.cards import edit_card, follow_name
from homeroom.table.story.plot.titles import card_of, has_met, npc_of


class Edits(Model):
    name: Name | None = None
    alias: Label | None = None
    """An NPC's. Empty takes it away."""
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
    gets_up: bool = False
    """Then it falls if they turn out not to have been down."""

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and (not self.gets_up or story.is_out(story.cast[self.character]))

    def basis(self, state: State[HibridState]) -> object:
        return self.edits.name and state.story.is_name_taken(self.edits.name, but_for=self.character)

    def apply(self, story: HibridState) -> HibridState:
        edits, person = self.edits, story.cast[self.character]
        person = person.but(
            **edits.model_dump(
                include={"name", "alias", "angst", "aspect", "field_of_knowledge", "negative_ite"}, exclude_none=True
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
        if self.alias:
            npc(person)
        event = CharacterEdited(character=person.id, edits=edits)
        before, after = act.story, event.apply(act.story)
        for stat, wanted in (("STUN", self.stun), ("PHYS", self.phys)):
            if wanted is not None and wanted > (most := after.stat(after.cast[person.id], stat)):
                raise Refusal("over_maximum", f"{person.name} has at most {most} {stat}. Give a bonus to raise that.")
        line = privately(person, f"now has {listed(_in_words(given))}.")
        event = event.but(gets_up=before.is_out(person) and not after.is_out(after.cast[person.id]))
        act.record(event, line, *_recovery(before, after, person))
        if self.alias == "":
            _unmask(act, person.but(name=self.name or person.name))
        follow_name(act, person)
        card = card_of(act.story, act.story.cast[person.id])
        if card and self.alias is not None and self.alias != card.alias:
            edit_card(act, card, card.but(alias=self.alias))
        elif card and self.name:
            _take_alias(act, act.story.cast[person.id], card, is_known=False)
        keep_turn(act, before)


def _unmask(act: Play, person: Person) -> None:
    """To take away the alias that the players know someone by is to tell them the name."""
    if person.public_name != person.name and has_met(act.story, person):
        act.confirm("unmasks", f"With no alias, everyone learns that this is {person.name}. Unmask them?")
        reveal(act, person, "name", unmasking(person.but(place="scene")))


def follow_card(act: Play, card: Note) -> None:
    if (person := npc_of(act.story, card)) and card_of(act.story, person) == card:
        _take_alias(act, person, card, is_known=person.public_name == person.name and has_met(act.story, person))


def _take_alias(act: Play, person: Person, card: Note, *, is_known: bool) -> None:
    """A card without one unmasks nobody, and a name that the players have heard can't be hidden by writing one."""
    if card.alias and card.alias != person.alias and not is_known:
        act.record(CharacterEdited(character=person.id, edits=Edits(alias=card.alias)))


_LABELS = {
    "name": "the name",
    "alias": "the alias",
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
        elif value == "":
            yield f"no {field.replace('_', ' ')}"
        else:
            yield (
                ("no bleeding" if value else "bleeding")
                if field == "stable"
                else f"{_LABELS.get(field, field)} {value}"
            )


def _recovery(before: HibridState, after: HibridState, person: Person) -> list[Line]:
    edited = after.cast[person.id]
    if before.is_out(person) and not after.is_out(edited):
        return [up_again_line(edited)]
    has_stopped = before.is_bleeding(person) and not after.is_bleeding(edited)
    return [openly(edited, "has stopped bleeding.").noted("ended")] if has_stopped else []

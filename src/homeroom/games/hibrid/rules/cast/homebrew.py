"""People of the Director's own, kept from play or loaded from a pack."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal
from zlib import crc32

from homeroom.dice.sources import RandomDice
from homeroom.games.hibrid.model.foe import Foe
from homeroom.games.hibrid.model.limits import MOST_BOOK_BYTES, MOST_PEOPLE, MOST_SECRETS_EACH, check_limit
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, HibridEvent, Play, find
from homeroom.games.hibrid.rules.cast.npcs import bring_on
from homeroom.table.core import spelling
from homeroom.table.core.lines import aside
from homeroom.table.core.model import LONGEST_NAME, Id, Name, without
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.state import State
from homeroom.table.files import toml
from homeroom.table.story.people.characters import npc
from homeroom.table.story.people.staging import come_back
from homeroom.table.story.plot.cards import edit_card
from homeroom.table.story.plot.titles import card_of
from homeroom.table.story.prep.packs import NO_IMAGES, Pack, desk_of


class HibridPack(Pack[Foe]):
    people: dict[Name, Foe] = {}


class PeopleAdded(HibridEvent):
    stored_as = "people_added"

    people: dict[str, Foe]

    def basis(self, state: State[HibridState]) -> object:
        """Their numbers and Aspects are those of one genre."""
        return state.story.genre

    def apply(self, story: HibridState) -> HibridState:
        return story.but(people=story.people | self.people)


class PersonForgotten(HibridEvent):
    stored_as = "person_forgotten"

    person: str

    def holds(self, story: HibridState) -> bool:
        return self.person in story.people

    def apply(self, story: HibridState) -> HibridState:
        return story.but(people=without(story.people, self.person))


def try_people(story: HibridState, people: Iterable[Foe]) -> None:
    """Refuse now what would be refused when one of them is brought on, however full the cast is today."""
    empty = story.but(cast={})
    for person in people:
        bring_on(rehearsal(empty), person.but(count=1))


def _add_to_book(act: Play, people: dict[str, Foe]) -> None:
    if people.keys() - act.story.people.keys():
        check_limit(len(act.story.people | people), MOST_PEOPLE, "people in your book", "Delete some first.")
    size = sum(len(person.model_dump_json().encode()) for person in (act.story.people | people).values())
    check_limit(size, MOST_BOOK_BYTES, "bytes of writing in your book", "Delete some people first.")
    try_people(act.story, people.values())
    act.record(PeopleAdded(people=people), aside(f"Added to your book: {', '.join(people)}."))


def read_pack(story: HibridState, text: str) -> HibridPack:
    return toml.read(text, HibridPack)


def take_homebrew(act: Play, pack: HibridPack) -> None:
    if people := {name: person.but(name=person.name or name) for name, person in pack.people.items()}:
        _add_to_book(act, people)


def pack_of(story: HibridState, key: str, title: str, images: Mapping[str, bytes] = NO_IMAGES) -> HibridPack:
    return HibridPack.model_validate({"game": key, "title": title, **desk_of(story, images), "people": story.people})


def stage(act: Play, foe: Foe) -> None:
    """A name from the book brings that person."""
    foe = act.story.people.get(spelling.matching(foe.name or "", act.story.people) or "", foe)
    name = (foe.name or "").casefold()
    if known := next((npc for npc in act.story.cast.values() if npc.is_npc and npc.name.casefold() == name), None):
        come_back(act, known, foe.count)
        return
    sources = act.sources
    if scene := act.story.running:
        # What is made up goes by the scene, so that one played again after a Jaunt has the same people.
        act.sources = replace(sources, dice=RandomDice(crc32(f"{scene} {foe.kind} {name}".encode())))
    bring_on(act, foe)
    act.sources = sources


class AddPerson(HibridCommand):
    """Bring on someone from this table's book."""

    role = "gm"
    type: Literal["add_person"] = "add_person"
    person: Name

    def decide(self, act: Play) -> None:
        name = spelling.named(self.person, act.story.people)
        act.tell(aside(f"From your book: {name}."))
        stage(act, act.story.people[name])


class KeepNpc(HibridCommand):
    """Keep an NPC's numbers and secrets for this table's pack: on their card or, if they have none, in its book."""

    role = "gm"
    type: Literal["keep_npc"] = "keep_npc"
    character: Id

    def decide(self, act: Play) -> None:
        person = npc(find(act, self.character))
        check_limit(len(person.secrets), MOST_SECRETS_EACH, "secrets for one person in your book", "Drop some first.")
        name = person.name[:LONGEST_NAME].strip()
        kept = Foe(
            kind=person.role,
            name=name,
            alias=person.alias,
            about=person.about,
            looks=person.texts.get("looks", ""),
            home=person.texts.get("home", ""),
            family=person.texts.get("family", ""),
            belongings=person.texts.get("belongings", ""),
            notes=person.texts.get("notes", ""),
            field_of_knowledge=person.field_of_knowledge,
            angst=person.angst,
            aspect=person.aspect,
            secrets=tuple(secret.text for secret in person.secrets),
            attributes={name: person.attributes.get(name, 0) for name in act.story.genre.attributes},
            ranks=person.ranks,
            bonuses=person.bonuses,
            weapon=person.weapon,
        )
        card = card_of(act.story, person)
        if card is None or card.from_play or name in act.story.people:
            _add_to_book(act, {name: kept})
        else:
            act.tell(aside(f"Kept on their card: {name}."))
            numbers = kept.model_dump(mode="json", exclude={"name", "alias"}, exclude_defaults=True)
            edit_card(act, card, card.but(foe=numbers, alias=card.alias or person.alias))


class ForgetPerson(HibridCommand):
    """Delete someone from this table's book. If they are in the cast, they stay there."""

    role = "gm"
    type: Literal["forget_person"] = "forget_person"
    person: Name

    def decide(self, act: Play) -> None:
        name = spelling.named(self.person, act.story.people)
        scenes = [
            scene.title
            for scene in act.story.scenes.values()
            if any(spelling.matching(str(foe.get("name", "")), [name]) for foe in scene.foes)
        ]
        if scenes:
            question = f"These scenes call for {name}, and would make up someone of that name. Delete all the same?"
            act.confirm("in_a_scene", question, scenes)
        act.record(PersonForgotten(person=name), aside(f"Deleted from your book: {name}."))

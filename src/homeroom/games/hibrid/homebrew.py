"""People of the Director's own, kept from play or loaded from a pack."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.hibrid.base import CoveCommand, CoveEvent, Play, find
from homeroom.games.hibrid.cast import bring_on
from homeroom.games.hibrid.foe import Foe
from homeroom.games.hibrid.state import Cove
from homeroom.table import files, spelling
from homeroom.table.casting import Moved
from homeroom.table.characters import entrance_line, npc
from homeroom.table.lines import aside
from homeroom.table.model import Id, Name
from homeroom.table.packs import Pack, desk_of
from homeroom.table.sandbox import rehearsal
from homeroom.table.state import State


class CovePack(Pack[Foe]):
    people: Annotated[dict[Name, Foe], Field(max_length=200)] = {}


class PeopleAdded(CoveEvent):
    stored_as = "people_added"

    people: dict[str, Foe]

    def apply(self, game: Cove) -> Cove:
        return game.but(people=game.people | self.people)


def read_pack(game: Cove, text: str) -> CovePack:
    return files.read(text, CovePack)


def take_homebrew(act: Play, pack: CovePack) -> None:
    if people := {name: one.but(name=one.name or name) for name, one in pack.people.items()}:
        for one in people.values():
            bring_on(rehearsal(act.game), one)
        act.record(PeopleAdded(people=people), aside(f"Added to your book: {', '.join(people)}."))


def pack_of(state: State[Cove], key: str, title: str) -> CovePack:
    return CovePack.model_validate({"game": key, "title": title, **desk_of(state.table), "people": state.game.people})


def stage(act: Play, foe: Foe) -> None:
    """A name from the book brings that person; one who is in the cast already comes back as they are."""
    foe = act.game.people.get(spelling.matching(foe.name or "", act.game.people) or "", foe)
    known = next((one for one in act.game.cast.values() if one.is_npc and one.name == foe.name), None)
    if known is None:
        bring_on(act, foe)
    elif known.place != "scene" and not known.finished:
        act.record(Moved(character=known.id, place="scene"), entrance_line(known.but(place="scene")))


class AddPerson(CoveCommand):
    """Bring on someone from this table's book."""

    role = "gm"
    type: Literal["add_person"] = "add_person"
    person: Name

    def decide(self, act: Play) -> None:
        name = spelling.named(self.person, act.game.people)
        act.tell(aside(f"From your book: {name}."))
        stage(act, act.game.people[name])


class KeepNpc(CoveCommand):
    """Put an NPC in this table's book, and so in its pack."""

    role = "gm"
    type: Literal["keep_npc"] = "keep_npc"
    character: Id

    def decide(self, act: Play) -> None:
        one = npc(find(act, self.character))
        kept = Foe(
            kind=one.role,
            name=one.name,
            about=one.about,
            looks=one.texts.get("looks", ""),
            angst=one.angst,
            aspect=one.aspect,
            secrets=tuple(secret.text for secret in one.secrets),
            attributes={name: one.attributes.get(name, 0) for name in act.game.genre.attributes},
            ranks=one.ranks,
            stun=max(1, min(999, act.game.stat(one, "STUN"))),
            armour=max(0, one.bonuses.get("ARMV", 0)),
            weapon=one.weapon,
        )
        act.record(PeopleAdded(people={one.name: kept}), aside(f"Added to your book: {one.name}."))

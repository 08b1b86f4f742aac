"""Making a player's character (V1 to V9)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.hibrid.model.foe import Points
from homeroom.games.hibrid.model.genre import Genre, point_problems
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import Play
from homeroom.table.core import spelling
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Label, Model, Name, Prose
from homeroom.table.core.state import State
from homeroom.table.files import toml
from homeroom.table.story import building
from homeroom.table.story.building import Building
from homeroom.table.story.people.characters import openly
from homeroom.table.story.plot.ties import bring_relatives

Size = Annotated[int, Field(ge=1, le=999)]


class CharacterAdded(building.CharacterAdded[HibridState, Person]):
    stored_as = "character_added"

    genre: str

    def holds(self, story: HibridState) -> bool:
        fits = story.genre.title == self.genre and self.character.aspect in (None, *story.genre.aspects)
        return fits and super().holds(story)

    def basis(self, state: State[HibridState]) -> object:
        """An NPC can't keep a name that an undo gives back to another."""
        return self.character.is_npc and state.story.is_name_taken(self.character.name)


def introduce(act: Play, person: Person, *lines: Line) -> None:
    building.add_character(act, CharacterAdded(character=person, genre=act.story.genre.title), *lines)


class Draft(Model):
    """A character as it is typed, legal or not."""

    name: Name | None = None
    height: Size | None = None
    """In centimetres."""
    mass: Size | None = None
    """In kilograms."""
    looks: Prose = ""
    attributes: Points = {}
    """One left out is 0."""
    ranks: Points = {}
    field_of_knowledge: Label = ""
    aspect: Name | None = None
    angst: Label = ""
    home: Prose = ""
    family: Prose = ""
    notes: Prose = ""

    def problems(self, genre: Genre) -> Iterator[str]:
        for given, known, where in (
            (self.attributes, genre.attributes, "attributes"),
            (self.ranks, genre.skills, "ranks"),
        ):
            meant = [spelling.matching(name, known) for name in given]
            for at, name in enumerate(given):
                if meant[at] is None:
                    yield f"In {where}: {spelling.not_known(name, known)}"
                elif meant.index(meant[at]) != at:
                    yield f"In {where}: “{meant[at]}” is given twice."
        person = self.person(genre)
        yield from point_problems(genre, person.attributes, person.ranks)
        if self.aspect is None:
            yield "Choose an Aspect."
        elif person.aspect is None:
            yield f"In aspect: {spelling.not_known(self.aspect, genre.aspects)}"
        if not self.angst:
            yield f"Give the {genre.words.angst} that the Aspect springs from."

    def person(self, genre: Genre) -> Person:
        """With whatever in the draft the genre knows."""

        def known(given: dict[str, int], names: list[str]) -> dict[str, int]:
            return {meant: value for name, value in given.items() if (meant := spelling.matching(name, names))}

        return Person(
            id="",
            name=self.name or "",
            attributes=known(self.attributes, list(genre.attributes)),
            ranks=known(self.ranks, list(genre.skills)),
            aspect=spelling.matching(self.aspect or "", genre.aspects),
            angst=self.angst,
            field_of_knowledge=self.field_of_knowledge,
            height=self.height or genre.height,
            mass=self.mass or genre.mass,
            texts={"looks": self.looks, "home": self.home, "family": self.family, "notes": self.notes},
        )


class Build(Building[HibridState], Draft):
    """Make your character. The Director names a `seat`."""

    spoken = ("looks", "home", "family", "notes", "angst")
    type: Literal["build"] = "build"

    def decide(self, act: Play) -> None:
        owner = self.owner(act, self.name)
        if problems := list(self.problems(act.story.genre)):
            raise toml.refusal_for(problems, "That character")
        person = self.person(act.story.genre).but(id=act.create(), name=self.name or owner.name, seat=owner.id)
        introduce(act, person, openly(person, "joins the story."))
        bring_relatives(act, person, self.relatives)

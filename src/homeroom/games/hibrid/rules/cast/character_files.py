"""Reading a character's file, and making a player's character from it."""

from collections.abc import Iterator
from typing import Literal

from homeroom.games.hibrid.model.foe import Points
from homeroom.games.hibrid.model.genre import Genre, point_problems
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import KEY, Play
from homeroom.games.hibrid.rules.cast.building import Draft, introduce
from homeroom.table.core import spelling
from homeroom.table.core.model import Model, Name, Prose
from homeroom.table.files import toml
from homeroom.table.story.building import LoadingCharacter
from homeroom.table.story.character_files import Carried
from homeroom.table.story.people.characters import openly
from homeroom.table.story.plot.ties import bring_relatives


class Granted(Model):
    """The Director has changed it beyond the rules. At a table, only the Director can load a file that has this."""

    bonuses: Points = {}


class _Header(Model):
    game: Name


class CharacterFile(Carried, Draft, _Header):
    belongings: Prose = ""
    granted: Granted | None = None

    def faults(self, genre: Genre) -> Iterator[str]:
        person = self.person(genre)
        excused = set(point_problems(genre, person.attributes, person.ranks)) if self.granted else set()
        yield from (problem for problem in self.problems(genre) if problem not in excused)
        for name in self.granted.bonuses if self.granted else ():
            if not spelling.matching(name, genre.stats):
                yield f"In granted, bonuses: {spelling.not_known(name, genre.stats)}"

    def whole(self, genre: Genre) -> Person:
        bonuses = self.granted.bonuses if self.granted else {}
        person = self.person(genre)
        return person.but(
            texts=person.texts | ({"belongings": self.belongings} if self.belongings else {}),
            bonuses={spelling.named(name, genre.stats): bonus for name, bonus in bonuses.items()},
        )


def read_file(genre: Genre, text: str) -> CharacterFile:
    toml.check_game(text, KEY)
    return toml.read(text, CharacterFile, lambda file: file.faults(genre))


class LoadCharacter(LoadingCharacter[HibridState]):
    """Make your character from its file. The Director names a `seat`."""

    type: Literal["load_character"] = "load_character"

    def decide(self, act: Play) -> None:
        file = read_file(act.story.genre, self.text)
        seat = self.owner(act, file.name)
        name = file.name or seat.name
        if file.granted:
            self.check_granted(act, name)
        person = file.whole(act.story.genre).but(id=act.create(), name=name, seat=seat.id)
        introduce(act, person, openly(person, "joins the story."))
        file.unpack(act, person)
        bring_relatives(act, person, self.relatives)

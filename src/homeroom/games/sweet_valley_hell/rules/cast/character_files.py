"""A player's character as a file, and loading one at a table."""

from collections.abc import Iterator
from typing import Annotated, Literal

from homeroom.games.sweet_valley_hell.model.catalog import GAME_KEY
from homeroom.games.sweet_valley_hell.model.character import HUMAN_HIT_POINTS, Character, HitPoints, Skill, Track
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import BuildPoints, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.cast.arrivals import introduce
from homeroom.games.sweet_valley_hell.rules.cast.building import cost, over_budget
from homeroom.table.core.model import Model, Name, Prose
from homeroom.table.files import toml
from homeroom.table.files.toml import one_of
from homeroom.table.story.building import LoadingCharacter
from homeroom.table.story.character_files import Carried
from homeroom.table.story.people.characters import openly
from homeroom.table.story.plot.ties import bring_relatives


class Granted(Model):
    """What the Principal has given beyond the build. At a table, only the Principal can load a file that has it."""

    body: HitPoints = HUMAN_HIT_POINTS
    mind: HitPoints = HUMAN_HIT_POINTS
    kind: Annotated[Name, one_of("kinds")] | None = None
    powers: tuple[Annotated[Name, one_of("powers")], ...] = ()
    bonus_skill: Skill = "fight"


class _Sheet(Model):
    game: Name
    name: Name
    points: BuildPoints = 6
    fight: Die
    sosh: Die
    looks: Prose = ""
    home: Prose = ""
    belongings: Prose = ""
    notes: Prose = ""


class CharacterFile(Carried, _Sheet):
    granted: Granted | None = None

    @property
    def spent(self) -> int:
        return cost(self.fight) + cost(self.sosh)

    def problems(self) -> Iterator[str]:
        if self.granted is None and self.spent > self.points:
            yield over_budget(self.fight, self.sosh, self.points)

    def character(self, story: ValleyState, id: str, seat: str) -> Character:
        granted = self.granted or Granted()
        character = Character(
            id=id,
            name=self.name,
            seat=seat,
            fight=self.fight,
            sosh=self.sosh,
            body=Track(base=granted.body),
            mind=Track(base=granted.mind),
            powers=granted.powers,
            bonus_skill=granted.bonus_skill,
            texts={"looks": self.looks, "home": self.home, "belongings": self.belongings, "notes": self.notes},
        )
        kind = story.kinds.get(granted.kind or "")
        return character.but(kind=granted.kind, nature=kind.name, weaknesses=(kind.weakness,)) if kind else character


def read_file(story: ValleyState, text: str) -> CharacterFile:
    toml.check_game(text, GAME_KEY)
    return toml.read(text, CharacterFile, CharacterFile.problems, known={"kinds": story.kinds, "powers": story.powers})


class LoadCharacter(LoadingCharacter[ValleyState]):
    """Make your character from its file. The Principal names a `seat`."""

    type: Literal["load_character"] = "load_character"

    def decide(self, act: Play) -> None:
        file, points = read_file(act.story, self.text), act.story.rules.build_points
        seat = self.owner(act, file.name)
        if file.granted:
            self.check_granted(act, file.name)
        elif file.spent > points:
            act.forbid("over_budget", f"{file.name} costs {file.spent} points, and this table gives {points}.")
        character = file.character(act.story, act.create(), seat.id)
        introduce(act, character, openly(character, "rolls up to West Valley High."))
        file.unpack(act, character)
        bring_relatives(act, character, self.relatives)

"""Lining foes up against a party: from the Director's screen, or from a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Annotated

from pydantic import Field

from homeroom.games.hibrid.model.foe import CALIBRES, Foe
from homeroom.games.hibrid.model.genre import VITALITY, Damage, Genre
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.odds.skirmish import HibridSkirmish
from homeroom.games.hibrid.rules.cast.building import Draft
from homeroom.games.hibrid.rules.cast.homebrew import stage
from homeroom.games.hibrid.rules.cast.line_up import Foes, Tactics, steady
from homeroom.games.hibrid.rules.cast.npcs import bring_on
from homeroom.games.hibrid.rules.harm import read_damage
from homeroom.table.core.model import Model, Name
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.files import toml
from homeroom.table.forecast.encounter import MOST_A_SIDE, TYPICAL_PARTY, Change


@dataclass(frozen=True)
class HibridEncounter:
    story: HibridState
    party: tuple[str, ...]
    present: tuple[str, ...]
    foes: tuple[Foe, ...]
    tactics: Tactics
    later: bool = False
    """The foes come on as a prepared scene brings them: by name from the book or the cast, to an empty stage."""

    def skirmish(self) -> HibridSkirmish:
        story, arrivals = self._brought_on()
        party, present = ([story.cast[character] for character in side] for side in (self.party, self.present))
        foes, armed = [*present, *arrivals], self.tactics.weapon or self._usual_weapon
        weapons = {person.id: self._damage(armed) for person in party} | {
            person.id: self._damage(person.weapon) for person in foes
        }
        return HibridSkirmish(story, party, foes, weapons, self.tactics, armed.lower())

    def _brought_on(self) -> tuple[HibridState, list[Person]]:
        act = rehearsal(self.story.with_each(lambda person: person.but(place="backstage") if person.is_npc else person))
        for foe in self.foes:
            (stage if self.later else bring_on)(act, steady(foe))
        return act.story, [person for person in act.story.cast.values() if person.is_npc and person.place == "scene"]

    @property
    def _usual_weapon(self) -> str:
        return next(iter(self.story.genre.weapons), "1")

    def _damage(self, weapon: str) -> Damage:
        return read_damage(weapon or self._usual_weapon, self.story, any_at_all=True)

    def ladders(self) -> Iterator[Sequence[Change]]:
        weapons = sorted(self.story.genre.weapons, key=lambda name: self.story.genre.weapons[name].average)
        for row in range(len(self.foes)):
            yield [self._change(row, f"make them {calibre}", calibre=calibre) for calibre in CALIBRES]
            yield [self._change(row, f"arm them with {weapon.lower()}", weapon=weapon) for weapon in weapons]
            yield [self._change(row, f"give each {stun} STUN", stun=stun) for stun in range(5, 85, 5)]
            yield [self._change(row, f"make it {count} of them", count=count) for count in range(1, 9)]

    def _change(self, row: int, words: str, **fields: str | int) -> Change:
        foe = self.foes[row].but(**fields)
        changed = replace(self, foes=(*self.foes[:row], foe, *self.foes[row + 1 :]))
        return Change(
            f"{foe.name or f'Foe {row + 1}'}: {words}",
            changed,
            {f"foes.{row}.{name}": value for name, value in fields.items()},
        )


def typical_party(genre: Genre) -> Iterator[Person]:
    """The genre's ready-made characters or, if it has none, some with their points spread evenly."""
    spread = Counter(islice(cycle(genre.attributes), genre.attribute_points))
    even = Draft(attributes=spread, ranks=dict(zip(genre.skills, genre.ranks, strict=True)))
    drafts = [Draft(**premade.model_dump(exclude={"relatives"})) for premade in genre.premades] or [even]
    for number, draft in enumerate(islice(cycle(drafts), TYPICAL_PARTY), start=1):
        yield draft.person(genre).but(id=f"typical-{number}", seat=f"typical-{number}", name=f"Player {number}")


class EncounterFile(Model):
    game: Name
    tactics: Tactics = Tactics()
    party: Annotated[tuple[Draft, ...], Field(min_length=1, max_length=MOST_A_SIDE)]
    foes: Foes

    def problems(self) -> Iterator[str]:
        for number, draft in enumerate(self.party, start=1):
            yield from (f"In party, entry {number}: {problem}" for problem in draft.but(angst="-").problems(VITALITY))


def read_encounter(text: str) -> HibridEncounter:
    file, story = toml.read(text, EncounterFile, EncounterFile.problems), HibridState(genre=VITALITY)
    for number, draft in enumerate(file.party, start=1):
        story = story.with_character(
            draft.person(VITALITY).but(id=str(number), seat=str(number), name=draft.name or f"Player {number}")
        )
    return HibridEncounter(story, tuple(story.cast), (), file.foes, file.tactics)

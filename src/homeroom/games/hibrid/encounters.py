"""Lining foes up against a party: from the Director's screen, or from a file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.hibrid.base import Play
from homeroom.games.hibrid.building import Draft
from homeroom.games.hibrid.cast import bring_on
from homeroom.games.hibrid.foe import CALIBRES, Foe
from homeroom.games.hibrid.genre import VITALITY, Damage
from homeroom.games.hibrid.harm import read_damage
from homeroom.games.hibrid.skirmish import CoveSkirmish, Tactics
from homeroom.games.hibrid.state import Cove
from homeroom.table import files
from homeroom.table.characters import is_played
from homeroom.table.encounter import MOST_A_SIDE, Change, FormRows
from homeroom.table.forecasting import Forecasting
from homeroom.table.line_up import LiningUp
from homeroom.table.model import Model, Name
from homeroom.table.sandbox import rehearsal

Foes = Annotated[tuple[Foe, ...], Field(max_length=MOST_A_SIDE), FormRows]


def steady(foe: Foe) -> Foe:
    """With the same numbers in play as in its forecast."""
    return foe.but(calibre=foe.calibre or "able")


@dataclass(frozen=True)
class CoveEncounter:
    game: Cove
    party: tuple[str, ...]
    present: tuple[str, ...]
    foes: tuple[Foe, ...]
    tactics: Tactics

    def skirmish(self) -> CoveSkirmish:
        act = rehearsal(self.game)
        for foe in self.foes:
            bring_on(act, steady(foe))
        game, usual = act.game, next(iter(self.game.genre.weapons), "1")
        party, foes = ([game.cast[one] for one in side] for side in (self.party, (*self.present, *act.created)))
        armed = self.tactics.weapon or usual
        weapons = {one.id: self._damage(armed) for one in party} | {
            one.id: self._damage(one.weapon or usual) for one in foes
        }
        return CoveSkirmish(game, party, foes, weapons, self.tactics, armed.lower())

    def _damage(self, weapon: str) -> Damage:
        return read_damage(weapon, self.game, any_at_all=True)

    def ladders(self) -> Iterator[Sequence[Change]]:
        weapons = sorted(self.game.genre.weapons, key=lambda name: self.game.genre.weapons[name].average)
        for row in range(len(self.foes)):
            yield [self._change(row, f"make them {calibre}", calibre=calibre) for calibre in CALIBRES]
            yield [self._change(row, f"arm them with {weapon.lower()}", weapon=weapon) for weapon in weapons]
            yield [self._change(row, f"give each {stun} STUN", stun=stun) for stun in range(5, 85, 5)]
            yield [self._change(row, f"make it {count} of them", count=count) for count in range(1, 9)]

    def _change(self, row: int, words: str, **fields: str | int) -> Change:
        foe = self.foes[row]
        changed = replace(self, foes=(*self.foes[:row], foe.but(**fields), *self.foes[row + 1 :]))
        return Change(
            f"{foe.name or f'Foe {row + 1}'}: {words}",
            changed,
            {f"foes.{row}.{name}": value for name, value in fields.items()},
        )


class LineUp(LiningUp[Cove], Tactics):
    """Bring on several foes at once. Its preview is the forecast of the party, as it stands, against them."""

    type: Literal["line_up"] = "line_up"
    foes: Foes = ()

    def decide(self, act: Play) -> None:
        foes = [*map(steady, self.foes)]
        if not self.keep_for_later(act, foes):
            for foe in foes:
                bring_on(act, foe, backstage=self.backstage)

    def preview(self, act: Play) -> Forecasting:
        cast = act.game.cast.values()
        party = tuple(one.id for one in cast if is_played(act.table, one))
        present = tuple(one.id for one in cast if self.with_scene and one.is_npc and one.place == "scene")
        tactics = Tactics(**self.model_dump(include=set(Tactics.model_fields)))
        return Forecasting(CoveEncounter(act.game, party, present, self.foes, tactics), fair=self.fair)


class EncounterFile(Model):
    game: Name
    tactics: Tactics = Tactics()
    party: Annotated[tuple[Draft, ...], Field(min_length=1, max_length=MOST_A_SIDE)]
    foes: Foes

    def problems(self) -> Iterator[str]:
        for number, draft in enumerate(self.party, start=1):
            yield from (f"In party, entry {number}: {problem}" for problem in draft.but(angst="-").problems(VITALITY))


def read_encounter(text: str) -> CoveEncounter:
    file, game = files.read(text, EncounterFile, EncounterFile.problems), Cove()
    for number, draft in enumerate(file.party, start=1):
        game = game.with_character(
            draft.person(VITALITY).but(id=str(number), seat=str(number), name=draft.name or f"Player {number}")
        )
    return CoveEncounter(game, tuple(game.cast), (), file.foes, file.tactics)

"""Lining foes up against a party: from the Principal's screen, or from a file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.games.sweet_valley_hell.model.character import HUMAN_HIT_POINTS, Character, HitPoints, Track
from homeroom.games.sweet_valley_hell.model.money import Funds, Money, Pops
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.games.sweet_valley_hell.model.state import HouseRules, ValleyState
from homeroom.games.sweet_valley_hell.odds.skirmish import ValleySkirmish
from homeroom.games.sweet_valley_hell.odds.tactics import Tactics
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.cast import line_up
from homeroom.games.sweet_valley_hell.rules.cast.building import suggested_build
from homeroom.games.sweet_valley_hell.rules.cast.homebrew import HomebrewFile, known_to
from homeroom.games.sweet_valley_hell.rules.cast.line_up import Foes
from homeroom.games.sweet_valley_hell.rules.cast.mobs import SMALLEST_MOB
from homeroom.games.sweet_valley_hell.rules.cast.npcs import Foe, bring_on, stage
from homeroom.games.sweet_valley_hell.rules.editions import new_game
from homeroom.games.sweet_valley_hell.rules.purse import PRINCIPALS_OWN, PRINCIPALS_PER_PLAYER
from homeroom.games.sweet_valley_hell.rules.session import RuleChanges
from homeroom.table.core.model import Model, Name
from homeroom.table.core.readers import GM
from homeroom.table.core.rehearsal import counted_ids, rehearsal
from homeroom.table.core.wording import counted
from homeroom.table.files import toml
from homeroom.table.forecast.encounter import MOST_A_SIDE, TYPICAL_PARTY, Change
from homeroom.table.forecast.forecasting import Forecasting
from homeroom.table.story.people.characters import is_played


@dataclass(frozen=True)
class ValleyEncounter:
    story: ValleyState
    party: tuple[str, ...]
    present: tuple[str, ...]
    """Foes who are in the cast already."""
    foes: tuple[Foe, ...]
    tactics: Tactics
    as_scene: bool = False
    """The foes come on as a prepared scene's do, so those who are in the cast already come back as they are."""

    def skirmish(self) -> ValleySkirmish:
        def sidelined(character: Character) -> Character:
            stays = not character.is_npc or character.place != "scene" or character.id in self.present
            return character if stays else character.but(place="backstage")

        act = rehearsal(self.story.with_each(sidelined))
        for foe in self.foes:
            if self.as_scene:
                stage(act, foe)
            else:
                bring_on(act, foe)
        cast = act.story.cast
        foes = [character for character in cast.values() if character.is_npc and character.place == "scene"]
        return ValleySkirmish(act.story, [cast[teen] for teen in self.party], foes, self.tactics)

    def ladders(self) -> Iterator[Sequence[Change]]:
        for row, foe in enumerate(self.foes):
            if found := self.story.kind_and_variant(foe.kind, foe.variant):
                yield from self._ladders(row, foe, *found)

    def _ladders(self, row: int, foe: Foe, key: str, variant: str) -> Iterator[Sequence[Change]]:
        kind = self.story.kinds[key]

        def change(words: str, **fields: str | int | bool) -> Change:
            foes = (*self.foes[:row], foe.but(**fields), *self.foes[row + 1 :])
            return Change(
                f"{kind.name}: {words}",
                replace(self, foes=foes),
                {f"foes.{row}.{name}": value for name, value in fields.items()},
            )

        for other, stats in kind.variants.items():
            if other != variant:
                yield [change(f"make it “{stats.label}”", kind=f"{key}/{other}", variant="")]
        yield [change(f"give each {counted(points, 'hit point')}", hit_points=points) for points in range(1, 21)]
        yield [
            change(f"{count} of them, one by one" if count > 1 else "just one", count=count, mob=False)
            for count in range(1, 9)
        ]
        # A mob of thirty is no stronger than one of three, so there is only one to try.
        yield [change("a mob of them, which is as strong at any size", count=max(foe.count, SMALLEST_MOB), mob=True)]


class LineUp(line_up.LineUp, Tactics):
    __doc__ = line_up.LineUp.__doc__

    def preview(self, act: Play) -> Forecasting:
        story, cast = act.story.without_prep(), act.story.cast.values()
        party = tuple(character.id for character in cast if is_played(act.table, character) and not character.finished)
        if is_typical := not party:
            teens = list(_typical_party(story))
            story, party = (
                story.but(cast=story.cast | {teen.id: teen for teen in teens}),
                tuple(teen.id for teen in teens),
            )
        if is_typical or not story.in_session:
            story = _with_allowances(story, party)
        # Starting a saved scene sends backstage whoever is here now.
        as_scene = self.for_later or bool(self.save_as)
        here = (
            character.id
            for character in cast
            if character.is_npc and character.place == "scene" and not character.finished
        )
        present = tuple(here) if self.with_scene and not as_scene else ()
        tactics = Tactics(**self.model_dump(include=set(Tactics.model_fields)))
        encounter = ValleyEncounter(story, party, present, self.foes, tactics, as_scene)
        return Forecasting(encounter, fair=self.fair, typical_party=is_typical)


def _typical_party(story: ValleyState) -> Iterator[Character]:
    """With the dice of the ready-made characters, on this table's build points."""
    for number, teen in enumerate(CATALOG.premades[:TYPICAL_PARTY], start=1):
        seat, (fight, sosh) = f"typical-{number}", suggested_build(story.rules.build_points, teen.best)
        yield Character(id=seat, seat=seat, name=f"Player {number}", fight=fight, sosh=sosh)


def _with_allowances(story: ValleyState, party: Sequence[str]) -> ValleyState:
    """Purses as a new session would fill them."""
    seats = {story.cast[teen].purse for teen in party}
    allowance = Funds(pops=story.rules.pops, money=story.rules.money)
    return story.but(
        purses={**dict.fromkeys(seats, allowance), GM: sum([PRINCIPALS_PER_PLAYER] * len(seats), PRINCIPALS_OWN)}
    )


class Teen(Model):
    name: Name = "Player"
    count: Annotated[int, Field(ge=1, le=MOST_A_SIDE)] = 1
    fight: Die
    sosh: Die
    body: HitPoints = HUMAN_HIT_POINTS
    mind: HitPoints = HUMAN_HIT_POINTS
    pops: Pops | None = None
    money: Money | None = None


class EncounterFile(HomebrewFile):
    game: Name
    tactics: Tactics = Tactics()
    house_rules: RuleChanges = RuleChanges()
    party: Annotated[tuple[Teen, ...], Field(min_length=1, max_length=MOST_A_SIDE)]
    foes: Foes

    def encounter(self) -> ValleyEncounter:
        rules = HouseRules(**self.house_rules.model_dump(exclude_none=True))
        story = new_game().but(rules=rules, homebrew=self.alone(), in_session=True)
        new_id, teens = counted_ids("player"), {}
        for teen in self.party:
            for number in range(1, teen.count + 1):
                name, seat = f"{teen.name} {number}" if teen.count > 1 else teen.name, new_id()
                body, mind = Track(base=teen.body), Track(base=teen.mind)
                story = story.with_character(
                    Character(id=seat, seat=seat, name=name, fight=teen.fight, sosh=teen.sosh, body=body, mind=mind)
                )
                teens[seat] = teen
        story = _with_allowances(story, tuple(teens))
        for seat, teen in teens.items():
            story = story.with_purse(
                seat, story.purse(seat).but(**teen.model_dump(include={"pops", "money"}, exclude_none=True))
            )
        return ValleyEncounter(story, tuple(teens), (), self.foes, self.tactics)


def read_encounter(text: str) -> ValleyEncounter:
    return toml.read(text, EncounterFile, known=known_to(new_game(), text)).encounter()

"""Monsters and people of the Principal's own, made in the app or loaded from a pack."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.base import Play, ValleyCommand, ValleyEvent, find_npc
from homeroom.games.sweet_valley_hell.catalog import CATALOG, Homebrew, Kind, Person, Variant
from homeroom.games.sweet_valley_hell.character import AT_STAKE, TRACKS, HitPoints, Skill, TrackName, Weakness
from homeroom.games.sweet_valley_hell.npcs import Foe
from homeroom.games.sweet_valley_hell.sizes import Die
from homeroom.games.sweet_valley_hell.state import Valley
from homeroom.table import files, spelling
from homeroom.table.lines import aside
from homeroom.table.model import Label, Name
from homeroom.table.packs import Pack, desk_of
from homeroom.table.refusal import Refusal
from homeroom.table.state import State


class ValleyPack(Pack[Foe], Homebrew):
    pass


class HomebrewAdded(ValleyEvent):
    stored_as = "homebrew_added"

    homebrew: Homebrew

    def holds(self, game: Valley) -> bool:
        return all(one.kind in (None, *game.kinds, *self.homebrew.kinds) for one in self.homebrew.people.values())

    def apply(self, game: Valley) -> Valley:
        old, new = game.homebrew, self.homebrew
        return game.but(homebrew=Homebrew.model_construct(kinds=old.kinds | new.kinds, people=old.people | new.people))


def _add(act: Play, homebrew: Homebrew) -> None:
    for key in (*homebrew.kinds, *homebrew.people):
        if "/" in key or spelling.matching(key, [*CATALOG.kinds, *CATALOG.people]):
            raise Refusal("name_taken", f"“{key}” can’t be used: it is in the rulebook already, or has a slash in it.")
    if names := [*homebrew.kinds, *homebrew.people]:
        act.record(HomebrewAdded(homebrew=homebrew), aside(f"Added to your book: {', '.join(names)}."))


def known_to(game: Valley, text: str) -> dict[str, Mapping[str, object]]:
    """The powers and kinds that a file may name, its own among them."""
    own = files.parse(text)
    own_kinds = own.get(spelling.matching("kinds", own) or "")
    return {"powers": CATALOG.powers, "kinds": {**game.kinds, **(own_kinds if isinstance(own_kinds, dict) else {})}}


def read_pack(game: Valley, text: str) -> ValleyPack:
    return files.read(text, ValleyPack, known=known_to(game, text))


def take_homebrew(act: Play, pack: ValleyPack) -> None:
    _add(act, pack.alone())


def pack_of(state: State[Valley], key: str, title: str) -> ValleyPack:
    return ValleyPack.model_validate({"game": key, "title": title, **desk_of(state.table), **dict(state.game.homebrew)})


class MakeMonster(ValleyCommand):
    """Add a kind of monster to this table's book, or replace the one of that name."""

    role = "gm"
    type: Literal["make_monster"] = "make_monster"
    name: Name
    wants: Label = ""
    alias: Name | None = None
    """How it looks to players. Left out, it passes for human."""
    body: HitPoints | None = None
    mind: HitPoints | None = None
    fight: Die | None = None
    sosh: Die | None = None
    powers: Annotated[tuple[Name, ...], Field(max_length=len(CATALOG.powers))] = ()
    bonus_skill: Skill = "fight"
    finisher: Name | None = None
    """Left out, it dies at 0 as anyone would."""
    finished_at: TrackName = "body"

    def decide(self, act: Play) -> None:
        for skill, track in AT_STAKE.items():
            if bool(getattr(self, skill)) != bool(getattr(self, track)):
                raise Refusal("half_a_skill", f"Give it both a {skill.title()} die and {track.title()}, or neither.")
        track_name = next((track for track in (self.finished_at, *TRACKS) if getattr(self, track)), None)
        weakness = Weakness(
            track=track_name,
            methods=(self.finisher,) if self.finisher else (),
            fate="destroyed",
            at_once=track_name is not None and not self.finisher,
        )
        kind = Kind(
            name=self.name,
            wants=self.wants,
            riddance=self.finisher or "",
            aliases=(self.alias,) if self.alias else (),
            powers=tuple(dict.fromkeys(spelling.named(power, CATALOG.powers) for power in self.powers)),
            weakness=weakness,
            variants={
                "usual": Variant(
                    label="Usual", **self.model_dump(include={"body", "mind", "fight", "sosh", "bonus_skill"})
                )
            },
        )
        _add(act, Homebrew(kinds={self.name: kind}))


class KeepNpc(ValleyCommand):
    """Put an NPC, as it is now, among this table's people, and so in its pack."""

    role = "gm"
    type: Literal["keep_npc"] = "keep_npc"
    character: Name

    def decide(self, act: Play) -> None:
        one = find_npc(act, self.character)
        body, mind = (track.base if track else None for track in (one.body, one.mind))
        person = Person(
            name=one.name,
            about=one.about,
            alias=one.alias,
            kind=one.kind,
            body=body,
            mind=mind,
            fight=one.fight,
            sosh=one.sosh,
        )
        _add(act, Homebrew(people={one.name: person}))

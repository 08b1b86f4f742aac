"""The monsters, people and powers in content/, checked as they are loaded."""

import tomllib
from pathlib import Path
from typing import TypeVar

from homeroom.games.sweet_valley_hell.character import HUMAN_HIT_POINTS, Skill, Weakness
from homeroom.games.sweet_valley_hell.sizes import Die
from homeroom.table.model import Model
from homeroom.table.rulebook import Passage

M = TypeVar("M", bound=Model)


class Ranges(Model):
    """What is usual for a kind. A stat with no range is one that the kind lacks."""

    body: tuple[int, int] | None = None
    mind: tuple[int, int] | None = None
    fight: tuple[Die, Die] | None = None
    sosh: tuple[Die, Die] | None = None


class Stats(Model):
    body: int | None = None
    mind: int | None = None
    fight: Die | None = None
    sosh: Die | None = None


class Variant(Stats):
    label: str
    bonus_skill: Skill = "fight"
    mind_range: tuple[int, int] | None = None


class Kind(Model):
    name: str
    wants: str
    how: str
    riddance: str
    notes: tuple[Passage, ...] = ()
    aliases: tuple[str, ...] = ()
    """How it looks to players. With none, it passes for human."""
    powers: tuple[str, ...] = ()
    reminders: tuple[str, ...] = ()
    unbeatable: bool = False
    weakness: Weakness
    ranges: Ranges = Ranges()
    variants: dict[str, Variant]
    """The first is the usual one."""


class Person(Stats):
    name: str
    about: str
    alias: str = ""
    kind: str | None = None
    body: int | None = HUMAN_HIT_POINTS
    mind: int | None = HUMAN_HIT_POINTS
    notes: tuple[Passage, ...] = ()


class Premade(Model):
    name: str
    looks: str
    best: Skill | None = None


class PowerText(Model):
    name: str
    rule: str
    summary: str


class Catalog(Model):
    kinds: dict[str, Kind]
    powers: dict[str, PowerText]
    people: dict[str, Person]
    premades: tuple[Premade, ...]
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]
    strangers: tuple[str, ...]
    """Aliases for monsters that pass for human: one list for every kind, so that an alias gives no kind away."""
    aims: tuple[str, ...]


def load(model: type[M], *files: str) -> M:
    texts = ((Path(__file__).parent / "content" / file).read_text("utf-8") for file in files)
    return model.model_validate({key: value for text in texts for key, value in tomllib.loads(text).items()})


CATALOG = load(Catalog, "monsters.toml", "powers.toml", "people.toml")

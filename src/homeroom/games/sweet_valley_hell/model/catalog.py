"""The monsters, people and powers in content/, checked as they are loaded."""

from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from homeroom.games.sweet_valley_hell.model.character import HUMAN_HIT_POINTS, HitPoints, Skill, Weakness
from homeroom.games.sweet_valley_hell.model.sizes import Die
from homeroom.table.core.cast_member import TextField
from homeroom.table.core.model import Label, Model, Name, Prose
from homeroom.table.files import toml
from homeroom.table.files.rulebook import Passage
from homeroom.table.files.toml import one_of
from homeroom.table.story.plot.ties import Relatives

M = TypeVar("M", bound=Model)

GAME_KEY = "sweet-valley-hell"

NONE = "none"
"""How a file says that a person has no Body or no Mind. TOML has no null, and a missing key means the usual 5."""

PersonsHitPoints = Annotated[HitPoints | None, BeforeValidator(lambda points: None if points == NONE else points)]

_CONTENT = Path(__file__).parents[1] / "content"


class Ranges(Model):
    """What is usual for a kind. A stat with no range is one that the kind lacks."""

    body: tuple[int, int] | None = None
    mind: tuple[int, int] | None = None
    fight: tuple[Die, Die] | None = None
    sosh: tuple[Die, Die] | None = None


class Stats(Model):
    body: HitPoints | None = None
    mind: HitPoints | None = None
    fight: Die | None = None
    sosh: Die | None = None


class Variant(Stats):
    label: Name
    bonus_skill: Skill = "fight"
    mind_range: tuple[int, int] | None = None


class Kind(Model):
    name: Name
    wants: Prose = ""
    how: Prose = ""
    riddance: Prose = ""
    notes: tuple[Passage, ...] = ()
    aliases: tuple[Name, ...] = ()
    """How it looks to players. With none, it passes for human."""
    powers: tuple[Annotated[Name, one_of("powers")], ...] = ()
    reminders: tuple[Prose, ...] = ()
    unbeatable: bool = False
    weakness: Weakness = Weakness(track="body", fate="dead", at_once=True)
    ranges: Ranges | None = None
    variants: Annotated[dict[Name, Variant], Field(min_length=1, max_length=20)]
    """The first is the usual one."""


class Person(Stats):
    name: Name
    about: Label = ""
    alias: Label = ""
    kind: Annotated[Name, one_of("kinds")] | None = None
    body: PersonsHitPoints = HUMAN_HIT_POINTS
    mind: PersonsHitPoints = HUMAN_HIT_POINTS
    notes: tuple[Passage, ...] = ()
    texts: dict[TextField, Prose] = {}
    """The words on their sheet."""
    variant: Name | None = None
    named: bool = True
    hides_name: bool = False
    """For a human. A monster always does."""
    bonus_skill: Skill = "fight"
    powers: tuple[Annotated[Name, one_of("powers")], ...] | None = None
    """Left out, like `weaknesses` and `unbeatable`, they are those of the kind."""
    weaknesses: tuple[Weakness, ...] | None = None
    unbeatable: bool | None = None


class Homebrew(Model):
    """What a pack holds for this game. The rulebook's own monsters and people are in the same form."""

    kinds: dict[Name, Kind] = {}
    people: dict[Name, Person] = {}

    def alone(self) -> "Homebrew":
        """Without the rest of the file that it came in."""
        return Homebrew.model_construct(kinds=self.kinds, people=self.people)


class Premade(Model):
    name: str
    looks: str
    best: Skill | None = None
    relatives: Relatives = ()


class PowerText(Model):
    name: str
    rule: str
    summary: str


class Edition(Homebrew):
    """The rulebook's monsters, people and powers, as they were when a table was made."""

    powers: dict[str, PowerText]


class Catalog(Edition):
    premades: tuple[Premade, ...]
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]
    strangers: tuple[str, ...]
    """Aliases for monsters that pass for human: one list for every kind, so that an alias gives no kind away."""
    marks: tuple[str, ...]
    """What is added to an alias to tell it from another, where a number would count those unseen."""
    aims: tuple[str, ...]

    @property
    def edition(self) -> Edition:
        return Edition(kinds=self.kinds, people=self.people, powers=self.powers)


def load(model: type[M], *names: str) -> M:
    return toml.read("\n".join((_CONTENT / name).read_text("utf-8") for name in names), model)


CATALOG = load(Catalog, "lists.toml", "monsters.toml", "people.toml", "powers.toml")

FIRST_EDITION = Edition.model_validate_json((_CONTENT / "first-edition.json").read_bytes())
"""What a table plays by if its log names no edition. Those campaigns depend on this file: never edit it."""

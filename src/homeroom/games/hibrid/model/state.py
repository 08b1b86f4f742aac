"""The state of a HiBRiD game, and what is derived from it."""

from collections.abc import Mapping
from typing import Self

from pydantic import JsonValue

from homeroom.games.hibrid.model.foe import Foe
from homeroom.games.hibrid.model.genre import Damage, Genre
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.ruleset import HouseRules, Ruleset
from homeroom.table.core import spelling
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.phrases import Phrase, chained
from homeroom.table.core.story import Story
from homeroom.table.story.building import LARGEST_CAST
from homeroom.table.story.plot.going_back import Since

Faces = tuple[int, ...] | None


class Use(Model):
    """One use of an Aspect, from its asking to its cost."""

    id: str
    character: str
    aspect: str
    target: str | None = None
    text: str = ""
    answer: str = ""
    """Written before a roll, and told only if it works."""
    entry: int | None = None
    """What a Temporal Jaunt goes back to."""
    action: Phrase = ""
    """That entry, in words that its user has been told."""
    since: tuple[Since, ...] | None = None
    """If that entry is a choice: what the Director can have unhappen, as things stood at the asking."""
    distance: int | None = None
    kilograms: int | None = None
    roll_cost: bool = False
    cost_faces: Faces = None
    roll_damage: bool = False
    damage_faces: Faces = None
    actions: int = 1
    objection: str = ""
    """Why the Director has to allow it before its target hears of it."""
    tested: bool = False
    """A roll has been called for, and made."""
    paid: bool = False
    cost_was: int | None = None
    """The STUN that it cost before a Jaunt took it back. Going again, it costs the same."""

    @property
    def in_full(self) -> Phrase:
        return chained([self.action, " " if self.action and self.text else "", self.text])


class Task(Model):
    """A d20 roll on its way to being made."""

    id: str
    actor: str
    what: str = ""
    using: str | None = None
    """None while the choice is left to the player."""
    target: str | None = None
    actions: int = 1
    called: bool = False
    """The Director asked for it, so it took no action."""
    call: str | None = None
    """Shared by the rolls that were asked of several at once."""
    secret: bool = False
    objection: str = ""
    """Why the Director has to allow it first. It is about the opposition once there is one."""

    damage: Damage | None = None
    roll_damage: bool = False
    first_aid: bool = False
    use: Use | None = None
    second_go: bool = False
    """A Jaunt has sent it round again."""

    difficulty: int | None = None
    if_unopposed: int | None = None
    """The difficulty, should its target's player not oppose."""
    opposing: str | None = None
    """What the target rolls with."""
    unopposed: bool = False
    hidden: bool = False

    ready: bool = False
    """The actor has said to roll."""
    regardless: bool = False
    """It is rolled even if the actor is out."""
    face: int | None = None
    opposing_face: int | None = None
    damage_faces: Faces = None


class Answer(Model):
    question: str
    answer: str


class Insight(Model):
    """A reading or a vision. It stays pinned for its owner and the Director."""

    id: str
    character: str
    target: str | None
    title: Phrase
    vision: str = ""
    answers: tuple[Answer, ...] = ()
    asking: str | None = None
    questions: int

    @property
    def questions_left(self) -> int:
        return self.questions - len(self.answers)


class Twist(Model):
    """A lucky opening that has been asked for, or a complication that its victim hasn't been told of."""

    id: str
    character: str
    text: str


class Standoff(Model):
    """One of the Substitute's fights: talk, counted in successes and slips, and a few rounds of blows (V30, V31)."""

    foes: tuple[str, ...]
    """The first leads. The others give up when that one does."""
    needed: int
    allowed: int
    """This many slips end the talking."""
    made: int = 0
    slips: int = 0
    blows: tuple[int, int] | None = None
    """The first and last rounds, once it has come to them."""
    missed: int | None = None
    """The entry of the latest roll that went against the party."""
    tricks: tuple[str, ...] = ()
    """The Aspects and strokes of luck that have had their one use."""

    @property
    def can_talk(self) -> bool:
        return self.slips < self.allowed


@remembered
def _ruleset(genre: Genre, rules: HouseRules) -> Ruleset:
    return Ruleset(genre=genre, rules=rules)


class HibridState(Ruleset, Story[Person]):
    round: int = 1
    """Counts up for the whole campaign."""
    order: tuple[str, ...] = ()
    order_began: int | None = None
    """The round in which turns began, while they are being taken."""
    difficulty: int | None = None
    """What an attempt is rolled against without asking the Director."""
    difficulty_hidden: bool = False
    people: dict[str, Foe] = {}
    """The table's own book."""
    tasks: dict[str, Task] = {}
    uses: dict[str, Use] = {}
    insights: dict[str, Insight] = {}
    openings: dict[str, Twist] = {}
    complications: dict[str, Twist] = {}
    lapsed: tuple[str, ...] = ()
    """The tasks and uses that were waiting when actions were last counted afresh. They have no action to give back."""
    calls: dict[str, dict[str, bool]] = {}
    """For each recent roll that was asked of several: who has rolled, and whether they succeeded."""
    standoff: Standoff | None = None
    deleted_names: tuple[str, ...] = ()
    """An undo can bring their bearers back, so no name is made up to match one."""

    @property
    def ruleset(self) -> Ruleset:
        """The same object from one state to the next, so that what is derived from it can be remembered."""
        return _ruleset(self.genre, self.rules)

    @property
    def in_turns(self) -> bool:
        return self.order_began is not None

    def as_counted(self, round: int) -> int:
        """The number that players know a round by, since each turn order counts from 1."""
        return round - (self.order_began or self.round) + 1

    def is_name_taken(self, name: str, *, but_for: str = "") -> bool:
        return any(other.name.casefold() == name.casefold() for other in self.cast.values() if other.id != but_for)

    def can_cast(self, foe: Mapping[str, JsonValue]) -> bool:
        """A foe with a name and nothing else calls on the book. Any other may name parts of the genre."""
        genre, name, aspect, weapon = self.genre, foe.get("name"), foe.get("aspect"), foe.get("weapon")
        if name and foe.keys() <= {"kind", "name"}:
            return spelling.matching(str(name), self.people) is not None
        wanted: list[tuple[str, Mapping[str, object]]] = [(str(aspect), genre.aspects)] if aspect else []
        if weapon and not any(map(str.isdigit, str(weapon))):
            wanted.append((str(weapon), genre.weapons))
        tables: dict[str, Mapping[str, object]] = {
            "attributes": genre.attributes,
            "ranks": genre.skills,
            "bonuses": genre.stats,
        }
        for field, known in tables.items():
            if isinstance(given := foe.get(field), dict):
                wanted += [(key, known) for key in given]
        return all(spelling.matching(key, known) for key, known in wanted)

    def with_stun(self, after: Person, *, faints: bool = False) -> Self:
        """With a person whose STUN may have changed. Falling, or a new hurt to someone stable, starts the bleeding."""
        before = self.cast[after.id]
        if self.stun(after) > 0:
            after = after.but(stable=False, bruised=after.bruised and after.stun_lost > 0)
        elif self.stun(before) > 0 or (before.stable and self.stun(after) < self.stun(before)):
            after = after.but(stable=faints, fell_in=self.round)
        return self.with_character(after)

    def after_exit(self, character: str) -> Self:
        return self.but(
            tasks={task.id: task for task in self.tasks.values() if character not in (task.actor, task.target)},
            uses={use.id: use for use in self.uses.values() if character not in (use.character, use.target)},
        )

    def without(self, character: str) -> Self:
        story = Story.without(self.after_exit(character), character)
        return story.but(
            deleted_names=(*self.deleted_names, self.cast[character].name)[-LARGEST_CAST:],
            order=tuple(other for other in self.order if other != character),
            insights={insight.id: insight for insight in self.insights.values() if insight.character != character},
            complications={twist.id: twist for twist in self.complications.values() if twist.character != character},
        )

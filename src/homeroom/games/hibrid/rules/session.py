"""Game sessions, house rules, and playing another genre."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal

from homeroom.games.hibrid.model.genre import VITALITY, Genre, read_genre
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.ruleset import HouseRules, IteRule, MultiActionRule, StrainRule
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, HibridEvent, Play
from homeroom.games.hibrid.rules.cast.homebrew import try_people
from homeroom.games.hibrid.rules.exits import close_session
from homeroom.games.hibrid.rules.rounds import OrderSet, leave_scene
from homeroom.table.core import spelling
from homeroom.table.core.events import Fact
from homeroom.table.core.lines import Line, public
from homeroom.table.core.model import Model, Name
from homeroom.table.core.phrases import mentions
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import in_scene
from homeroom.table.files.toml import FileText
from homeroom.table.story import house_rules, sessions
from homeroom.table.story.house_rules import RulesChanged
from homeroom.table.story.people.staging import try_foes

_LONGEST_FIGHT = 200
"""In entries."""


class TableSetUp(HibridEvent):
    stored_as = "table_set_up"
    lasting = True

    genre: Genre
    rules: HouseRules

    def apply(self, story: HibridState) -> HibridState:
        return story.but(genre=self.genre, rules=self.rules)


def set_up(act: Play) -> None:
    act.record(TableSetUp(genre=VITALITY, rules=HouseRules()))


class SessionStarted(sessions.SessionStarted[HibridState]):
    stored_as = "session_started"

    @property
    def also_does(self) -> str:
        return "Everyone’s PHYS and Ité came back for the new session."

    def apply(self, story: HibridState) -> HibridState:
        def refreshed(person: Person) -> Person:
            return person if person.fate else person.but(phys_lost=0, ite_spent=0, last_roll=None, surprised=False)

        return super().apply(story.with_each(refreshed))


class StartSession(sessions.StartSession[HibridState]):
    """Start the next session. PHYS and Ité come back; negative Ité stays."""

    rule = "V23"

    def start(self, act: Play, line: Line) -> None:
        ends_another = act.story.in_session
        act.record(SessionStarted(), line)
        if ends_another:
            leave_scene(act)
            close_session(act)


def _in_this_scene(act: Play) -> Iterator[Fact]:
    for entry in islice(act.sources.history.entries(act.sources.number, backwards=True), _LONGEST_FIGHT):
        if any(line.kind in ("scene", "session") for fact in entry.standing() for line in fact.lines):
            return
        yield from entry.standing()


class EndSession(sessions.EndSession[HibridState]):
    """End the session, and with it any turn order and all that waits. Rolls can still be made."""

    def fight_left(self, act: Play) -> list[Person] | None:
        """Friends take turns too, and turns outlast their fight, so it goes by who has attacked whom."""
        story, facts = act.story, [*_in_this_scene(act)]
        standing = {person.id: person for person in in_scene(story) if not story.is_out(person)}
        attacks = (task for task in story.tasks.values() if task.damage and not (task.use or task.secret))
        waiting = [{task.actor, task.target or ""} for task in attacks if task.actor in standing]
        gists = (line.gist for fact in facts for line in fact.lines if line.gist and line.audience is None)
        made = [{name.id for name in mentions(gist.text)} for gist in gists if gist.deed == "attacks"]
        party = {person.id for person in story.cast.values() if not person.is_npc}
        others = {one for pair in (*waiting, *made) if pair & party for one in pair - party}
        foes = [person for person in standing.values() if person.id in others]
        has_turns = any(standing[character].is_npc for character in story.order if character in standing)
        is_starting = not made and any(isinstance(fact.event, OrderSet) for fact in facts)
        return foes if waiting or (has_turns and (foes or is_starting)) else None

    def end(self, act: Play, line: Line) -> None:
        super().end(act, line)
        leave_scene(act)
        close_session(act)


class RuleChanges(Model):
    phys: Name | None = None
    ite: IteRule | None = None
    strain: StrainRule | None = None
    multi_action: MultiActionRule | None = None


class HouseRulesSet(RulesChanged[RuleChanges]):
    stored_as = "house_rules_set"


_TOLD = {
    "phys": "PHYS goes by “{}”",
    "ite": "Ité is {}",
    "strain": "someone knocked out by their own Aspect {}",
    "multi_action": "several actions are penalised “{}”",
}


class SetHouseRules(house_rules.SetHouseRules[HibridState], RuleChanges):
    """Change the house rules that are named."""

    type: Literal["set_house_rules"] = "set_house_rules"

    def change(self, act: Play, given: dict[str, Any]) -> None:
        if self.phys:
            given["phys"] = spelling.named(self.phys, act.story.genre.stats["PHYS"].variants)
        lines = (public(f"House rule: {_TOLD[name].format(value)}.") for name, value in given.items())
        act.record(HouseRulesSet(changes=RuleChanges(**given)), *lines)


class GenreLoaded(HibridEvent):
    stored_as = "genre_loaded"

    genre: Genre

    def holds(self, story: HibridState) -> bool:
        return not story.cast

    def apply(self, story: HibridState) -> HibridState:
        return story.but(genre=self.genre, rules=story.rules.but(phys=None))


class LoadGenre(HibridCommand):
    """Play by another genre file. The table keeps its own copy."""

    role = "gm"
    type: Literal["load_genre"] = "load_genre"
    text: FileText

    def decide(self, act: Play) -> None:
        genre = read_genre(self.text)
        if act.story.cast:
            raise Refusal(
                "has_characters", "A genre is loaded before there are any characters. Start a new table for it."
            )
        act.record(GenreLoaded(genre=genre), public(f"This table now plays {genre.title}.", "heading"))
        try:
            try_people(act.story, act.story.people.values())
            for scene in act.story.scenes.values():
                try_foes(act, scene.foes)
        except Refusal as misfit:
            reason = f"Someone in your book or a prepared scene doesn’t fit that genre. {misfit.message}"
            raise Refusal("has_characters", f"{reason} Delete them first, or start a new table for it.") from None

"""The options for a stop's moves that take a roll: who makes it, with what, and at what odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from homeroom.table.core.state import State
from homeroom.table.core.wording import percent
from homeroom.table.episode.hooks import Attempt, Difficulty, EpisodeRules
from homeroom.table.story.case.parts import Spot
from homeroom.table.views.prompts import ChoiceInput, Input, Option, TextInput, choices, option


def difficulty_of(spot: Spot) -> Difficulty:
    return "hard" if spot.shut else "usual"


@dataclass(frozen=True)
class Rollers:
    """One seat's characters, of whom any could make the move."""

    rules: EpisodeRules[Any]
    state: State[Any]
    actors: Sequence[Any]

    def look(self, spot: Spot, *, is_lead: bool) -> Option:
        skill, difficulty = self.rules.skill_for(self.state.story, spot.skill) or spot.skill, difficulty_of(spot)
        hard = ["hard"] if spot.shut else []
        if not self.actors[1:]:
            how, has = self._described(self.actors[0].id, skill, difficulty, *hard), {}
        else:
            how = ", ".join([skill, *hard])
            has = {one.id: self._described(one.id, skill, difficulty).removeprefix(skill) for one in self.actors}
        return self._option(f"{spot.label} ({how})", "look", skill, main=is_lead, has=has, spot=spot.label)

    def lean(self, person: str, *, is_lead: bool) -> Option:
        """Its odds would give away numbers that the players haven't been shown."""
        skill = self._skills(self.rules.lean_skills(self.state.story), None)
        return self._option(f"Lean on {person}", "lean", str(skill.default), skill, main=is_lead, person=person)

    def try_something(self) -> Option:
        odds = choices([("likely", "Likely"), ("even", "Could go either way"), ("unlikely", "A long shot")])
        aims = choices([("find", "Turn something up"), ("edge", "Get an edge for the showdown")])
        skill = self._skills(self.rules.skills(self.state.story), "usual")
        return self._option(
            "Try something else",
            "try_something",
            str(skill.default),
            TextInput(name="text", label="What do you try?"),
            skill,
            ChoiceInput(name="odds", label="How likely is it to work?", default="even", choices=odds),
            ChoiceInput(name="aim", label="In the hope that you", default="find", choices=aims),
        )

    def _chance(self, actor: str, skill: str, difficulty: Difficulty | None) -> str:
        if difficulty is None or not self.state.table.odds_shown:
            return ""
        found = self.rules.chance(self.state.story, Attempt(actor, skill, "", difficulty))
        return "" if found is None else percent(found)

    def _described(self, actor: str, skill: str, difficulty: Difficulty | None, *more: str) -> str:
        label = self.rules.skill_label(self.state.story, actor, skill)
        return ", ".join(filter(None, (label, *more, self._chance(actor, skill, difficulty))))

    def _briefly(self, actor: str, skill: str, difficulty: Difficulty | None) -> str:
        label = self.rules.skill_label(self.state.story, actor, skill)
        return self._chance(actor, skill, difficulty) or label.removeprefix(skill).strip()

    def _level(self, actor: str, skill: str) -> float:
        return self.rules.skill_level(self.state.story, actor, skill)

    def _skills(self, skills: Sequence[str], difficulty: Difficulty | None) -> ChoiceInput:
        first = self.actors[0].id

        def words(skill: str) -> str:
            if not self.actors[1:]:
                return self._described(first, skill, difficulty)
            each = (f"{one.name} {self._briefly(one.id, skill, difficulty)}".strip() for one in self.actors)
            return f"{skill} ({', '.join(each)})"

        best = max(skills, key=lambda skill: max(self._level(one.id, skill) for one in self.actors))
        label = "With (odds are for “could go either way”)" if self._chance(first, best, difficulty) else "With"
        return ChoiceInput(name="skill", label=label, default=best, choices=choices((s, words(s)) for s in skills))

    def _option(
        self,
        label: str,
        type: str,
        skill: str,
        /,
        *inputs: Input,
        main: bool = False,
        has: Mapping[str, str] = {},
        **fields: JsonValue,
    ) -> Option:
        """`has` goes after each name, where there is a choice of who makes it. The best at `skill` is first."""
        first = self.actors[0].id
        if not self.actors[1:]:
            return option(label, type, *inputs, kind=None, main=main, preview=False, character=first, **fields)
        ranked = sorted(self.actors, key=lambda actor: -self._level(actor.id, skill))
        names = ((actor.id, actor.name + has.get(actor.id, "")) for actor in ranked)
        whose = ChoiceInput(name="character", label="Who does it", default=ranked[0].id, choices=choices(names))
        return option(label, type, *inputs, whose, kind=None, main=main, preview=False, **fields)

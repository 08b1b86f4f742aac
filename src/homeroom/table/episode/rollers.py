"""The options for a stop's moves that take a roll: who makes it, with what, and at what odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from pydantic import JsonValue

from homeroom.table.core.state import State
from homeroom.table.core.wording import percent
from homeroom.table.episode.hooks import Attempt, Difficulty, EpisodeRules
from homeroom.table.story.case.case import Person
from homeroom.table.story.case.parts import Spot
from homeroom.table.story.plot.titles import npc_of
from homeroom.table.views.prompts import ChoiceInput, Input, Option, TextInput, choices, option


def difficulty_of(spot: Spot) -> Difficulty:
    return "hard" if spot.shut else "usual"


class _Terms(NamedTuple):
    difficulty: Difficulty = "usual"
    against: str | None = None


@dataclass(frozen=True)
class Rollers:
    """One seat's characters, of whom any could make the move."""

    rules: EpisodeRules[Any]
    state: State[Any]
    actors: Sequence[Any]

    def look(self, spot: Spot, *, is_lead: bool) -> Option:
        skill = self.rules.skill_for(self.state.story, spot.skill) or spot.skill
        how, has = self._with(skill, _Terms(difficulty_of(spot)), *(["hard"] if spot.shut else []))
        return self._option(f"{spot.label} ({how})", "look", skill, main=is_lead, has=has, spot=spot.label)

    def lean(self, person: Person, *, is_lead: bool) -> Option:
        """Where there is a choice of skills, its label has the odds of the one that is picked to begin with."""
        npc, skills = npc_of(self.state.story, person.card), self.rules.lean_skills(self.state.story)
        terms, name = _Terms(against=npc and npc.id), person.title
        best = self._best(skills, terms)
        if len(skills) == 1:
            how, has = self._with(best, terms)
            return self._option(f"Lean on {name} ({how})", "lean", best, main=is_lead, has=has, person=name, skill=best)
        how = self._described(self._ranked(best)[0].id, best, terms)
        pick = self._skills("With (against their own score in the same skill)", skills, best, terms)
        return self._option(f"Lean on {name} ({how})", "lean", best, pick, main=is_lead, person=name)

    def try_something(self) -> Option:
        odds = choices([("likely", "Likely"), ("even", "Could go either way"), ("unlikely", "A long shot")])
        aims = choices([("find", "Turn something up"), ("edge", "Get an edge for the showdown")])
        label = "With (odds are for “could go either way”)" if self.state.table.odds_shown else "With"
        skills = self.rules.skills(self.state.story)
        skill = self._skills(label, skills, self._best(skills, _Terms()), _Terms())
        return self._option(
            "Try something else",
            "try_something",
            str(skill.default),
            TextInput(name="text", label="What do you try?"),
            skill,
            ChoiceInput(name="odds", label="How likely is it to work?", default="even", choices=odds),
            ChoiceInput(name="aim", label="In the hope that you", default="find", choices=aims),
        )

    def _chance(self, actor: str, skill: str, terms: _Terms) -> str:
        if not self.state.table.odds_shown:
            return ""
        found = self.rules.chance(self.state.story, Attempt(actor, skill, "", *terms))
        return "" if found is None else percent(found)

    def _described(self, actor: str, skill: str, terms: _Terms, *more: str) -> str:
        label = self.rules.skill_label(self.state.story, actor, skill)
        return ", ".join(filter(None, (label, *more, self._chance(actor, skill, terms))))

    def _briefly(self, actor: str, skill: str, terms: _Terms) -> str:
        label = self.rules.skill_label(self.state.story, actor, skill)
        return self._chance(actor, skill, terms) or label.removeprefix(skill).strip()

    def _with(self, skill: str, terms: _Terms, *more: str) -> tuple[str, dict[str, str]]:
        """For a roll whose skill is settled: the words for its label, and for after each name."""
        if len(self.actors) == 1:
            return self._described(self.actors[0].id, skill, terms, *more), {}
        has = {actor.id: self._described(actor.id, skill, terms).removeprefix(skill) for actor in self.actors}
        return ", ".join([skill, *more]), has

    def _level(self, actor: str, skill: str) -> float:
        return self.rules.skill_level(self.state.story, actor, skill)

    def _best(self, skills: Sequence[str], terms: _Terms) -> str:
        """Against someone it is the likeliest, unless odds are hidden, when that would tell of their numbers."""
        by_chance = terms.against and len(skills) > 1 and self.state.table.odds_shown

        def worth(skill: str) -> tuple[Fraction | int, float]:
            actor = self._ranked(skill)[0].id
            chance = self.rules.chance(self.state.story, Attempt(actor, skill, "", *terms)) if by_chance else None
            return chance or 0, self._level(actor, skill)

        return max(skills, key=worth)

    def _ranked(self, skill: str) -> list[Any]:
        return sorted(self.actors, key=lambda actor: -self._level(actor.id, skill))

    def _skills(self, label: str, skills: Sequence[str], best: str, terms: _Terms) -> ChoiceInput:
        def words(skill: str) -> str:
            if len(self.actors) == 1:
                return self._described(self.actors[0].id, skill, terms)
            each = (f"{actor.name} {self._briefly(actor.id, skill, terms)}".strip() for actor in self.actors)
            return f"{skill} ({', '.join(each)})"

        named = choices((skill, words(skill)) for skill in skills)
        return ChoiceInput(name="skill", label=label, default=best, choices=named)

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
        if len(self.actors) == 1:
            return option(label, type, *inputs, kind=None, main=main, preview=False, character=first, **fields)
        ranked = self._ranked(skill)
        names = ((actor.id, actor.name + has.get(actor.id, "")) for actor in ranked)
        whose = ChoiceInput(name="character", label="Who does it", default=ranked[0].id, choices=choices(names))
        return option(label, type, *inputs, whose, kind=None, main=main, preview=False, **fields)

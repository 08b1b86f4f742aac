"""What commands would come to. Each class adds `preview` to the rules' command of its name, and takes its place."""

from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.odds.chances import Chance, Cost, asked_first, chance, chance_to_hold_off, cost_of
from homeroom.games.hibrid.odds.forecast import HibridEncounter, typical_party
from homeroom.games.hibrid.rules.aspects import using
from homeroom.games.hibrid.rules.aspects.jaunt_moments import past_moments
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.cast import building, line_up
from homeroom.games.hibrid.rules.cast.building import Draft
from homeroom.games.hibrid.rules.cast.line_up import Tactics
from homeroom.games.hibrid.rules.objections import objection_to
from homeroom.games.hibrid.rules.rolls import answering, attempts
from homeroom.games.hibrid.rules.rolls.resolution import describe
from homeroom.games.hibrid.rules.rounds import declared_actions, why_no_action
from homeroom.table.core.commands import Preview
from homeroom.table.core.phrases import read
from homeroom.table.core.refusal import Refusal
from homeroom.table.forecast.forecasting import Forecasting
from homeroom.table.story.people.characters import is_played


def _action_chance(act: Play, action: attempts.Action) -> Chance:
    task = action.task(act)
    actor = act.story.cast[task.actor]
    if not act.seat.is_gm and (reason := why_no_action(act.story, actor, in_turns=act.story.in_turns)):
        raise Refusal("no_action", reason)
    declared = task.but(actions=declared_actions(actor, action.actions))
    shown = asked_first(chance(act.seat, act.story, declared), objection_to(act.seat, act.story, task))
    if task.first_aid:
        return shown
    if task.target is None:
        ways = {using: declared.but(using=using) for using in act.story.genre.skills}
        return shown.but(success_with={using: chance(act.seat, act.story, way).success for using, way in ways.items()})
    doing = read(describe(act.story, task), act.seat.id)
    return shown.but(doing=f"{doing}, for {task.damage}" if task.damage else doing)


class Attempt(attempts.Attempt):
    __doc__ = attempts.Attempt.__doc__

    def preview(self, act: Play) -> Chance:
        return _action_chance(act, self)


class FirstAid(attempts.FirstAid):
    __doc__ = attempts.FirstAid.__doc__

    def preview(self, act: Play) -> Chance:
        return _action_chance(act, self)


class Oppose(answering.Oppose):
    __doc__ = answering.Oppose.__doc__

    def preview(self, act: Play) -> Chance:
        task = self.answered(act)
        return asked_first(chance_to_hold_off(act.seat, act.story, task), task.objection)


class RollTask(answering.RollTask):
    __doc__ = answering.RollTask.__doc__

    def preview(self, act: Play) -> Chance:
        return chance(act.seat, act.story, self.answered(act))


class UseAspect(using.UseAspect):
    __doc__ = using.UseAspect.__doc__

    def preview(self, act: Play) -> Cost:
        user, name = self.user_and_aspect(act)
        cost = cost_of(act.story, user, name, rolled=self.roll_cost)
        if act.story.genre.aspects[name].effect != "rewind":
            return cost
        actions, choices = past_moments(act, user)
        return cost.but(past_actions=actions, past_choices=choices)


class Workings(Preview):
    template = "workings.html"

    points_left: int
    skills: dict[str, int]
    stats: dict[str, int]
    aspect: str
    rolled_cost: Cost | None
    average_cost: Cost | None
    """None with no GM, where a cost is always rolled."""
    toughened_by: tuple[str, ...]
    """The attributes that add to STUN."""
    problems: tuple[str, ...]


def workings(story: HibridState, draft: Draft, *, has_no_gm: bool) -> Workings:
    genre, person = story.genre, draft.person(story.genre)
    return Workings(
        points_left=genre.attribute_points - sum(person.attributes.values()),
        skills={skill: story.modifier(person, skill) for skill in genre.skills},
        stats={stat: story.stat(person, stat) for stat in genre.stats},
        aspect=person.aspect or "",
        rolled_cost=cost_of(story, person, person.aspect, rolled=True) if person.aspect else None,
        average_cost=cost_of(story, person, person.aspect, rolled=False) if person.aspect and not has_no_gm else None,
        toughened_by=tuple(name for name, points in genre.stats["STUN"].per.items() if points > 0),
        problems=tuple(draft.problems(genre)),
    )


class Build(building.Build):
    __doc__ = building.Build.__doc__

    def preview(self, act: Play) -> Workings:
        return workings(act.story, self, has_no_gm=act.table.has_no_gm)


class LineUp(line_up.LineUp):
    __doc__ = line_up.LineUp.__doc__

    def preview(self, act: Play) -> Forecasting:
        cast = act.story.cast.values()
        party = tuple(person.id for person in cast if is_played(act.table, person))
        later = bool(self.save_as) or self.for_later
        present = tuple(
            person.id for person in cast if self.with_scene and not later and person.is_npc and person.place == "scene"
        )
        tactics = Tactics(**self.model_dump(include=set(Tactics.model_fields)))
        typical = {} if party else {person.id: person for person in typical_party(act.story.genre)}
        story = act.story.without_prep().but(cast=act.story.cast | typical)
        encounter = HibridEncounter(story, party or tuple(typical), present, self.foes, tactics, later)
        return Forecasting(encounter, fair=self.fair, typical_party=not party)

"""Rounds, turn order, surprise, and how many actions a round holds (V19, V20, V25)."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from homeroom.dice.sources import faces_for
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.ruleset import Ruleset
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, HibridEvent, PersonEvent, Play, find, find_own
from homeroom.games.hibrid.rules.harm import Bled, bleeds_now
from homeroom.table.core.cast_member import by_true_name, called
from homeroom.table.core.lines import Face, Line, Throw, aside, public
from homeroom.table.core.model import Id
from homeroom.table.core.phrases import say, series
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State, Table
from homeroom.table.core.wording import counted
from homeroom.table.story.building import LARGEST_CAST
from homeroom.table.story.people.characters import is_played, openly

MOST_ACTIONS = 9

Actions = Annotated[int, Field(ge=1, le=MOST_ACTIONS)]
Characters = Annotated[tuple[Id, ...], Field(max_length=LARGEST_CAST)]


def _fresh(person: Person) -> Person:
    return person.but(actions=1, acted=0, done=False, surprised=False)


def _past_rerolling(person: Person) -> Person:
    return _fresh(person).but(last_roll=None)


def _counted_afresh(story: HibridState, change: Callable[[Person], Person] = lambda person: person) -> HibridState:
    return story.with_each(change).but(lapsed=(*story.tasks, *story.uses))


class ActionsDeclared(PersonEvent):
    stored_as = "actions_declared"

    actions: int

    def change(self, person: Person) -> Person:
        return person.but(actions=self.actions)


class ActionTaken(PersonEvent):
    stored_as = "action_taken"

    declared: int
    counts_without_turns: bool = False
    """With no turn order it is counted too, until all that were declared have been taken."""
    patient: str | None = None
    """Whose bleeding it was spent on. First aid rests on the wound, whether or not it works."""

    def basis(self, state: State[HibridState]) -> object:
        story = state.story
        person, patient = story.cast.get(self.character), story.cast.get(self.patient or "")
        return person and story.is_out(person), patient and story.is_bleeding(patient)

    def apply(self, story: HibridState) -> HibridState:
        person = story.cast[self.character]
        person = person.but(actions=self.declared, acted=person.acted + 1)
        if story.order_began is not None:
            return story.with_character(person)
        if not self.counts_without_turns:
            return story
        return story.with_character(person if person.acted < person.actions else person.but(actions=1, acted=0))


class ActionReturned(PersonEvent):
    stored_as = "action_returned"

    def change(self, person: Person) -> Person:
        return person.but(acted=person.acted - 1) if person.acted > 1 else person.but(acted=0, actions=1)


class TurnEnded(PersonEvent):
    stored_as = "turn_ended"

    def change(self, person: Person) -> Person:
        return person.but(done=True)


class RoundEnded(HibridEvent):
    stored_as = "round_ended"

    def apply(self, story: HibridState) -> HibridState:
        return _counted_afresh(story, _past_rerolling).but(round=story.round + 1)


class OrderSet(HibridEvent):
    stored_as = "order_set"

    order: tuple[str, ...]
    rolled_with: str | None = None
    """If it was rolled, which shows everyone's number."""

    def apply(self, story: HibridState) -> HibridState:
        if order := tuple(character for character in self.order if character in story.cast):
            for person in map(story.cast.__getitem__, order):
                if (using := self.rolled_with) and person.is_npc and person.place == "scene":
                    seen = person.seen_rolling | {using: story.modifier(person, using)}
                    story = story.with_character(person.but(seen_rolling=seen))
            story = story if story.order_began else _counted_afresh(story)
            return story.but(order=order, order_began=story.order_began or story.round)
        return _counted_afresh(story, _fresh).but(order=(), order_began=None)


class SceneLeft(HibridEvent):
    stored_as = "scene_left"

    def apply(self, story: HibridState) -> HibridState:
        return _counted_afresh(story, _past_rerolling).but(order=(), order_began=None, standoff=None)


class SurpriseSet(PersonEvent):
    stored_as = "surprise_set"

    surprised: bool

    def change(self, person: Person) -> Person:
        return person.but(surprised=self.surprised)


def leave_scene(act: Play) -> None:
    """Turns end with their scene, and so do a standoff and the chance to roll one of its failures again."""
    act.record(SceneLeft())


def whose_turn(story: HibridState) -> Person | None:
    """As players are shown it: those backstage are passed over."""
    in_order = (story.cast[character] for character in story.order)
    return next(
        (person for person in in_order if person.place == "scene" and not (person.done or story.is_out(person))), None
    )


def keep_turn(act: Play, before: HibridState) -> None:
    """Whoever has just got up, and was passed over while down, waits for the next round."""
    now = whose_turn(before)
    for character in before.order:
        if now and character == now.id:
            return
        person = act.story.cast.get(character)
        if person and before.is_out(before.cast[character]) and not (person.done or act.story.is_out(person)):
            act.record(TurnEnded(character=character))


def declared_actions(person: Person, wanted: int | None) -> int:
    """The number is fixed by the first action of a round."""
    return person.actions if person.acted else wanted or person.actions


def why_no_action(ruleset: Ruleset, person: Person, *, in_turns: bool) -> str | None:
    if ruleset.is_out(person) or ruleset.is_dying(person):
        return f"{called(person)} is {ruleset.condition(person)}."
    if in_turns and person.acted >= person.actions:
        return f"{called(person)} has used {counted(person.acted, 'action')}, and has to wait for the next round."
    return None


def take_action(act: Play, person: Person, wanted: int | None, patient: str | None = None) -> int:
    """Returns how many actions it is one of."""
    act.check_may_roll()
    if reason := why_no_action(act.story, person, in_turns=act.story.in_turns):
        act.forbid("no_action", by_true_name(reason, person))
    actions = _check_declaration(person, wanted)
    act.record(ActionTaken(character=person.id, declared=actions, counts_without_turns=True, patient=patient))
    return actions


def _check_declaration(person: Person, wanted: int | None) -> int:
    actions = declared_actions(person, wanted)
    if wanted not in (None, actions):
        raise Refusal("actions_declared", f"{person.name} declared {counted(actions, 'action')} before the first roll.")
    return actions


class DeclareActions(HibridCommand):
    """Say how many actions this round holds, of whatever kind. It can be changed until the first is taken."""

    role = "seat"
    type: Literal["declare_actions"] = "declare_actions"
    character: Id
    actions: Actions

    def decide(self, act: Play) -> None:
        person = find_own(act, self.character)
        act.record(ActionsDeclared(character=person.id, actions=_check_declaration(person, self.actions)))


def takes_turns(table: Table, person: Person) -> bool:
    return person.place == "scene" and not person.fate and (person.is_npc or is_played(table, person))


def _in_sight(story: HibridState, order: tuple[str, ...]) -> list[Person]:
    return [story.cast[character] for character in order if story.cast[character].place == "scene"]


_NO_MORE_TURNS = public("No more turns, for now.", rule="V25").noted("fight_over", "The fight is over.")


def _order_line(people: list[Person]) -> Line:
    return public(say("Turn order: {names}.", names=series(people, "then")), rule="V25")


class SetOrder(HibridCommand):
    """Arrange the turn order, add to it or take from it. An empty one ends the taking of turns. Nobody bleeds by it."""

    role = "gm"
    type: Literal["set_order"] = "set_order"
    characters: Characters = ()

    def decide(self, act: Play) -> None:
        order = tuple(dict.fromkeys(find(act, character).id for character in self.characters))
        everyone, seen = [act.story.cast[character] for character in order], _in_sight(act.story, order)
        # A change that concerns only those backstage is the Director's alone.
        is_secret = seen == _in_sight(act.story, act.story.order)
        lines = [_order_line(everyone if is_secret else seen) if order else _NO_MORE_TURNS]
        if seen != everyone and not is_secret:
            lines.append(aside(say("With those backstage: {names}.", names=series(everyone, "then"))))
        with act.secretly(is_secret):
            act.record(OrderSet(order=order), *lines)


class RollOrder(HibridCommand):
    """Roll the turn order for everyone in the scene."""

    role = "gm"
    type: Literal["roll_order"] = "roll_order"
    faces: dict[Id, int] = {}
    """Real d20s, by character."""

    def decide(self, act: Play) -> None:
        story, using = act.story, act.story.genre.rolls.turn_order
        for character in self.faces:
            find(act, character)
        throws = {}
        for person in story.cast.values():
            if takes_turns(act.table, person):
                typed = self.faces.get(person.id)
                (face,) = faces_for((20,), act.dice, None if typed is None else [typed])
                modifier = story.modifier(person, using)
                throws[person.id] = Throw(
                    who=say("{who}", who=person),
                    faces=(Face(sides=20, face=face),),
                    caption=f"d20 + {using} {modifier}",
                    typed=typed is not None,
                    total=face + modifier,
                )
        if not throws:
            raise Refusal("nobody_here", "There is nobody in the scene to take turns.")
        order = tuple(sorted(throws, key=lambda character: -(throws[character].total or 0)))
        line = _order_line(_in_sight(story, order))
        act.record(
            OrderSet(order=order, rolled_with=using), line.but(throws=tuple(throws[character] for character in order))
        )


class EndTurn(HibridCommand):
    """Pass to whoever is next, without using up the round's actions."""

    role = "seat"
    type: Literal["end_turn"] = "end_turn"
    character: Id

    def decide(self, act: Play) -> None:
        person = find_own(act, self.character)
        if person.id not in act.story.order:
            raise Refusal("not_in_order", f"{person.name} isn’t in the turn order.")
        act.record(TurnEnded(character=person.id))


class NextRound(HibridCommand):
    """End the round, with or without a turn order. Each who is bleeding loses 1 PHYS."""

    role = "gm"
    type: Literal["next_round"] = "next_round"

    def decide(self, act: Play) -> None:
        number = act.story.as_counted(act.story.round + 1)
        act.record(RoundEnded(), public(f"Round {number}." if act.story.in_turns else "Ten seconds pass."))
        for person in act.story.cast.values():
            if bleeds_now(act.story, person):
                act.record(Bled(character=person.id), openly(person, "bleeds: 1 PHYS.", rule="V22"))


class Surprise(HibridCommand):
    """Catch someone off guard: until the round ends, they can't oppose."""

    role = "gm"
    type: Literal["surprise"] = "surprise"
    character: Id
    surprised: bool = True

    def decide(self, act: Play) -> None:
        person = find(act, self.character)
        line = openly(person, "is caught off guard." if self.surprised else "is on guard.", rule="V20")
        act.record(SurpriseSet(character=person.id, surprised=self.surprised), line)

"""Rounds, turn order, surprise, and how many actions a round holds (V19, V20, V25)."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.dice.sources import faces_for
from homeroom.games.hibrid.base import CoveCommand, CoveEvent, PersonEvent, Play, find, find_own
from homeroom.games.hibrid.harm import Bled, bleeds_now
from homeroom.games.hibrid.person import Person
from homeroom.games.hibrid.state import Cove
from homeroom.table.characters import LARGEST_CAST, called, is_played, openly
from homeroom.table.lines import Face, Throw, public
from homeroom.table.model import Id
from homeroom.table.refusal import Refusal
from homeroom.table.wording import counted, listed

Actions = Annotated[int, Field(ge=1, le=9)]
Characters = Annotated[tuple[Id, ...], Field(max_length=LARGEST_CAST)]


def _fresh(person: Person) -> Person:
    return person.but(actions=1, acted=0, done=False, surprised=False)


def _past_rerolling(person: Person) -> Person:
    return _fresh(person).but(last_roll=None)


class ActionTaken(PersonEvent):
    stored_as = "action_taken"

    declared: int

    def apply(self, game: Cove) -> Cove:
        one = game.cast[self.character]
        return (
            game
            if game.order_began is None
            else game.with_character(one.but(actions=self.declared, acted=one.acted + 1))
        )


class ActionReturned(PersonEvent):
    stored_as = "action_returned"

    def change(self, person: Person) -> Person:
        return person.but(acted=person.acted - 1) if person.acted > 1 else person.but(acted=0, actions=1)


class TurnEnded(PersonEvent):
    stored_as = "turn_ended"

    def change(self, person: Person) -> Person:
        return person.but(done=True)


class RoundEnded(CoveEvent):
    stored_as = "round_ended"

    def apply(self, game: Cove) -> Cove:
        return game.with_each(_past_rerolling).but(round=game.round + 1)


class OrderSet(CoveEvent):
    stored_as = "order_set"

    order: tuple[str, ...]

    def apply(self, game: Cove) -> Cove:
        if order := tuple(one for one in self.order if one in game.cast):
            return game.but(order=order, order_began=game.order_began or game.round)
        return game.with_each(_fresh).but(order=(), order_began=None)


class SceneLeft(CoveEvent):
    stored_as = "scene_left"

    def apply(self, game: Cove) -> Cove:
        return game.with_each(_past_rerolling).but(order=(), order_began=None)


class SurpriseSet(PersonEvent):
    stored_as = "surprise_set"

    surprised: bool

    def change(self, person: Person) -> Person:
        return person.but(surprised=self.surprised)


def leave_scene(act: Play) -> None:
    """Turns end with their scene, and so does the chance to roll one of its failures again."""
    act.record(SceneLeft())


def declared_actions(game: Cove, person: Person, wanted: int | None) -> int:
    """The number is fixed by the first action of a round."""
    return person.actions if game.order_began is not None and person.acted else wanted or 1


def why_no_action(game: Cove, person: Person) -> str | None:
    if game.is_out(person):
        return f"{called(person)} is {game.condition(person)}."
    if game.order_began is not None and person.acted >= person.actions:
        return f"{called(person)} has used {counted(person.acted, 'action')}, and has to wait for the next round."
    return None


def take_action(act: Play, person: Person, wanted: int | None) -> int:
    """Returns how many actions it is one of."""
    act.check_may_roll()
    if reason := why_no_action(act.game, person):
        act.forbid("no_action", reason)
    actions = declared_actions(act.game, person, wanted)
    if wanted not in (None, actions):
        raise Refusal("actions_declared", f"{person.name} declared {counted(actions, 'action')} before the first roll.")
    act.record(ActionTaken(character=person.id, declared=actions))
    return actions


def _order_line(act: Play, order: tuple[str, ...]) -> str:
    return listed((called(one) for one in map(act.game.cast.__getitem__, order) if one.place == "scene"), "then")


class SetOrder(CoveCommand):
    """Arrange the turn order, add to it or take from it. An empty one ends the taking of turns. Nobody bleeds by it."""

    role = "gm"
    type: Literal["set_order"] = "set_order"
    characters: Characters = ()

    def decide(self, act: Play) -> None:
        order = tuple(dict.fromkeys(find(act, one).id for one in self.characters))
        now, before = _order_line(act, order), _order_line(act, act.game.order)
        text = f"Turn order: {now}." if order else "No more turns, for now."
        # A change that concerns only those backstage is the Director's alone.
        act.in_secret = now == before
        act.record(OrderSet(order=order), public(text, rule="V25"))


class RollOrder(CoveCommand):
    """Roll the turn order for everyone in the scene."""

    role = "gm"
    type: Literal["roll_order"] = "roll_order"
    faces: dict[Id, int] = {}
    """Real d20s, by character."""

    def decide(self, act: Play) -> None:
        game, using = act.game, act.game.genre.rolls.turn_order
        for character in self.faces:
            find(act, character)
        throws = {}
        for one in game.cast.values():
            if one.place == "scene" and not one.fate and (one.is_npc or is_played(act.table, one)):
                typed = self.faces.get(one.id)
                (face,) = faces_for((20,), act.dice, None if typed is None else [typed])
                modifier = game.modifier(one, using)
                throws[one.id] = Throw(
                    who=one.name,
                    faces=(Face(sides=20, face=face),),
                    caption=f"+ {using} {modifier}",
                    typed=typed is not None,
                    total=face + modifier,
                )
        if not throws:
            raise Refusal("nobody_here", "There is nobody in the scene to take turns.")
        order = tuple(sorted(throws, key=lambda one: -(throws[one].total or 0)))
        line = public(f"Turn order: {_order_line(act, order)}.", rule="V25")
        act.record(OrderSet(order=order), line.but(throws=tuple(throws[one] for one in order)))


class EndTurn(CoveCommand):
    """Pass to whoever is next, without using up the round's actions."""

    role = "seat"
    type: Literal["end_turn"] = "end_turn"
    character: Id

    def decide(self, act: Play) -> None:
        one = find_own(act, self.character)
        if one.id not in act.game.order:
            raise Refusal("not_in_order", f"{one.name} isn’t in the turn order.")
        act.record(TurnEnded(character=one.id))


class NextRound(CoveCommand):
    """End the round, with or without a turn order. Each who is bleeding loses 1 PHYS."""

    role = "gm"
    type: Literal["next_round"] = "next_round"

    def decide(self, act: Play) -> None:
        began = act.game.order_began
        act.record(
            RoundEnded(), public("Ten seconds pass." if began is None else f"Round {act.game.round - began + 2}.")
        )
        for one in act.game.cast.values():
            if bleeds_now(act.game, one):
                act.record(Bled(character=one.id), openly(one, "bleeds: 1 PHYS.", rule="V22"))


class Surprise(CoveCommand):
    """Catch someone off guard: until the round ends, they can't oppose."""

    role = "gm"
    type: Literal["surprise"] = "surprise"
    character: Id
    surprised: bool = True

    def decide(self, act: Play) -> None:
        one = find(act, self.character)
        line = openly(one, "is caught off guard." if self.surprised else "is on guard.", rule="V20")
        act.record(SurpriseSet(character=one.id, surprised=self.surprised), line)

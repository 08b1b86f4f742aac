"""Apocalypse (S29)."""

from typing import Annotated, Literal

from pydantic import Field

from homeroom.games.sweet_valley_hell.model.character import Character, Omen, TrackName
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import (
    CharacterEvent,
    Play,
    ValleyCommand,
    ValleyEvent,
    find,
    find_own,
    of_power,
)
from homeroom.games.sweet_valley_hell.rules.hit_points import ReachedZero
from homeroom.games.sweet_valley_hell.rules.standing import condition, getting_up, is_down, untouchable
from homeroom.table.core.events import Mark
from homeroom.table.core.lines import public
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.story.building import LARGEST_CAST
from homeroom.table.story.people.characters import openly

EFFECTS: dict[Omen, str] = {"grace": "+2 Mind", "doom": "−3 Body"}
MOVES: dict[Omen, TrackName] = {"grace": "mind", "doom": "body"}


class OmenBegan(ValleyEvent):
    stored_as = "omen_began"

    omen: Omen
    through_session: int
    spared: tuple[str, ...]
    by: str | None = None

    def basis(self, state: State[ValleyState]) -> object:
        archon = state.story.cast.get(self.by or "")
        return archon is not None and has_apocalypse(archon)

    def apply(self, story: ValleyState) -> ValleyState:
        through = max(self.through_session, story.omens.get(self.omen, 0))
        story = story.with_each(
            lambda character: character if character.id in self.spared else _reached(character, self.omen, reached=True)
        )
        return story.but(omens={**story.omens, self.omen: through})


class OmenEnded(ValleyEvent):
    stored_as = "omen_ended"

    omen: Omen

    def holds(self, story: ValleyState) -> bool:
        return self.omen in story.omens

    def apply(self, story: ValleyState) -> ValleyState:
        story = story.with_each(lambda character: _reached(character, self.omen, reached=False))
        return story.but(omens={omen: through for omen, through in story.omens.items() if omen != self.omen})


class OmenReachSet(CharacterEvent):
    stored_as = "omen_reach_set"

    omen: Omen
    reached: bool

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and self.omen in story.omens

    def change(self, character: Character) -> Character:
        return _reached(character, self.omen, reached=self.reached)


class GotUp(CharacterEvent):
    """Changes nothing. Its line falls with the hits that had them down, while the omen's coming or going stands."""

    stored_as = "got_up"

    track: TrackName
    maximum: int
    """Of that track, while they were down."""

    def holds(self, story: ValleyState) -> bool:
        if not super().holds(story) or is_down(character := story.cast[self.character]):
            return False
        track = character.track(self.track)
        return track is not None and track.hurt >= self.maximum


def _tell_who_got_up(act: Play, before: ValleyState, omen: Omen, cause: Mark) -> None:
    for one in before.cast.values():
        track = one.track(MOVES[omen])
        if track and one.place != "mob" and (lines := getting_up(one, act.story.cast[one.id])):
            act.record(GotUp(character=one.id, track=MOVES[omen], maximum=track.maximum), *lines, cause=cause)


def _reached(character: Character, omen: Omen, *, reached: bool) -> Character:
    others = tuple(other for other in character.omens if other != omen)
    after = character.under((*others, omen) if reached else others)
    # Getting its hit points back doesn't raise what was already done for.
    return after if after.finished else after.but(fate=character.finished)


def has_apocalypse(character: Character) -> bool:
    return "apocalypse" in character.powers


def end_omen(act: Play, omen: Omen) -> None:
    before = act.story
    ended = act.record(OmenEnded(omen=omen), public(f"The {omen} over the Valley lifts.").noted("ended"))
    _tell_who_got_up(act, before, omen, ended)


def _check_in_force(act: Play, omen: Omen) -> None:
    if omen not in act.story.omens:
        raise Refusal("no_such_omen", f"There is no {omen} over the Valley.")


class Apocalypse(ValleyCommand):
    """Bring grace (+2 Mind) or doom (−3 Body) on everyone within 30 miles."""

    role = "seat"
    type: Literal["apocalypse"] = "apocalypse"
    character: Id
    omen: Omen
    at_session_end: bool = False
    """It then covers all of the next session, as it does when used between sessions."""
    spared: Annotated[tuple[Id, ...], Field(max_length=LARGEST_CAST)] = ()
    """Those who are far away. Only the Principal can name any."""

    def decide(self, act: Play) -> None:
        archon = find_own(act, self.character)
        if not has_apocalypse(archon) or archon.fate:
            raise Refusal("no_such_power", f"{archon.name} can’t do that.")
        act.check_may_roll()
        if self.spared and not act.seat.is_gm:
            raise Refusal("gm_only", "Only the Principal says who is too far away.")
        spared = [find(act, far_away) for far_away in self.spared]
        spared += [character for character in act.story.cast.values() if self.omen == "doom" and untouchable(character)]
        standing = [
            character.id
            for character in act.story.cast.values()
            if character.place != "mob" and not character.at_zero("body")
        ]
        through = act.story.session + (self.at_session_end or not act.story.in_session)
        sitting = "this episode" if act.table.has_no_gm else f"session {through}"
        before = act.story
        began = act.record(
            OmenBegan(
                omen=self.omen,
                through_session=through,
                spared=tuple(character.id for character in spared),
                by=archon.id,
            ),
            of_power(archon, "brings the Apocalypse.", "S29").noted("uncanny"),
            public(f"{self.omen.title()} falls on the Valley: {EFFECTS[self.omen]} until {sitting} ends.").noted(
                "uncanny"
            ),
        )
        _tell_who_got_up(act, before, self.omen, began)
        for character in (act.story.cast[character] for character in standing):
            if character.at_zero("body"):
                act.record(
                    ReachedZero(character=character.id, track="body"),
                    openly(character, f"is {condition(character)}.", rule="S17").noted_fall(
                        for_good=bool(character.finished)
                    ),
                )


class SetOmenReach(ValleyCommand):
    """Say whether a character is within reach of an Apocalypse that is in force."""

    role = "gm"
    type: Literal["set_omen_reach"] = "set_omen_reach"
    character: Id
    omen: Omen
    reached: bool

    def decide(self, act: Play) -> None:
        _check_in_force(act, self.omen)
        character = find(act, self.character)
        line = openly(character, f"is {'within' if self.reached else 'beyond'} reach of the {self.omen}.")
        event = OmenReachSet(character=character.id, omen=self.omen, reached=self.reached)
        before = act.story
        _tell_who_got_up(act, before, self.omen, act.record(event, line))


class LiftOmen(ValleyCommand):
    """End an Apocalypse early."""

    role = "gm"
    type: Literal["lift_omen"] = "lift_omen"
    omen: Omen

    def decide(self, act: Play) -> None:
        _check_in_force(act, self.omen)
        end_omen(act, self.omen)

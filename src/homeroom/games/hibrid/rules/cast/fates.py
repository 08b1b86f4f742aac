"""Death, retirement and rest (V22, V23)."""

from typing import Literal

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, PersonEvent, Play, find
from homeroom.games.hibrid.rules.rounds import keep_turn
from homeroom.table.core.lines import aside, public
from homeroom.table.core.model import Id
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.story.people import fates
from homeroom.table.story.people.characters import openly

TIME_PASSES = "Time passes. STUN comes back to all who aren’t bleeding."


class FateSet(fates.FateSet[HibridState]):
    stored_as = "fate_set"

    bled_out: bool = False

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and (not self.bled_out or story.is_dying(story.cast[self.character]))

    def basis(self, state: State[HibridState]) -> object:
        """Someone who was killed off while down lives, if they turn out not to have been down."""
        person = state.story.cast.get(self.character)
        return self.fate == "dead" and not self.bled_out and person and state.story.stun(person) <= 0


class PulledThrough(PersonEvent):
    stored_as = "pulled_through"

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and story.is_dying(story.cast[self.character])

    def apply(self, story: HibridState) -> HibridState:
        person = story.cast[self.character]
        return story.with_character(
            person.but(phys_lost=story.stat(person, "PHYS") - 1, stable=story.stun(person) <= 0)
        )


class Rested(PersonEvent):
    stored_as = "rested"

    wakes: bool = False

    def holds(self, story: HibridState) -> bool:
        if not super().holds(story):
            return False
        person = story.cast[self.character]
        return not story.is_bleeding(person) and (story.is_out(person) or not self.wakes)

    def change(self, person: Person) -> Person:
        return person.but(stun_lost=0, stable=False, bruised=False)


class JudgeDeath(HibridCommand):
    """Say whether someone at 0 PHYS dies. If not, they are stable at 1 PHYS."""

    role = "gm"
    type: Literal["judge_death"] = "judge_death"
    character: Id
    dies: bool

    def decide(self, act: Play) -> None:
        person = find(act, self.character)
        if not act.story.is_dying(person):
            raise Refusal("not_dying", f"{person.name} isn’t at 0 PHYS.")
        if self.dies:
            line = openly(person, "dies.", rule="V22").noted_fall(for_good=True)
            fates.seal(act, FateSet(character=person.id, fate="dead", bled_out=True), line)
        else:
            act.record(PulledThrough(character=person.id), openly(person, "pulls through, barely.").noted("ended"))


class SetFate(fates.SetFate[HibridState]):
    """Take a character out of the story or, with no `fate`, put them back as they were."""

    def decide(self, act: Play) -> None:
        before = act.story
        super().decide(act)
        keep_turn(act, before)

    def event(self) -> FateSet:
        return FateSet(character=self.character, fate=self.fate)


class Rest(HibridCommand):
    """Restore everyone's STUN and wake those who are stable. Whoever is bleeding, or at 0 PHYS, stays down."""

    role = "gm"
    type: Literal["rest"] = "rest"

    def decide(self, act: Play) -> None:
        act.tell(public(TIME_PASSES, "reward", "V23"))
        before = act.story
        for person in before.cast.values():
            if before.is_dying(person):
                act.tell(
                    aside(say("{who} is at 0 PHYS, and stays down until you say whether they live.", who=person), "V23")
                )
            elif person.stun_lost and not person.fate and not before.is_bleeding(person):
                if before.is_out(person):
                    act.record(Rested(character=person.id, wakes=True), openly(person, "wakes up.").noted("ended"))
                # Someone who turns out never to have fallen doesn't wake, but has still rested.
                act.record(Rested(character=person.id))
        keep_turn(act, before)

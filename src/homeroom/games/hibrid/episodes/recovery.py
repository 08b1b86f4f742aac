"""Between fights nobody is left bleeding, and nobody dies without their player's word (V33)."""

from typing import Literal

from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.base import HibridCommand, Play, find_own
from homeroom.games.hibrid.rules.cast.overrule import CharacterEdited, Edits
from homeroom.games.hibrid.rules.harm import Stabilised
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.state import State
from homeroom.table.core.wording import listed
from homeroom.table.episode.hooks import send
from homeroom.table.episode.offers import can_hang_out
from homeroom.table.episode.party import party
from homeroom.table.story.people.characters import openly

WAKES_WITH = 1 / 3
"""Of their STUN."""


def stop_bleeding(act: Play) -> None:
    for person in act.story.cast.values():
        if act.story.is_dying(person):
            send(act, "judge_death", character=person.id, dies=False)
        if act.story.is_bleeding(act.story.cast[person.id]):
            act.record(
                Stabilised(character=person.id), openly(person, "stops bleeding.", "reward", "V33").noted("ended")
            )


def get_up(act: Play) -> list[str]:
    """Returns the characters who came round."""
    stop_bleeding(act)
    down = [
        person for person in act.story.cast.values() if person.seat and not person.fate and act.story.is_out(person)
    ]
    for person in down:
        stun = max(1, round(act.story.stat(person, "STUN") * WAKES_WITH))
        line = openly(person, f"comes round, with {stun} STUN and a headache.", rule="V33").noted("ended")
        act.open_entry()
        act.record(CharacterEdited(character=person.id, edits=Edits(stun=stun), gets_up=True), line)
    return [person.id for person in down]


def rest(act: Play) -> None:
    stop_bleeding(act)
    if any(person.stun_lost and not person.fate for person in act.story.cast.values()):
        send(act, "rest")


def warning(state: State[HibridState]) -> str:
    """Of those with half their STUN or less, since the showdown starts with no rest."""
    story = state.story
    levels = ((person.name, story.stun(person), story.stat(person, "STUN")) for person in party(state))
    hurt = [
        f"{name} has {left} of {full} STUN" if left > 0 else f"{name} has no STUN left"
        for name, left, full in levels
        if 2 * left <= full
    ]
    if not hurt:
        return ""
    advice = "To heal, hang out first (1 tick)." if can_hang_out(story) else "Nobody attacks while you talk."
    return f"{listed(hurt)}, and there is no rest before the showdown. {advice}"


class ChooseFate(HibridCommand):
    """At a table with no GM, say whether your own character, at 0 PHYS, dies."""

    role = "seat"
    type: Literal["choose_fate"] = "choose_fate"
    character: Id
    dies: bool = False

    def decide(self, act: Play) -> None:
        person = find_own(act, self.character)
        if not act.table.has_no_gm:
            raise Refusal("directors_call", "At this table, that is for the Director to say.")
        if self.dies and act.story.is_dying(person):
            act.confirm("cannot_be_undone", f"Let {person.name} die? You can then make someone new.")
        send(act, "judge_death", character=person.id, dies=self.dies)

"""Commands for a whole mystery on the desk: preparing its scenes afresh, and deleting it."""

from typing import Literal

from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import prep
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import counted
from homeroom.table.files import toml
from homeroom.table.story.case.case import Case, case_with, mysteries
from homeroom.table.story.plot.card_events import NoteDeleted
from homeroom.table.story.plot.cards import find_card
from homeroom.table.story.plot.clocks import ClockDropped
from homeroom.table.story.prep.deleting import delete_it
from homeroom.table.story.prep.dependents import dependents
from homeroom.table.story.prep.mysteries import clock_of, prepare_scenes, scenes_of
from homeroom.table.story.prep.scenes import SceneDropped


class _OfMystery(TableCommand):
    role = "gm"
    note: Id
    """The mystery's own card."""

    def case(self, act: AnyAct) -> Case:
        if not mysteries([card := find_card(act, self.note)]):
            raise Refusal("not_a_mystery", f"“{card.heading}” isn’t a mystery’s own card.")
        return case_with(card, act.story.notes.values())

    def clear_away(self, act: AnyAct, case: Case) -> None:
        if (scenes := scenes_of(act.story, case)) and (clock := clock_of(act.story, case)):
            act.record(ClockDropped(clock=clock))
        for scene in scenes:
            act.record(SceneDropped(scene=scene.id))


class PrepareMystery(_OfMystery):
    """Make a mystery's scenes and clock from its cards as they stand, in place of any that it has."""

    type: Literal["prepare_mystery"] = "prepare_mystery"

    def decide(self, act: AnyAct) -> None:
        case = self.case(act)
        if problems := act.game.problems_with(act.story, case.cards):
            raise toml.refusal_for(problems, f"“{case.title}”")
        act.tell(prep(f"Scenes prepared: {case.title}"))
        if old := scenes_of(act.story, case):
            words = f"Replace its {counted(len(old), 'scene')} and its clock, with any changes that you made to them?"
            before = act.story
            self.clear_away(act, case)
            act.confirm("replace_scenes", words, dependents(before, act.state))
        prepare_scenes(act, case.card)


class DeleteMystery(_OfMystery):
    """Delete all of a mystery's cards, with its scenes and its clock."""

    type: Literal["delete_mystery"] = "delete_mystery"

    def decide(self, act: AnyAct) -> None:
        case = self.case(act)
        amount = f"{counted(len(case.cards), 'card')} and {counted(len(scenes_of(act.story, case)), 'scene')}"
        before = act.story
        act.tell(prep(f"Mystery deleted: {case.title}"))
        self.clear_away(act, case)
        for card in case.cards:
            act.record(NoteDeleted(note=card.id))
        question = f"{delete_it(case.title)} Its {amount} will go too."
        act.confirm("delete_mystery", question, dependents(before, act.state))

"""The party's own marks on the options of the three questions."""

from typing import Any, Literal

from homeroom.table.core.casebook import Question, Tick
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.model import Name
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import Story
from homeroom.table.episode.progress import now, with_episode


class GridTicked(StoryEvent):
    stored_as = "grid_ticked"

    episode: int
    box: str
    tick: Tick

    def holds(self, story: Story[Any]) -> bool:
        return story.casebook.episode is not None and story.casebook.episode.number == self.episode

    def apply(self, story: Story[Any]) -> Story[Any]:
        return with_episode(story, grid=now(story).episode.grid | {self.box: self.tick})


class TickGrid(TableCommand):
    """Mark an option of one of the three questions as `out` or `likely`, for the whole party. Empty clears it."""

    role = "seat"
    type: Literal["tick_grid"] = "tick_grid"
    question: Question
    option: Name
    tick: Tick = ""

    def decide(self, act: AnyAct) -> None:
        episode, case, _ = now(act.story)
        if self.option not in case.mystery.riddle(self.question).names:
            raise Refusal("no_such_option", "That isn’t one of the options of that question.")
        act.record(GridTicked(episode=episode.number, box=f"{self.question} {self.option}", tick=self.tick))

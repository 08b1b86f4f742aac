"""Summing up a roll that was asked of several at once."""

from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.rules.base import HibridEvent, Play
from homeroom.table.core.lines import EVERYONE, Line
from homeroom.table.core.phrases import say, series
from homeroom.table.core.state import State

_KEPT_FOR_REROLLS = 10


def _is_waiting(story: HibridState, call: str) -> bool:
    return any(task.call == call for task in story.tasks.values())


class CallSummedUp(HibridEvent):
    stored_as = "call_summed_up"

    call: str

    def basis(self, state: State[HibridState]) -> object:
        return _is_waiting(state.story, self.call)

    def apply(self, story: HibridState) -> HibridState:
        recent = list(story.calls)[-_KEPT_FOR_REROLLS:]
        return story.but(
            calls={call: story.calls[call] for call in story.calls if call in recent or _is_waiting(story, call)}
        )


def with_result(story: HibridState, task: Task, *, success: bool) -> HibridState:
    if task.call is None:
        return story
    return story.but(calls={**story.calls, task.call: {**story.calls.get(task.call, {}), task.actor: success}})


def summary(story: HibridState, task: Task) -> Line | None:
    """Once nobody who was asked along with that task is still to roll."""
    results = {who: success for who, success in story.calls.get(task.call or "", {}).items() if who in story.cast}
    if task.call is None or not results or _is_waiting(story, task.call):
        return None
    passed, failed = ([story.cast[who] for who in results if results[who] == side] for side in (True, False))
    text = say("Succeeded: {passed}. Failed: {failed}.", passed=series(passed), failed=series(failed))
    label = f"All told, “{task.what}”" if task.what else "All told"
    return Line(text=text, label=label, audience=EVERYONE)


def sum_up(act: Play, task: Task) -> None:
    if task.call and (line := summary(act.story, task)):
        act.record(CallSummedUp(call=task.call), line)

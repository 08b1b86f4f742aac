"""Summing up a roll that was asked of several at once."""

from homeroom.games.hibrid.model.state import Cove, Task
from homeroom.games.hibrid.rules.base import CoveEvent, Play
from homeroom.table.core.lines import EVERYONE, Line
from homeroom.table.core.state import State
from homeroom.table.core.wording import listed
from homeroom.table.story.characters import called

_KEPT_FOR_REROLLS = 10


def _is_waiting(game: Cove, call: str) -> bool:
    return any(task.call == call for task in game.tasks.values())


class CallSummedUp(CoveEvent):
    stored_as = "call_summed_up"

    call: str

    def basis(self, state: State[Cove]) -> object:
        return _is_waiting(state.game, self.call)

    def apply(self, game: Cove) -> Cove:
        recent = list(game.calls)[-_KEPT_FOR_REROLLS:]
        return game.but(
            calls={call: game.calls[call] for call in game.calls if call in recent or _is_waiting(game, call)}
        )


def with_result(game: Cove, task: Task, *, success: bool) -> Cove:
    if task.call is None:
        return game
    return game.but(calls={**game.calls, task.call: {**game.calls.get(task.call, {}), task.actor: success}})


def sum_up(act: Play, task: Task) -> None:
    """Once nobody who was asked along with that task is still to roll."""
    game = act.game
    results = {who: success for who, success in game.calls.get(task.call or "", {}).items() if who in game.cast}
    if task.call is None or not results or _is_waiting(game, task.call):
        return
    passed, failed = ([called(game.cast[who]) for who in results if results[who] == side] for side in (True, False))
    text = f"Succeeded: {listed(passed)}. Failed: {listed(failed)}."
    label = f"All told, “{task.what}”" if task.what else "All told"
    act.record(CallSummedUp(call=task.call), Line(text=text, label=label, audience=EVERYONE))

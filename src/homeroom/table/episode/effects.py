"""What a move, a choice or a fight costs the party or earns it."""

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Move
from homeroom.table.core.lines import public
from homeroom.table.core.story import S
from homeroom.table.episode.hooks import hooks, send
from homeroom.table.episode.leads import pay_something_new
from homeroom.table.episode.progress import advance, now
from homeroom.table.episode.stakes import add_edge, add_price
from homeroom.table.story.case.parts import Effect


def spend(act: Act[S], move: Move) -> None:
    progress = now(act.story).progress
    advance(act, moves=progress.moves - 1, moved=(*progress.moved, move.character))


def lose_a_move(act: Act[S]) -> None:
    """One of this stop's, or else of the next one's, if there is to be one."""
    _, _, progress = here = now(act.story)
    is_at_a_stop = progress.phase == "stop" or progress.resuming
    if is_at_a_stop and progress.moves > 0:
        advance(act, public("That costs a move.", "harm"), moves=progress.moves - 1)
    elif not here.time_is_up or (progress.phase == "travel" and not is_at_a_stop):
        advance(act, public("That costs a move at the next stop.", "harm"), moves=min(0, progress.moves) - 1)


def come_round(act: Act[S]) -> None:
    """Before anything that is told of the party, since nobody who is down can take a part in it."""
    if hooks(act).bring_round(act) and not now(act.story).case.is_only_scenes:
        lose_a_move(act)


def tick(act: Act[S]) -> None:
    _, _, progress = here = now(act.story)
    if not here.time_is_up:
        advance(act, time=progress.time + 1)
        if (clock := act.story.clocks.get(progress.clock)) and clock.filled < clock.segments:
            send(act, "tick_clock", clock=clock.id)


def bring_about(act: Act[S], *effects: Effect) -> None:
    for effect in effects:
        match effect:
            case "time":
                tick(act)
            case "edge":
                add_edge(act)
            case "price":
                add_price(act)
            case "rest":
                hooks(act).rest(act)
            case "lead":
                pay_something_new(act)

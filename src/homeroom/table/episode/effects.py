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


def come_round(act: Act[S]) -> None:
    """Before anything that is told of the party, since nobody who is down can take a part in it."""
    if not hooks(act).bring_round(act) or now(act.story).case.is_only_scenes:
        return
    progress = now(act.story).progress
    has_moves_here = progress.moves > 0 and (progress.phase == "stop" or progress.resuming)
    if has_moves_here:
        advance(act, public("That costs a move.", "harm"), moves=progress.moves - 1)
    elif progress.phase == "travel" or not now(act.story).time_is_up:
        where = "" if progress.resuming else " at the next stop"
        advance(act, public(f"That costs a move{where}.", "harm"), moves=min(0, progress.moves) - 1)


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

"""The prompts and moves that every game has."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from homeroom.table.core.model import remembered
from homeroom.table.core.state import Claim, Seat, State, Table, UndoRequest
from homeroom.table.core.story import S
from homeroom.table.core.wording import listed
from homeroom.table.story.building import LARGEST_CAST, names_in_play
from homeroom.table.views.prompts import Option, Prompt, option


def prompts(state: State[Any], seat: Seat, session_note: str) -> Iterator[Prompt]:
    table = state.table
    if table.paused:
        resume = (option("Play on", "resume", main=True),) if seat.is_gm else ()
        yield Prompt(id="paused", kind="paused", text="Someone raised the pause card.", mine=seat.is_gm, options=resume)
    for request in table.undo_requests:
        if seat.is_gm or request.seat == seat.id:
            yield _undo_request(request, table.seats[request.seat].name, seat.is_gm)
    if seat.is_gm:
        yield from (_claim(claim, table.seats[claim.seat].name) for claim in table.claims.values())
        if not state.story.in_session:
            yield _next_session(table, state.story.session + 1, session_note)


def _undo_request(request: UndoRequest, asker: str, for_gm: bool) -> Prompt:
    decline = option("It stands" if for_gm else "Never mind", "decline_undo", entry=request.entry)
    return Prompt(
        id=f"undo-{request.entry}",
        kind="undo",
        text=f"{asker} asks for an undo" if for_gm else "You asked for an undo",
        details=(request.what,),
        mine=for_gm,
        options=(decline, option("Undo it", "undo", entry=request.entry, main=True)) if for_gm else (decline,),
    )


def _claim(claim: Claim, name: str) -> Prompt:
    warning = "The seat comes with its secrets, and any other device on it is signed out."
    return Prompt(
        id=f"claim-{claim.id}",
        kind="claim",
        text=f"Someone says they’re {name}",
        details=(f"Their screen shows {claim.number}. {warning}",),
        mine=True,
        options=(
            option("That’s not them", "answer_claim", claim=claim.id, approve=False),
            option("Let them in", "answer_claim", claim=claim.id, approve=True, main=True),
        ),
    )


def _next_session(table: Table, number: int, note: str) -> Prompt:
    names = [seat.name for seat in table.players]
    seated = f"{listed(names)} {'are' if names[1:] else 'is'} seated. {note}".strip()
    nobody = "Show them the QR code. They join on their phones, and build characters in a few taps."
    return Prompt(
        id="next-session",
        kind="session",
        text="Ring the bell" if names else "Get your players in",
        details=(seated if names else nobody,),
        mine=True,
        options=(option(f"Start session {number}", "start_session", main=bool(names)),),
    )


def moves(state: State[S], seat: Seat, ready_made: Callable[[S], Iterable[Option]]) -> Iterator[Option]:
    table, story = state.table, state.story
    if seat.is_gm:
        yield from _gms_moves(table, story.session if story.in_session else None)
    elif not story.own_character(seat.id) and len(story.cast) < LARGEST_CAST:
        taken = names_in_play(table, story)
        yield from (build for build in ready_made(story) if str(build.command["name"]).casefold() not in taken)


@remembered
def _gms_moves(table: Table, session: int | None) -> tuple[Option, ...]:
    found = [option("Open the rolls again", "hold_rolls", held=False)] if table.rolls_held else []
    if session is not None:
        found.append(option(f"End session {session}", "end_session"))
    return tuple(found)

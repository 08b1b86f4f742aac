"""The prompts and moves that every game has."""

from collections.abc import Callable, Iterable, Iterator

from homeroom.table.core.model import remembered
from homeroom.table.core.state import Claim, Seat, State, Table, UndoRequest
from homeroom.table.core.story import S
from homeroom.table.core.wording import listed
from homeroom.table.story.building import LARGEST_CAST
from homeroom.table.story.people.characters import names_in_play
from homeroom.table.views.prompts import ChoiceInput, Option, Prompt, Reminder, choices, option


def prompts(state: State[S], seat: Seat, session_note: str, remind: Callable[[S], Reminder]) -> Iterator[Prompt]:
    table = state.table
    chairs = table.chairs(seat)
    if table.paused:
        resume = (option("Play on", "resume", main=True),) if chairs else ()
        yield Prompt(id="paused", kind="paused", text="Someone raised the pause card.", mine=chairs, options=resume)
    for request in table.undo_requests:
        if chairs or request.seat == seat.id:
            yield _undo_request(table, request, seat)
    if chairs:
        yield from (_claim(table, claim, seat) for claim in table.claims.values())
    if table.has_no_gm and seat in table.present:
        yield from (_said_to_be_away(table, absentee, seat) for absentee in table.said_to_be_away)
    if seat.is_gm and not state.story.in_session:
        yield _next_session(table, state.story.session + 1, session_note, remind(state.story))


def _undo_request(table: Table, request: UndoRequest, seat: Seat) -> Prompt:
    is_own = request.seat == seat.id and not seat.is_gm
    decides = not is_own or (table.has_no_gm and table.may_agree_to(request, seat.id))
    decline = option("Never mind" if is_own else "It stands", "decline_undo", entry=request.entry)
    return Prompt(
        id=f"undo-{request.entry}",
        kind="undo",
        text="You asked for an undo" if is_own else f"{table.seats[request.seat].name} asks for an undo",
        details=(request.what,),
        mine=decides,
        options=(decline, option("Undo it", "undo", entry=request.entry, main=True)) if decides else (decline,),
    )


def let_in(people: int) -> str:
    return "Let both in" if people == 2 else f"Let all {people} in"


def _claim(table: Table, claim: Claim, seat: Seat) -> Prompt:
    name, is_own = table.seats[claim.seat].name, claim.seat == seat.id
    signed_out = "this device" if is_own else "any other device on it"
    warning = f"The seat comes with its secrets, and {signed_out} is signed out."
    details = [f"Their screen shows {claim.number}. {warning}"]
    options = [
        option("That’s not me" if is_own else "That’s not them", "answer_claim", claim=claim.id, approve=False),
        option("That’s me" if is_own else "Let them in", "answer_claim", claim=claim.id, approve=True, main=True),
    ]
    # When the server's address has changed, everyone asks at once.
    together = [lone for lone in table.lone_claims if lone.seat != seat.id]
    if claim in together and (others := [other for other in together if other != claim]):
        waiting = listed(f"{table.seats[other.seat].name} ({other.number})" for other in others)
        details.append(f"Also waiting: {waiting}.")
        ids = [other.id for other in others]
        options.append(option(let_in(len(together)), "answer_claim", claim=claim.id, approve=True, others=[*ids]))
    return Prompt(
        id=f"claim-{claim.id}",
        kind="claim",
        text="Is that you, on another device?" if is_own else f"Someone says they’re {name}",
        details=tuple(details),
        mine=True,
        options=tuple(options),
    )


def _said_to_be_away(table: Table, absentee: str, seat: Seat) -> Prompt:
    name, by = table.seats[absentee].name, table.seats[table.said_to_be_away[absentee]]
    says = f"{by.name} thinks so. Play would go on without them, and they can come back with one tap."
    text, here, decides = f"Has {name} left?", "They’re here", True
    if seat.id == absentee:
        text, says, here, decides = "Are you still there?", f"{by.name} thinks that you have left.", "I’m here", False
    elif seat.id == by.id:
        here, decides = "Never mind", not table.can_agree_on_absence(absentee, by.id)
        says = "Nobody else is here to ask." if decides else "One other player has to agree."
    stay = option(here, "mark_away", kind="still_here", main=seat.id == absentee, seat=absentee, away=False)
    return Prompt(
        id=f"away-{absentee}",
        kind="away",
        text=text,
        details=(says,),
        mine=decides or seat.id == absentee,
        options=(stay, option("Mark them away", "mark_away", main=True, seat=absentee)) if decides else (stay,),
    )


def _next_session(table: Table, number: int, note: str, reminder: Reminder) -> Prompt:
    names = [seat.name for seat in table.players]
    seated = f"{listed(names)} {'are' if names[1:] else 'is'} seated. {note}".strip()
    nobody = "Show them the QR code. They join on their phones, and build characters in a few taps."
    return Prompt(
        id="next-session",
        kind="session",
        text="Ring the bell" if names else "Get your players in",
        details=(seated if names else nobody, *reminder.details),
        mine=True,
        options=(option(f"Start session {number}", "start_session", main=bool(names)), *reminder.options),
    )


def moves(state: State[S], seat: Seat, ready_made: Callable[[S], Iterable[Option]]) -> Iterator[Option]:
    table, story = state.table, state.story
    if seat.is_gm:
        yield from _gms_moves(table, story.session if story.in_session else None)
    elif not story.own_character(seat.id) and len(story.cast) < LARGEST_CAST:
        taken = names_in_play(table, story)
        yield from (build for build in ready_made(story) if str(build.command["name"]).casefold() not in taken)
    if table.has_no_gm and not seat.is_gm:
        yield from _coming_and_going(table, seat)


@remembered
def _coming_and_going(table: Table, seat: Seat) -> tuple[Option, ...]:
    if seat.away:
        return (option("I’m back", "mark_away", kind="come_back", main=True, seat=seat.id, away=False),)
    others = choices((other.id, other.name) for other in table.others_present(seat.id, *table.said_to_be_away))
    who = ChoiceInput(name="seat", label="Who has left?", choices=others)
    return (option("Mark someone away", "mark_away", who),) if others else ()


@remembered
def _gms_moves(table: Table, session: int | None) -> tuple[Option, ...]:
    found = [option("Open the rolls again", "hold_rolls", held=False)] if table.rolls_held else []
    if session is not None:
        found.append(option(f"End session {session}", "end_session"))
    return tuple(found)

"""Taking, leaving and getting back a seat."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from homeroom.table.core.commands import AnyAct, Role, TableCommand
from homeroom.table.core.events import TableEvent, Told
from homeroom.table.core.lines import Line, aside, public
from homeroom.table.core.memory import Party
from homeroom.table.core.model import LONGEST_TEXT, Id, Name, without
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import Claim, Seat, Table
from homeroom.table.story.plot.journal import JournalWritten, with_added
from homeroom.table.story.plot.messages import ends_handed_over, seat_party, thread_key
from homeroom.table.story.plot.recaps.previously import redo_recap
from homeroom.table.tools.notebook import NotebookJoined

MOST_SEATS = 30


class SeatTaken(TableEvent):
    stored_as = "seat_taken"
    lasting = True

    seat: Seat

    def holds(self, table: Table) -> bool:
        return self.seat.id not in (*table.seats, SCREEN) and ":" not in (self.seat.holder or "")

    def apply(self, table: Table) -> Table:
        return table.with_seat(self.seat)


class SeatRemoved(TableEvent):
    stored_as = "seat_removed"
    lasting = True

    seat: str

    def apply(self, table: Table) -> Table:
        return table.but(
            seats=without(table.seats, self.seat),
            claims={claim.id: claim for claim in table.claims.values() if claim.seat != self.seat},
            undo_requests=tuple(request for request in table.undo_requests if request.seat != self.seat),
            said_to_be_away={seat: by for seat, by in table.said_to_be_away.items() if self.seat not in (seat, by)},
        )


class SeatReturned(TableEvent):
    stored_as = "seat_returned"
    lasting = True

    seat: str
    holder: str

    def holds(self, table: Table) -> bool:
        return (
            self.seat in table.seats
            and self.seat != GM
            and table.seat_held_by(self.holder) is None
            and ":" not in self.holder
        )

    def apply(self, table: Table) -> Table:
        return table.with_seat(table.seats[self.seat].but(holder=self.holder, away=False))


class SeatClaimed(TableEvent):
    stored_as = "seat_claimed"
    lasting = True

    claim: Claim

    def apply(self, table: Table) -> Table:
        return table.but(claims={**table.claims, self.claim.id: self.claim})


class ClaimAnswered(TableEvent):
    stored_as = "claim_answered"
    lasting = True

    claim: str
    approved: bool

    def apply(self, table: Table) -> Table:
        if self.approved:
            table = table.with_seat(table.seats[table.claims[self.claim].seat].but(holder=self.claim))
        return table.but(claims=without(table.claims, self.claim))


class ClaimDropped(TableEvent):
    """It ends with no answer from the GM."""

    stored_as = "claim_dropped"
    lasting = True

    claim: str
    why: Literal["withdrawn", "spare"]

    def apply(self, table: Table) -> Table:
        return table.but(claims=without(table.claims, self.claim))


class InviteChanged(TableEvent):
    stored_as = "invite_changed"
    lasting = True

    open: bool
    renewals: int

    def apply(self, table: Table) -> Table:
        return table.but(invite_open=self.open, invite_renewals=self.renewals)


def _for_the_chair(act: AnyAct, text: str) -> Line:
    return public(text) if act.table.has_no_gm else aside(text)


def take_seat(act: AnyAct, name: str, *, has_phone: bool, id: str | None = None) -> None:
    if len(act.table.seats) >= MOST_SEATS:
        raise Refusal("table_full", f"A table has at most {MOST_SEATS} seats, and they are all taken.")
    if act.table.seat_called(name):
        raise Refusal("name_taken", f"{name} is already at this table. Someone else of that name can add an initial.")
    seat_id = id or act.create()
    seat = Seat(id=seat_id, name=name, holder=seat_id if has_phone else None)
    act.record(SeatTaken(seat=seat), public(f"{name} takes a seat."))
    act.game.welcome(act, seat)


class Join(TableCommand):
    role = "invited"
    type: Literal["join"] = "join"
    name: Name

    def decide(self, act: AnyAct) -> None:
        take_seat(act, self.name, has_phone=True)
        # The one that everyone shares says “you” of a session that they weren't at.
        redo_recap(act)


class ClaimSeat(TableCommand):
    role = "invited"
    type: Literal["claim_seat"] = "claim_seat"
    seat: Id

    def decide(self, act: AnyAct) -> None:
        seat = act.player(self.seat)
        if len(act.table.claims) >= MOST_SEATS:
            raise Refusal("too_many_claims", f"{MOST_SEATS} people are already waiting to be let in.")
        act.record(SeatClaimed(claim=Claim(id=act.create(), seat=seat.id, number=9 + act.dice.roll(90))))


def _claimed_seat(act: AnyAct, claim: str) -> Seat:
    if claim not in act.table.claims:
        raise Missing("no_such_claim", "That request is no longer waiting.")
    return act.table.seats[act.table.claims[claim].seat]


class WithdrawClaim(TableCommand):
    role = "invited"
    anonymous = True
    type: Literal["withdraw_claim"] = "withdraw_claim"
    claim: Id

    def decide(self, act: AnyAct) -> None:
        line = aside(f"A claim to be {_claimed_seat(act, self.claim).name} was withdrawn.")
        act.record(ClaimDropped(claim=self.claim, why="withdrawn"), line)


class AddSeat(TableCommand):
    """Seat a player who has no phone. The GM plays for them."""

    role = "gm"
    type: Literal["add_seat"] = "add_seat"
    name: Name

    def decide(self, act: AnyAct) -> None:
        take_seat(act, self.name, has_phone=False)


class RemoveSeat(TableCommand):
    """Remove a player for good. Their key stops working; their character stays."""

    role = "gm"
    type: Literal["remove_seat"] = "remove_seat"
    seat: Id

    def decide(self, act: AnyAct) -> None:
        seat = act.player(self.seat)
        goes = ["The cards that only they were told, their votes and their journal go with the seat."]
        if character := act.story.own_character(seat.id):
            goes.append(f"{character.name} goes backstage, and you can give them to a player who has no character.")
        act.confirm("cannot_be_undone", f"Remove {seat.name} from the table? This can’t be undone.", goes)
        act.record(SeatRemoved(seat=seat.id), public(f"{seat.name} leaves the table."))
        act.game.see_off(act, seat, None)


class ReturnSeat(TableCommand):
    """Put a player who took a second `seat` back in their `old` one, and remove the second."""

    role = "gm"
    type: Literal["return_seat"] = "return_seat"
    seat: Id
    old: Id

    def decide(self, act: AnyAct) -> None:
        second, old = act.player(self.seat), act.player(self.old)
        if second.id == old.id:
            raise Refusal("same_seat", f"{second.name} is in that seat already.")
        if second.holder is None:
            raise Refusal("no_phone", f"{second.name}’s seat has no phone to move.")
        journal = with_added(*(act.table.journals.get(seat.id, "") for seat in (old, second)))
        fits = len(journal) <= LONGEST_TEXT
        items = [
            f"They get all that is {old.name}’s, secrets included, and any other device on that seat is signed out.",
            f"{second.name}’s seat is removed, with its votes. They keep its cards, notes and private messages.",
            "Its journal is added to their old one." if fits else "Its journal is too long to add, and goes with it.",
        ]
        if character := act.story.own_character(second.id):
            items.append(f"{character.name} goes backstage.")
        act.confirm("cannot_be_undone", f"Is {second.name} really {old.name}? This can’t be undone.", items)
        act.record(SeatRemoved(seat=second.id), public(f"{second.name} is {old.name}, and is back in their old seat."))
        act.record(SeatReturned(seat=old.id, holder=second.holder))
        heir = seat_party(act.story, old)
        _tell_again(act, second, heir)
        act.record(NotebookJoined(second=second.id, heir=heir))
        if fits and journal:
            act.record(JournalWritten(seat=old.id, text=journal))
        _drop_claims_for(act, old)
        act.game.see_off(act, second, old)
        act.game.welcome(act, act.player(old.id))


def _tell_again(act: AnyAct, second: Seat, heir: Party) -> None:
    """A line's audience is fixed, so what only the second seat could read is copied. Each falls with its original."""
    since = []
    for entry in act.sources.history.entries(act.sources.number, backwards=True):
        since.append(entry)
        if any(taken.seat.id == second.id for taken in entry.events(SeatTaken)):
            break
    threads = {id: thread_key(ends_handed_over(thread, second.id, heir)) for id, thread in act.story.threads.items()}
    for entry in reversed(since):
        for mark, fact in entry.marked():
            copies = [
                line.but(audience=(heir.id,), skips_gm=True, thread=threads.get(line.thread or ""), verdict=None)
                for line in fact.lines
                if line.reaches(second.id) and not line.reaches(heir.id)
            ]
            if copies and mark[1] not in entry.struck:
                act.record(Told(), *copies, cause=mark)


def _drop_claims_for(act: AnyAct, seat: Seat) -> None:
    """Approving one would sign out the device that has just been let in."""
    for spare in [claim for claim in act.table.claims.values() if claim.seat == seat.id]:
        act.record(ClaimDropped(claim=spare.id, why="spare"))


class AnswerClaim(TableCommand):
    """Hand a seat to the device that asked for it, or refuse.

    Handing it over signs the old device out, and ends any other request for that seat.
    """

    role: ClassVar[Role] = "chair"
    type: Literal["answer_claim"] = "answer_claim"
    claim: Id
    approve: bool
    others: Annotated[tuple[Id, ...], Field(max_length=MOST_SEATS)] = ()
    """More requests to answer the same way. Any that has ended, or whose seat two people now ask for, is left out."""

    def decide(self, act: AnyAct) -> None:
        others = [claim.id for claim in act.table.lone_claims if claim.id in self.others and claim.id != self.claim]
        for claim in (self.claim, *others):
            self._answer(act, claim)

    def _answer(self, act: AnyAct, claim: str) -> None:
        seat = _claimed_seat(act, claim)
        # A seat comes with its secrets, so a player who hands one over is named.
        by = "" if act.seat.is_gm or act.seat.id == seat.id else f", let in by {act.seat.name}"
        welcome = public(f"{seat.name} is {'on a new device' if seat.holder else 'here'}{by}.")
        line = welcome if self.approve else _for_the_chair(act, f"A claim to be {seat.name} was refused.")
        act.record(ClaimAnswered(claim=claim, approved=self.approve), line)
        if self.approve:
            _drop_claims_for(act, seat)


class SetInvite(TableCommand):
    """Open or close the invite, or renew it so that the old link and QR code stop working."""

    role = "chair"
    type: Literal["set_invite"] = "set_invite"
    open: bool = True
    renew: bool = False

    def decide(self, act: AnyAct) -> None:
        done = "renewed" if self.renew else "open" if self.open else "closed"
        event = InviteChanged(open=self.open, renewals=act.table.invite_renewals + self.renew)
        act.record(event, _for_the_chair(act, f"The invite is {done}."))


class ScreenRenewed(TableEvent):
    stored_as = "screen_renewed"
    lasting = True

    def apply(self, table: Table) -> Table:
        return table.but(screen_renewals=table.screen_renewals + 1)


class RenewScreen(TableCommand):
    """Give the read-only screen a new link. Any screen on the old one goes dark."""

    role = "chair"
    type: Literal["renew_screen"] = "renew_screen"

    def decide(self, act: AnyAct) -> None:
        act.record(ScreenRenewed(), _for_the_chair(act, "The screen has a new link."))

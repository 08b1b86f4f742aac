"""Undoing an entry, and asking the GM or, where there is none, another player to."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from homeroom.table.core.act import Act
from homeroom.table.core.commands import AnyAct, EntryNumber, TableCommand
from homeroom.table.core.events import Entry, Fact, TableEvent
from homeroom.table.core.fallout import under_a_heading
from homeroom.table.core.lines import EVERYONE, GM_ONLY, Line, is_desk_work
from homeroom.table.core.masks_back import with_masks_back
from homeroom.table.core.phrases import Phrase, read, say, shortened
from homeroom.table.core.readers import GM, SCREEN, joined
from homeroom.table.core.refusal import Forbidden, Refusal
from homeroom.table.core.rewind import Rewind, Struck
from homeroom.table.core.state import Table, UndoRequest
from homeroom.table.core.story import S
from homeroom.table.core.wording import clipped
from homeroom.table.story.people.cast import CharacterRemoved
from homeroom.table.story.plot.clocks import restate_clocks
from homeroom.table.story.plot.masking_again import resting_on_unmasking
from homeroom.table.story.plot.ties import TieSet
from homeroom.table.story.plot.titles import title_key
from homeroom.table.story.prep.dependents import deleted, dependents

MOST_REQUESTS = 20
"""From one seat, waiting at once."""

_ANSWERED = "The Substitute has answered since then, so that can’t be undone."
_OLD_EXIT = "an earlier line about someone who is gone"
_UNDONE, _REDONE = "Undone", "Redone"
UNDO_LABELS = _UNDONE, _REDONE, "Restored"
"""The last is in older logs."""
_NEWS = {
    "learned": "something that was learned",
    "revealed": "the revealing of a truth about someone",
    "seen": "an answer or a hint",
    "clocks": "a change to a clock",
}


class UndoAsked(TableEvent):
    stored_as = "undo_asked"

    request: UndoRequest

    def apply(self, table: Table) -> Table:
        return table.but(undo_requests=(*_other_requests(table, self.request.entry), self.request))


class UndoDeclined(TableEvent):
    stored_as = "undo_declined"

    entry: int

    def apply(self, table: Table) -> Table:
        return table.but(undo_requests=_other_requests(table, self.entry))


class UndoGranted(UndoDeclined):
    """Undoing the undo brings the entry back, but not the request."""

    stored_as = "undo_granted"
    lasting = True


def _other_requests(table: Table, entry: int) -> tuple[UndoRequest, ...]:
    return tuple(request for request in table.undo_requests if request.entry != entry)


def _undoable(entry: Entry) -> Entry:
    if 0 in entry.struck:
        raise Refusal("already_undone", "That has already been undone.")
    if not entry.can_undo:
        raise Refusal("cannot_be_undone", "Seats, invites, the pause card and a picture’s removal can’t be undone.")
    return entry


def _named(line: Line) -> Phrase:
    """Words are often undone because they reached the wrong people, so they aren't repeated."""
    if line.kind == "note":
        return "the telling of a card"
    if line.picture:
        return "the showing of a picture"
    if line.kind == "talk":
        return "something that was said"
    if line.kind == "rewind":
        return "the turning back of time, and all that it changed"
    if not line.gives_away:
        return line.in_full
    if line.unmasks:
        return "a change of name" if line.gist and line.gist.is_a_rename else "an unmasking"
    if line.is_quoted:
        return "the posing of a choice" if line.label else "a note in the notebook"
    return _NEWS.get(line.gist.topic if line.gist else "", "something that was told")


def _for_the_gm(entry: Entry, line: Line) -> Phrase:
    """What `_named` leaves unsaid, if anything."""
    if line.skips_gm:
        return next((own.text for own in entry.lines if own.reaches(GM)), "")
    if line.kind == "note":
        return say("the telling of “{title}”", title=line.label) if line.label else ""
    return shortened(line.in_full) if line.gives_away and line.text else ""


def _echo(entry: Entry, line: Line) -> Line:
    is_an_echo = bool(entry.events(Struck)) and line.label in UNDO_LABELS
    is_undo = is_an_echo and line.label == _UNDONE
    return Line(
        text=shortened(line.text if is_an_echo else _named(line)),
        kind="prep" if line.kind == "prep" else "plain",
        label=_REDONE if is_undo else _UNDONE,
        audience=line.audience,
    )


def _for_the_rest(entry: Entry, first: Line, fallen: Sequence[Fact]) -> Iterator[Line]:
    """An echo goes to those who could read its line. Whoever read only some other line of it gets that one's."""
    told, is_in_the_gms_log = first.audience, first.kind != "prep" and first.reaches(GM)
    for line in (*entry.lines, *(line for fact in fallen for line in fact.lines)):
        if (wider := joined(told, line.audience)) != told:
            others = line.audience and tuple(seat for seat in line.audience if seat not in (told or ()))
            yield _echo(entry, line).but(skips_gm=is_in_the_gms_log, audience=others)
            told = wider


def _is_still_away(act: AnyAct, entry: Entry) -> bool:
    """Of an NPC whose deletion has been undone. “Undone: Kip leaves.” would read as if Kip were back."""
    npcs = (act.story.cast.get(event.character) for event in entry.events(CharacterRemoved))
    return any(not npc or npc.place != "scene" or npc.finished for npc in npcs)


def _places(entry: Entry) -> list[int]:
    return [place for place, fact in enumerate(entry.facts) if not fact.event.lasting]


def _confirm_deletion(act: AnyAct, rewound: Rewind[Any], falls: Refusal) -> None:
    """Its list has what else `falls`, so a yes answers that question too."""
    if items := dependents(act.story, rewound.state):
        question = f"That deletes {deleted(act.story, rewound.state.story)}. Undo can bring it back."
        act.confirm("has_dependents", question, [*items, *under_a_heading(falls.items)])
        act.confirmed = (*act.confirmed, str(falls.confirm))


def _confirm_twins(act: AnyAct, rewound: Rewind[Any]) -> None:
    """A deleted card may have been written again since."""
    now, then = act.story.notes, rewound.state.story.notes
    staying = {title_key(card) for card in then.values() if card.id in now and card.title and not card.part}
    if twins := [card.heading for card in then.values() if card.id not in now and title_key(card) in staying]:
        question = "A newer card has the same title. Both would be on the desk, and links would lead to the older."
        act.confirm("second_card", question, twins)


def _undo(act: AnyAct, entry: Entry) -> None:
    entry = with_masks_back(entry, act.table.masks_back)
    first = sorted(entry.lines, key=lambda line: line.kind == "prep")[:1]
    lines = [_echo(entry, line) for line in first]
    if first and (words := _for_the_gm(entry, first[0])):
        lines = [lines[0].but(skips_gm=True), lines[0].but(text=words, audience=GM_ONLY)]
    was_asked = any(request.entry == entry.number for request in act.table.undo_requests)
    before = act.story
    naming, listed = resting_on_unmasking(act, entry, _places(entry))
    if act.seat.is_gm and is_desk_work(entry.lines):
        rewound, falls = act.foresee(entry, _places(entry), besides=naming, listed=listed)
        _confirm_twins(act, rewound)
        _confirm_deletion(act, rewound, falls)
    act.strike(entry, _places(entry), *lines, besides=naming, listed=listed)
    assert act.rewound
    if first and (echoes := [*_for_the_rest(entry, first[0], act.rewound.fallen)]):
        if _is_still_away(act, entry):
            echoes = [echo.but(text=_OLD_EXIT) if echo.audience is None else echo for echo in echoes]
        act.tell(*echoes)
    restate_clocks(act, before)
    if was_asked:
        act.record(UndoGranted(entry=entry.number))


def is_an_answer(entry: Entry, seat: str) -> bool:
    """With no GM, it settles all that the seat did before it. A call for a roll may come with no words."""
    return entry.seat == GM and _answers(entry.facts, seat)


def _answers(facts: Sequence[Fact], seat: str) -> bool:
    lines = [line for fact in facts for line in fact.lines]
    return not lines or any(line.reaches(seat) for line in lines)


def drop_late_requests(act: Act[S]) -> None:
    """Once the Substitute has answered, a request that still waited could only be refused."""
    late = [request for request in act.table.undo_requests if _answers(act.facts, request.seat)]
    for request in late:
        line = Line(text=_ANSWERED, label="Too late", audience=(request.seat,))
        act.record(UndoDeclined(entry=request.entry), line)


def ends_the_offer(entry: Entry, seat: str) -> bool:
    """Of an undo for what the seat did before it. Finding what its own dice and secrets rest on would take a rewind."""
    return is_an_answer(entry, seat) or (entry.is_by(seat) and why_it_stands(entry) is not None)


def why_it_stands(entry: Entry) -> str | None:
    """With no GM, whatever has come since. An undo would be a way to fish for better dice, or for clues."""
    is_a_power = entry.events(Struck) and not any(line.label in UNDO_LABELS for line in entry.lines)
    if entry.seat == GM:
        return "What the Substitute has said and done can’t be undone."
    if is_a_power or any(not throw.typed for line in entry.lines for throw in line.throws):
        return "The table rolled for that, and its dice can’t be undone."
    # The cards of a new character's own family tell their player nothing that they didn't bring.
    if any(line.audience and not (line.kind == "note" and entry.events(TieSet)) for line in entry.lines):
        return "That was a secret, and a secret can’t be untold."
    return None


def _why_players_cant_undo(act: AnyAct, entry: Entry, asker: str) -> str | None:
    if reason := why_it_stands(entry):
        return reason
    if any(is_an_answer(later, asker) for later in act.sources.history.entries(entry.number, backwards=False)):
        return _ANSWERED
    rewound, _ = act.foresee(entry, _places(entry))
    if any(why_it_stands(other) for other in rewound.changed):
        return "Dice or secrets have followed from that, so it can’t be undone."
    return None


class Undo(TableCommand):
    """Strike an entry from the story. It stays in the log, and the undo can itself be undone.

    At a table with no GM, it is how a player agrees to another's `ask_undo`.
    """

    role = "chair"
    type: Literal["undo"] = "undo"
    entry: EntryNumber

    def decide(self, act: AnyAct) -> None:
        if act.seat.is_gm:
            _undo(act, _undoable(act.entry(self.entry)))
            return
        request = next((request for request in act.table.undo_requests if request.entry == self.entry), None)
        if request is None or not act.table.may_agree_to(request, act.seat.id):
            raise Forbidden("not_yours", "An undo takes one player to ask for it, and another to agree.")
        entry = act.sources.history.entry(request.entry)
        assert entry, "only an entry of the log can be asked about"
        if reason := _why_players_cant_undo(act, _undoable(entry), request.seat):
            # The request was good when it was made, and a refusal would leave it waiting for ever.
            act.record(UndoDeclined(entry=entry.number), Line(text=reason, label="Too late", audience=EVERYONE))
        else:
            _undo(act, entry)


class AskUndo(TableCommand):
    """Ask the GM to undo an entry of your own. With no GM, any other player can agree, and alone you needn't ask."""

    role = "seat"
    type: Literal["ask_undo"] = "ask_undo"
    entry: EntryNumber

    def decide(self, act: AnyAct) -> None:
        has_no_gm = act.table.has_no_gm and not act.seat.is_gm
        entry = _undoable(act.entry(self.entry, anyones=has_no_gm))
        if has_no_gm and (reason := _why_players_cant_undo(act, entry, act.seat.id)):
            raise Refusal("cannot_be_undone", reason)
        if has_no_gm and not entry.is_by(act.seat.id):
            raise Forbidden("not_yours", "You can only ask to undo something of your own.")
        if has_no_gm and not act.table.others_present(act.seat.id):
            _undo(act, entry)
            return
        if sum(other.seat == act.seat.id for other in _other_requests(act.table, entry.number)) >= MOST_REQUESTS:
            raise Refusal("too_many_requests", f"{MOST_REQUESTS} of your requests to undo are waiting. Withdraw some.")
        reader = SCREEN if has_no_gm else act.seat.id
        seen = (line.in_full for line in with_masks_back(entry, act.table.masks_back).lines if line.reaches(reader))
        what = next((clipped(read(words, reader)) for words in seen), "their last move")
        request = UndoRequest(entry=entry.number, seat=act.seat.id, what=what)
        # Granting the request strikes its cause, which takes the request away too.
        act.record(UndoAsked(request=request), cause=(entry.number, 0))


class DeclineUndo(TableCommand):
    """Turn down a request to undo or, as the player who made it, withdraw it."""

    role = "seat"
    type: Literal["decline_undo"] = "decline_undo"
    entry: EntryNumber

    def decide(self, act: AnyAct) -> None:
        asked = [request for request in act.table.undo_requests if request.entry == self.entry]
        if not act.table.chairs(act.seat) and act.seat.id not in (request.seat for request in asked):
            raise Forbidden("not_yours", "You can only withdraw a request of your own.")
        lines = [Line(text=request.what, label="This stands", audience=(request.seat,)) for request in asked]
        act.record(UndoDeclined(entry=self.entry), *lines)

"""The one way from a command to an entry, and from a state to a view. No I/O, clock or randomness of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from homeroom.table.core.act import Act, Sources
from homeroom.table.core.commands import Command, Preview, SlowPreview
from homeroom.table.core.events import Entry
from homeroom.table.core.lines import aside
from homeroom.table.core.model import remembered
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Forbidden, Refusal, refusing_bad_dice
from homeroom.table.core.rewind import Rewind
from homeroom.table.core.state import LookedThrough, Seat, State, Table
from homeroom.table.core.story import S, Story
from homeroom.table.episode import offers
from homeroom.table.episode import prompts as episode_prompts
from homeroom.table.episode.case_file import episode_view
from homeroom.table.episode.oracle import ASKING
from homeroom.table.game import Game
from homeroom.table.story.plot.filling_in import fill_in_links
from homeroom.table.story.plot.masking_again import NAME_IS_OUT, check_masks_hold, put_masks_back, struck_unmaskings
from homeroom.table.story.plot.new_names import tell_new_names
from homeroom.table.story.plot.recaps.previously import put_recap_away, redo_recap
from homeroom.table.story.plot.slips import check_for_true_names
from homeroom.table.story.plot.spoken import as_heard, confirm_vague_words
from homeroom.table.tools.undo import drop_late_requests
from homeroom.table.views import story_options, table_options
from homeroom.table.views.desk import Desk
from homeroom.table.views.faces import faces_view
from homeroom.table.views.log import Recent
from homeroom.table.views.notebook import notebook_view
from homeroom.table.views.prompts import Blocked, Option, Prompt, available
from homeroom.table.views.seat import View, journal, on_show, pictures, seat_view, seat_views
from homeroom.table.views.steady import common
from homeroom.table.views.threads import thread_views

T = TypeVar("T")

VISITOR = Seat(id="visitor", name="A visitor", holder=None)
"""Stands in for someone who has shown the invite and has no seat yet."""


@dataclass(frozen=True)
class Decision(Generic[S]):
    entry: Entry
    state: State[S]
    rewound: Rewind[S] | None


def decide(game: Game[S], state: State[S], seat: Seat, command: Command[S], sources: Sources[S]) -> Decision[S]:
    act = Act(state, seat, sources, game, command.confirm)
    try:
        return _decide(game, act, command)
    except Refusal as question:
        if question.confirm and _is_a_person_as_gm(act) and (rehearsal := act.rehearsal_of_strike(state)):
            _refuse_if_a_name_is_out(game, rehearsal, command)
        raise


def _is_a_person_as_gm(act: Act[S]) -> bool:
    return act.seat.is_gm and not (act.table.has_no_gm or act.sources.is_automatic)


def _refuse_if_a_name_is_out(game: Game[S], rehearsal: Act[S], command: Command[S]) -> None:
    """It shows only once a strike is made, and nobody should be asked about what then can't be done."""
    try:
        _decide(game, rehearsal, command)
    except Refusal as refusal:
        if refusal.code == NAME_IS_OUT:
            raise refusal from None


def _decide(game: Game[S], act: Act[S], command: Command[S]) -> Decision[S]:
    state, seat, sources, is_a_person_as_gm = act.state, act.seat, act.sources, _is_a_person_as_gm(act)
    typed, command = command, as_heard(state, command) if seat.is_gm else command
    _ask(act, command, command.decide)
    unmaskings = struck_unmaskings(act, state.story, act.rewound) if act.rewound else []
    put_masks_back(act, state.story, unmaskings)
    sees = partial(_outside_the_log, game)
    if is_a_person_as_gm:
        confirm_vague_words(act, state.story, typed)
        if not act.rewound:
            check_for_true_names(act, state, command, sees, game.rulebook)
    if seat.is_gm and state.table.has_no_gm:
        drop_late_requests(act)
    tell_new_names(act, unmaskings)
    fill_in_links(act, state.story)
    if act.rewound:
        redo_recap(act)
        if is_a_person_as_gm:
            check_masks_hold(act, state, unmaskings, sees, game.rulebook)
            check_for_true_names(act, state, command, sees, game.rulebook)
    else:
        put_recap_away(act)
    for reason in dict.fromkeys(act.overruled):
        act.tell(aside(f"Overruled: {reason}"))
    assert act.facts, "a command that isn't refused records something"
    for fact in act.facts:
        if game.events.get(fact.event.stored_as) is not type(fact.event):
            raise TypeError(f"{type(fact.event).__name__} isn't an event of {game.title}, so it couldn't be read back")
    author = None if command.anonymous or seat is VISITOR else seat
    name = "the Substitute" if seat.is_gm and not is_a_person_as_gm else seat.name
    entry = Entry(
        number=sources.number,
        seat=author.id if author else None,
        by=name if author else None,
        facts=tuple(act.facts),
        created=tuple(act.created),
        players=tuple(dict.fromkeys(player for player in act.players if player != seat.id)),
    )
    return Decision(entry, act.state, act.rewound)


def _outside_the_log(game: Game[S], state: State[S], seat: Seat) -> View:
    """As the GM may look at it, so that no question quotes a journal or depends on one."""
    eyes = LookedThrough(**vars(seat))
    return view(game, state, eyes, table="", name="", log=Recent(), desk=None).but(previously=None)


def first_entries(game: Game[S], sources: Sources[S]) -> list[Entry]:
    """A new table's log: what it plays by, so that editing the shipped content never changes it."""
    state = game.first_state
    act = Act(state, state.table.seats[GM], sources, game)
    game.set_up(act)
    return [Entry(sources.number, None, None, tuple(act.facts))] if act.facts else []


def preview(
    game: Game[S], state: State[S], seat: Seat, command: Command[S], sources: Sources[S]
) -> Preview | SlowPreview:
    shown = _ask(Act(state, seat, sources, game, command.confirm), command, command.preview)
    return shown.without_odds() if isinstance(shown, Preview) and not (seat.is_gm or state.table.odds_shown) else shown


def gm_only(table: Table) -> Forbidden:
    title = table.seats[GM].name
    if table.has_no_gm:
        return Forbidden("gm_only", f"That is for a {title} to do, and the Substitute is running this table.")
    return Forbidden("gm_only", f"Only the {title} can do that.")


def _ask(act: Act[S], command: Command[S], question: Callable[[Act[S]], T]) -> T:
    if act.seat.id == SCREEN:
        raise Forbidden("read_only", "The screen only shows the table.")
    if (command.role == "gm" and not act.seat.is_gm) or (command.role == "chair" and not act.table.chairs(act.seat)):
        raise gm_only(act.table)
    offers.check_not_put_off(act, command.type)
    with refusing_bad_dice():
        return question(act)


def view(game: Game[S], state: State[S], seat: Seat, *, table: str, name: str, log: Recent, desk: Desk | None) -> View:
    fields, storys_prompts, storys_moves = _whatever_the_game(seat, game, state.table, common(state.story, state.table))
    # The screen has no say, so only the pause card is put before it.
    prompts, moves = [*table_options.prompts(state, seat, game.session_note, game.before_session)], []
    if seat.id != SCREEN:
        prompts += [*game.prompts(state, seat), *storys_prompts, *episode_prompts.prompts(game, state, seat)]
        moves = [*offers.moves(game, state, seat, game.moves(state, seat)), *storys_moves]
        moves += table_options.moves(state, seat, game.ready_made)
        moves += [ASKING] if seat.is_gm and game.episodes else []
    possible, unavailable = _sorted_out(seat, moves)
    return View(
        table=table,
        name=name,
        **fields,
        desk=desk,
        episode=episode_view(game, state),
        prompts=tuple(prompts),
        moves=possible,
        unavailable=unavailable,
        play=game.view(state, seat),
        log=log,
    )


@remembered
def _sorted_out(_: Seat, moves: list[Option]) -> tuple[tuple[Option, ...], tuple[Blocked, ...]]:
    return available(moves), tuple([move for move in moves if isinstance(move, Blocked)])


@remembered
def _whatever_the_game(
    seat: Seat, game: Game[Any], table: Table, story: Story[Any]
) -> tuple[dict[str, Any], list[Prompt], list[Option]]:
    """The fields of a view, the prompts and the moves that no game's rules bear on."""
    state = State(table, story)
    fields = {
        "game": game.key,
        "me": seat_view(seat),
        "seats": seat_views(table),
        "scene": story.scene,
        "scene_text": story.scene_text,
        "previously": story.previously.get(seat.id) or story.previously.get(SCREEN),
        "paused": table.paused,
        "rolls_held": table.rolls_held,
        "odds_shown": table.odds_shown,
        "boundaries": table.boundaries,
        "looked_through": isinstance(seat, LookedThrough),
        "journal": journal(table, seat),
        "pictures": pictures(state, seat),
        "faces": faces_view(game.faces, game.looks_grown_up, table, story, seat),
        "on_show": on_show(story, seat),
        "notebook": notebook_view(table, story, seat),
        "threads": thread_views(seat, table, story.threads),
        "substitute": table.substitute,
    }
    return fields, [*story_options.prompts(state, seat)], [*story_options.moves(state, seat)]

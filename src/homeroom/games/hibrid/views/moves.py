"""All that a seat may start: its characters' moves and, for the Director, the running of play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Insight, Twist
from homeroom.games.hibrid.rules.objections import out_of_turn
from homeroom.games.hibrid.rules.rolls.attempts import NOBODY_TO_ASK, can_be_called_on
from homeroom.games.hibrid.rules.rolls.ite import check_may_complicate
from homeroom.games.hibrid.rules.rolls.tasks import check_room_to_wait
from homeroom.games.hibrid.rules.rounds import takes_turns
from homeroom.games.hibrid.rules.second_chances import can_reroll, has_second_thoughts
from homeroom.games.hibrid.views.character_moves import character_moves, reroll_move, stage_with
from homeroom.games.hibrid.views.characters import Dossier, Sheet, dossiers, present, sheet_of
from homeroom.games.hibrid.views.inputs import HIDDEN, difficulty_input, name_input, why_refused
from homeroom.games.hibrid.views.seat import turn_order
from homeroom.games.hibrid.views.setting import Setting, setting
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.model import remembered
from homeroom.table.core.phrases import read
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import in_scene
from homeroom.table.story.building import check_room
from homeroom.table.story.people.characters import falls_to, plays
from homeroom.table.views.prompts import Blocked, ChoiceInput, Option, TextInput, choices, option
from homeroom.table.views.steady import steady

_ROLL_ORDER = option("Roll turn order", "roll_order")
_END_TURNS = option("End turns", "set_order", kind="end_turns")
_NEXT_ROUND = option("Next round", "next_round")
REST = option("Call a rest", "rest")
_JUDGE_EACH = option("Ask me each time", "set_difficulty", kind="judge_each")


class _Own(NamedTuple):
    """One character's moves, between which a reroll goes."""

    sheet: Sheet
    before: list[Option]
    after: list[Option]


def moves(state: State[HibridState], seat: Seat) -> list[Option]:
    table, story = state.table, state.story
    characters, others = _steady_moves(seat, table, steady(story, table))
    found = []
    for sheet, before, after in characters:
        person = story.cast[sheet.id]
        found += before
        if can_reroll(story, person) and (seat.is_gm or not has_second_thoughts(story, person)):
            found.append(reroll_move(sheet).unless(None if seat.is_gm else why_no_rolling(table)))
        found += after
    return found + others


@remembered
def _steady_moves(seat: Seat, table: Table, story: HibridState) -> tuple[list[_Own], list[Option]]:
    here = [person for person in present(story, table) if not person.fate]
    return [*_characters_moves(seat, table, story, here)], [*_other_moves(seat, table, story, here)]


def _characters_moves(seat: Seat, table: Table, story: HibridState, here: Sequence[Person]) -> Iterator[_Own]:
    stage, theirs = stage_with(story, here), [person for person in here if falls_to(seat, table, person)]
    held = None if seat.is_gm else why_no_rolling(table)
    for own in dossiers(story, theirs) if seat.is_gm else [sheet_of(story, person) for person in theirs]:
        actions, after = character_moves(story, own, stage, held)
        # With no Director to allow it, nothing is done out of turn.
        if table.has_no_gm and (too_soon := out_of_turn(seat, story, story.cast[own.id])):
            actions = [move if isinstance(move, Blocked) else move.unless(too_soon) for move in actions]
        yield _Own(own, actions, after)


def _other_moves(seat: Seat, table: Table, story: HibridState, here: Sequence[Person]) -> Iterator[Option]:
    now = next((turn for turn in turn_order(story, seat) if not turn.done), None)
    if now and plays(seat, story.cast[now.id]):
        yield option("Next turn" if seat.is_gm else "End my turn", "end_turn", character=now.id)
    yield from (
        _put_away(insight, read(insight.title, seat.id))
        for insight in story.insights.values()
        if plays(seat, story.cast[insight.character])
    )
    if seat.is_gm:
        for dossier in dossiers(story, in_scene(story)):
            yield from staging_moves(dossier)
        yield from _adding(setting(story.genre), why_refused(check_room, story))
        yield from _calling(table, story, here)
        yield from _rounds(table, story, here)
        yield from _negative_ite(story)


@remembered
def _put_away(insight: Insight, title: str) -> Option:
    return option(f"Put away {title}", "unpin", insight=insight.id)


@remembered
def staging_moves(dossier: Dossier) -> tuple[Option, ...]:
    found = []
    if not dossier.out:
        label = f"{dossier.name} is {'on guard' if dossier.surprised else 'surprised'}"
        found.append(option(label, "surprise", character=dossier.id, surprised=not dossier.surprised))
    if dossier.is_npc and dossier.place == "scene":
        found.append(option(f"{dossier.name} leaves", "move", kind="leave", character=dossier.id, place="backstage"))
    return tuple(found)


@remembered
def _adding(setting: Setting, why_not: str | None) -> tuple[Option, ...]:
    roles = {"student": setting.words.hero, "adult": setting.words.adult}
    return tuple(
        Option(kind="add_npc", label=f"+ {word.capitalize()}", command={"type": "add_npc", "kind": role}).unless(
            why_not
        )
        for role, word in roles.items()
    )


def _calling(table: Table, story: HibridState, here: Sequence[Person]) -> tuple[Option, ...]:
    players = [person for person in here if can_be_called_on(table, story, person)]
    no_call = why_refused(check_room_to_wait, story, *players) if players else NOBODY_TO_ASK
    whom: list[tuple[tuple[str, ...], str]] = [] if no_call else [((), "Every player")]
    whom += (((person.id,), person.name) for person in here if not why_refused(check_room_to_wait, story, person))
    return _calls(setting(story.genre), whom, None if whom else no_call, story.difficulty_hidden)


@remembered
def _calls(
    setting: Setting, whom: list[tuple[tuple[str, ...], str]], why_not: str | None, hidden: bool
) -> tuple[Option, ...]:
    asked = choices(([*characters], label) for characters, label in whom)
    inputs = (
        ChoiceInput(name="characters", label="From", default=asked[0].value if asked else None, choices=asked),
        name_input("using", "With", [*setting.skills, *setting.attributes]),
        TextInput(name="what", label="To do what", default=""),
    )
    difficulty = difficulty_input(setting)
    return (
        option("Call for a roll", "call_for_roll", *inputs, difficulty, HIDDEN).unless(why_not),
        option("Set a standing difficulty", "set_difficulty", difficulty, HIDDEN.but(default=hidden)),
        _JUDGE_EACH,
    )


def _rounds(table: Table, story: HibridState, here: Sequence[Person]) -> Iterator[Option]:
    if story.in_turns:
        yield _END_TURNS
        ordered = set(story.order)
        yield from (_give_turn(person, story.order) for person in here if person.is_npc and person.id not in ordered)
    elif any(takes_turns(table, person) for person in here):
        yield _ROLL_ORDER
    yield _NEXT_ROUND
    yield REST


@remembered
def _give_turn(person: Person, order: tuple[str, ...]) -> Option:
    return option(f"Give {person.name} a turn", "set_order", kind="give_turn", characters=[*order, person.id])


def _negative_ite(story: HibridState) -> Iterator[Option]:
    for person in story.cast.values():
        if person.negative_ite:
            for move, tell_now in zip(_complicating(person), (False, True), strict=True):
                yield move.unless(why_refused(check_may_complicate, story, person, tell_now=tell_now))
    yield from map(_telling, story.complications.values())


@remembered
def _complicating(person: Person) -> tuple[Option, Option]:
    trouble = TextInput(name="text", label=f"What goes wrong for {person.name}")
    return (
        option("Spend it quietly", "complicate", trouble, main=True, character=person.id),
        option("Spend and tell", "complicate", trouble, character=person.id, tell_now=True),
    )


@remembered
def _telling(complication: Twist) -> Option:
    return option("Tell them", "tell_complication", complication=complication.id)

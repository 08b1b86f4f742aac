"""The prompts and moves of the story: choices, what comes back to the GM, and what is ready to be told."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Choice, Cue, Learned, Passing, Suggestion
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import Clock, Note, Picture, Scene
from homeroom.table.core.readers import SCREEN, reaches
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import Story
from homeroom.table.core.wording import clipped, labelled, listed
from homeroom.table.story.plot.choices import audience_of, awaited, consequence_due
from homeroom.table.story.plot.clocks import gms_title, in_sight
from homeroom.table.story.plot.links import as_plain_text, plainly, reworded
from homeroom.table.story.plot.telling import can_be_told, private_cards
from homeroom.table.story.prep.scenes import in_order
from homeroom.table.views.prompts import ChoiceInput, Option, Prompt, choices, option


def prompts(state: State[Any], seat: Seat) -> Iterator[Prompt]:
    table, story = state.table, state.story
    for choice in _unfinished(table, story.choices):
        if choice.chosen is None and seat.is_gm:
            yield _counting(table, choice)
        elif choice.chosen is None and reaches(audience_of(choice), seat.id):
            yield _voting(table, choice, seat)
        elif seat.is_gm and (words := consequence_due(story, choice)):
            yield _consequence(table, story, choice, words)
    if seat.is_gm:
        yield from (_cue(cue, _in_other_words(table, story, cue.text)) for cue in story.cues.values())
    for suggestion in story.suggestions.values():
        if seat.is_gm or suggestion.seat == seat.id:
            yield _suggestion(suggestion, table, seat)


@remembered
def _unfinished(_: Table, all_choices: Mapping[str, Choice]) -> list[Choice]:
    return [
        choice
        for choice in all_choices.values()
        if choice.chosen is None or (choice.options[choice.chosen].consequence and not choice.came_back)
    ]


def _votes(table: Table, choice: Choice) -> tuple[str, ...]:
    return tuple(
        labelled(branch.text, listed(names))
        for number, branch in enumerate(choice.options)
        if (names := [seat.name for seat in table.players if choice.votes.get(seat.id) == number])
    )


def _voting(table: Table, choice: Choice, seat: Seat) -> Prompt:
    own = choice.votes.get(seat.id)
    is_asked = own is None and not choice.tied
    mine = "Nobody else sees your vote." if own is None else f"You picked: {choice.options[own].text}"
    votes = (
        option(branch.text, "vote", choice=choice.id, option=number) for number, branch in enumerate(choice.options)
    )
    return Prompt(
        id=f"choice-{choice.id}",
        kind="choice",
        text=choice.text,
        details=(mine,) if choice.secret else _votes(table, choice),
        mine=is_asked,
        options=tuple(votes) if is_asked else (),
    )


def _counting(table: Table, choice: Choice) -> Prompt:
    waiting = [] if choice.tied else awaited(table, choice)
    if choice.tied:
        options = [
            option(choice.options[tied].text, "close_choice", choice=choice.id, option=tied) for tied in choice.tied
        ]
        details = ("It’s a tie, so you pick.",)
    else:
        options = [option("Count the votes now", "close_choice", choice=choice.id)]
        details = (f"Waiting for {listed(seat.name for seat in waiting)}." if waiting else "Nobody is left to vote.",)
    if waiting:
        whose = ChoiceInput(name="seat", label="Whose vote", choices=choices((seat.id, seat.name) for seat in waiting))
        picks = choices(enumerate(branch.text for branch in choice.options))
        pick = ChoiceInput(name="option", label="They pick", choices=picks)
        options.append(option("Vote for them", "vote", whose, pick, kind="stand_in_vote", choice=choice.id))
    return Prompt(
        id=f"choice-{choice.id}",
        kind="choice",
        text=choice.text,
        details=details,
        secrets=_votes(table, choice),
        mine=not waiting,
        options=(*options, option("Call it off", "close_choice", kind="drop_choice", choice=choice.id, drop=True)),
    )


def _in_other_words(table: Table, story: Story[Any], words: str, only: Seat | None = None) -> tuple[str, ...]:
    """One tap tells them, so the GM sees first where a link would read differently."""
    hearers = [("Everyone", SCREEN), *([(f"{only.name} alone", only.id)] if only else [])]
    told = ((who, reworded(story, words, seat, table.players)) for who, seat in hearers)
    return tuple(f"{who} would be told: “{text}”" for who, text in told if text)


def _consequence(table: Table, story: Story[Any], choice: Choice, words: str) -> Prompt:
    tell = option("Tell everyone", "settle_consequence", kind="tell_consequence", choice=choice.id, tell=True)
    options, text = [option("I’ll work it in", "settle_consequence", choice=choice.id, main=True)], "A choice"
    if whose := table.seats.get(choice.seat or ""):
        text, command = f"{whose.name}’s private choice", {**tell.command, "privately": True}
        options.append(tell.but(label=f"Tell only {whose.name}", kind="whisper_consequence", command=command))
    return Prompt(
        id=f"consequence-{choice.id}",
        kind="consequence",
        text=f"{text} comes back",
        details=(
            f"{clipped(choice.text)} → {choice.options[choice.chosen or 0].text}",
            *_in_other_words(table, story, words, whose),
        ),
        secrets=(words,),
        mine=True,
        options=(*options, tell),
    )


@remembered
def _cue(cue: Cue, details: tuple[str, ...]) -> Prompt:
    return Prompt(
        id=f"cue-{cue.id}",
        kind="cue",
        text=cue.title,
        details=details,
        secrets=(cue.text,),
        mine=True,
        options=(
            option("I’ll work it in", "answer_cue", cue=cue.id, main=True),
            option("Tell everyone", "answer_cue", kind="tell_cue", cue=cue.id, tell=True),
        ),
    )


def _suggestion(suggestion: Suggestion, table: Table, seat: Seat) -> Prompt:
    who = table.seats[suggestion.seat].name if suggestion.seat in table.seats else "A player"
    leave = option("Not now" if seat.is_gm else "Never mind", "answer_suggestion", suggestion=suggestion.id, take=False)
    take = option(
        "Take it", "answer_suggestion", kind="take_suggestion", suggestion=suggestion.id, take=True, main=True
    )
    return Prompt(
        id=f"suggestion-{suggestion.id}",
        kind="suggestion",
        text=f"{who} suggests: {suggestion.title}" if seat.is_gm else f"You suggested: {suggestion.title}",
        quote=suggestion.text,
        mine=seat.is_gm,
        options=(leave, take) if seat.is_gm else (leave,),
    )


def moves(state: State[Any], seat: Seat) -> Iterator[Option]:
    table, story = state.table, state.story
    if not seat.is_gm:
        yield from _passing_on(seat, table, story.notebook.cards, story.notebook.passings.get(seat.id, ()))
        return
    yield from _next_scene(table, tuple(story.scenes.values()))
    yield from _ticks(table, in_sight(story))
    if scene := story.scenes.get(story.running or ""):
        yield from _to_tell(table, story, scene)


@remembered
def _passing_on(
    seat: Seat, table: Table, cards: Mapping[str, Mapping[str, Learned]], passings: Sequence[Passing]
) -> tuple[Option, ...]:
    if not (held := private_cards(cards, seat.id)):
        return ()
    which = ChoiceInput(name="note", label="Which card", choices=choices((card.id, card.heading) for card in held))
    by_id = {card.id: card for card in held}
    known = {(one.other, one.card) for one in passings if one.card in by_id and one.covers(by_id[one.card])}
    others = choices(
        (other.id, other.name)
        for other in table.players
        if other.id != seat.id and any((other.id, card.id) not in known for card in held)
    )
    to_all = option("Pass a card on to everyone", "pass_on", which)
    to = ChoiceInput(name="seat", label="To", choices=others)
    return (option("Pass on a card", "pass_on", which, to), to_all) if others else (to_all,)


@remembered
def _next_scene(_: Table, scenes: tuple[Scene, ...]) -> tuple[Option, ...]:
    upcoming = next((scene for scene in in_order(scenes) if not scene.played), None)
    return (option(f"Start {unlinked(upcoming.title)}", "start_scene", scene=upcoming.id),) if upcoming else ()


@remembered
def _ticks(_: Table, clocks: Mapping[str, Clock]) -> tuple[Option, ...]:
    running = (clock for clock in clocks.values() if clock.filled < clock.segments)
    return tuple(option(f"Tick {gms_title(clock)}", "tick_clock", clock=clock.id) for clock in running)


def _to_tell(table: Table, story: Story[Any], scene: Scene) -> Iterator[Option]:
    """What the running scene gathers, until everyone has it."""
    shared = story.notebook.cards.get(SCREEN, {})
    for card in filter(None, map(story.notes.get, scene.cards)):
        if card.id not in shared and can_be_told(story, card):
            yield _telling(card)
    for picture in filter(None, map(story.pictures.get, scene.pictures)):
        if picture.shown_to is not None:
            yield _showing(picture)
    posed = {choice.text for choice in story.choices.values()} if scene.choices else ()
    for question in scene.choices:
        if plainly(story, question.text, table.players) not in posed:
            fields = question.among(story.scenes).model_dump(mode="json", exclude_defaults=True)
            label = clipped(as_plain_text(question.text), 60)
            yield option(label, "pose_choice", **fields)


@remembered
def _telling(card: Note) -> Option:
    return option(as_plain_text(card.title) or clipped(as_plain_text(card.writing), 60), "tell_note", note=card.id)


@remembered
def _showing(picture: Picture) -> Option:
    return option(unlinked(picture.title), "show_picture", picture=picture.id)

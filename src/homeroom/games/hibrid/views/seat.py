"""The game as a player sees it, and as the Director does."""

from homeroom.games.hibrid.model.genre import Premade
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.ruleset import HouseRules, Ruleset
from homeroom.games.hibrid.model.state import Answer, HibridState, Insight, Twist
from homeroom.games.hibrid.rules.rolls.answering import standing_terms
from homeroom.games.hibrid.views.characters import (
    Dossier,
    Figure,
    Rumour,
    Sheet,
    all_dossiers,
    figure,
    figures,
    rumours,
    sheet_of,
)
from homeroom.games.hibrid.views.setting import Setting, setting
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.phrases import read
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import in_scene
from homeroom.table.story.people.characters import called_for, names_in_play, plays
from homeroom.table.views.characters import Named, StageView, StoryView


class Turn(Named):
    done: bool
    out: bool
    """They are passed over, and so count as done."""


class Reading(Model):
    id: str
    whose: str
    title: str
    vision: str
    answers: tuple[Answer, ...]
    asking: str | None
    questions_left: int


class StandoffView(Model):
    made: int
    needed: int
    slips: int
    allowed: int
    rounds_left: int | None
    """With this one, once it has come to blows."""
    blows_next_round: bool


def standoff_view(story: HibridState) -> StandoffView | None:
    if (standoff := story.standoff) is None:
        return None
    first, last = standoff.blows or (0, 0)
    left = last - max(first, story.round) + 1 if standoff.blows else None
    count = standoff.model_dump(include={"made", "needed", "slips", "allowed"})
    return StandoffView(**count, rounds_left=left, blows_next_round=first > story.round)


class SharedView(StoryView):
    setting: Setting
    rules: HouseRules
    round: int | None
    """While turns are being taken."""
    order: tuple[Turn, ...]
    readings: tuple[Reading, ...]
    """The readings and visions that haven't been put away."""
    standoff: StandoffView | None
    """In one of the Substitute's fights."""


class StudentView(SharedView, StageView):
    characters: tuple[Sheet, ...]
    figures: tuple[Figure, ...]
    rumours: tuple[Rumour, ...]
    why_no_rolling: str | None
    attempts_against: str | None
    """None while the Director judges each."""
    ready_made: tuple[Premade, ...] | None
    """Given while this seat has a character to build."""
    lost: Figure | None
    """The last character that it had, until it has another."""


class DirectorView(SharedView):
    cast: tuple[Dossier, ...]
    difficulty: int | None
    difficulty_hidden: bool
    people: tuple[str, ...]
    complications: tuple[Twist, ...]
    ready_made: tuple[Premade, ...]


@remembered
def _turn(person: Person, ruleset: Ruleset, name: str) -> Turn:
    # Having used up one's actions isn't shown to players: it would give away an Aspect used in secret.
    is_out = ruleset.is_out(person)
    return Turn(id=person.id, name=name, done=person.done or is_out, out=is_out)


def turn_order(story: HibridState, seat: Seat) -> tuple[Turn, ...]:
    people, ruleset = (story.cast[character] for character in story.order), story.ruleset
    return tuple(
        _turn(person, ruleset, called_for(seat, person))
        for person in people
        if (seat.is_gm or person.place == "scene") and not person.fate
    )


@remembered
def _reading(insight: Insight, whose: str, title: str) -> Reading:
    return Reading(
        id=insight.id,
        whose=whose,
        title=title,
        vision=insight.vision,
        answers=insight.answers,
        asking=insight.asking,
        questions_left=insight.questions_left,
    )


def _ready_made(table: Table, story: HibridState) -> tuple[Premade, ...]:
    taken = names_in_play(table, story)
    return tuple(premade for premade in story.genre.premades if premade.name.casefold() not in taken)


def view(state: State[HibridState], seat: Seat) -> StudentView | DirectorView:
    table, story = state.table, state.story
    order, ruleset, cast = turn_order(story, seat), story.ruleset, story.cast.values()
    owned = ((insight, story.cast[insight.character]) for insight in story.insights.values())
    shared = SharedView(
        setting=setting(story.genre),
        rules=story.rules,
        session=story.session,
        in_session=story.in_session,
        round=story.as_counted(story.round) if story.in_turns and (order or seat.is_gm) else None,
        order=order,
        standoff=standoff_view(story),
        readings=tuple(
            _reading(insight, owner.name, read(insight.title, seat.id))
            for insight, owner in owned
            if plays(seat, owner)
        ),
    )
    if seat.is_gm:
        return DirectorView(
            **vars(shared),
            cast=all_dossiers(story),
            difficulty=story.difficulty,
            difficulty_hidden=story.difficulty_hidden,
            people=tuple(story.people),
            complications=tuple(twist.but(text=unlinked(twist.text)) for twist in story.complications.values()),
            ready_made=_ready_made(table, story),
        )
    here = in_scene(story)
    has_one = story.own_character(seat.id) is not None
    earlier = [] if has_one else [person for person in cast if person.seat == seat.id]
    return StudentView(
        **vars(shared),
        characters=tuple(sheet_of(story, person) for person in here if seat.id in person.players and not person.fate),
        figures=figures(story, table),
        rumours=rumours(story, seat.id),
        attempts_against=standing_terms(story),
        why_no_rolling=why_no_rolling(table),
        ready_made=None if has_one else _ready_made(table, story),
        lost=figure(earlier[-1], ruleset) if earlier else None,
    )

"""The game as a player sees it, and as the Director does."""

from homeroom.games.hibrid.model.genre import Aspect, Damage, Genre, Kind, Premade, Rolls, Skill, Stat, Words
from homeroom.games.hibrid.model.state import HibridState, HouseRules, Twist
from homeroom.games.hibrid.rules.rolls.answering import standing_terms
from homeroom.games.hibrid.views import prompts
from homeroom.games.hibrid.views.characters import Dossier, Figure, Rumour, Sheet, dossier, figure, rumours, sheet
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.model import Model
from homeroom.table.core.state import Seat, State
from homeroom.table.story.building import names_in_play
from homeroom.table.story.characters import plays
from homeroom.table.views.characters import Named, StageView, StoryView


class Setting(Model):
    """The genre, without the lists that NPCs' secrets are drawn from."""

    title: str
    about: str
    attribute_points: int
    ranks: tuple[int, ...]
    height: int
    mass: int
    words: Words
    attributes: dict[str, str]
    skills: dict[str, Skill]
    stats: dict[str, Stat]
    kinds: dict[str, Kind]
    aspects: dict[str, Aspect]
    weapons: dict[str, Damage]
    difficulties: dict[str, int]
    rolls: Rolls


class Turn(Named):
    done: bool


class SharedView(StoryView):
    setting: Setting
    rules: HouseRules
    round: int | None
    """While turns are being taken."""
    order: tuple[Turn, ...]
    rolls: tuple[prompts.WaitingRoll, ...]
    uses: tuple[prompts.WaitingUse, ...]
    questions: tuple[prompts.WaitingQuestion, ...]
    pinned: tuple[prompts.Pinned, ...]
    openings: tuple[Twist, ...]
    """Requests for luck: a player's own, or all of them."""


class StudentView(SharedView, StageView):
    characters: tuple[Sheet, ...]
    figures: tuple[Figure, ...]
    rumours: tuple[Rumour, ...]
    why_no_rolling: str | None
    attempts_against: str | None
    """None while the Director judges each."""
    ready_made: tuple[Premade, ...] | None
    """Given while this seat has a character to build."""


class DirectorView(SharedView):
    cast: tuple[Dossier, ...]
    difficulty: int | None
    difficulty_hidden: bool
    people: tuple[str, ...]
    complications: tuple[Twist, ...]
    ready_made: tuple[Premade, ...]


def _setting(genre: Genre) -> Setting:
    return Setting.model_construct(**{field: getattr(genre, field) for field in Setting.model_fields})


def _order(story: HibridState, seat: Seat) -> tuple[Turn, ...]:
    people = (
        one for one in map(story.cast.__getitem__, story.order) if (seat.is_gm or one.place == "scene") and not one.fate
    )
    # Having used up one's actions isn't shown to players: it would give away an Aspect used in secret.
    return tuple(Turn(id=one.id, name=one.name, done=one.done or story.is_out(one)) for one in people)


def view(state: State[HibridState], seat: Seat) -> StudentView | DirectorView:
    table, story = state.table, state.story
    order = _order(story, seat)
    shared = SharedView(
        setting=_setting(story.genre),
        rules=story.rules,
        session=story.session,
        in_session=story.in_session,
        round=story.round - story.order_began + 1 if story.order_began is not None and (order or seat.is_gm) else None,
        order=order,
        rolls=prompts.rolls(table, story, seat),
        uses=prompts.uses(table, story, seat),
        questions=prompts.questions(table, story, seat),
        pinned=prompts.pinned(table, story, seat),
        openings=tuple(asked for asked in story.openings.values() if plays(seat, story.cast[asked.character])),
    )
    ready_made = tuple(one for one in story.genre.premades if one.name.casefold() not in names_in_play(table, story))
    if seat.is_gm:
        return DirectorView(
            **dict(shared),
            cast=tuple(dossier(story, one) for one in story.cast.values()),
            difficulty=story.difficulty,
            difficulty_hidden=story.difficulty_hidden,
            people=tuple(story.people),
            complications=tuple(story.complications.values()),
            ready_made=ready_made,
        )
    present = (
        one for one in story.cast.values() if one.is_npc or (set(one.players) & set(table.seats) and not one.fate)
    )
    return StudentView(
        **dict(shared),
        characters=tuple(sheet(story, one) for one in story.cast.values() if seat.id in one.players and not one.fate),
        figures=tuple(figure(story, one) for one in present if one.place == "scene"),
        rumours=rumours(story, seat.id),
        attempts_against=standing_terms(story),
        why_no_rolling=why_no_rolling(table),
        ready_made=None if story.own_character(seat.id) else ready_made,
    )

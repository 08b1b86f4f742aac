"""The rolls at a stop, and the ways to take one back (V27)."""

from fractions import Fraction
from statistics import mean

from homeroom.games.hibrid.episodes.readings import ACCUSATION, cost_label, gift_of
from homeroom.games.hibrid.model.genre import Genre
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.odds.chances import chance_of
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.rolls.tasks import advance, can_be_opposed
from homeroom.games.hibrid.rules.second_chances import can_reroll
from homeroom.games.hibrid.views.inputs import REAL_D20
from homeroom.table.core.state import State
from homeroom.table.episode.hooks import Attempt, Difficulty, Regret
from homeroom.table.episode.progress import now
from homeroom.table.story.case.parts import QUESTIONS
from homeroom.table.views.prompts import Option, option

_FACE_NEEDED: dict[Difficulty, int] = {"easy": 4, "usual": 8, "hard": 12}
"""By a typical student, with a middling skill."""


def difficulty(genre: Genre, how_hard: Difficulty) -> int:
    middling = mean(genre.ranks or [0]) + genre.attribute_points / len(genre.attributes)
    return round(middling) + _FACE_NEEDED[how_hard]


def _task(story: HibridState, attempt: Attempt) -> Task:
    """A called roll takes no action, so any number of them at one stop cost nothing."""
    task = Task(id="", actor=attempt.character, using=attempt.skill, target=attempt.against, called=True)
    if can_be_opposed(story, task):
        return task.but(opposing=attempt.skill)
    return task.but(what=attempt.what, target=None, difficulty=difficulty(story.genre, attempt.difficulty))


def chance(story: HibridState, attempt: Attempt) -> Fraction:
    return chance_of(story, _task(story, attempt))


def call_for(act: Play, attempt: Attempt) -> None:
    advance(act, _task(act.story, attempt).but(id=act.sources.new_id()))


def failed_entry(story: HibridState) -> int | None:
    """Of the roll that the present move has failed."""
    move = story.casebook.playing and now(story).progress.move
    mover = story.cast.get(move.character) if move and move.won is False else None
    return mover.last_roll.entry if mover and mover.last_roll else None


def second_chances(state: State[HibridState], person: Person, regret: Regret) -> list[Option]:
    story, (_, case, progress) = state.story, now(state.story)
    if waiting := [use for use in story.uses.values() if use.character == person.id]:
        return [option("Think better of it", "cancel_aspect", use=use.id) for use in waiting]
    ways, rewinds = [], gift_of(story, person) == "rewind" and not story.is_out(person)
    if regret == "accusation":
        is_right = all(getattr(progress.accusation, question) == case.answer(question) for question in QUESTIONS)
        if rewinds and not is_right:
            # It goes back to the stop, and setbacks come on arriving.
            cost = cost_label(state, person, "takes no move", when="at once")
            label = f"{person.aspect}: unsay it, once an episode ({cost})"
            ways.append(option(label, "use_power", character=person.id, power=ACCUSATION))
        return ways
    if progress.move and progress.move.character == person.id and can_reroll(story, person):
        ways.append(spend_ite(story, person))
    if rewinds and (entry := failed_entry(story)):
        label = f"{person.aspect}: go back and get it right ({cost_label(state, person, 'takes no move')})"
        ways.append(option(label, "use_aspect", kind="rewind", character=person.id, entry=entry, roll_cost=True))
    return ways


def spend_ite(story: HibridState, person: Person) -> Option:
    needs = (
        f"you need {person.last_roll.needs} or more on the die; " if person.last_roll and person.last_roll.needs else ""
    )
    label = f"Spend Ité and roll again ({needs}costs 1 of your {story.ite(person)})"
    return option(label, "reroll", REAL_D20, character=person.id)

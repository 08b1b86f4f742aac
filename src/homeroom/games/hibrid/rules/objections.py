"""What a player does only once the Director has allowed it (V20, V25). Each reason rests on what all can see."""

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.rules.rounds import whose_turn
from homeroom.table.core.cast_member import called
from homeroom.table.core.state import Seat
from homeroom.table.core.wording import mid_sentence


def _turn_of(name: str) -> str:
    return f"It is {mid_sentence(name)}’s turn."


def as_read_by(seat: Seat, story: HibridState, objection: str) -> str:
    """It is kept in the words that the player was given, and the Director reads true names."""
    if not (seat.is_gm and objection):
        return objection
    for person in filter(None, (whose_turn(story), *story.cast.values())):
        if (words := _turn_of(person.public_name)) in objection:
            return objection.replace(words, _turn_of(person.name))
    return objection


def out_of_turn(seat: Seat, story: HibridState, person: Person) -> str:
    now = whose_turn(story)
    if seat.is_gm or (now and now.id == person.id):
        return ""
    if now:
        return _turn_of(called(now))
    return f"{person.name}’s turn is over." if person.done else ""


def not_for_fighting(seat: Seat, story: HibridState, task: Task, using: str | None) -> str:
    if seat.is_gm or task.damage is None or using in story.genre.fighting:
        return ""
    return f"{using} isn’t usually for fighting."


def objection_to(seat: Seat, story: HibridState, task: Task) -> str:
    reasons = out_of_turn(seat, story, story.cast[task.actor]), not_for_fighting(seat, story, task, task.using)
    return " ".join(filter(None, reasons))

"""What a player does only once the Director has allowed it (V20, V25). Each reason rests on what all can see."""

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.rules.rounds import whose_turn
from homeroom.table.core.state import Seat
from homeroom.table.core.wording import mid_sentence
from homeroom.table.story.people.characters import called_for


def out_of_turn(seat: Seat, story: HibridState, person: Person) -> str:
    now = whose_turn(story)
    if seat.is_gm or (now and now.id == person.id):
        return ""
    if now:
        return f"It is {mid_sentence(called_for(seat, now))}’s turn."
    return f"{person.name}’s turn is over." if person.done else ""


def not_for_fighting(seat: Seat, story: HibridState, task: Task, using: str | None) -> str:
    if seat.is_gm or task.damage is None or using in story.genre.fighting:
        return ""
    return f"{using} isn’t usually for fighting."


def objection_to(seat: Seat, story: HibridState, task: Task) -> str:
    reasons = out_of_turn(seat, story, story.cast[task.actor]), not_for_fighting(seat, story, task, task.using)
    return " ".join(filter(None, reasons))

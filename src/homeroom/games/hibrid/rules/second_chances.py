"""Whether Ité could still save someone's last roll (V26)."""

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.arithmetic import D20


def can_reroll(story: HibridState, person: Person) -> bool:
    last = person.last_roll
    if last is None or not last.failed or person.fate or story.ite(person) <= 0 or (last.needs or 0) > max(D20):
        return False
    target = story.cast.get(last.target or "")
    if last.target and (target is None or target.place != "scene" or target.fate):
        return False
    if last.first_aid and target and not story.is_bleeding(target):
        return False
    if last.opposed and last.opposed not in story.cast:
        return False
    # It is too late to keep a reader out once they have had their answer.
    reading = story.insights.get(last.task)
    return reading is None or not reading.answers


def has_second_thoughts(story: HibridState, person: Person) -> bool:
    """A standoff waits while Ité could save a roll of theirs, since the round could end before they had the chance."""
    return story.standoff is not None and can_reroll(story, person)

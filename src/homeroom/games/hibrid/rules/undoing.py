"""What an undo needs to know of this game: which entries make one action, and who is up or down."""

from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.effects import UseClosed, UseOpened
from homeroom.games.hibrid.rules.rolls.ite import IteSpent, OpeningAsked, OpeningJudged
from homeroom.games.hibrid.rules.rolls.resolution import TaskDecided
from homeroom.games.hibrid.rules.rolls.tasks import TaskWaits
from homeroom.games.hibrid.rules.rounds import ActionReturned, ActionTaken
from homeroom.table.core.events import Entry
from homeroom.table.core.rewind import Step, Struck
from homeroom.table.core.rules import Health
from homeroom.table.core.wording import counted


def step_of(entry: Entry) -> Step | None:
    """A calling-off and an Ité reroll are no steps, so undoing one leaves what came before it."""
    opens = bool(entry.events(ActionTaken))
    waits, decided = entry.events(TaskWaits), entry.events(TaskDecided)
    for closed in entry.events(UseClosed):
        goes_on = any(event.task.id == closed.use for event in waits)
        return None if entry.events(ActionReturned) else Step(closed.use, settles=not goes_on)
    if entry.events(Struck):
        return None
    for task in [event.task for event in decided] + [event.task for event in waits]:
        # A roll that was called for is the only part of it that is the player's.
        return None if task.called and not task.second_go else Step(task.id, opens, settles=bool(decided))
    for opened in entry.events(UseOpened):
        return Step(opened.use.id, opens)
    for asked in entry.events(OpeningAsked):
        return Step(asked.opening.id, opens=True)
    for judged in entry.events(OpeningJudged):
        return Step(judged.opening, settles=True) if entry.events(IteSpent) else None
    return None


def not_replayed(then: HibridState, now: HibridState, after: HibridState) -> list[str]:
    """An undo only takes away, so it can't add the bleeding of the rounds that have ended since."""
    missed = (
        (person, min(after.phys(person), after.round - max(then.round, person.fell_in + 1)))
        for person in after.cast.values()
        if after.is_bleeding(person) and person.id in now.cast and not now.is_bleeding(now.cast[person.id])
    )
    return [
        f"{person.name} would be bleeding again, but loses nothing for {counted(rounds, 'round')} since. "
        f"To count that, take {rounds} PHYS off on their sheet."
        for person, rounds in missed
        if rounds > 0
    ]


def health(story: HibridState) -> dict[str, Health]:
    return {
        person.id: Health(
            person.name,
            story.condition(person) if story.is_out(person) or story.is_dying(person) else "up",
            "" if person.fate else f"{story.stun(person)} STUN and {story.phys(person)} PHYS",
        )
        for person in story.cast.values()
    }

"""What an undo needs to know of this game: which entries make one action, and who is up or down."""

from homeroom.games.hibrid.effects import UseClosed, UseOpened
from homeroom.games.hibrid.ite import IteSpent, OpeningAsked, OpeningJudged
from homeroom.games.hibrid.resolution import TaskDecided
from homeroom.games.hibrid.rounds import ActionReturned, ActionTaken
from homeroom.games.hibrid.state import Cove
from homeroom.games.hibrid.tasks import TaskWaits
from homeroom.table.events import Entry
from homeroom.table.hooks import Health
from homeroom.table.rewind import Step, Struck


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


def health(game: Cove) -> dict[str, Health]:
    return {
        person.id: Health(
            person.name,
            game.condition(person) if game.is_out(person) or game.is_dying(person) else "up",
            "" if person.fate else f"{game.stun(person)} STUN and {game.phys(person)} PHYS",
        )
        for person in game.cast.values()
    }

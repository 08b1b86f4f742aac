"""What an undo needs to know of this game: which entries make one action, and who is up or down."""

from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.rules.aspects.jaunt import TIME_SKIPS
from homeroom.games.hibrid.rules.effects import UseClosed, UseOpened
from homeroom.games.hibrid.rules.rolls.ite import IteSpent, OpeningAsked, OpeningJudged
from homeroom.games.hibrid.rules.rolls.resolution import TaskDecided
from homeroom.games.hibrid.rules.rolls.tasks import TaskWaits
from homeroom.games.hibrid.rules.rounds import ActionReturned, ActionTaken
from homeroom.table.core.commands import AnyAct
from homeroom.table.core.events import Entry
from homeroom.table.core.rewind import Step, Struck
from homeroom.table.core.rules import Health
from homeroom.table.tools import undo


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


def health(story: HibridState) -> dict[str, Health]:
    return {
        person.id: Health(
            person.name,
            story.condition(person) if story.is_out(person) or story.is_dying(person) else "up",
            "" if person.fate else f"{story.stun(person)} STUN and {story.phys(person)} PHYS",
        )
        for person in story.cast.values()
    }


def _rewind_approved_since(act: AnyAct, entry: Entry) -> Entry | None:
    """The approval that still stands, if that entry is a step of a Temporal Jaunt."""
    step = step_of(entry)
    if (
        step is None
        or 0 in entry.struck
        or not any(isinstance(fact.event, UseOpened | UseClosed) for fact in entry.facts)
    ):
        return None
    for later in act.sources.history.entries(entry.number, backwards=False):
        if later.events(Struck) and 0 not in later.struck and step_of(later) == Step(step.action, settles=True):
            return later
    return None


class Undo(undo.Undo):
    __doc__ = undo.Undo.__doc__

    def decide(self, act: AnyAct) -> None:
        """A rewind never falls by itself, so its approval is undone instead, and takes the request with it."""
        approval = _rewind_approved_since(act, act.entry(self.entry))
        if approval is None:
            super().decide(act)
            return
        act.confirm("more_would_fall", "That Jaunt has been approved. Undo its rewind too?", [TIME_SKIPS])
        undo.Undo(id=self.id, entry=approval.number).decide(act)

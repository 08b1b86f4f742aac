"""Temporal Jaunt (V16): the table's own undo, aimed at the outcome of one action."""

from typing import Literal

from homeroom.games.hibrid.base import CoveCommand, PersonEvent, Play
from homeroom.games.hibrid.effects import UseClosed, effect_of, pay
from homeroom.games.hibrid.resolution import TaskDecided, describe, follow_through, is_secret
from homeroom.games.hibrid.state import Task, Use
from homeroom.games.hibrid.tasks import advance
from homeroom.table.characters import privately
from homeroom.table.commands import Preview
from homeroom.table.events import Entry, Fact, Told
from homeroom.table.lines import EVERYONE, Line, public
from homeroom.table.model import Id, Prose
from homeroom.table.refusal import Missing, Refusal
from homeroom.table.wording import clipped

TIME_SKIPS = "Time runs backward, and catches."


def _is_outcome(fact: Fact) -> bool:
    if isinstance(fact.event, Told):
        return any(line.throws for line in fact.lines)
    return isinstance(fact.event, PersonEvent) and fact.event.outcome


def _outcome(entry: Entry) -> dict[int, Fact]:
    """What still stands of how an action turned out, by its place in the entry."""
    return {place: fact for place, fact in enumerate(entry.facts) if _is_outcome(fact) and place not in entry.struck}


def _in_words(line: Line) -> str:
    return clipped(f"{line.label}: {line.text}" if line.label else line.text, 200)


def action_in_words(act: Play, number: int, seat: str) -> str:
    """As that seat knows it, whoever is sending the command."""
    facts = _outcome(act.entry(number, anyones=True)).values()
    for line in (line for fact in facts for line in fact.lines if line.reaches(seat)):
        return _in_words(line)
    raise Refusal("not_an_action", "Nothing in that entry is an action that could turn out otherwise.")


class Unhappening(Preview):
    template = "unhappening.html"

    taken_back: tuple[str, ...]
    confirm: str | None
    """Send it in `confirm` with the approval, which is refused if the list has changed since."""
    can_reroll: bool


class ApproveJaunt(CoveCommand):
    """Rewind. The action is then rolled again, or is a success or a failure, or only goes as `text` says."""

    role = "gm"
    type: Literal["approve_jaunt"] = "approve_jaunt"
    use: Id
    outcome: Literal["reroll", "success", "failure", "stated"] = "stated"
    text: Prose = ""

    def decide(self, act: Play) -> None:
        use, entry = self._use(act)
        task = _task_in(entry)
        if self.outcome != "stated" and task is None:
            raise Refusal("not_rolled", "That action had no d20 to go another way. Say what happens instead.")
        if self.outcome == "stated" and not self.text:
            raise Refusal("text_needed", "Say what happens instead.")
        skip = public(TIME_SKIPS, "rewind", "V16")
        if entry:
            act.strike(entry, _outcome(entry), skip)
        else:
            act.tell(skip)
        if use.id in act.game.uses:
            act.record(UseClosed(use=use.id), privately(act.game.cast[use.character], f"goes back to: {use.text}"))
        if self.text:
            act.tell(Line(text=self.text, kind="talk", label="This time", audience=EVERYONE))
        pay(act, use)
        if task and self.outcome != "stated":
            self._go_again(act, task)

    def preview(self, act: Play) -> Unhappening:
        _, entry = self._use(act)
        if entry is None:
            return Unhappening(taken_back=(), confirm=None, can_reroll=False)
        outcome = _outcome(entry)
        _, question = act.foresee(entry, outcome)
        own = (_in_words(line) for fact in outcome.values() for line in fact.lines[:1])
        return Unhappening(
            taken_back=(*own, *question.items), confirm=question.confirm, can_reroll=bool(_task_in(entry))
        )

    def _use(self, act: Play) -> tuple[Use, Entry | None]:
        use = act.game.uses.get(self.use)
        if use is None or effect_of(act.game, use) != "rewind":
            raise Missing("no_such_use", "That Jaunt is no longer waiting.")
        entry = None if use.entry is None else act.entry(use.entry)
        if entry and not _outcome(entry):
            raise Refusal("already_undone", "That action has already been undone. Call the Jaunt off.")
        return use, entry

    def _go_again(self, act: Play, old: Task) -> None:
        """The new outcome applies now, to everyone as they now are."""
        if not all(one in act.game.cast for one in (old.actor, old.target) if one):
            raise Refusal("no_such_character", "Someone in that action has been deleted. Say what happens instead.")
        use = old.use and old.use.but(cost_faces=None, damage_faces=None)
        task = old.but(
            id=act.sources.new_id(),
            second_go=True,
            ready=False,
            face=None,
            opposing_face=None,
            damage_faces=None,
            use=use,
        )
        if self.outcome == "reroll":
            # A player who opposed it is asked again, so that they can roll their own die.
            asked_again = task.opposing and not task.use and not act.game.cast[task.target or ""].is_npc
            advance(act, task.but(opposing=None) if asked_again else task)
            return
        success, actor = self.outcome == "success", act.game.cast[task.actor]
        act.in_secret = is_secret(act.game, task)
        audience = actor.players if use else EVERYONE
        line = Line(
            text=f"{self.outcome.title()}, this time.", label=describe(act.game, task), kind="roll", audience=audience
        )
        decided = act.record(
            TaskDecided(character=actor.id, entry=act.sources.number, task=task, success=success, score=None), line
        )
        if success:
            follow_through(act, task, decided)
        if use:
            pay(act, use, negative_ite=False)


def _task_in(entry: Entry | None) -> Task | None:
    events = (fact.event for fact in _outcome(entry).values()) if entry else ()
    return next((event.task for event in events if isinstance(event, TaskDecided)), None)

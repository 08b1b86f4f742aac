"""Temporal Jaunt (V16): the table's own undo, aimed at the outcome of one action or at a choice."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from homeroom.games.hibrid.model.state import HibridState, Task, Use
from homeroom.games.hibrid.rules.aspects.aftermath import Aftermath, aftermath, missed_rest
from homeroom.games.hibrid.rules.aspects.jaunt_moments import line_in_words, outcome_of
from homeroom.games.hibrid.rules.aspects.jaunt_stage import end_turns, going_with, keep_stage, remember_people
from homeroom.games.hibrid.rules.aspects.jaunt_words import (
    as_all_saw_it,
    blow_all_saw,
    going_back_line,
    how_it_goes,
    up_again,
    was_a_knockout,
    was_in_the_open,
    with_who_was_seen,
)
from homeroom.games.hibrid.rules.base import HibridCommand, Play
from homeroom.games.hibrid.rules.effects import UseClosed, effect_of, pay
from homeroom.games.hibrid.rules.harm import Harmed
from homeroom.games.hibrid.rules.rolls.resolution import TaskDecided, describe, follow_through, is_secret
from homeroom.games.hibrid.rules.rolls.tasks import advance
from homeroom.games.hibrid.rules.rounds import keep_turn
from homeroom.games.hibrid.rules.standoff import count_roll
from homeroom.table.core.commands import EntryNumber, Preview
from homeroom.table.core.events import Entry, Event
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.masks_back import with_masks_back
from homeroom.table.core.model import Id, Prose
from homeroom.table.core.phrases import chained, read, say
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.rewind import Rewind
from homeroom.table.story.people.characters import privately
from homeroom.table.story.plot.going_back import (
    MOST_LISTED,
    Since,
    foresee_going_back,
    go_back,
    since_choice,
    sparing_past_scenes,
)
from homeroom.table.story.plot.recaps.previously import keep_recap_away
from homeroom.table.story.plot.recaps.worth_telling import KNOCKOUT
from homeroom.table.story.plot.remembering import remember

TIME_SKIPS = "Time runs backward, and catches."
MOVE_IS_GONE = "Time runs backward, and a move is taken back."
BACK_TO = "Time runs backward, to the moment when "
ALREADY_UNDONE = "That action has already been undone."

Outcome = Literal["reroll", "success", "failure", "stated"]


class WentOtherwise(Event[HibridState]):
    """The Director's words for a new outcome. They fall if someone in that action turns out never to have come."""

    stored_as = "went_otherwise"

    characters: tuple[str, ...]

    def holds(self, story: HibridState) -> bool:
        return all(character in story.cast for character in self.characters)


def _tell_of_refund(act: Play, before: HibridState, entry: Entry) -> None:
    """An Aspect's cost unhappens with it, and only its user knew of that."""
    for event in (fact.event for fact in outcome_of(entry).values()):
        if isinstance(event, Harmed) and not event.shows and (user := act.story.cast.get(event.character)):
            back = min(event.stun, act.story.stun(user) - before.stun(before.cast[user.id]))
            if back > 0:
                act.tell(privately(user, f"gets back {back} STUN, the cost of what has unhappened.", rule="V16"))


class Unhappening(Preview):
    template = "unhappening.html"

    taken_back: tuple[str, ...]
    afterwards: tuple[str, ...] = ()
    """Who would get up, go down or come back."""
    confirm: str | None
    """Send it in `confirm` with the approval, which is refused if the list has changed since."""
    outcomes: tuple[Outcome, ...]
    already_undone: bool = False
    to_choice: bool = False
    """Then the list has what falls besides the choice and the entries picked."""
    meanwhile: tuple[Since, ...] = ()
    """What has come since the asking, which the prompt doesn't list. It too can be named in `unhappen`."""
    picked: tuple[int, ...] = ()


def _listed(act: Play, rewound: Rewind[HibridState], question: Refusal, *own: str) -> Unhappening:
    afterwards = tuple(act.surprises(rewound))
    taken_back = (*own, *(item for item in question.items if item not in afterwards))
    return Unhappening(taken_back=taken_back, afterwards=afterwards, confirm=question.confirm, outcomes=("stated",))


def _ticked(entries: object) -> object:
    """They come as a list, or as the flags `unhappen.ENTRY`."""
    return [entry for entry, ticked in entries.items() if ticked is True] if isinstance(entries, dict) else entries


def choice_stands(story: HibridState, use: Use) -> bool:
    return any(choice.entry == use.entry and choice.chosen is not None for choice in story.choices.values())


class ApproveJaunt(HibridCommand):
    """Rewind. The action is then rolled again, or is a success or a failure, or only goes as `text` says.

    A choice is opened again instead.
    """

    role = "gm"
    spoken = ("text",)
    type: Literal["approve_jaunt"] = "approve_jaunt"
    use: Id
    outcome: Outcome = "stated"
    text: Prose = ""
    unhappen: Annotated[tuple[EntryNumber, ...], Field(max_length=MOST_LISTED), BeforeValidator(_ticked)] = ()
    """For a choice: the entries since then, of narration, scenes, told cards and clock ticks, that go with it."""

    def decide(self, act: Play) -> None:
        use, entry = self._use(act)
        task, cost, to_choice = _task_in(entry), _cost_in(entry), choice_stands(act.story, use)
        self._check(act, use, entry, to_choice=to_choice)
        skip = public(TIME_SKIPS, "rewind", "V16").noted("uncanny")
        seen = with_who_was_seen(act.story, entry)
        move = "" if to_choice else as_all_saw_it(seen, entry) or blow_all_saw(seen, entry)
        if move or (was_in_the_open(entry) and not to_choice):
            told = chained([BACK_TO, move, "."]) if move else MOVE_IS_GONE
            which = KNOCKOUT if move and was_a_knockout(entry) else ""
            skip = skip.noted("uncanny", sentence=chained([told, which])).but(text=told)
        before, since = act.story, _aftermath_of(act, entry, aid_works=self.outcome == "success")
        going_back = going_back_line(act.story.cast[use.character], use, entry, is_told=bool(move))
        if to_choice and use.entry is not None:
            stage, past = sparing_past_scenes(act, act.entry(use.entry), self.unhappen)
            go_back(act, act.entry(use.entry), self.unhappen, skip, going_with(act, self.unhappen))
            keep_stage(act, stage, past)
            end_turns(act, use.entry, before)
            keep_recap_away(act, before)
            sentence = say("{who} is the one who turns time back, to a choice", who=before.cast[use.character])
            act.record(UseClosed(use=use.id), going_back.noted("uncanny", sentence=sentence))
        elif entry is None:
            # The entry's first event, so that the rest falls with the request.
            act.record(UseClosed(use=use.id), skip, going_back)
        else:
            act.strike(entry, outcome_of(entry), skip, also=since.picks)
            if use.id in act.story.uses:
                act.record(UseClosed(use=use.id), going_back)
            _tell_of_refund(act, before, entry)
        remember_people(act, before, before.cast[use.character])
        remember(act, before, before.cast[use.character])
        if self.text:
            line = Line(text=self.text, kind="talk", label="This time", audience=EVERYONE).noted("uncanny")
            people = tuple(filter(None, (task.actor, task.target))) if task else ()
            act.record(WentOtherwise(characters=tuple(one for one in people if one in act.story.cast)), line)
        pay(act, use)
        act.players.extend(act.story.cast[use.character].players)
        keep_turn(act, before)
        if task and self.outcome != "stated":
            self._go_again(act, task, cost, since, seen)
        if lines := up_again(before, act.story):
            act.tell(*lines)

    def preview(self, act: Play) -> Unhappening:
        use, entry = self._use(act)
        if use.entry is not None and choice_stands(act.story, use):
            choice, offered = act.entry(use.entry), {since.entry for since in use.since or ()}
            rewound, question = foresee_going_back(act, choice, self.unhappen, going_with(act, self.unhappen))
            going_anyway = {number for number, place in rewound.event.marks if place == 0}.difference(self.unhappen)
            meanwhile = tuple(since for since in since_choice(act, choice) if since.entry not in offered | going_anyway)
            return _listed(act, rewound, question).but(to_choice=True, meanwhile=meanwhile, picked=self.unhappen)
        if entry is None:
            is_gone = use.entry is not None
            return Unhappening(taken_back=(), confirm=None, outcomes=("stated",), already_undone=is_gone)
        outcome, since = outcome_of(entry), _aftermath_of(act, entry, aid_works=True)
        rewound, question = act.foresee(entry, outcome, since.picks)
        own = (read(line_in_words(line), GM) for fact in outcome.values() for line in fact.lines[:1])
        listed = _listed(act, rewound, question, *own)
        afterwards = (*listed.afterwards, *missed_rest(act, entry, since.patient, rewound))
        return listed.but(outcomes=_outcomes(_task_in(entry)), afterwards=afterwards)

    def _check(self, act: Play, use: Use, entry: Entry | None, *, to_choice: bool) -> None:
        if self.unhappen and use.since is None:
            raise Refusal("not_a_choice", "Only a Jaunt to a choice has entries picked to unhappen.")
        if use.entry is not None and entry is None and not to_choice:
            if self.outcome != "stated":
                raise Refusal("already_undone", f"{ALREADY_UNDONE} Call the Jaunt off, or say what happens instead.")
            act.confirm("already_undone", f"{ALREADY_UNDONE} Have the Jaunt happen, and be paid for, all the same?")
        task = _task_in(entry)
        if self.outcome != "stated" and task is None:
            raise Refusal("not_rolled", "That action had no d20 to go another way. Say what happens instead.")
        if self.outcome == "reroll" and task and task.first_aid:
            raise Refusal("say_which", "Say whether the first aid works, so that the bleeding since can go with it.")
        if self.outcome == "stated" and not (self.text or to_choice):
            raise Refusal("text_needed", "Say what happens instead.")

    def _use(self, act: Play) -> tuple[Use, Entry | None]:
        use = act.story.uses.get(self.use)
        if use is None or effect_of(act.story, use) != "rewind":
            raise Missing("no_such_use", "That Jaunt is no longer waiting.")
        entry = None if use.entry is None else with_masks_back(act.entry(use.entry), act.table.masks_back)
        return use, entry if entry and outcome_of(entry) else None

    def _go_again(self, act: Play, old: Task, cost: int | None, since: Aftermath, seen: HibridState) -> None:
        """The new outcome applies now, to everyone as they now are."""
        if not all(character in act.story.cast for character in (old.actor, old.target) if character):
            raise Refusal("no_such_character", "Someone in that action has been deleted. Say what happens instead.")
        use = old.use and old.use.but(paid=False, cost_was=cost, damage_faces=None)
        task = old.but(
            id=act.sources.new_id(),
            second_go=True,
            call=None,
            ready=False,
            face=None,
            opposing_face=None,
            damage_faces=None,
            use=use,
        )
        if self.outcome == "reroll":
            # A player who opposed it is asked again, so that they can roll their own die.
            asked_again = task.opposing and not task.use and not act.story.cast[task.target or ""].is_npc
            advance(act, task.but(opposing=None) if asked_again else task)
            return
        success, actor = self.outcome == "success", act.story.cast[task.actor]
        with act.secretly(is_secret(act.story, task)):
            audience = actor.players if use else EVERYONE
            # The Director's own words have said “This time” already.
            end = "." if self.text else ", this time."
            line = Line(
                text=f"This time it {'succeeds' if success else 'fails'}.",
                label=describe(seen, task),
                kind="roll",
                audience=audience,
            ).noted("uncanny", chained([how_it_goes(seen, task, success=success), end]))
            decided = act.record(
                TaskDecided(character=actor.id, entry=act.sources.number, task=task, success=success, score=None), line
            )
            # First aid that would have worked then does nothing for a later wound.
            if success and since.over_in is None:
                follow_through(act, task, decided)
            count_roll(act, task, decided, success=success)
            if use:
                pay(act, use, negative_ite=False)


def _task_in(entry: Entry | None) -> Task | None:
    events = (fact.event for fact in outcome_of(entry).values()) if entry else ()
    return next((event.task for event in events if isinstance(event, TaskDecided)), None)


def _cost_in(entry: Entry | None) -> int | None:
    events = (fact.event for fact in outcome_of(entry).values()) if entry else ()
    return next((event.stun for event in events if isinstance(event, Harmed) and not event.shows), None)


def _outcomes(task: Task | None) -> tuple[Outcome, ...]:
    if task is None:
        return ("stated",)
    return ("success", "failure", "stated") if task.first_aid else ("reroll", "failure", "success", "stated")


def _aftermath_of(act: Play, entry: Entry | None, *, aid_works: bool) -> Aftermath:
    if entry is None:
        return Aftermath()
    events = [fact.event for fact in outcome_of(entry).values()]
    victims = [event.character for event in events if isinstance(event, Harmed) and event.shows and event.stun]
    failed = (event.task for event in events if isinstance(event, TaskDecided) and not event.success)
    return aftermath(act, entry, victims, next((task.target for task in failed if task.first_aid and aid_works), None))

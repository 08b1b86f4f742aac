"""Rolling a task whose terms are settled, and all that follows from the dice (V18 to V21)."""

from homeroom.dice.sources import faces_for
from homeroom.games.hibrid.model.person import LastRoll, Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.rules.arithmetic import penalty, succeeds
from homeroom.games.hibrid.rules.base import PersonEvent, Play
from homeroom.games.hibrid.rules.effects import effect_of, pay, take_effect
from homeroom.games.hibrid.rules.harm import Stabilised, amount_of, wound
from homeroom.games.hibrid.rules.rolls.calls import sum_up, with_result
from homeroom.games.hibrid.rules.rolls.verdict import of_an_npc, verdict
from homeroom.games.hibrid.rules.standoff import count_roll
from homeroom.table.core.events import Mark
from homeroom.table.core.lines import EVERYONE, GM_ONLY, Deed, Face, Line, Throw, aside
from homeroom.table.core.model import Model
from homeroom.table.core.phrases import Phrase, chained, say
from homeroom.table.core.state import State
from homeroom.table.story.people.characters import openly

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")


class Score(Model):
    """One side's die, and what was added to it."""

    character: str
    face: int
    modifier: int
    typed: bool

    @property
    def total(self) -> int:
        return self.face + self.modifier


class TaskDecided(PersonEvent):
    stored_as = "task_decided"
    outcome = True

    entry: int
    task: Task
    success: bool
    score: Score | None
    """None when a Jaunt has stated the outcome."""
    opposed: Score | None = None

    def holds(self, story: HibridState) -> bool:
        return super().holds(story) and (self.task.target is None or self.task.target in story.cast)

    def basis(self, state: State[HibridState]) -> object:
        """The modifiers that were rolled with and, for a blow that landed, what was added to it and taken off."""
        story, task = state.story, self.task
        sides = ((self.score, task.using), (self.opposed, task.opposing))
        modifiers = [story.modifier(story.cast[score.character], using or "") for score, using in sides if score]
        if not (self.success and task.damage and task.target):
            return modifiers
        plus = task.damage.added_by(story.cast[task.actor].attributes)
        return modifiers, plus, story.stat(story.cast[task.target], "ARMV")

    def apply(self, story: HibridState) -> HibridState:
        task, score, opposed = self.task, self.score, self.opposed
        if score is None:
            return story
        story = with_result(story, task, success=self.success)
        known_difficulty = None if task.hidden else task.difficulty
        story = self._after(story, score, task.using, not self.success, opposed.total if opposed else known_difficulty)
        if opposed is None:
            return story
        # The target of an Aspect isn't told the other total.
        return self._after(story, opposed, task.opposing, self.success, None if task.use else score.total + 1)

    def _after(self, story: HibridState, score: Score, using: str | None, failed: bool, bar: int | None) -> HibridState:
        """With one side's roll noted. `bar` is the total that it had to reach, if it knows."""
        person, task = story.cast[score.character], self.task
        needs = None if bar is None else bar - score.modifier
        last = LastRoll(entry=self.entry, task=task.id, failed=failed, total=score.total, needs=needs)
        last = last.but(first_aid=task.first_aid, typed=score.typed, using=using)
        last = last.but(target=task.target) if person.id == task.actor else last.but(opposed=task.actor)
        in_the_open = person.is_npc and person.place == "scene" and not (task.use or task.secret)
        seen = {using: story.modifier(person, using)} if using and in_the_open else {}
        return story.with_character(person.but(last_roll=last, seen_rolling=person.seen_rolling | seen))


def net_modifier(story: HibridState, task: Task) -> int:
    return story.modifier(story.cast[task.actor], task.using or "") - penalty(task.actions, story.rules.multi_action)


def is_success(task: Task, score: Score, opposed: Score | None) -> bool:
    return succeeds(score.total, opposed.total if opposed else task.difficulty or 0)


def roll_d20(act: Play, person: str, modifier: int, typed: int | None) -> Score:
    (face,) = faces_for((20,), act.dice, None if typed is None else [typed])
    return Score(character=person, face=face, modifier=modifier, typed=typed is not None)


def resolve(act: Play, task: Task) -> None:
    story = act.story
    score, opposed = roll_d20(act, task.actor, net_modifier(story, task), task.face), None
    if task.opposing and task.target:
        opposed = roll_d20(act, task.target, story.modifier(story.cast[task.target], task.opposing), task.opposing_face)
    success = settle(act, task, score, opposed)
    act.players.extend(story.cast[task.actor].players)
    # A Jaunt that is rolled for and works is paid for when the Director approves it.
    if task.use and not (success and effect_of(story, task.use) == "rewind"):
        pay(act, task.use, negative_ite=not task.second_go)


def settle(act: Play, task: Task, score: Score, opposed: Score | None, cause: Mark | None = None) -> bool:
    success = is_success(task, score, opposed)
    event = TaskDecided(
        character=task.actor, entry=act.sources.number, task=task, success=success, score=score, opposed=opposed
    )
    with act.secretly(is_secret(act.story, task)):
        decided = act.record(event, *_lines(act.story, task, score, opposed), cause=cause)
        if success:
            follow_through(act, task, decided)
        sum_up(act, task)
    count_roll(act, task, decided, success=success)
    return success


def is_secret(story: HibridState, task: Task) -> bool:
    return task.secret or all(
        story.cast[character].place != "scene" for character in (task.actor, task.target) if character
    )


def follow_through(act: Play, task: Task, cause: Mark) -> None:
    target = act.story.cast.get(task.target or "")
    if task.use:
        take_effect(act, task.use, task.use.answer, cause)
    elif target and task.damage:
        amount, throws = amount_of(
            act, task.damage, act.story.cast[task.actor], rolled=task.roll_damage, typed=task.damage_faces
        )
        wound(act, target, amount, throws, cause)
    elif target and task.first_aid and act.story.is_bleeding(target):
        aid = (
            "gets the bleeding to stop"
            if task.actor == target.id
            else say("tends to {who}, and the bleeding stops", who=target)
        )
        helped = say("{helper} {aid}", helper=act.story.cast[task.actor], aid=aid)
        act.record(
            Stabilised(character=target.id),
            openly(target, "has stopped bleeding.", "reward", "V23").noted("ended", sentence=helped),
            cause=cause,
        )


def _sum(story: HibridState, score: Score, using: str, actions: int = 1) -> str:
    """14 + Geek 6 − 4 (two actions) = 16"""
    lost = penalty(actions, story.rules.multi_action)
    less = f" − {lost} ({_NUMBERS[actions - 2]} actions)" if lost else ""
    return f"{score.face} + {using} {score.modifier + lost}{less} = {score.total}"


def _throw(person: Person, score: Score, using: str, *, won: bool) -> Throw:
    caption = using + (f", a natural {score.face}" if score.face in (1, 20) else "")
    face = Face(sides=20, face=score.face, mark="hit" if won else "plain")
    return Throw(who=say("{who}", who=person), faces=(face,), caption=caption, typed=score.typed, total=score.total)


def _lines(story: HibridState, task: Task, score: Score, opposed: Score | None) -> list[Line]:
    actor, success = story.cast[task.actor], is_success(task, score, opposed)
    throws = [_throw(actor, score, task.using or "", won=success)]
    bar = "a hidden number" if task.hidden else str(task.difficulty)
    if opposed:
        throws.append(_throw(story.cast[opposed.character], opposed, task.opposing or "", won=not success))
        bar = _sum(story, opposed, task.opposing or "")
    result: Phrase = "Success" if success else "Failure"
    if opposed and not task.use and not story.cast[opposed.character].is_npc:
        # The player who opposed reads this too, and the actor's success isn't theirs.
        result = say("{winner} wins", winner=actor if success else story.cast[opposed.character])
    text = chained([_sum(story, score, task.using or "", task.actions), f" against {bar}. ", result, "."])
    audience = actor.players if task.use else EVERYONE
    rule = "V20" if opposed else "V18"
    lines = [
        Line(text=text, label=describe(story, task), kind="roll", rule=rule, throws=tuple(throws), audience=audience)
    ]
    lines[0] = _with_verdict(lines[0], story, task, score, opposed)
    if task.target and not task.first_aid:
        on_whom = say(" on {target}", target=story.cast[task.target]) if task.use else ""
        deed: Deed | None = None if task.use else "attacks" if task.damage else "fights"
        tried = chained([describe(story, task.but(what="")), on_whom])
        sentence = chained([tried, ", and it works" if success else ", and it fails"]) if task.use else ""
        if _is_a_lean(story, task):
            # After a failed roll they may still talk, at a cost.
            how = "gives way" if success else "resists"
            tried = say("{actor} leans on {target}", actor=actor, target=story.cast[task.target])
            deed, sentence = None, chained([tried, f", who {how}"])
        lines[0] = lines[0].noted_as(deed, tried, sentence=sentence)
    if task.use and opposed and (hearers := story.cast[opposed.character].players) != GM_ONLY:
        # The target of an Aspect is told of their own roll, and not whom it was against.
        text = f"{bar}. {'It gets through' if success else 'You hold it off'}."
        own = throws[1].by(story.cast[opposed.character], is_you=True)
        called = verdict(won=not success, margin=None, opposing=True)
        line = Line(text=text, kind="roll", rule="V13", throws=(own,), verdict=called, audience=hearers)
        held_off = say("Something reaches for {target}, and is held off.", target=story.cast[opposed.character])
        lines.append(line if success else line.noted("uncanny", held_off))
    if task.hidden and not opposed:
        lines.append(aside(f"The difficulty was {task.difficulty}."))
    return lines


def _is_a_lean(story: HibridState, task: Task) -> bool:
    move = story.casebook.episode.progress.move if story.casebook.episode else None
    return bool(task.called and move and move.kind == "lean" and move.character == task.actor)


def _with_verdict(line: Line, story: HibridState, task: Task, score: Score, opposed: Score | None) -> Line:
    """Told for the actor, unless that is an NPC."""
    actor, success = story.cast[task.actor], is_success(task, score, opposed)
    rollers = [actor, *([story.cast[opposed.character]] if opposed else [])]
    you = next((roller for roller in rollers if not roller.is_npc), None)
    throws = tuple(throw.by(who, is_you=who is you) for throw, who in zip(line.throws, rollers, strict=True))
    bar = opposed.total if opposed else None if task.hidden else task.difficulty
    margin = None if bar is None else abs(score.total - bar)
    loser = task.target if success and not task.first_aid else None
    if you is None:
        return line.but(throws=throws, verdict=of_an_npc(success=success, target=loser))
    theirs = verdict(won=not success, margin=margin, loser=loser, opposing=True)
    yours = verdict(won=success, margin=margin, loser=loser) if you is actor else theirs
    rivals = {seat: theirs for roller in rollers if roller is not you for seat in roller.players}
    return line.but(throws=throws, verdict=yours, rivals=rivals)


def describe(story: HibridState, task: Task) -> Phrase:
    actor, target = story.cast[task.actor], story.cast.get(task.target or "")
    if task.use:
        return say("{actor} tries {aspect}", actor=actor, aspect=task.use.aspect)
    what = f", “{task.what}”" if task.what else ""
    if target is None:
        return say("{actor}{what}", actor=actor, what=what)
    verb = "attacks" if task.damage else "gives first aid to" if task.first_aid else "takes on"
    return say("{actor} {verb} {target}{what}", actor=actor, verb=verb, target=target, what=what)

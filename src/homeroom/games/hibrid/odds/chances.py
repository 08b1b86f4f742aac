"""The chance of a roll and the risk in an Aspect's cost, as far as a seat may know them."""

from fractions import Fraction
from typing import Self

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Task
from homeroom.games.hibrid.odds.exact import chance_against, chance_of_knockout, chance_opposed
from homeroom.games.hibrid.rules.arithmetic import penalty
from homeroom.games.hibrid.rules.aspects.jaunt_moments import PastAction
from homeroom.games.hibrid.rules.aspects.using import cost_in_words
from homeroom.games.hibrid.rules.rolls.resolution import net_modifier
from homeroom.games.hibrid.rules.rolls.tasks import stage_of, usual_opposition, with_standing_terms
from homeroom.table.core.commands import Preview
from homeroom.table.core.state import Seat
from homeroom.table.core.wording import mid_sentence
from homeroom.table.story.people.characters import called_for

_WOULD_TELL = "The chance would give a hidden number away."


def chance_of(story: HibridState, task: Task) -> Fraction:
    if task.opposing and task.target:
        return chance_opposed(net_modifier(story, task), story.modifier(story.cast[task.target], task.opposing))
    return chance_against(net_modifier(story, task), task.difficulty or 0)


class Chance(Preview):
    template = "chance.html"

    doing: str = ""
    """Who does what to whom, where it is aimed at someone."""
    success: str | None = None
    """An exact fraction. None while the terms are unknown, or would give a hidden number away."""
    success_with: dict[str, str | None] = {}
    """The same for each skill, in an attempt that is aimed at nobody."""
    terms: str = ""
    knockout: str | None = None
    """The chance that a blow, if it lands, knocks its target out."""
    note: str = ""

    def without_odds(self) -> Self:
        return self.but(success=None, success_with=dict.fromkeys(self.success_with), knockout=None)


def is_veiled(seat: Seat, story: HibridState, task: Task) -> bool:
    """Whether its chance rests on a number that the seat hasn't been shown."""

    def is_unknown(character: str | None, using: str | None) -> bool:
        person = story.cast[character or ""]
        shown = "numbers" in person.revealed or person.seen_rolling.get(using or "") == story.modifier(
            person, using or ""
        )
        # A known number would say who the one unseen is.
        return person.is_npc and not (shown and person.place == "scene")

    episode = story.casebook.playing
    # Its odds were on the button that started it.
    is_a_lean = task.called and episode and (move := episode.progress.move) and move.character == task.actor
    sides = ((task.actor, task.using), (task.target, task.opposing)) if task.opposing and not is_a_lean else ()
    return not seat.is_gm and (task.hidden or any(is_unknown(*side) for side in sides))


def terms_for(seat: Seat, story: HibridState, task: Task) -> str:
    """What the task is rolled against, as far as that seat may know."""
    hidden = is_veiled(seat, story, task)
    if task.opposing:
        modifier = story.modifier(story.cast[task.target or ""], task.opposing)
        return f"d20 + {task.opposing}" + ("" if hidden else f" {modifier}")
    return "a hidden number" if hidden else str(task.difficulty)


def asked_first(shown: Chance, objection: str) -> Chance:
    return shown.but(note=f"{objection} The Director is asked first. {shown.note}".strip()) if objection else shown


def chance(seat: Seat, story: HibridState, task: Task) -> Chance:
    task = with_standing_terms(story, task)
    stage, target, note = stage_of(story, task), story.cast.get(task.target or ""), ""
    mine, lost = (
        story.modifier(story.cast[task.actor], task.using or ""),
        penalty(task.actions, story.rules.multi_action),
    )
    rolling = f"{task.using} {mine:+}" + (f", −{lost} for {task.actions} actions," if lost else "")
    if stage == "judging":
        note = "With no difficulty here, you’ll be asked for the terms."
        return Chance(terms=rolling.rstrip(","), note=note if seat.is_gm else "The Director says how hard it is.")
    if stage == "opposing" and target:
        task = task.but(opposing=usual_opposition(story, task))
        note = f"If {mid_sentence(called_for(seat, target))} opposes with that. It’s their choice."
    terms = f"{rolling} against {terms_for(seat, story, task)}"
    if is_veiled(seat, story, task):
        return Chance(terms=terms, note=_WOULD_TELL)
    shown = Chance(success=str(chance_of(story, task)), terms=terms, note=note)
    if seat.is_gm and target and task.damage:
        plus, armv = task.damage.added_by(story.cast[task.actor].attributes), story.stat(target, "ARMV")
        knockout = chance_of_knockout(task.damage, story.stun(target), rolled=task.roll_damage, plus=plus, armv=armv)
        return shown.but(knockout=str(knockout))
    return shown


def chance_to_hold_off(seat: Seat, story: HibridState, task: Task) -> Chance:
    own = f"{task.opposing} {story.modifier(story.cast[task.target or ''], task.opposing or ''):+}"
    if is_veiled(seat, story, task):
        return Chance(terms=own, note=_WOULD_TELL)
    return Chance(success=str(1 - chance_of(story, task)), terms=f"{own}, to hold it off", note="They win a tie.")


class Cost(Preview):
    template = "cost.html"

    user: str
    cost: str
    knockout: str | None
    """The exact chance that the cost knocks its user out."""
    bleeds: bool
    past_actions: tuple[PastAction, ...] = ()
    """What a Temporal Jaunt can go back to, newest first."""
    past_choices: tuple[PastAction, ...] = ()

    def without_odds(self) -> Self:
        return self.but(knockout=None)


def cost_of(story: HibridState, user: Person, aspect: str, *, rolled: bool) -> Cost:
    stun = story.genre.kind_of(aspect).stun
    plus = stun.added_by(user.attributes) if stun else 0
    knockout = chance_of_knockout(stun, story.stun(user), rolled=rolled, plus=plus) if stun else 0
    bleeds = story.rules.strain == "bleeds"
    return Cost(user=user.name, cost=cost_in_words(story.genre, aspect), knockout=str(knockout), bleeds=bleeds)

"""What an Aspect does once it works, and what it costs (V10 to V15)."""

from collections.abc import Callable

from homeroom.games.hibrid.model.genre import Effect
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Insight, Use
from homeroom.games.hibrid.rules.base import HibridEvent, PersonEvent, Play
from homeroom.games.hibrid.rules.harm import amount_of, strain, wound
from homeroom.games.hibrid.rules.insights import InsightOpened, answer, tell_owner
from homeroom.table.core.events import Mark
from homeroom.table.core.lines import Line, public
from homeroom.table.core.model import without
from homeroom.table.core.phrases import say
from homeroom.table.core.state import State
from homeroom.table.core.wording import clipped, counted
from homeroom.table.story.people.characters import openly, privately


class UseOpened(HibridEvent):
    stored_as = "use_opened"

    use: Use

    def holds(self, story: HibridState) -> bool:
        return is_castable(story, self.use)

    def apply(self, story: HibridState) -> HibridState:
        return story.but(uses={**story.uses, self.use.id: self.use})


class UsePassedOn(UseOpened):
    stored_as = "use_passed_on"

    def holds(self, story: HibridState) -> bool:
        return self.use.id in story.uses


class UseClosed(HibridEvent):
    stored_as = "use_closed"

    use: str

    def holds(self, story: HibridState) -> bool:
        return self.use in story.uses

    def basis(self, state: State[HibridState]) -> object:
        return state.story.uses.get(self.use)

    def apply(self, story: HibridState) -> HibridState:
        return story.but(uses=without(story.uses, self.use))


class AspectShowed(PersonEvent):
    """An effect that is only told."""

    stored_as = "aspect_showed"
    outcome = True


class NegativeIteGained(PersonEvent):
    stored_as = "negative_ite_gained"

    points: int

    def change(self, person: Person) -> Person:
        return person.but(negative_ite=person.negative_ite + self.points)


def is_castable(story: HibridState, use: Use) -> bool:
    return all(character in story.cast for character in (use.character, use.target) if character)


def _show(act: Play, use: Use, line: Line, text: str, cause: Mark | None) -> Mark:
    """The user's own line comes first, so that the others aren't told whose doing it was."""
    user = act.story.cast[use.character]
    more = [line.but(text=text, kind="talk", label=act.gm_title, gist=None)] if text else []
    return act.record(
        AspectShowed(character=user.id),
        privately(user, f"uses {use.aspect}.").noted("uncanny"),
        line,
        *more,
        cause=cause,
    )


def _read(act: Play, use: Use, text: str, cause: Mark | None) -> None:
    aspect, target = act.story.genre.aspects[use.aspect], act.story.cast[use.target or ""]
    title = say("{target}’s {senses}", target=target, senses=aspect.senses)
    question = use.text or "What is there?"
    insight = Insight(
        id=use.id, character=use.character, target=target.id, title=title, asking=question, questions=aspect.questions
    )
    # A reading follows from no roll: whatever is undone later, what was learned stays known.
    act.record(InsightOpened(insight=insight), tell_owner(act.story, insight, use.aspect, question))
    if text:
        answer(act, insight, text)


def _foresee(act: Play, use: Use, text: str, cause: Mark | None) -> None:
    questions = act.story.genre.aspects[use.aspect].questions
    title = f"{use.aspect}: {clipped(use.text)}"
    insight = Insight(id=use.id, character=use.character, target=None, title=title, vision=text, questions=questions)
    line = tell_owner(act.story, insight, title, text or f"You see it. Ask {counted(questions, 'question')}.")
    sentence = say("{who} has a vision: {text}", who=act.story.cast[use.character], text=text)
    act.record(InsightOpened(insight=insight), line.noted("seen", sentence=sentence) if text else line)


def _force(act: Play, use: Use, text: str, cause: Mark | None) -> None:
    story, user = act.story, act.story.cast[use.character]
    is_known = "aspect" in user.revealed and user.place == "scene"
    force = say("{user}’s {aspect}", user=user, aspect=use.aspect) if is_known else "An unseen force"
    damage = story.genre.aspects[use.aspect].damage
    if use.target is None or damage is None:
        _show(act, use, public(say("{force} moves something: {text}", force=force, text=use.text), "roll"), text, cause)
        return
    target = story.cast[use.target]
    line = openly(target, say("is struck. {force} did it.", force=force))
    blow = _show(act, use, line.noted("fought", say("{force} strikes {who}.", force=force, who=target)), text, cause)
    wound(act, target, *amount_of(act, damage, user, rolled=use.roll_damage, typed=use.damage_faces), cause=blow)


def _leap(act: Play, use: Use, text: str, cause: Mark | None) -> None:
    _show(
        act, use, openly(act.story.cast[use.character], f"is suddenly somewhere else: {use.text}", "roll"), text, cause
    )


def _narrate(act: Play, use: Use, text: str, cause: Mark | None) -> None:
    _show(act, use, privately(act.story.cast[use.character], f"does it: {use.text}", "roll"), text, cause)


def _await_approval(act: Play, use: Use, text: str, cause: Mark | None) -> None:
    act.record(UseOpened(use=use.but(tested=True)), cause=cause)


_EFFECTS: dict[Effect, Callable[[Play, Use, str, Mark | None], None]] = {
    "read": _read,
    "foresee": _foresee,
    "force": _force,
    "leap": _leap,
    "narrate": _narrate,
    "rewind": _await_approval,
}


def effect_of(story: HibridState, use: Use) -> Effect:
    return story.genre.aspects[use.aspect].effect


def take_effect(act: Play, use: Use, text: str = "", cause: Mark | None = None) -> None:
    """`text` is the answer, the vision or the narration that comes with it."""
    if use.id not in act.story.insights:
        _EFFECTS[effect_of(act.story, use)](act, use, text, cause)


def pay(act: Play, use: Use, *, negative_ite: bool = True) -> None:
    kind, user = act.story.genre.kind_of(use.aspect), act.story.cast[use.character]
    if use.paid:
        return
    if use.cost_was is not None:
        strain(act, user, use.aspect, use.cost_was, ())
    elif kind.stun:
        strain(act, user, use.aspect, *amount_of(act, kind.stun, user, rolled=use.roll_cost, typed=use.cost_faces))
    if kind.negative_ite and negative_ite:
        line = privately(user, f"takes {counted(kind.negative_ite, 'point')} of negative Ité.", rule="V17")
        act.record(NegativeIteGained(character=user.id, points=kind.negative_ite), line)

"""What kind of thing each Aspect is to the Substitute, what it costs, and the true answers that it gets (V28)."""

from collections.abc import Sequence
from typing import Literal

from homeroom.games.hibrid.episodes.setbacks import stun_for_a_point
from homeroom.games.hibrid.model.limits import MOST_PINNED_EACH
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import Answer, HibridState, Insight
from homeroom.games.hibrid.odds.chances import cost_of
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.insights import InsightOpened, InsightUnpinned
from homeroom.games.hibrid.views.inputs import damage_dice
from homeroom.table.core.casebook import Evidence
from homeroom.table.core.lines import EVERYONE, Line
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.phrases import Phrase, say
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import State
from homeroom.table.core.wording import percent
from homeroom.table.episode.progress import advance, now
from homeroom.table.story.case import case
from homeroom.table.story.case.case import Happening
from homeroom.table.story.plot.links import as_told
from homeroom.table.story.plot.titles import npc_of
from homeroom.table.views.prompts import NumberInput

Gift = Literal["thoughts", "feelings", "memories", "senses", "past", "future", "force", "leap", "rewind", "narrate"]

ACCUSATION = "accusation"
"""The `power` that takes one back."""
ANY_MEMORY = "Rain, and one worry, worn smooth with handling."

_SENSES: dict[str, Gift] = {
    "memor": "memories",
    "feel": "feelings",
    "emotion": "feelings",
    "sense": "senses",
    "percept": "senses",
}


def gift_of(story: HibridState, person: Person) -> Gift | None:
    """It goes by the effect. A genre's own words say which kind of read or vision that is."""
    if (aspect := story.genre.aspects.get(person.aspect or "")) is None:
        return None
    if aspect.effect == "read":
        return next((gift for word, gift in _SENSES.items() if word in aspect.senses.casefold()), "thoughts")
    if aspect.effect == "foresee":
        return "past" if "past" in aspect.summary.casefold() else "future"
    return aspect.effect


def cost_label(state: State[HibridState], person: Person, takes: str, *, when: str = "later") -> str:
    """First what it `takes` of the stop or the fight. The Substitute's players roll their costs."""
    story, aspect = state.story, person.aspect or ""
    kind, parts = story.genre.kind_of(aspect), [takes]
    if kind.stun:
        parts.append(f"{kind.stun.dice or kind.stun.average} STUN")
        cost = cost_of(story, person, aspect, rolled=True)
        is_risky = cost.knockout not in (None, "0")
        bleeds = " and bleed" if cost.bleeds and is_risky else ""
        if state.table.odds_shown:
            parts.append(f"{percent(cost.knockout or 0)} to pass out{bleeds}")
        elif is_risky:
            parts.append(f"could pass out{bleeds}")
    if kind.negative_ite:
        hurts = story.casebook.in_a_fight or now(story).case.is_only_scenes
        stun = f"{kind.negative_ite * stun_for_a_point(story, person)} STUN"
        debt = f"{kind.negative_ite} negative Ité"
        parts.append(f"costs {debt}, paid at once as {stun}" if hurts else f"costs {debt}: a setback {when}")
    return ", ".join(parts)


def cost_dice(story: HibridState, person: Person) -> tuple[NumberInput, ...]:
    return damage_dice("cost_faces", story.genre.kind_of(person.aspect or "").stun)


def pin(act: Play, user: Person, title: Phrase, found: Sequence[tuple[str, str]]) -> None:
    """Its questions are all answered, so it waits for nothing. The party solves the case together, so all hear it."""
    pinned = [insight.id for insight in act.story.insights.values() if insight.character == user.id]
    if len(pinned) >= MOST_PINNED_EACH // 2:
        act.record(InsightUnpinned(insight=pinned[0]))
    answers = tuple(Answer(question=question, answer=plain(act.story, text)) for question, text in found)
    insight = Insight(
        id=act.sources.new_id(), character=user.id, target=None, title=title, answers=answers, questions=len(answers)
    )
    lines = (
        Line(
            text=as_told(act.story, f"**{question}** {text}", SCREEN, ()), kind="talk", rule="V28", audience=EVERYONE
        ).noted(
            "seen",
            say("{title}. “{question}” {answer}", title=title, question=question, answer=answer.answer),
            sentence=f"“{question}” {answer.answer}",
        )
        for (question, text), answer in zip(found, answers, strict=True)
    )
    act.record(InsightOpened(insight=insight), *lines)
    if act.story.casebook.phase == "stop":
        progress = now(act.story).progress
        text = "\n\n".join(f"**{answer.question}** {answer.answer}" for answer in answers)
        advance(act, shown=(*progress.shown, Evidence(title=user.aspect or "", text=text, source=progress.place)))


def reading_of(story: HibridState, person: case.Person, what: str) -> Phrase:
    """A title that refers to whoever is on the stage, which puts the reading on their page."""
    npc = npc_of(story, person.card)
    return say("{who}’s {what}", who=npc if npc and npc.place == "scene" else person.title, what=what)


def plain(story: HibridState, text: str) -> str:
    return unlinked(as_told(story, text, SCREEN, ())).replace("*", "")


def on_their_mind(gift: Gift, person: case.Person) -> tuple[str, str]:
    """A question and its answer. Nothing in it bears on whether they did it."""
    part, name = person.part, person.title
    if gift == "feelings":
        return f"What does {name} feel?", part.feels or "Afraid of being found out, though not sure for what."
    if gift == "memories":
        return f"What was on {name}’s mind that night?", an_hour_of(part.night, 1, ANY_MEMORY)
    if gift == "senses":
        return f"What does {name} see?", part.sees or f"{part.at}, from a little higher up than you are used to."
    wants = f"One wish, going round and round: {person.card.wants}" if person.card.wants else ""
    return f"What is {name} thinking?", part.thinks or wants or "*Don’t think about it. Don’t think about it.*"


def an_hour_of(night: Sequence[str], hour: int, otherwise: str) -> str:
    return (night[hour] if hour < len(night) else "") or otherwise


def omen_of(event: Happening) -> str:
    part = event.part
    if part.omen:
        return part.omen
    if part.foes:
        return "Quick footsteps behind you, on a wet street."
    if part.removes:
        return f"Somebody asks after {part.removes[0]}, and is too late."
    return "Your phone lights up, and you don’t know the number." if part.sender else "You, having to choose."

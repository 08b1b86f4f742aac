"""An Aspect that waits, and the questions that follow. Its target is told what is being done, and never by whom."""

from collections.abc import Iterator

from pydantic import Field

from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Insight, Use
from homeroom.games.hibrid.rules.aspects.jaunt import choice_stands
from homeroom.games.hibrid.rules.aspects.using import can_resist, is_target, may_cancel_use
from homeroom.games.hibrid.rules.effects import effect_of
from homeroom.games.hibrid.rules.insights import answers_for
from homeroom.games.hibrid.rules.objections import as_read_by
from homeroom.games.hibrid.rules.rolls.tasks import check_room_to_wait
from homeroom.games.hibrid.views.inputs import HIDDEN, REAL_D20, difficulty_input, why_refused
from homeroom.games.hibrid.views.setting import setting
from homeroom.table.core.act import why_no_rolling
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import remembered
from homeroom.table.core.phrases import read
from homeroom.table.core.state import Seat, Table
from homeroom.table.core.wording import counted, mid_sentence
from homeroom.table.story.people.characters import called_for, falls_to, plays
from homeroom.table.story.plot.titles import card_of
from homeroom.table.views.prompts import FlagInput, Option, Prompt, TextInput, option

_FINDING = TextInput(name="text", label="What they find. Only the reader and the Director see it.")
_INSTEAD = TextInput(name="text", label="What happens instead? Everyone reads this.")
_ANSWER = TextInput(name="text", label="The answer. Only the asker and the Director see it.")


class AspectPrompt(Prompt):
    entry: int | None = Field(exclude=True)
    """What a Temporal Jaunt goes back to, for a page to mark in its log."""


def aspect_prompts(table: Table, story: HibridState, seat: Seat) -> Iterator[Prompt]:
    for use in story.uses.values():
        if plays(seat, story.cast[use.character]) or is_target(seat, story, use):
            yield _use(table, story, seat, use)
    for insight in story.insights.values():
        owner = story.cast[insight.character]
        if insight.asking is not None and answers_for(seat, story, insight):
            yield _question(table, story, seat, insight)
        elif insight.questions_left and plays(seat, owner):
            yield _vision(insight, read(insight.title, seat.id), falls_to(seat, table, owner))


def _truths(story: HibridState, seat: Seat, target: Person | None) -> tuple[str, ...]:
    if target is None or not seat.is_gm:
        return ()
    card = card_of(story, target)
    written = (target.angst, target.texts.get("notes"), unlinked(card.secret) if card else "")
    truths = dict.fromkeys(filter(None, (*(secret.text for secret in target.secrets), *written)))
    return tuple(f"{text} (made up)" if text in target.made_up else text for text in truths)


def _use(table: Table, story: HibridState, seat: Seat, use: Use) -> Prompt:
    user, target, effect = story.cast[use.character], story.cast.get(use.target or ""), effect_of(story, use)
    is_owner, can_answer = plays(seat, user), seat.is_gm or is_target(seat, story, use)
    passes_on = seat.is_gm and bool(use.objection) and not falls_to(seat, table, target)
    held = why_no_rolling(table) if can_answer and not seat.is_gm else None
    options = []
    if passes_on:
        options.append(option("Allow it", "allow_aspect", kind="pass_on", main=True, use=use.id, pass_on=True))
    elif can_answer and not held:
        options += _directors_answers(story, use) if seat.is_gm else _targets_answers(story, use)
    if may_cancel_use(seat, story, use):
        cancel = option("It can’t be done" if seat.is_gm else "Think better of it", "cancel_aspect", use=use.id)
        # Where an answer has to be written, calling it off is the safe one.
        options.insert(0 if effect in ("read", "rewind") else len(options), cancel)
    sent = "It has been sent to the Director." if not can_answer and (effect == "rewind" or use.objection) else ""
    objection = as_read_by(seat, story, use.objection)
    mine = passes_on or (can_answer and falls_to(seat, table, target))
    return AspectPrompt(
        id=f"use-{use.id}",
        kind="aspect",
        text=_title(story, seat, use),
        quote=read(use.in_full, seat.id) if is_owner or effect == "read" else "",
        details=tuple(filter(None, (_limits(story, use) if is_owner else "", objection, sent, held))),
        secrets=_truths(story, seat, target) if effect == "read" else (),
        mine=mine,
        # Someone who can only stand in usually wants none of the answers, and may well want to call it off.
        options=tuple(answer.but(main=answer.main and mine) for answer in options),
        entry=use.entry if is_owner else None,
    )


def _title(story: HibridState, seat: Seat, use: Use) -> str:
    aspect, user, target = story.genre.aspects[use.aspect], story.cast[use.character], story.cast.get(use.target or "")
    if target is None or plays(seat, user):
        return f"{user.name}: {use.aspect}" + (f" on {mid_sentence(called_for(seat, target))}" if target else "")
    if aspect.effect == "read":
        return f"Someone is reaching into {target.name}’s {aspect.senses}"
    return f"An unseen force is about to hit {target.name}"


def _limits(story: HibridState, use: Use) -> str:
    aspect, limits = story.genre.aspects[use.aspect], []
    if aspect.reach == "range":
        limits.append(f"Range {story.stat(story.cast[use.character], 'Range')} m")
    if aspect.reach == "sight":
        limits.append("Needs line of sight")
    if use.distance is not None:
        limits.append(f"{use.distance} m away")
    if aspect.kilograms is not None and not use.target:
        limits.append(f"Moves up to {aspect.kilograms} kg")
    if use.kilograms is not None:
        limits.append(f"It weighs {use.kilograms} kg")
    return " · ".join(limits)


def _can_be_rolled_for(story: HibridState, use: Use) -> bool:
    return not why_refused(check_room_to_wait, story, story.cast[use.character])


def _resisting(story: HibridState, use: Use, verb: str, *words: TextInput) -> Iterator[Option]:
    if can_resist(story, use) and _can_be_rolled_for(story, use):
        label = f"{verb} with {story.genre.kind_of(use.aspect).opposed_by}"
        yield option(label, "resist_aspect", REAL_D20.but(label="A real d20, if rolled"), *words, use=use.id)


def _targets_answers(story: HibridState, use: Use) -> Iterator[Option]:
    if effect_of(story, use) == "read":
        yield option("Decline", "allow_aspect", kind="decline", use=use.id, decline=True)
        yield option("Answer", "allow_aspect", _FINDING, main=True, use=use.id)
        yield from _resisting(story, use, "Oppose", _FINDING.but(default=""))
    else:
        yield from _resisting(story, use, "Oppose")
        yield option("Take it", "allow_aspect", main=True, use=use.id)


def _directors_answers(story: HibridState, use: Use) -> Iterator[Option]:
    effect = effect_of(story, use)
    narration = TextInput(name="text", label="What they see" if effect == "foresee" else "Narrate it, if you like")
    words = () if effect == "rewind" else ((_FINDING if effect == "read" else narration).but(default=""),)
    if use.since is not None and choice_stands(story, use):
        ticks = (FlagInput(name=f"unhappen.{since.entry}", label=since.label) for since in use.since)
        yield option(
            "Rewind to the choice",
            "approve_jaunt",
            *ticks,
            narration.but(default=""),
            kind="reopen_choice",
            main=True,
            preview=True,
            use=use.id,
        )
    elif effect == "rewind":
        yield option("It goes as I’ve written", "approve_jaunt", _INSTEAD, main=True, preview=True, use=use.id)
    elif effect == "read":
        yield option("Answer", "allow_aspect", _FINDING, main=True, use=use.id)
    else:
        yield option("It works", "allow_aspect", *words, main=True, use=use.id)
    yield from _resisting(story, use, "They oppose", *words)
    if not use.tested and _can_be_rolled_for(story, use):
        difficulty = difficulty_input(setting(story.genre))
        yield option("Call for a roll first", "test_aspect", difficulty, HIDDEN, *words, use=use.id)


def _question(table: Table, story: HibridState, seat: Seat, insight: Insight) -> Prompt:
    asker, target = story.cast[insight.character], story.cast.get(insight.target or "")
    title = read(insight.title, seat.id)
    label, instead = ("Hand it back", "hand_back") if seat.is_gm else ("Decline", "decline")
    return Prompt(
        id=f"question-{insight.id}",
        kind="question",
        text=f"{asker.name} asks. {title}" if seat.is_gm else f"Someone is in {title}",
        quote=insight.asking or "",
        secrets=_truths(story, seat, target),
        mine=falls_to(seat, table, target),
        options=(
            option(label, "answer", kind=instead, insight=insight.id, instead=instead),
            option("Answer", "answer", _ANSWER, main=True, insight=insight.id),
        ),
    )


@remembered
def _vision(insight: Insight, title: str, falls_to_seat: bool) -> Prompt:
    question = TextInput(name="text", label=f"{counted(insight.questions_left, 'question')} left")
    options = (
        option("That’s enough", "unpin", insight=insight.id),
        option("Ask", "ask", question, main=True, insight=insight.id),
    )
    so_far = tuple(f"“{answered.question}” {answered.answer}" for answered in insight.answers)
    return Prompt(
        id=f"ask-{insight.id}",
        kind="vision",
        text=title,
        quote=insight.vision,
        details=so_far if insight.asking is None else (*so_far, f"“{insight.asking}”"),
        mine=falls_to_seat and insight.asking is None,
        options=options if insight.asking is None else (),
    )

"""The accusation, the showdown and the epilogue."""

import re
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Past, Plan
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.model import LONGEST_NAME
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import clipped, unemphasised
from homeroom.table.episode.beats.choosing import outcomes, traced, worded
from homeroom.table.episode.beats.solution import consequences, headed, solution_of
from homeroom.table.episode.beats.stops import clear_stage
from homeroom.table.episode.effects import bring_about
from homeroom.table.episode.hooks import Fight, FightEnd, as_the_gm, hooks, send
from homeroom.table.episode.known_words import as_asked
from homeroom.table.episode.narrating import narrate
from homeroom.table.episode.progress import advance, now
from homeroom.table.episode.stakes import stakes_in_words
from homeroom.table.story.case.parts import QUESTIONS
from homeroom.table.story.people.cast import CharacterRemoved, leave
from homeroom.table.story.plot.clocks import narrated
from homeroom.table.story.plot.links import as_plain_text, plainly
from homeroom.table.story.plot.recaps.account import ACCUSED, SHOWDOWN, WHAT_CAME_OF
from homeroom.table.story.plot.recaps.excerpts import ended
from homeroom.table.story.plot.telling import tell_as_written
from homeroom.table.story.plot.titles import npc_of
from homeroom.table.story.prep.scenes import set_scene

FORGOTTEN_AT_ONCE = 60
"""Whole seasons, since how many episodes are remembered says where in a season the table is."""
SOLUTIONS_KEPT = 12
"""Two seasons' worth. Each is in every snapshot and every view."""
OUTCOMES_RECALLED = 2
"""Unless more characters than that had a scene of their own."""

_HOW_RIGHT = (
    "You named the culprit, but got both other questions wrong, which adds 2 prices.",
    "You named the culprit and got one other question right, which adds an edge. The wrong one adds a price.",
    "You named the culprit and got both other questions right, which adds 2 edges.",
)
_HOW_LOST: dict[FightEnd, str] = {
    "fled": "You ran from the showdown.",
    "out_of_rounds": "You ran out of rounds in the showdown.",
    "beaten": "You were beaten in the showdown.",
}
EPILOGUE = "The epilogue"
_SCENE_TITLE = re.compile(r"^\*\*(.+?)(:?)\*\*")


class EpisodeEnded(StoryEvent):
    stored_as = "episode_ended"

    past: Past

    def holds(self, story: Story[Any]) -> bool:
        return story.casebook.episode is not None and story.casebook.playing is None

    def apply(self, story: Story[Any]) -> Story[Any]:
        past = (*story.casebook.past, self.past)
        kept = past[FORGOTTEN_AT_ONCE:] if len(past) >= 2 * FORGOTTEN_AT_ONCE else past
        older = (earlier.but(solution=None, said=()) for earlier in kept[:-SOLUTIONS_KEPT])
        return story.but(casebook=story.casebook.but(past=(*older, *kept[-SOLUTIONS_KEPT:])))


def accuse(act: Act[S], plan: Plan) -> None:
    _, case, progress = now(act.story)
    mystery = case.mystery
    hooks(act).bring_round(act)
    set_scene(act, "Another accusation" if progress.accused else "The accusation")
    line = Line(text=f"{plan.who} · {plan.what} · {plan.where}", label="You say", kind="reward", audience=EVERYONE)
    changes = {"phase": "accused", "accusation": plan, "accused": (*progress.accused, plan.who)}
    changes |= {"stands": False, "let_stand_by": ()}
    what, where = as_asked(case, "what"), as_asked(case, "where")
    sentence = f"You accuse {plan.who}. {what} You say “{plan.what}”. {where} You say “{plan.where}”"
    sentence += "" if plan.who == mystery.who.answer else f". It wasn’t {plan.who}."
    advance(act, line.noted("chose", f"{ACCUSED}{plan.who}", sentence=sentence), cause=None, **changes)
    clear_stage(act)
    if plan.who != mystery.who.answer:
        act.tell(public(f"It wasn’t {plan.who}.", "harm"))
        if reaction := case.people[plan.who].part.wronged or mystery.who.wrong:
            act.tell(narrated(act.story, reaction).noted("narrated"))
        return
    act.tell(narrated(act.story, mystery.who.right or f"It is {plan.who}.").noted("narrated"))
    for asked, riddle, guess in ((what, mystery.what, plan.what), (where, mystery.where, plan.where)):
        is_right = guess == riddle.answer
        verdict = f"{asked} You got that {'right' if is_right else 'wrong'}."
        sentence = f"“{guess}” is {'right' if is_right else 'wrong'}"
        act.tell(public(verdict, "reward" if is_right else "harm").noted("learned", sentence=sentence))
        narrate(act, riddle.right if is_right else riddle.wrong)


def take_back_accusation(act: Act[S]) -> None:
    """For a power. What was learned stays, and so does the clock."""
    advance(act, phase="travel", accusation=None, unsaid=now(act.story).progress.accusation, resuming=True)


def follow_accusation(act: Act[S]) -> None:
    _, case, progress = now(act.story)
    mystery, plan = case.mystery, progress.accusation
    assert plan, "an accusation is made before this phase"
    if plan.who != mystery.who.answer:
        finish(act, mystery.escaped, won=False, at_large=True)
        return
    for title, outcome in outcomes(act.story):
        if outcome.later:
            words = traced(act.story, title, outcome, outcome.later)
            line = narrated(act.story, words).but(label="A choice comes back")
            act.tell(line.noted("chose", f"A choice comes back: {unemphasised(plainly(act.story, words))}"))
            if not outcome.later_effects:
                earned = "edge" in outcome.effects
                act.tell(public("You have its edge already." if earned else "That adds no edge or price."))
        bring_about(act, *(effect for effect in outcome.later_effects if effect not in ("time", "lead")))
        if "price" in outcome.effects and "edge" in outcome.later_effects:
            act.tell(public("So that choice cut both ways: a price at the time, and an edge now. Both count."))
    right = (plan.what == mystery.what.answer) + (plan.where == mystery.where.answer)
    progress = now(act.story).progress
    edges, prices = progress.edges + right, progress.prices + 2 - right
    line = public(f"{_HOW_RIGHT[right]} You go into the showdown with {stakes_in_words(edges, prices)}.")
    advance(act, line, phase="closing_in", edges=edges, prices=prices)


def start_showdown(act: Act[S]) -> None:
    episode, case, progress = now(act.story)
    mystery = case.mystery
    advance(act, phase="showdown", place=mystery.where.answer)
    # Any mending is done on the way, and not under the culprit's nose.
    hooks(act).on_arriving(act)
    set_scene(act, clipped(f"{SHOWDOWN}{mystery.where.answer}", LONGEST_NAME), mystery.showdown)
    knows_what = progress.accusation is not None and progress.accusation.what == mystery.what.answer
    culprit = case.culprit.card
    fight = Fight(
        episode.level, mystery.muscle, culprit, mystery.true_form, knows_what, progress.edges, progress.prices
    )
    hooks(act).start_fight(act, fight)


def end_showdown(act: Act[S], how: FightEnd) -> None:
    """A mystery's own ending has to suit any way of losing, so it doesn't say which this was."""
    case, won = now(act.story).case, how == "won"
    first = hooks(act).fate_of(act.story, case.culprit.card) if won else _HOW_LOST[how]
    words = f"{first}\n\n{case.mystery.won if won else case.mystery.lost}"
    at_large = hooks(act).end_fight(act, won, case.culprit.card)
    finish(act, words.strip(), won=won, at_large=at_large)


def _in_short(story: Story[Any], *, won: bool, at_large: bool) -> str:
    """For the next episode's opening. One sentence says who was accused, who it was, and whether they got away."""
    _, case, progress = now(story)
    culprit, ending = case.mystery.who.answer, case.mystery.if_won if won else case.mystery.if_lost
    if progress.accusation and progress.accusation.who != culprit:
        naming = f"You accused {progress.accusation.who}, but it was {culprit}{', who got away' if at_large else ''}."
    elif at_large:
        naming = f"You stopped {culprit}, who then got away." if won else f"You unmasked {culprit}, who got away."
    elif culprit in ending:
        naming = ""
    else:
        naming = f"You unmasked {culprit}." if won else f"It was {culprit} who did it."
    return " ".join(filter(None, (naming, ending, *(scar.text for scar in progress.scars))))


def _lasting(story: Story[Any]) -> list[str]:
    """For the next episode's opening: one outcome for each character who had a scene, and others if there is room."""
    names = now(story).progress.names
    ways = ((title, way) for title, way in outcomes(story) if way.after)
    after = {title: headed(story, title, way.text, worded(story, title, way.after)) for title, way in ways}
    kept = set({names[title][0]: title for title in reversed(after) if title in names}.values())
    kept.update([title for title in after if title not in kept][: max(0, OUTCOMES_RECALLED - len(kept))])
    return [words for title, words in after.items() if title in kept]


def _answers(story: Story[Any]) -> str:
    case = now(story).case
    questions = () if case.is_only_scenes else QUESTIONS
    return "\n\n".join(f"{as_asked(case, question)} {ended(case.answer(question))}" for question in questions)


def close(act: Act[S], words: str = "", *, won: bool, at_large: bool) -> None:
    """The least that ends an episode."""
    episode, case, progress = now(act.story)
    mystery = case.mystery
    result = f"{case.title}: {'won' if won else 'lost'}."
    escape = " The culprit got away." if at_large else ""
    # They may not be the answers that the players gave.
    truth = (answers := _answers(act.story)) and f"\n\nThe true answers:\n\n{answers}"
    line = public(result, "heading").noted("outcome", f"{result}{escape}{truth}")
    advance(act, line, phase="over", won=won, move=None)
    past = Past(
        title=case.title,
        plot=mystery.plot,
        won=won,
        suspects=tuple(mystery.who.names),
        culprit=mystery.who.answer,
        wronged=tuple(name for name in progress.accused[-1:] if name != mystery.who.answer),
        at_large=at_large,
        true_form=mystery.true_form,
        happened=progress.happened,
        clues=progress.found,
        recalled=tuple(filter(None, [_in_short(act.story, won=won, at_large=at_large), *_lasting(act.story)])),
        topics=(*mystery.topics, *(topic for title in progress.decided for topic in case.events[title].part.topics)),
        entries=(episode.began, act.sources.number),
        opened=progress.opened,
        said=progress.said,
        scars=progress.scars,
        solution=None if case.is_only_scenes else solution_of(act.story, words),
    )
    act.record(EpisodeEnded(past=past))


def _file_the_culprit(act: Act[S]) -> None:
    """One whom the party never met is named all the same, and is the one to look up."""
    case = now(act.story).case
    if not case.is_only_scenes and (card := case.culprit.card).id not in act.story.notebook.cards_of(SCREEN):
        tell_as_written(act, card.but(text=as_plain_text(card.text)), None, in_the_log=False)


def finish(act: Act[S], words: str, *, won: bool, at_large: bool) -> None:
    _, case, progress = now(act.story)
    advance(act, won=won)
    set_scene(act, EPILOGUE, words)
    _file_the_culprit(act)
    if case.card.secret:
        # It names everyone, whether or not they were met.
        truth = Line(text=as_plain_text(case.card.secret), kind="note", label="What really happened", audience=None)
        answers = _answers(act.story)
        act.tell(truth.noted("learned", "What really happened", sentence=answers and f"The truth comes out. {answers}"))
    for after in filter(None, consequences(act.story)):
        # A recap has no bold to set a scene's title off.
        sentence = _SCENE_TITLE.sub(rf"{WHAT_CAME_OF}“\1”\2", after)
        text, sentence = (unemphasised(plainly(act.story, one)) for one in (after, sentence))
        act.tell(narrated(act.story, after).noted("chose", text, sentence=sentence))
    if case.mystery.afterwards:
        act.tell(narrated(act.story, case.mystery.afterwards).noted("narrated"))
    close(act, words, won=won, at_large=at_large)
    clear_stage(act)
    if case.card.id in act.story.notes and not act.story.notes[case.card.id].closed:
        send(act, "close_thread", note=case.card.id)
    if progress.clock in act.story.clocks:
        send(act, "drop_clock", clock=progress.clock)
    _dismiss_foes(act)
    if act.story.in_session:
        send(act, "end_session")


def abandon(act: Act[S]) -> None:
    """From any phase, leaving no roll, choice or fight for the next episode to find."""
    with as_the_gm(act):
        progress = now(act.story).progress
        if progress.move and hooks(act).is_rolling(act.story, progress.move.character):
            hooks(act).call_off(act, progress.move.character)
        for choice in (choice for choice in act.story.choices.values() if choice.chosen is None):
            send(act, "close_choice", choice=choice.id, drop=True)
        if act.story.casebook.in_a_fight:
            hooks(act).end_fight(act, False, None)
        words = "" if now(act.story).case.is_only_scenes else "The case was given up before its end."
        finish(act, words, won=False, at_large=False)


def _dismiss_foes(act: Act[S]) -> None:
    """The innocent stay in the cast, so that the notebook knows them when they are met again."""
    episode, case, _ = now(act.story)
    innocent = (npc_of(act.story, person.card) for name, person in case.people.items() if name != case.answer("who"))
    culprit = None if case.is_only_scenes else npc_of(act.story, case.culprit.card)
    kept = {*episode.cast_before, *(npc.id for npc in innocent if npc)} - {culprit and culprit.id}
    for npc in act.story.cast.values():
        if npc.is_npc and npc.place != "mob" and npc.id not in kept and not case.is_only_scenes:
            leave(act, CharacterRemoved(character=npc.id))

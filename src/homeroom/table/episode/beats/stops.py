"""Going from place to place, and asking for a hint."""

import re
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import HintAim, Question
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import listed, mid_sentence
from homeroom.table.episode.clues import give
from homeroom.table.episode.effects import come_round, tick
from homeroom.table.episode.hooks import hooks
from homeroom.table.episode.known_words import as_asked
from homeroom.table.episode.leads import (
    A_LEAD,
    give_a_lead,
    lead_text,
    lead_texts,
    most_useful_first,
    pay_a_lead,
    subject_of,
    unfound,
    untold_leads,
)
from homeroom.table.episode.narrating import narrate, speak_once
from homeroom.table.episode.offers import people_here
from homeroom.table.episode.party import allowance
from homeroom.table.episode.progress import advance, note, now, to_come
from homeroom.table.story.case.case import Clue
from homeroom.table.story.case.logic import bearing_on, because_of, is_lost, left, usable
from homeroom.table.story.case.parts import QUESTIONS
from homeroom.table.story.people.cast import Moved, leave
from homeroom.table.story.plot.links import plainly
from homeroom.table.story.plot.telling import tell
from homeroom.table.story.prep.scenes import set_scene


def clear_stage(act: Act[S]) -> None:
    act.game.clear_stage(act)
    for character in act.story.cast.values():
        if character.is_npc and act.story.cast[character.id].place == "scene":
            leave(act, Moved(character=character.id, place="backstage"))


def travel(act: Act[S], place: str) -> None:
    progress = now(act.story).progress
    advance(act, phase="travel", place=place, event="")
    come_round(act)
    if progress.free_trips:
        advance(act, public("That trip takes no time at all.", "reward"), free_trips=progress.free_trips - 1)
    else:
        tick(act)


def arrive(act: Act[S]) -> None:
    come_round(act)
    _, case, progress = now(act.story)
    place, is_new = case.places[progress.place], progress.place not in progress.visited
    is_shut = place.title in progress.lost
    set_scene(
        act,
        place.title,
        "There is no getting in now. Those who were here have gathered outside." if is_shut else place.card.text,
    )
    if progress.resuming:
        advance(act, phase="stop", resuming=False)
    else:
        moves = allowance(act.state) + min(0, progress.moves)
        advance(act, phase="stop", stops=progress.stops + 1, moves=moves, moved=())
    note(act, "visited", place.title)
    clear_stage(act)
    hooks(act).on_arriving(act)
    for person in people_here(act.story):
        hooks(act).meet(act, person.card)
        if is_new:
            narrate(act, "" if is_shut else person.part.presence)
            tell(act, person.card, None)
            speak_once(act, person, person.part.greeting, ever=True)


def hint(act: Act[S], aim: HintAim) -> None:
    """Three deductions that the party could make and hasn't ticked, one a question unless aimed. Then a lead."""
    # The tick comes first, since it decides whether there is a next stop to lose a move at.
    tick(act)
    come_round(act)
    explained = [_explain(act, question if aim == "all" else aim) for question in QUESTIONS]
    if not any(explained):
        _as_a_hint(act, _nothing_to_explain(act.story, aim))
    elif aim == "all" and not all(explained):
        case = now(act.story).case
        rest = (f"“{as_asked(case, key)}”" for key, told in zip(QUESTIONS, explained, strict=True) if not told)
        _as_a_hint(act, f"Your clues rule out nothing new for {listed(rest, 'or')}")
    if now(act.story).time_is_up:
        if clues := most_useful_first(act.story, unfound(act.story)):
            _as_a_hint(act, "There is no time left to follow a lead, so here is what one would have turned up.")
        _say_what_for(act, aim, "clue", serves=bool(serving := _serving(act.story, aim, clues)))
        give(act, _with_its_other_half((serving or clues)[0], clues) if clues else (), tipped=True)
        return
    _hint_at_a_lead(act, aim)


def _with_its_other_half(clue: Clue, unfound: list[Clue]) -> list[Clue]:
    """Half a proof is no use to a party with no time to look for the rest."""
    ruling = clue if clue.part.rules_out else next((one for one in unfound if clue.title in one.part.needs), clue)
    return [one for one in unfound if one is ruling or one.title in ruling.part.needs]


def _hint_at_a_lead(act: Act[S], aim: HintAim) -> None:
    """It has been paid for, so an old lead that helps comes before a new one that doesn't."""
    lasting = [clue for clue in unfound(act.story) if _will_keep(act.story, clue)]
    untold, told, serving = untold_leads(act.story), lead_texts(act.story), _serving(act.story, aim, lasting)
    new = [clue for clue in serving if clue in untold]
    old = [text for clue in most_useful_first(act.story, serving) if (text := lead_text(act.story, clue)) in told]
    _say_what_for(act, aim, "lead", serves=bool(new or old))
    if old and not new:
        line = Line(text=old[0], label=A_LEAD, audience=EVERYONE)
        act.tell(public("The best lead is one that you have already, and have yet to follow."), line)
        return
    best = new or [clue for clue in lasting if clue in untold]
    of_others = [clue for clue in best if not _is_about_someone_cleared(act.story, clue)]
    if not (give_a_lead(act, of_others) or give_a_lead(act, best)):
        pay_a_lead(act)


def _nothing_to_explain(story: Story[Any], aim: HintAim) -> str:
    _, case, progress = now(story)
    where, standing = "" if aim == "all" else " for that question", left(case, progress.found)
    if all(len(standing[key]) == len(case.mystery.riddle(key).names) for key in QUESTIONS if aim in (key, "all")):
        return f"None of your clues rules out an answer{where} yet."
    return f"Your clues rule out nothing more{where} than you have already worked out, or been told."


def _serving(story: Story[Any], aim: HintAim, clues: list[Clue]) -> list[Clue]:
    """Those that would help to rule out an answer that is left."""
    _, case, progress = now(story)
    useful = bearing_on(case, progress.found)
    return [clue for clue in clues if clue.title in useful and aim in (useful[clue.title], "all")]


def _say_what_for(act: Act[S], aim: HintAim, noun: str, *, serves: bool) -> None:
    if aim != "all":
        asked = as_asked(now(act.story).case, aim)
        act.tell(public(f"This {noun} is for “{asked}”" if serves else f"The hint has no {noun} for that question."))


def _is_about_someone_cleared(story: Story[Any], clue: Clue) -> bool:
    """Outright. A hint would seem to take that back if it sent the party after them."""
    return f"who {subject_of(clue)}" in now(story).progress.hinted


def _will_keep(story: Story[Any], clue: Clue) -> bool:
    """Until the party can get to it, if they go straight there. The villain moves before they arrive."""
    _, case, progress = now(story)
    is_at_hand = case.place_of(clue) == progress.place and progress.moves > 0
    reached = progress.time if is_at_hand or progress.free_trips else progress.time + 1
    lost = [title for at, event in to_come(story) if at <= reached for title in event.part.removes]
    return not is_lost(case, clue, lost)


def _explain(act: Act[S], question: Question) -> bool:
    episode, case, progress = now(act.story)
    for clue in usable(case, progress.found):
        for name in clue.part.rules_out.get(question, ()):
            if episode.grid.get(box := f"{question} {name}") != "out" and box not in progress.hinted:
                note(act, "hinted", box)
                titles = listed(f"“{title}”" for title in (*clue.part.needs, clue.title))
                # A why or a where may be a whole phrase.
                option = mid_sentence(name) if question == "who" else f"“{name}”"
                advice = f"You can cross out {option}: read {titles} again."
                reason = because_of(clue, name)
                if question != "who":
                    reason = re.sub(f"^“?{re.escape(name)}”? ", "It ", reason)
                _as_a_hint(act, f"{advice} {reason}")
                return True
    return False


def _as_a_hint(act: Act[S], words: str) -> None:
    act.tell(Line(text=plainly(act.story, words), label="A hint", audience=EVERYONE).noted("seen"))

"""Going from place to place, and asking for a hint."""

from homeroom.table.core.act import Act
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.story import S
from homeroom.table.core.wording import listed
from homeroom.table.episode.findings import give_a_lead, narrate, speak, tick
from homeroom.table.episode.hooks import hooks
from homeroom.table.episode.offers import people_here
from homeroom.table.episode.party import allowance
from homeroom.table.episode.progress import advance, note, now
from homeroom.table.story.case.logic import because_of, telling
from homeroom.table.story.cast import Moved, leave
from homeroom.table.story.plot.cards import bring_card_on
from homeroom.table.story.plot.links import plainly
from homeroom.table.story.plot.telling import tell
from homeroom.table.story.scenes import set_scene


def clear_stage(act: Act[S]) -> None:
    act.game.clear_stage(act)
    for character in act.story.cast.values():
        if character.is_npc and act.story.cast[character.id].place == "scene":
            leave(act, Moved(character=character.id, place="backstage"))


def travel(act: Act[S], place: str) -> None:
    progress = now(act.story).progress
    advance(act, phase="travel", place=place, event="")
    if progress.free_trips:
        advance(act, public("That trip takes no time at all.", "reward"), free_trips=progress.free_trips - 1)
    else:
        tick(act)


def arrive(act: Act[S]) -> None:
    _, case, progress = now(act.story)
    place, is_new = case.places[progress.place], progress.place not in progress.visited
    is_shut = place.title in progress.lost
    set_scene(
        act,
        place.title,
        "There is no getting in now. Those who were here have gathered outside." if is_shut else place.card.text,
    )
    moves = allowance(act.state) + min(0, progress.moves)
    advance(act, phase="stop", stops=progress.stops + 1, moves=moves, moved=())
    note(act, "visited", place.title)
    clear_stage(act)
    hooks(act).on_arriving(act)
    for person in people_here(act.story):
        bring_card_on(act, person.card)
        hooks(act).on_meeting(act, person.card)
        if is_new:
            narrate(act, "" if is_shut else person.part.presence)
            tell(act, person.card, None)
            speak(act, person, person.part.greeting)


def hint(act: Act[S]) -> None:
    """One deduction that the party could make and hasn't ticked, and one more place to look."""
    tick(act)
    episode, case, progress = now(act.story)
    deductions = (
        (f"{question} {name}", name, clue)
        for clue in telling(case, progress.found)
        for question, names in clue.part.rules_out.items()
        for name in names
    )
    unmade = (found for found in deductions if episode.grid.get(found[0]) != "out" and found[0] not in progress.hinted)
    box, name, clue = next(unmade, ("", "", None))
    if clue:
        note(act, "hinted", box)
        titles = listed(f"“{title}”" for title in (*clue.part.needs, clue.title))
        words = f"Read {titles} again. {because_of(clue, name) or f'That rules out {name}.'}"
        act.tell(Line(text=plainly(act.story, words), label="A hint", audience=EVERYONE).noted("seen"))
    if not give_a_lead(act) and not clue:
        act.tell(Line(text="Your leads and your clues are all that there is.", label="A hint", audience=EVERYONE))

"""Giving the party clues, accounts and lesser secrets."""

from collections.abc import Iterable
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Past
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import listed, mid_sentence
from homeroom.table.episode.leads import (
    A_LEAD,
    lead_text,
    lead_texts,
    most_useful_first,
    open_leads,
    point_to,
    point_to_showing,
    unfound,
)
from homeroom.table.episode.narrating import narrate, note_if_new, speak, speak_once
from homeroom.table.episode.progress import note, now
from homeroom.table.story.case.case import Clue, Person
from homeroom.table.story.case.logic import ruling_out, usable, within_reach
from homeroom.table.story.case.parts import NIGHT, SECRET
from homeroom.table.story.plot.clocks import narrated
from homeroom.table.story.plot.telling import tell

_NOT_SAID = (
    "As for the real story of that hour, {name} won’t say. Only clues will tell you that.",
    "You ask where {name} really was, but one confession is enough for today. You will need clues for the rest.",
    "That still leaves the hour itself, and {name} has finished talking. It is up to the clues.",
    "You wait for a truer account of that hour, and {name} lets you wait. The clues will have to give it.",
    "On what really filled that hour, {name} changes the subject. Look to your clues.",
)
_NOT_READ = (
    "As for the real story of that hour, {name} keeps it deeper than you can reach. Only clues will tell you that.",
    "You feel for the hour itself, but {name} has shut it away. You will need clues for the rest.",
    "Where {name} really was slides off whenever you get near it. It is up to the clues.",
)


def hear(act: Act[S], person: Person) -> None:
    """Their account, what it tells, and where it points. That may be back at them."""
    _, case, progress = now(act.story)
    held_back = [clue.title for clue in case.clues_from(person.title, SECRET) if clue.title in progress.leads]
    note(act, "heard", person.title)
    clues = case.clues_from(person.title, NIGHT)
    if not any(person.part.account in clue.card.text for clue in clues):
        speak(act, person, person.part.account, noted=True)
    give(act, clues)
    point_to(act, person.part.leads)
    doubts = {lead_text(act.story, clue) for clue in open_leads(act.story) if clue.title in held_back}
    if doubts and person.title not in progress.heard:
        act.tell(*(Line(text=text, label=A_LEAD, audience=EVERYONE) for text in doubts))


def _could_have_had(story: Story[Any], clue: Clue) -> list[Past]:
    """Earlier episodes. Written gossip, and whose a thing is, are the same in each."""
    episode, case, _ = now(story)
    part = clue.part
    if not case.mystery.plot or part.source not in case.people or part.about == NIGHT or part.rules_out:
        return []
    return [past for past in story.casebook.past if past.plot and past.entries[0] < episode.began]


def heard_in(story: Story[Any], clue: Clue) -> str:
    """The earlier episode, if any, in which the party found it or was shown it in the solution."""
    for past in _could_have_had(story, clue):
        if clue.title in past.clues or (past.solution and any(old.title == clue.title for old in past.solution.missed)):
            return past.title
    return ""


def recall(act: Act[S]) -> None:
    """What the party has heard before costs it nothing. Whose a thing is waits until the thing is found."""
    _, case, progress = now(act.story)
    old = [clue for clue in within_reach(case, progress.found, ()) if heard_in(act.story, clue)]
    if not old:
        return
    note(act, "found", *(clue.title for clue in old))
    if progress.phase == "opening":
        titles = listed(f"“{clue.title}”" for clue in old)
        act.tell(public(f"From earlier cases, your file already has {titles}. Old gossip still counts."))
        return
    for clue in old:
        tell(act, clue.card.but(text=words_of(act.story, clue)), None)


def _lead_in(clue: Clue, *, is_near: bool, aloud: bool, tipped: bool) -> str:
    """A clue's card is written for someone who is on the spot."""
    if clue.part.spot and tipped:
        if is_near:
            return "You are told just where to look, and it is only a few steps away. You go and see for yourself."
        return f"The tip saves you a trip to {mid_sentence(clue.part.source)}. Here is what you would have found."
    if is_near:
        return ""
    if clue.part.spot:
        return f"You find out what there is to see at {mid_sentence(clue.part.source)}, and can picture yourself there."
    return f"{clue.part.source} gets a message to you." if aloud else ""


def words_of(story: Story[Any], clue: Clue) -> str:
    """A person's clue is written as speech, and a spot's may open with the search. A power can do without either."""
    said = clue.card.text.removeprefix(f"{clue.part.source} says: ")
    if earlier := heard_in(story, clue):
        if any(past.title == earlier and clue.title in past.clues for past in story.casebook.past):
            return f"You know this from an earlier case, “{earlier}”, and it still counts: {said}"
        return f"This came out after an earlier case, “{earlier}”, was closed, and it still counts: {said}"
    if clue.title not in now(story).progress.unspoken:
        return clue.card.text
    if clue.part.spot:
        return clue.card.text.removeprefix(clue.part.opener).lstrip()
    # A culprit knows better than to believe it, so it is only what they would say.
    return f"In {clue.part.source}’s head, rehearsed in case anyone asks: {said}"


def give(
    act: Act[S],
    clues: Iterable[Clue],
    *,
    aloud: bool = True,
    read: bool = False,
    by_hand: bool = False,
    tipped: bool = False,
) -> bool:
    """Returns whether any was new.

    Unless `aloud`, its teller isn't heard. If `read`, it comes from their mind. If `by_hand`, its spot was searched.
    If `tipped`, a hint or an informant passes it on.
    """
    case, new = now(act.story).case, [clue for clue in clues if clue.title not in now(act.story).progress.found]
    leads = [lead_text(act.story, clue) for clue in open_leads(act.story) if clue in new and not aloud]
    for clue in new:
        teller = case.people.get(clue.part.source)
        is_near = case.place_of(clue) == now(act.story).progress.place
        if aloud and teller and is_near:
            speak_once(act, teller, clue.part.opener)
        elif how := _lead_in(clue, is_near=is_near, aloud=aloud, tipped=tipped):
            act.tell(narrated(act.story, how).noted("narrated", sentence=how))
        note(act, "found", clue.title)
        if (teller and read) or (clue.part.spot and clue.part.opener and not by_hand):
            note(act, "unspoken", clue.title)
        found_by = clue.part.spot if by_hand else ""
        tell(act, clue.card.but(text=words_of(act.story, clue)), None, found_by=found_by)
    for lead in dict.fromkeys(lead for lead in leads if lead not in lead_texts(act.story)):
        act.tell(public(f"That settles a lead: {lead}."))
    recall(act)
    point_to_showing(act, [clue.title for clue in new])
    point_to(act, (lead for clue in new for lead in clue.part.leads))
    return bool(new)


def turn_up(act: Act[S], place: str) -> bool:
    """Give the most useful clue that is still to be found at that place, if there is one.

    The rest of its spot comes with it, as in a search. A lead to that spot ends here, and so says that it is empty.
    """
    here = most_useful_first(act.story, (clue for clue in unfound(act.story) if clue.part.source == place))
    clues = [clue for clue in here if clue.part.spot == here[0].part.spot]
    if clues:
        where = "here" if place == now(act.story).progress.place else f"at {mid_sentence(place)}"
        settled = " That lead is settled." if any(clue in clues for clue in open_leads(act.story)) else ""
        spot = clues[0].part.spot
        line = public(f"That saves you a search {where}: you get what “{spot}” would have turned up.{settled}")
        act.tell(line.noted("narrated", sentence=f"You get what a search {where}, “{spot}”, would have turned up"))
    return give(act, clues)


def open_up(act: Act[S], person: Person, *, aloud: bool = True, besides: Iterable[Clue] = ()) -> None:
    """Their lesser secret, and what they were holding back. The culprit's comes out just as anyone's does."""
    _, case, progress = now(act.story)
    note(act, "opened", person.title)
    if person.part.lies and person.title in progress.heard:
        how = "" if aloud else "You can feel that "
        name = person.title if aloud else mid_sentence(person.title)
        line = public(f"{how}{name} was lying about the night. That isn’t the same as guilty.", "reward")
        act.tell(line.noted("learned", f"{person.title} lied about the night"))
    elif aloud:
        narrate(act, f"{person.title} has been holding something back, and out it comes.")
    if aloud:
        speak(act, person, person.part.admits or person.card.hides, noted=True)
    else:
        note(act, "minds_read", person.title)
    placing = ruling_out(usable(case, progress.found), "who", person.title)
    is_placed = any(clue.title in person.part.broken_by for clue in placing)
    if person.part.lies and person.title in progress.heard and act.table.has_no_gm and not is_placed:
        # They go in turn, whoever it is, since the culprit has no innocent answer to give.
        ways = _NOT_SAID if aloud else _NOT_READ
        narrate(act, next((way for way in ways if note_if_new(act, way)), ways[0]).format(name=person.title))
    clues = {clue.title: clue for clue in (*case.clues_from(person.title, SECRET), *besides)}
    if not give(act, clues.values(), aloud=aloud, read=not aloud) and act.table.has_no_gm:
        act.tell(public("There is no new clue in that."))

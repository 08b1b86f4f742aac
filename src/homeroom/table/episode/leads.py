"""Leads, which say where a clue is: which are open, and which to give next."""

from collections.abc import Collection, Iterable
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Episode, Tick
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.model import remembered
from homeroom.table.core.story import S, Story
from homeroom.table.episode.known_words import as_asked
from homeroom.table.episode.progress import is_untried, note, now
from homeroom.table.episode.stakes import add_edge
from homeroom.table.story.case.case import Case, Clue, case_of
from homeroom.table.story.case.logic import bearing_on, left, within_reach
from homeroom.table.story.case.parts import NIGHT, QUESTIONS, SECRET
from homeroom.table.story.case.spent import spent

A_LEAD = "A lead"


def topic_label(case: Case, topic: str) -> str:
    if topic in ("what", "where"):
        return f"“{as_asked(case, 'what' if topic == 'what' else 'where')}”"
    return "the night" if topic == NIGHT else topic if topic in case.people else f"“{topic}”"


def whom_and_what(case: Case, person: str, topic: str) -> str:
    """The words after “ask”. One of the mystery's questions is put as it stands."""
    return f"{person}{':' if topic in QUESTIONS else ' about'} {topic_label(case, topic)}"


def _topic_led_to(story: Story[Any], clue: Clue) -> str:
    """Nobody is doubted before they have been heard."""
    is_too_soon = clue.part.about == SECRET and clue.part.source not in now(story).progress.heard
    return NIGHT if is_too_soon else clue.part.about


def _holds_firm(story: Story[Any], clue: Clue) -> bool:
    """It is held back by someone who has been leaned on in vain, which can't be tried twice."""
    return clue.part.about == SECRET and not is_untried(story, kind="lean", person=clue.part.source)


def clue_to_show(story: Story[Any], clue: Clue) -> str | None:
    """The one in the party's hands that gets this out of someone who has held firm."""
    _, case, progress = now(story)
    if not _holds_firm(story, clue):
        return None
    part = case.people[clue.part.source].part
    # Only an innocent has a second one, so the first is named where there is a choice.
    held = (title for title in part.broken_by if title in progress.found)
    return min(held, key=lambda title: title not in part.leads, default=None)


def lead_to(story: Story[Any], clue: Clue) -> str:
    """It says where to look, and nothing of what is there."""
    part, topic = clue.part, _topic_led_to(story, clue)
    if part.spot:
        return part.spot
    if shown := clue_to_show(story, clue):
        return f"Show {part.source} “{shown}”"
    if topic == SECRET:
        return f"{part.source} is holding something back"
    return f"Ask {whom_and_what(now(story).case, part.source, topic)}"


def unfound(story: Story[Any]) -> list[Clue]:
    """Those that could be had next."""
    _, case, progress = now(story)
    return within_reach(case, progress.found, progress.lost)


def is_ruled_out(episode: Episode, box: str) -> bool:
    """The party has been told so outright, by a hint, a wrong accusation or showing someone what clears them."""
    culprit = case_of(episode.dealt).answer("who")
    return box in (*episode.progress.hinted, *(f"who {name}" for name in episode.progress.accused if name != culprit))


def tick_of(episode: Episode, box: str) -> Tick:
    return "out" if is_ruled_out(episode, box) else episode.grid.get(box, "")


@remembered
def _idle(episode: Episode) -> set[str]:
    """Gossip about someone whom the party has crossed out, rightly or not, and what only breaks an admitted lie."""
    case = case_of(episode.dealt)
    crossed_out = [name for name in case.mystery.who.names if tick_of(episode, f"who {name}") == "out"]
    admitted = {title for name in episode.progress.opened for title in case.people[name].part.broken_by}
    admitted -= {title for clue in case.clues.values() for title in clue.part.needs}
    settled = (clue for clue in case.clues.values() if clue.part.about in crossed_out or clue.title in admitted)
    return {clue.title for clue in settled if not (clue.part.rules_out or clue.part.leads)}


@remembered
def _spent(episode: Episode) -> set[str]:
    """No new lead points to these. One that was given stays, or its going would say that the party has enough."""
    progress = episode.progress
    return spent(case_of(episode.dealt), progress.found, progress.opened, progress.leads)


def _can_be_followed(story: Story[Any], clue: Clue) -> bool:
    """Once time is up, it has to be at this stop. With no move left either, it has to be to a free account."""
    _, case, progress = here = now(story)
    if here.time_is_up and case.place_of(clue) != progress.place:
        return False
    if is_too_late_for_leads(story):
        return clue.part.about == NIGHT
    return not _holds_firm(story, clue) or clue_to_show(story, clue) is not None


def _worth_a_lead(story: Story[Any]) -> list[Clue]:
    idle = _idle(now(story).episode)
    return [clue for clue in unfound(story) if clue.title not in idle and _can_be_followed(story, clue)]


def open_leads(story: Story[Any]) -> list[Clue]:
    """In the order in which they were given."""
    ready = {clue.title: clue for clue in _worth_a_lead(story)}
    return [ready[title] for title in now(story).progress.leads if title in ready]


def lead_text(story: Story[Any], clue: Clue) -> str:
    return f"{lead_to(story, clue)} ({now(story).case.place_of(clue)})"


def lead_texts(story: Story[Any]) -> list[str]:
    return [*dict.fromkeys(lead_text(story, clue) for clue in open_leads(story))]


def point_to(act: Act[S], titles: Iterable[str]) -> bool:
    """Returns whether that gave the party anything new."""
    before, needless = lead_texts(act.story), _spent(now(act.story).episode)
    if titles := tuple(title for title in titles if title not in needless):
        note(act, "leads", *titles)
    if new := [text for text in lead_texts(act.story) if text not in before]:
        act.tell(*(Line(text=text, label=A_LEAD, audience=EVERYONE) for text in new))
    return bool(new)


def point_to_showing(act: Act[S], titles: Collection[str]) -> None:
    """Tell of the open leads that are now followed by showing one of those clues."""
    leads = (clue for clue in open_leads(act.story) if clue_to_show(act.story, clue) in titles)
    if texts := dict.fromkeys(lead_text(act.story, clue) for clue in leads):
        act.tell(*(Line(text=text, label=A_LEAD, audience=EVERYONE) for text in texts))


def most_useful_first(story: Story[Any], clues: Iterable[Clue]) -> list[Clue]:
    """First those that bear on an option that is still open, the first question's before the others'."""
    _, case, progress = now(story)
    useful = bearing_on(case, progress.found)
    return sorted(clues, key=lambda clue: (*QUESTIONS, None).index(useful.get(clue.title)))


def untold_leads(story: Story[Any]) -> list[Clue]:
    """The clues that a lead could still tell the party something new about."""
    episode, told = now(story).episode, lead_texts(story)
    wanted = (clue for clue in _worth_a_lead(story) if clue.title not in _spent(episode))
    return [clue for clue in wanted if lead_text(story, clue) not in told]


def subject_of(clue: Clue) -> str:
    return clue.part.source if clue.part.about == SECRET else clue.part.about


def _best_leads_first(story: Story[Any], clues: list[Clue]) -> list[Clue]:
    _, case, progress = now(story)
    useful = bearing_on(case, progress.found)
    # A lead that names a suspect would clear them unread, if only the useful ones were given.
    naming = [clue for clue in clues if clue.part.about in case.mystery.who.names]
    rest = most_useful_first(story, (clue for clue in clues if clue.part.about not in case.mystery.who.names))
    best = [*(clue for clue in rest if clue.title in useful), *naming, *rest]
    # This goes only by clues that the party holds, so it tells them nothing that those don't.
    cleared = {*case.mystery.who.names} - {*left(case, progress.found).get("who", case.mystery.who.names)}
    return sorted(best, key=lambda clue: clue.title not in useful and subject_of(clue) in cleared)


def give_a_lead(act: Act[S], among: Iterable[Clue] | None = None) -> bool:
    """Returns whether there was a new one. Where one has been promised, use `pay_a_lead`."""
    clues = _best_leads_first(act.story, unfound(act.story) if among is None else list(among))
    untold = untold_leads(act.story)
    return any(point_to(act, [clue.title]) for clue in clues if clue in untold)


def is_too_late_for_leads(story: Story[Any]) -> bool:
    """There is no trip left to make, and no move left here."""
    here = now(story)
    return here.time_is_up and here.progress.phase == "stop" and here.progress.moves <= 0


def pay_a_lead(act: Act[S], *, or_an_edge: bool = False) -> None:
    """A new one, or else the best that the party has already. With none of either, they are told so."""
    is_too_late = is_too_late_for_leads(act.story)
    if not is_too_late and give_a_lead(act):
        return
    if not is_too_late and (known := _best_leads_first(act.story, open_leads(act.story))):
        line = Line(text=lead_text(act.story, known[0]), label=A_LEAD, audience=EVERYONE)
        act.tell(public("It points to a lead that you have already, and have yet to follow."), line)
        return
    lack = "no time left to follow a lead" if is_too_late else "no lead left to follow"
    act.tell(public(f"There is {lack}{', so that is worth an edge instead' if or_an_edge else ''}."))
    if or_an_edge:
        add_edge(act)


def pay_something_new(act: Act[S]) -> None:
    """A choice has been paid for, so neither a lead that the party has already will do, nor one to a free account."""
    near = _worth_a_lead(act.story)
    if is_too_late_for_leads(act.story) or not near:
        pay_a_lead(act, or_an_edge=True)
    elif not give_a_lead(act, (clue for clue in near if _topic_led_to(act.story, clue) != NIGHT)):
        act.tell(public(f"{_why_no_new_lead(act.story)}, so you get an edge instead."))
        add_edge(act)


def _why_no_new_lead(story: Story[Any]) -> str:
    """It never says that nothing is left to find, which may be untrue, and would be a hint if it weren't."""
    if now(story).time_is_up:
        return "There is no time left to follow a lead anywhere else"
    if open_leads(story):
        return "You had heard as much already"
    return "That gives you no lead to follow for now"

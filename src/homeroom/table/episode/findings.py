"""What the party can be told and given. A game's powers are made of these too."""

from collections.abc import Iterable
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Episode, Move, Tick
from homeroom.table.core.lines import EVERYONE, Line, LineKind, public
from homeroom.table.core.model import remembered, stamp
from homeroom.table.core.phrases import chained, say
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import counted, listed, mid_sentence, unemphasised
from homeroom.table.episode.hooks import hooks, send
from homeroom.table.episode.progress import advance, note, now
from homeroom.table.story.case.case import Case, Clue, Person, case_of
from homeroom.table.story.case.logic import bearing_on, left, within_reach
from homeroom.table.story.case.parts import NIGHT, QUESTIONS, SECRET, Effect
from homeroom.table.story.case.spent import spent
from homeroom.table.story.plot.clocks import narrated
from homeroom.table.story.plot.links import as_told, npc_of
from homeroom.table.story.plot.telling import tell

HOW_IT_WORKS = "How this fight works"
"""The label of a line of rules, which the stage folds away."""
A_LEAD = "A lead"


def narrate(act: Act[S], *texts: str) -> None:
    if lines := [narrated(act.story, text) for text in texts if text]:
        act.tell(*lines)


def dead_end(act: Act[S], text: str) -> None:
    """Narrate a move that came to nothing, which a recap leaves out."""
    act.tell(narrated(act.story, text).noted("dead_end"))


def speak(act: Act[S], person: Person, words: str, *, noted: bool = False) -> None:
    """With `noted`, it goes under their name in the notebook."""
    if not words:
        return
    npc, text = npc_of(act.story, person.card), as_told(act.story, words)
    name = chained([npc]) if npc and npc.place == "scene" else person.title
    line = Line(text=text, kind="talk", label=name, speaker=npc.id if npc else None, audience=EVERYONE)
    act.tell(line.noted("revealed", say("{name}: “{words}”", name=name, words=unemphasised(text))) if noted else line)


def note_if_new(act: Act[S], words: str, *, ever: bool = False) -> bool:
    """Whether these words are new to this episode or, with `ever`, to recent ones. They then count as said."""
    earlier = (line for past in act.story.casebook.past if ever for line in past.said)
    if not words or stamp(words) in (*now(act.story).progress.said, *earlier):
        return False
    note(act, "said", stamp(words))
    return True


def speak_once(act: Act[S], person: Person, words: str, *, ever: bool = False) -> bool:
    """For a stock line. Returns whether it was new to this episode or, with `ever`, to the recent ones too."""
    if not note_if_new(act, words, ever=ever):
        return False
    speak(act, person, words)
    return True


def spend(act: Act[S], move: Move) -> None:
    progress = now(act.story).progress
    advance(act, moves=progress.moves - 1, moved=(*progress.moved, move.character))


def topic_label(case: Case, topic: str) -> str:
    if topic in ("what", "where"):
        return f"“{case.mystery.what.text if topic == 'what' else case.mystery.where.text}”"
    return "the night" if topic == NIGHT else topic if topic in case.people else f"“{topic}”"


def whom_and_what(case: Case, person: str, topic: str) -> str:
    """The words after “ask”. One of the mystery's questions is put as it stands."""
    return f"{person}{':' if topic in QUESTIONS else ' about'} {topic_label(case, topic)}"


def _topic_led_to(story: Story[Any], clue: Clue) -> str:
    """Nobody is doubted before they have been heard."""
    is_too_soon = clue.part.about == SECRET and clue.part.source not in now(story).progress.heard
    return NIGHT if is_too_soon else clue.part.about


def lead_to(story: Story[Any], clue: Clue) -> str:
    """It says where to look, and nothing of what is there."""
    part, topic = clue.part, _topic_led_to(story, clue)
    if part.spot:
        return part.spot
    if topic == SECRET:
        return f"{part.source} is holding something back"
    return f"Ask {whom_and_what(now(story).case, part.source, topic)}"


def unfound(story: Story[Any]) -> list[Clue]:
    """Those that could be had next."""
    _, case, progress = now(story)
    return within_reach(case, progress.found, progress.lost)


def is_ruled_out(episode: Episode, box: str) -> bool:
    """The party has been told so outright, by a hint or by a wrong accusation."""
    culprit = case_of(episode.dealt).answer("who")
    return box in (*episode.progress.hinted, *(f"who {name}" for name in episode.progress.accused if name != culprit))


def tick_of(episode: Episode, box: str) -> Tick:
    return episode.grid.get(box, "out" if is_ruled_out(episode, box) else "")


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


def _worth_a_lead(story: Story[Any]) -> list[Clue]:
    """Once time is up, only a lead at this stop can be followed."""
    episode, case, progress = here = now(story)
    near = (clue for clue in unfound(story) if not here.time_is_up or case.place_of(clue) == progress.place)
    idle = _idle(episode)
    return [clue for clue in near if clue.title not in idle]


def open_leads(story: Story[Any]) -> list[Clue]:
    """In the order in which they were given."""
    ready = {clue.title: clue for clue in _worth_a_lead(story)}
    return [ready[title] for title in now(story).progress.leads if title in ready]


def _lead_text(story: Story[Any], clue: Clue) -> str:
    return f"{lead_to(story, clue)} ({now(story).case.place_of(clue)})"


def _lead_texts(story: Story[Any]) -> list[str]:
    return [*dict.fromkeys(_lead_text(story, clue) for clue in open_leads(story))]


def point_to(act: Act[S], titles: Iterable[str]) -> bool:
    """Returns whether that gave the party anything new."""
    before, needless = _lead_texts(act.story), _spent(now(act.story).episode)
    if titles := tuple(title for title in titles if title not in needless):
        note(act, "leads", *titles)
    if new := [text for text in _lead_texts(act.story) if text not in before]:
        act.tell(*(Line(text=text, label=A_LEAD, audience=EVERYONE) for text in new))
    return bool(new)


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
    doubts = {_lead_text(act.story, clue) for clue in open_leads(act.story) if clue.title in held_back}
    if doubts and person.title not in progress.heard:
        act.tell(*(Line(text=text, label=A_LEAD, audience=EVERYONE) for text in doubts))


def most_useful_first(story: Story[Any], clues: Iterable[Clue]) -> list[Clue]:
    """First those that bear on an option that is still open, the first question's before the others'."""
    _, case, progress = now(story)
    useful = bearing_on(case, progress.found)
    return sorted(clues, key=lambda clue: (*QUESTIONS, None).index(useful.get(clue.title)))


def untold_leads(story: Story[Any]) -> list[Clue]:
    """The clues that a lead could still tell the party something new about."""
    episode, told = now(story).episode, _lead_texts(story)
    wanted = (clue for clue in _worth_a_lead(story) if clue.title not in _spent(episode))
    return [clue for clue in wanted if _lead_text(story, clue) not in told]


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
        line = Line(text=_lead_text(act.story, known[0]), label=A_LEAD, audience=EVERYONE)
        act.tell(public("It points to a lead that you have already, and have yet to follow."), line)
        return
    lack = "no time left to follow a lead" if is_too_late else "no lead left to follow"
    act.tell(public(f"There is {lack}{', so that is worth an edge instead' if or_an_edge else ''}."))
    if or_an_edge:
        bring_about(act, "edge")


def heard_in(story: Story[Any], clue: Clue) -> str:
    """The earlier episode that had it, if any. Written gossip, and whose a thing is, are the same in each."""
    episode, case, _ = now(story)
    part = clue.part
    if not case.mystery.plot or part.source not in case.people or part.about == NIGHT or part.rules_out:
        return ""
    earlier = (past for past in story.casebook.past if past.plot and past.entries[0] < episode.began)
    return next((past.title for past in earlier if clue.title in past.clues), "")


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
        return f"Somebody has been to {mid_sentence(clue.part.source)}, and tells you what you would find if you went."
    if is_near:
        return ""
    if clue.part.spot:
        return f"You find out what there is to see at {mid_sentence(clue.part.source)}, and can picture yourself there."
    return f"{clue.part.source} gets a message to you." if aloud else ""


def words_of(story: Story[Any], clue: Clue) -> str:
    """A person's clue is written as speech, and a spot's may open with the search. A power can do without either."""
    said = clue.card.text.removeprefix(f"{clue.part.source} says: ")
    if earlier := heard_in(story, clue):
        return f"You heard this in an earlier case, “{earlier}”, and it still counts: {said}"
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
    leads = [_lead_text(act.story, clue) for clue in open_leads(act.story) if clue in new and not aloud]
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
        found_by = clue.part.spot if by_hand and clue.part.opener else ""
        tell(act, clue.card.but(text=words_of(act.story, clue)), None, found_by=found_by)
    for lead in dict.fromkeys(lead for lead in leads if lead not in _lead_texts(act.story)):
        act.tell(public(f"That settles a lead: {lead}."))
    recall(act)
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
        act.tell(public(f"That saves you a search {where}: you get what “{spot}” would have turned up.{settled}"))
    return give(act, clues)


def open_up(act: Act[S], person: Person, *, aloud: bool = True) -> None:
    """Their lesser secret, and what they were holding back. The culprit's comes out just as anyone's does."""
    _, case, progress = now(act.story)
    note(act, "opened", person.title)
    if person.part.lies and person.title in progress.heard:
        line = public(f"{person.title} was lying about the night. That isn’t the same as guilty.", "reward")
        act.tell(line.noted("learned", f"{person.title} lied about the night"))
    elif aloud:
        narrate(act, f"{person.title} has been holding something back, and out it comes.")
    if aloud:
        speak(act, person, person.part.admits or person.card.hides, noted=True)
    else:
        note(act, "minds_read", person.title)
    if person.part.lies and person.title in progress.heard and act.table.has_no_gm:
        # The same for everyone, since the culprit has no innocent answer to give.
        how = "won’t say: one confession is enough for today" if aloud else "keeps it deeper than you can reach"
        narrate(act, f"As for the real story of that hour, {person.title} {how}. Only clues will tell you that.")
    if not give(act, case.clues_from(person.title, SECRET), aloud=aloud, read=not aloud) and act.table.has_no_gm:
        act.tell(public("There is no new clue in that."))


def come_round(act: Act[S]) -> None:
    """Before anything that is told of the party, since nobody who is down can take a part in it."""
    if not hooks(act).bring_round(act) or now(act.story).case.is_only_scenes:
        return
    progress = now(act.story).progress
    has_moves_here = progress.moves > 0 and (progress.phase == "stop" or progress.resuming)
    if has_moves_here:
        advance(act, public("That costs a move.", "harm"), moves=progress.moves - 1)
    elif progress.phase == "travel" or not now(act.story).time_is_up:
        where = "" if progress.resuming else " at the next stop"
        advance(act, public(f"That costs a move{where}.", "harm"), moves=min(0, progress.moves) - 1)


def tick(act: Act[S]) -> None:
    _, _, progress = here = now(act.story)
    if not here.time_is_up:
        advance(act, time=progress.time + 1)
        if (clock := act.story.clocks.get(progress.clock)) and clock.filled < clock.segments:
            send(act, "tick_clock", clock=clock.id)


def stakes_in_words(edges: int, prices: int) -> str:
    """
    >>> stakes_in_words(2, 1), stakes_in_words(1, 0), stakes_in_words(0, 0)
    ('2 edges and 1 price', '1 edge', 'no edges or prices')
    """
    held = [counted(count, noun) for count, noun in ((edges, "edge"), (prices, "price")) if count]
    return listed(held) if held else "no edges or prices"


def _add_stake(act: Act[S], words: str, kind: LineKind, edges: int, prices: int) -> None:
    # After the accusation there is one total, once everything has been counted.
    is_running = edges + prices > 1 and now(act.story).progress.phase != "accused"
    total = f" That makes {stakes_in_words(edges, prices)}." if is_running else ""
    advance(act, public(f"{words}.{total}", kind), edges=edges, prices=prices)


def _pay_something_new(act: Act[S]) -> None:
    """A choice has been paid for, so neither a lead that the party has already will do, nor one to a free account."""
    near = _worth_a_lead(act.story)
    if is_too_late_for_leads(act.story) or not near:
        pay_a_lead(act, or_an_edge=True)
    elif not give_a_lead(act, (clue for clue in near if _topic_led_to(act.story, clue) != NIGHT)):
        act.tell(public("There is no new lead worth having, so you get an edge instead."))
        bring_about(act, "edge")


def bring_about(act: Act[S], *effects: Effect) -> None:
    for effect in effects:
        progress = now(act.story).progress
        match effect:
            case "time":
                tick(act)
            case "edge":
                words = f"You have an edge for the showdown: {hooks(act).an_edge}"
                _add_stake(act, words, "reward", progress.edges + 1, progress.prices)
            case "price":
                words = f"That has a price at the showdown: {hooks(act).a_price}"
                _add_stake(act, words, "harm", progress.edges, progress.prices + 1)
            case "rest":
                hooks(act).rest(act)
            case "lead":
                _pay_something_new(act)

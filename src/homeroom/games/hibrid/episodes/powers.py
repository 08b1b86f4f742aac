"""The Aspects as moves at a stop (V28). What is offered goes only by what the party knows."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from homeroom.games.hibrid.episodes.readings import (
    ACCUSATION,
    ANY_MEMORY,
    Gift,
    an_hour_of,
    cost_dice,
    cost_label,
    gift_of,
    omen_of,
    on_their_mind,
    pin,
    reading_of,
)
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Use
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.effects import pay
from homeroom.table.core.casebook import Move, Progress
from homeroom.table.core.lines import public
from homeroom.table.core.state import State
from homeroom.table.core.wording import counted
from homeroom.table.episode.beats.answers import search
from homeroom.table.episode.beats.choosing import can_take_back_choice, take_back_choice
from homeroom.table.episode.beats.ending import take_back_accusation
from homeroom.table.episode.clues import give, open_up, turn_up
from homeroom.table.episode.effects import bring_about, spend
from homeroom.table.episode.leads import give_a_lead, most_useful_first, pay_a_lead, unfound, untold_leads
from homeroom.table.episode.narrating import dead_end, narrate
from homeroom.table.episode.offers import people_here, spots_by_lead, why_no_move
from homeroom.table.episode.progress import advance, attempt_key, is_untried, note, now, to_come
from homeroom.table.story.case.case import Case, Clue
from homeroom.table.story.case.case import Person as Someone
from homeroom.table.story.case.parts import NIGHT, QUESTIONS, SECRET
from homeroom.table.story.people.characters import openly
from homeroom.table.story.plot.recaps.account import ACCUSATION_UNSAID, CHOICE_UNMADE
from homeroom.table.views.prompts import ChoiceInput, Input, Option, choices, option

HOURS = ("before", "during", "after")
_UNNAMED_HOURS = ("an hour before it happened", "the time when it happened", "an hour afterwards")
_SECOND_QUESTIONS = {"left behind": "What was left behind?", "who knows": "Where do we look next?"}
_OF_A_MEMORY = {
    "memories": "What are they keeping from us?",
    "memories of people": "What do they know of the others?",
    "memories of the deed": "What have they heard of why, or where?",
    "memories of leads": "Where would they look next?",
}
_OF_A_SUSPECT = "Shows a lesser secret and any clue held back, but never guilt"
_OF_A_WITNESS = "Shows a lesser secret, and any clue or lead that they can give"
_LESSER_SECRET = "What lesser secret is under that?"
_TAKE_NO_MOVE = ("force", "leap", "choice", ACCUSATION)
_NOTHING_TO_REWIND = (
    "There is nothing to go back and change right now."
    " You will be offered it just after a choice or a failed roll and, once an episode, after a wrong accusation."
)


class _Way(NamedTuple):
    """One option, before its user's name and its cost are put on it."""

    words: str
    fields: dict[str, str]
    inputs: tuple[ChoiceInput, ...] = ()
    gives: str = ""


def _is_new(story: HibridState, power: str, person: str = "", subject: str = "", kind: str = "use_power") -> bool:
    return is_untried(story, kind=kind, power=power, person=person, subject=subject)


def _pick(name: str, label: str, pairs: dict[str, str]) -> ChoiceInput:
    return ChoiceInput(name=name, label=label, default=next(iter(pairs)), choices=choices(pairs.items()))


def _hour(case: Case, hour: str) -> str:
    return an_hour_of(case.mystery.hours, HOURS.index(hour), _UNNAMED_HOURS[HOURS.index(hour)])


def _hours_left(story: HibridState, where: str, *powers: str) -> dict[str, str]:
    """The hour of the deed is first."""
    left = (hour for hour in ("during", "before", "after") if all(_is_new(story, way, where, hour) for way in powers))
    return {hour: f"At {_hour(now(story).case, hour)}" for hour in left}


def _once_a_stop(story: HibridState, power: str) -> dict[str, str]:
    return {"kind": "use_power", "power": power, "subject": f"stop {now(story).progress.stops}"}


def _reads(story: HibridState, gift: Gift) -> Iterator[_Way]:
    _, case, progress = now(story)
    match gift:
        case "thoughts" | "feelings":
            unread = (person.title for person in people_here(story) if person.title not in progress.opened)
            for name in unread:
                gives = _OF_A_SUSPECT if name in case.mystery.who.names else _OF_A_WITNESS
                yield _Way(name, {"power": gift, "person": name}, gives=gives)
        case "memories":
            for name in (person.title for person in people_here(story)):
                if hours := _hours_left(story, name, *_OF_A_MEMORY):
                    when = _pick("subject", "What was on their mind (it is no alibi)", hours)
                    inputs = when, _pick("power", "And one question", _OF_A_MEMORY)
                    yield _Way(name, {"person": name}, inputs)
        case "senses":
            near = (person for person in case.people.values() if person.title not in progress.lost)
            if names := {p.title: f"{p.title} ({p.part.at})" for p in near if _is_new(story, gift, p.title)}:
                yield _Way("borrow someone’s eyes", {"power": gift}, (_pick("person", "Whose", names),))


def _other_ways(story: HibridState, gift: Gift) -> Iterator[_Way]:
    _, case, progress = here = now(story)
    place = case.places.get(progress.place) if progress.place not in progress.lost else None
    match gift:
        case "past" if place and (hours := _hours_left(story, place.title, *_SECOND_QUESTIONS)):
            inputs = _pick("subject", "Who was here", hours), _pick("power", "And", _SECOND_QUESTIONS)
            yield _Way("see this place that night", {"person": place.title}, inputs)
        case "future" if place and _is_new(story, gift, subject=(moves := _villains_moves(story))):
            yield _Way("see what is coming, for an edge", {"power": gift, "subject": moves})
        case "force" if place:
            unsearched = (spot for spot in place.part.spots if _is_new(story, "", place.title, spot.label, "look"))
            is_fresh = is_untried(story, **_once_a_stop(story, gift))
            in_reach = (spot.label for spot in sorted(unsearched, key=lambda s: not s.shut) if spot.shut or is_fresh)
            if spots := spots_by_lead(story, in_reach):
                fields = {"power": gift, "person": place.title}
                yield _Way("search with no roll", fields, (_pick("subject", "Where", spots),))
        case "leap" if place and not (progress.free_trips or here.time_is_up) and _is_new(story, gift, place.title):
            yield _Way("make the next trip take no time", {"power": gift, "person": place.title})
        case "rewind" if can_take_back_choice(story) and _is_new(story, "choice", subject=progress.event):
            yield _Way(f"choose again in “{progress.event}”", {"power": "choice", "subject": progress.event})
        case "narrate" if place and _is_new(story, gift, place.title):
            yield _Way("turn something up", {"power": gift, "person": place.title})


def _villains_moves(story: HibridState) -> str:
    """How many have been made, which names the next without saying what it is."""
    _, case, progress = now(story)
    made = (event.part for title, event in case.events.items() if title in progress.happened)
    return f"after {sum(bool(part.at) and not part.is_an_interlude for part in made)}"


def offered(state: State[HibridState], person: Person) -> Iterator[Option]:
    gift = gift_of(state.story, person)
    ways = (*_reads(state.story, gift), *_other_ways(state.story, gift)) if gift else ()
    if gift and not ways:
        why = _NOTHING_TO_REWIND if gift == "rewind" else "There is nothing new to use it on here."
        yield option(f"{person.aspect}", "use_power", character=person.id, power=gift).unless(why)
    # With a GM, the sheet has promised that it is a secret.
    seen = "" if state.table.has_no_gm or "aspect" in person.revealed else "everyone will see, "
    for way in ways:
        is_free = way.fields.get("power") in _TAKE_NO_MOVE
        cost = cost_label(state, person, seen + ("takes no move" if is_free else "takes 1 move"))
        label = f"{person.aspect}: {way.words} ({cost}{way.gives and f'. {way.gives}'})"
        inputs: list[Input] = [*way.inputs, *cost_dice(state.story, person)]
        move = option(
            label, "use_power", *inputs, kind=None, main=False, preview=False, character=person.id, **way.fields
        )
        yield move if is_free else move.unless(why_no_move(state, person.id))


def use(act: Play, move: Move) -> None:
    """The effect happens first, and then it is paid for (V11)."""
    user = act.story.cast[move.character]
    if user.aspect is None:
        return
    act.tell(openly(user, f"uses {user.aspect}.", rule="V28").noted("uncanny"))
    before = now(act.story).progress
    if move.power not in _TAKE_NO_MOVE:
        spend(act, move)
    _USES[move.power](act, user, move)
    if move.power in _SECOND_QUESTIONS and _was_in_vain(move, before, now(act.story).progress):
        line = public("Your second question turned up nothing new, so that takes no move.", "reward", "V28")
        advance(act, line, moves=before.moves, moved=before.moved)
    pay(act, Use(id="", character=user.id, aspect=user.aspect, roll_cost=True, cost_faces=move.cost_faces))


def _was_in_vain(vision: Move, before: Progress, after: Progress) -> bool:
    """Who was here may be just what a witness has said, so it is the second answer that is paid for."""
    return after.found == before.found if vision.power == "left behind" else after.leads == before.leads


def _read_mind(act: Play, user: Person, move: Move) -> None:
    person = now(act.story).case.people[move.person]
    gift: Gift = "feelings" if move.power == "feelings" else "thoughts"
    hides = person.card.hides or person.part.admits or "Nothing that they could put into words."
    pin(act, user, reading_of(act.story, person, gift), [on_their_mind(gift, person), (_LESSER_SECRET, hides)])
    _look_under(act, person)


def _look_under(act: Play, person: Someone) -> None:
    """A suspect's harmless secret could pass for innocence. A witness gives what they know."""
    if person.title in now(act.story).case.mystery.who.names:
        act.tell(public(f"That neither clears nor accuses {person.title}. A reading never shows guilt.", rule="V28"))
        open_up(act, person, aloud=False)
        return
    theirs = (clue for clue in unfound(act.story) if clue.part.source == person.title and clue.part.about != NIGHT)
    known = most_useful_first(act.story, theirs)[:1]
    open_up(act, person, aloud=False, besides=known)
    if not known:
        give_a_lead(act)


def _read_memories(act: Play, user: Person, move: Move) -> None:
    _, case, progress = now(act.story)
    person = case.people[move.person]
    memory = an_hour_of(person.part.night, HOURS.index(move.subject), ANY_MEMORY)
    found = [(f"What was on {person.title}’s mind at {_hour(case, move.subject)}?", memory)]
    opens = (move.power, move.subject) == ("memories", "during") and person.title not in progress.opened
    if opens and (hides := person.card.hides or person.part.admits):
        found.append((_LESSER_SECRET, hides))
    pin(act, user, reading_of(act.story, person, "memories"), found)
    if opens:
        _look_under(act, person)
        return
    _ask(act, user, _OF_A_MEMORY[move.power])
    if move.power == "memories of leads":
        _two_leads(act)
    else:
        told = give(act, _remembered(act.story, move), aloud=False, read=True)
        _or_a_lead(act, told, f"There is nothing new about that in {person.title}’s memory.")


def _ask(act: Play, user: Person, question: str) -> None:
    """Only its player saw the list that it was picked from."""
    act.tell(openly(user, f"looks for one more answer: “{question}”", rule="V28"))


def _remembered(story: HibridState, move: Move) -> list[Clue]:
    """A question with a subject gets all that they know of it, held back or not. The open one gets one thing."""
    theirs = [clue for clue in unfound(story) if clue.part.source == move.person]
    if move.power == "memories":
        return most_useful_first(story, theirs)[:1]
    return [clue for clue in theirs if _is_of_the_deed(clue) == (move.power == "memories of the deed")]


def _is_of_the_deed(clue: Clue) -> bool:
    """One that is held back has no topic, so it goes by what it rules out."""
    return clue.part.about in QUESTIONS or (clue.part.about == SECRET and bool(set(clue.part.rules_out) - {"who"}))


def _read_senses(act: Play, user: Person, move: Move) -> None:
    person = now(act.story).case.people[move.person]
    pin(act, user, reading_of(act.story, person, "senses"), [on_their_mind("senses", person)])
    _or_a_lead(act, turn_up(act, person.part.at), "Nothing else there catches the eye.")


def _see_the_past(act: Play, user: Person, move: Move) -> None:
    case = now(act.story).case
    night = case.places[move.person].part.night
    seen = an_hour_of(night, HOURS.index(move.subject), "The same place, darker, with the rain going by outside.")
    pin(act, user, f"{move.person}, that night", [(f"Who was here at {_hour(case, move.subject)}?", seen)])
    _ask(act, user, _SECOND_QUESTIONS[move.power])
    if move.power == "left behind":
        _or_a_lead(act, turn_up(act, move.person), "Nothing else was left here.")
    else:
        _two_leads(act)


def _two_leads(act: Play) -> None:
    pay_a_lead(act)
    give_a_lead(act)


def _or_a_lead(act: Play, found_a_clue: bool, nothing: str) -> None:
    if not found_a_clue:
        aside = " Something else comes to you instead." if untold_leads(act.story) else ""
        dead_end(act, nothing + aside)
        give_a_lead(act)


def _see_the_future(act: Play, user: Person, move: Move) -> None:
    if coming := [(at, event) for at, event in to_come(act.story) if not event.part.is_an_interlude]:
        at, event = coming[0]
        omen, when = omen_of(event), f"In {counted(max(1, at - now(act.story).progress.time), 'tick')} of the clock."
    else:
        omen, when = "No more moves. Somebody is sitting very still, waiting for you.", "When you make the accusation."
    pin(act, user, "What is coming", [("What happens next?", omen), ("When?", when)])
    bring_about(act, "edge")


def _force(act: Play, user: Person, move: Move) -> None:
    spots = now(act.story).case.places[move.person].part.spots
    if any(spot.shut for spot in spots if spot.label == move.subject):
        narrate(act, f"{move.subject}: something clicks on the inside, and it is open.")
    else:
        note(act, "tried", attempt_key(_once_a_stop(act.story, "force")))
        narrate(act, f"{move.subject}: while everyone is looking elsewhere, things lift and turn themselves over.")
    search(act, move.person, move.subject, by_hand=False)


def _leap(act: Play, user: Person, move: Move) -> None:
    line = public("You can see a roof from here, and from there another. The next trip takes no time.", "reward")
    advance(act, line, free_trips=now(act.story).progress.free_trips + 1)


def _rewind(act: Play, user: Person, move: Move) -> None:
    line = public(f"Time runs backward. Only {user.public_name} remembers, and can tell the tale.", "rewind", "V28")
    act.tell(line.noted("uncanny", ACCUSATION_UNSAID if move.power == ACCUSATION else CHOICE_UNMADE))
    (take_back_accusation if move.power == ACCUSATION else take_back_choice)(act)


def _turn_something_up(act: Play, user: Person, move: Move) -> None:
    _or_a_lead(act, turn_up(act, move.person), "There is nothing more to find here.")


_USES: dict[str, Callable[[Play, Person, Move], None]] = {
    "thoughts": _read_mind,
    "feelings": _read_mind,
    **dict.fromkeys(_OF_A_MEMORY, _read_memories),
    "senses": _read_senses,
    **dict.fromkeys(_SECOND_QUESTIONS, _see_the_past),
    "future": _see_the_future,
    "force": _force,
    "leap": _leap,
    "choice": _rewind,
    ACCUSATION: _rewind,
    "narrate": _turn_something_up,
}

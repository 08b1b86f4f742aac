"""What comes of each move."""

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Move, Odds
from homeroom.table.core.lines import public
from homeroom.table.core.phrases import chained
from homeroom.table.core.story import S
from homeroom.table.episode.clues import give, hear, open_up, turn_up
from homeroom.table.episode.effects import bring_about, spend
from homeroom.table.episode.hooks import Attempt, Difficulty, hooks
from homeroom.table.episode.leads import give_a_lead, pay_a_lead, point_to, point_to_showing, unfound
from homeroom.table.episode.narrating import dead_end, narrate, note_if_new, speak_once
from homeroom.table.episode.oracle import FOR_AN_ATTEMPT, Reply, add_a_twist, consult
from homeroom.table.episode.players.plans import PlansCleared
from homeroom.table.episode.progress import advance, attempt_key, note, now
from homeroom.table.episode.rollers import difficulty_of
from homeroom.table.story.case.case import Case, Clue
from homeroom.table.story.case.logic import ruling_out, usable
from homeroom.table.story.case.parts import NIGHT, SECRET, Spot
from homeroom.table.story.plot.cards import bring_card_on
from homeroom.table.story.plot.clocks import narrated
from homeroom.table.story.plot.titles import npc_of

ROLLED = ("look", "lean", "try_something")
MOST_EDGES_TRIED_FOR = 3

_FOR_NOTHING = "All that trouble, and no clue. A better roll would have found none either."
_STAKES = {
    "look": "You will find whatever is there. Unless you win the roll, it takes another move.",
    "lean": "Win the roll, and they talk. If you lose, someone whose story a clue could break holds firm. "
    "Anyone else gives way, but it takes another move.",
}
"""Said once an episode."""
_DIFFICULTY: dict[Odds, Difficulty] = {"likely": "easy", "even": "usual", "unlikely": "hard"}


def _spot(case: Case, move: Move) -> Spot:
    return next(spot for spot in case.places[move.person].part.spots if spot.label == move.subject)


def call_for_roll(act: Act[S], move: Move) -> None:
    case = now(act.story).case
    advance(act, move=move.but(rolling=True))
    if move.kind == "look":
        spot = _spot(case, move)
        skill = hooks(act).skill_for(act.story, spot.skill) or spot.skill
        attempt = Attempt(move.character, skill, spot.label, difficulty_of(spot))
    elif move.kind == "lean":
        bring_card_on(act, card := case.people[move.person].card)
        npc = npc_of(act.story, card)
        attempt = Attempt(move.character, move.skill, f"Lean on {move.person}", against=npc and npc.id)
    else:
        attempt = Attempt(move.character, move.skill, "Something else", _DIFFICULTY[move.odds])
    if (stakes := _STAKES.get(move.kind)) and note_if_new(act, stakes):
        act.tell(public(stakes))
    hooks(act).roll(act, attempt)


def drop(act: Act[S], move: Move) -> None:
    """Its roll was never made, so it costs nothing."""
    # The game has told of a roll that its own player called off.
    is_told = move.rolling and not hooks(act).is_rolling(act.story, move.character)
    advance(act, *([] if is_told else [public("That move is off, and cost nothing.")]), move=None)
    if act.story.casebook.plans:
        act.record(PlansCleared(), public("The votes that were cast while it waited are off too."))
    if move.character in act.story.cast and move.rolling:
        hooks(act).call_off(act, move.character)


def answer(act: Act[S], move: Move) -> None:
    _, case, progress = now(act.story)
    advance(act, move=None, stands=False, tried=(*progress.tried, attempt_key(move)))
    if move.kind == "use_power":
        hooks(act).use_power(act, move)
    elif move.subject == NIGHT and move.kind == "ask_about":
        hear(act, case.people[move.person])
    else:
        spend(act, move)
        {"look": _look, "ask_about": _ask, "show": _show, "lean": _lean, "try_something": _try}[move.kind](act, move)


def _at_a_cost(act: Act[S], words: str) -> None:
    here = now(act.story)
    moves = here.progress.moves
    later = "" if here.time_is_up else " That costs a move at the next stop."
    advance(act, public(words + (" That costs another move." if moves > 0 else later), "harm"), moves=moves - 1)


def search(act: Act[S], place: str, label: str, *, by_hand: bool = True, was_hard: bool = False) -> None:
    """Also for a power that gets into a spot with no roll."""
    case, move = now(act.story).case, Move(kind="look", character="", person=place, subject=label)
    note(act, "tried", attempt_key(move))
    if not give(act, case.clues_from(place, label), by_hand=by_hand):
        colour = _spot(case, move).nothing
        dead_end(act, colour or "There is nothing more here.")
        if colour and act.table.has_no_gm:
            act.tell(public(_FOR_NOTHING if was_hard else "None of that is a clue."))
        give_a_lead(act, (clue for clue in unfound(act.story) if case.place_of(clue) == place))


def _look(act: Act[S], move: Move) -> None:
    if not move.won:
        _at_a_cost(act, "You manage it in the end, but it takes a while.")
    search(act, move.person, move.subject, was_hard=not move.won)


def _ask(act: Act[S], move: Move) -> None:
    case = now(act.story).case
    person, other = case.people[move.person], case.people.get(move.subject)
    if not give(act, case.clues_from(person.title, move.subject)):
        words = (other and other.part.reputation) or person.part.shrug or "I couldn’t tell you."
        if not speak_once(act, person, words):
            dead_end(act, f"{person.title} can tell you nothing new about that.")
        theirs = (clue for clue in unfound(act.story) if clue.part.source == person.title)
        give_a_lead(act, (clue for clue in theirs if clue.part.about != SECRET))


def _show(act: Act[S], move: Move) -> None:
    _, case, progress = now(act.story)
    person = case.people[move.person]
    clearing = (clue.title for clue in ruling_out(usable(case, progress.found), "who", person.title))
    opens = move.subject in (person.part.broken_by if person.part.lies else clearing)
    if opens:
        words = f"That clears {person.title}, who can afford to talk now."
        words = f"{person.title} can’t explain that away." if person.part.lies else words
        outcome = "who can’t explain it away" if person.part.lies else "whom it clears"
        # The move's own line is left out of a recap, since it may come to nothing.
        shown = chained([act.story.cast[move.character], f" puts “{move.subject}” to {person.title}, {outcome}"])
        act.tell(narrated(act.story, words).noted("narrated", sentence=shown))
        _confirm(act, case.clues[move.subject], person.title)
        open_up(act, person)
        if not person.part.lies:
            note(act, "hinted", f"who {person.title}")
    if give(act, case.clues_from(person.title, move.subject)) or opens:
        return
    if not speak_once(act, person, person.part.unmoved or "And what has that to do with me?"):
        dead_end(act, f"“{move.subject}” makes no impression on {person.title}.")


def _confirm(act: Act[S], shown: Clue, name: str) -> None:
    """Someone who owns up to half of their own alibi has given the party the other half."""
    missing = [clue for clue in unfound(act.story) if clue.title in shown.part.needs]
    if missing and name in shown.part.rules_out.get("who", ()):
        # The party may never have met whoever said it, who may be out of reach by now.
        source = missing[0].part.source
        is_hearsay = source != name and source in now(act.story).case.people
        word = f" Word reaches you of something that {source} has said, which bears that out." if is_hearsay else ""
        narrate(act, f"So it does have to do with {name}.{word}")
        give(act, missing, aloud=False)


def _lean(act: Act[S], move: Move) -> None:
    _, case, progress = now(act.story)
    person = case.people[move.person]
    breakers = [clue for clue in unfound(act.story) if clue.title in person.part.broken_by]
    if move.won:
        open_up(act, person)
    elif set(person.part.broken_by) & set(progress.found):
        misfit = "But a clue that you already have doesn’t fit that story, and you can still show it."
        narrate(act, f"{person.title} holds firm. {misfit}")
        point_to_showing(act, person.part.broken_by)
    elif breakers:
        narrate(act, f"{person.title} holds firm. The story could be checked, though.")
        # Only an innocent has a second one, which shows where they really were.
        point_to(act, [min(breakers, key=lambda clue: clue.title not in person.part.leads).title])
    else:
        _at_a_cost(act, f"{person.title} holds out for a long time, and then gives way.")
        open_up(act, person)


def _try(act: Act[S], move: Move) -> None:
    said = consult(act, bool(move.won), meanings=FOR_AN_ATTEMPT)
    if not now(act.story).case.is_only_scenes:
        _follow_the_oracle(act, move, said)
    add_a_twist(act, "Just for fun, and no clue, imagine this too")


def _follow_the_oracle(act: Act[S], move: Move, said: Reply) -> None:
    progress = now(act.story).progress
    wants_edge, has_room = move.aim == "edge", progress.edges < MOST_EDGES_TRIED_FOR
    if move.won and (not wants_edge or said == "Yes, and") and not turn_up(act, progress.place):
        dead_end(act, "You are sure of one thing now: there is nothing more to find here by looking.")
    if move.won and (wants_edge or said == "Yes, and"):
        if has_room:
            bring_about(act, "edge")
        else:
            dead_end(act, "You are as ready for the showdown as you can get.")
    if said == "Yes, but":
        _at_a_cost(act, "It takes longer than you thought.")
    elif said == "No, but":
        pay_a_lead(act, or_an_edge=has_room)
    elif said == "No, and":
        bring_about(act, "price")

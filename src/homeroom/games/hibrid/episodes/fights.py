"""How an ambush and a showdown begin and end (V30 to V32)."""

from collections.abc import Iterator

from pydantic import ValidationError

from homeroom.games.hibrid.episodes import recovery
from homeroom.games.hibrid.episodes.fitting import MOST_EDGES, SLIPS, Fit, fit, with_numbers
from homeroom.games.hibrid.episodes.setbacks import pay_as_prices
from homeroom.games.hibrid.model.foe import Foe
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState, Standoff
from homeroom.games.hibrid.odds.forecast import typical_party
from homeroom.games.hibrid.rules.base import Play
from homeroom.games.hibrid.rules.calling_off import call_off
from homeroom.games.hibrid.rules.cast.homebrew import try_people
from homeroom.games.hibrid.rules.exits import all_waiting
from homeroom.games.hibrid.rules.rounds import leave_scene, whose_turn
from homeroom.games.hibrid.rules.second_chances import has_second_thoughts
from homeroom.games.hibrid.rules.standoff import ROUNDS_OF_BLOWS, FoeFitted, StandoffSet, leader, rounds_from
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.phrases import Phrase, chained, say
from homeroom.table.core.prep import Note
from homeroom.table.core.refusal import Refusal, malformed
from homeroom.table.core.state import State
from homeroom.table.core.wording import counted
from homeroom.table.episode import returning
from homeroom.table.episode.beats.stops import clear_stage
from homeroom.table.episode.hooks import Fight, send
from homeroom.table.episode.narrating import HOW_IT_WORKS
from homeroom.table.episode.party import party
from homeroom.table.episode.progress import advance, now
from homeroom.table.episode.stakes import stakes_in_words
from homeroom.table.story.case.case import Case
from homeroom.table.story.people.staging import stage_all
from homeroom.table.story.plot.cards import bring_card_on
from homeroom.table.story.plot.titles import npc_of


def problems(story: HibridState, case: Case) -> Iterator[str]:
    """Foes who would be refused when their turn came."""
    wanted = [(event.title, foe) for event in case.events.values() for foe in event.part.foes]
    for title, foe in (*wanted, *((case.title, foe) for foe in case.mystery.muscle)):
        try:
            try_people(story, [Foe.model_validate(foe)])
        except ValidationError as error:
            yield f"In “{title}”: {malformed(error).message}"
        except Refusal as refusal:
            yield f"In “{title}”: {refusal.message}"


def _bring_on(act: Play, fight: Fight) -> list[Person]:
    """The leader is first."""
    if fight.culprit or fight.foes:
        clear_stage(act)
    if fight.culprit:
        bring_card_on(act, fight.culprit)
    stage_all(act, map(dict, fight.foes))
    culprit = fight.culprit and npc_of(act.story, fight.culprit)
    here = (npc for npc in act.story.cast.values() if npc.is_npc and npc.place == "scene" and not npc.fate)
    return sorted(here, key=lambda npc: npc is not culprit)


def start(act: Play, fight: Fight) -> None:
    recovery.get_up(act)
    foes, students = _bring_on(act, fight), party(act.state) or list(typical_party(act.story.genre))
    if not foes:
        return
    # Knowing why is one of the edges, and is worth a head start in place of a number.
    spare, prices = fight.edges - fight.knows_what, fight.prices + (pay_as_prices(act) if fight.culprit else 0)
    edges = spare - prices if fight.culprit else None
    fitted = fit(act.story, students, fight.level, len(foes), edges=edges)
    for foe in foes:
        numbers = with_numbers(act.story, foe, fitted).model_dump(include={"attributes", "ranks", "bonuses", "weapon"})
        act.record(FoeFitted(character=foe.id, **numbers))
    standoff = Standoff(
        foes=tuple(foe.id for foe in foes), needed=fitted.needed, allowed=SLIPS, made=int(fight.knows_what)
    )
    if fight.foes and not fight.culprit:
        standoff = standoff.but(blows=rounds_from(act.story.round))
    stakes = _stakes(foes[0], standoff, fitted, spare, prices) if fight.culprit else ()
    added_up = [_added_up(foes[0], standoff, fitted, spare, prices)] if fight.culprit else []
    sentences = (*_terms(foes[0], standoff, fitted), *stakes)
    text = chained([part for sentence in sentences for part in (" ", sentence)][1:])
    rules = Line(text=text, label=HOW_IT_WORKS, rule="V32" if fight.culprit else "V31", audience=EVERYONE)
    act.record(StandoffSet(standoff=standoff), *_aim(foes[0], standoff, spare), *added_up, rules)
    if fight.culprit:
        # From here on, every screen counts only those that change the foe's numbers.
        advance(act, edges=spare, prices=prices)
    send(act, "roll_order")


def _aim(foe: Person, standoff: Standoff, spare: int) -> Iterator[Line]:
    times, slips = "twice" if standoff.needed == 2 else f"{standoff.needed} times", counted(standoff.allowed, "slip")
    text = (
        "Talk {foe} down: get through {times} before {slips}. Or fight."
        " {foe} is in the turn order, but passes while you talk."
    )
    if standoff.blows:
        text = (
            f"{{foe}} attacks! You have {ROUNDS_OF_BLOWS} rounds to put a stop to it. Fight back, or talk fast:"
            " get through {times} before {slips}."
        )
    yield public(say(text, foe=foe, times=times, slips=slips), rule="V31" if standoff.blows else "V30")
    if standoff.made:
        left = counted(spare, "edge") if spare else "no edges"
        text = f"You know why, and that edge gets through with no roll. It is spent, so you have {left} left."
        yield public(text, "reward", "V32")


def _terms(foe: Person, standoff: Standoff, fitted: Fit) -> Iterator[Phrase]:
    if not standoff.blows:
        yield f"Striking first is a slip, and leaves you {ROUNDS_OF_BLOWS} rounds to win."
    text = "In a fight, each hit from {foe} costs {damage} STUN, and a tied roll goes to the attacker."
    yield say(text, foe=foe, damage=fitted.foe.damage)


def _before_stakes(fitted: Fit, edges: int) -> int:
    return fitted.against + max(-MOST_EDGES, min(MOST_EDGES, edges))


def _added_up(foe: Person, standoff: Standoff, fitted: Fit, spare: int, prices: int) -> Line:
    """Outside the folded rules, since the party may have seen the foe roll with less."""
    before = _before_stakes(fitted, spare - prices)
    edges = ("remaining " if standoff.made else "") + ("edge" if spare == 1 else "edges")
    text = "In this showdown, {foe} resists talk with {after}."
    if spare and spare == prices:
        text += f" Your {edges} and your {'price' if prices == 1 else 'prices'} cancel out."
    elif spare or prices:
        terms = [f"less {spare} for your {edges}"] if spare else []
        terms += [f"plus {prices} for your {'price' if prices == 1 else 'prices'}"] if prices else []
        text += f" That is {_signed(before)} to start with, {', '.join(terms)}."
    if abs(spare - prices) > MOST_EDGES:
        text += f" It can change by {MOST_EDGES} at most."
    return public(say(text, foe=foe, after=_signed(fitted.against)), rule="V32")


def _stakes(foe: Person, standoff: Standoff, fitted: Fit, spare: int, prices: int) -> Iterator[Phrase]:
    """Each edge and price is accounted for, down to the number that the foe then rolls with."""
    edges, cancelled = spare - prices, min(spare, prices)
    lead = min(MOST_EDGES, abs(edges))
    before = _before_stakes(fitted, edges)
    if standoff.made:
        yield f"Knowing why was {f'one of your {spare + 1} edges' if spare else 'your edge'}."
    if cancelled > 0:
        yield f"{stakes_in_words(cancelled, cancelled)} cancel out."
    if not edges:
        yield "Beyond that, neither side has the edge." if standoff.made else "Neither side has the edge."
        return
    have = "That leaves" if standoff.made or cancelled > 0 else "You have"
    most = f", of which {lead} count" if lead < abs(edges) else ""
    left = f"{have} {counted(abs(edges), 'edge' if edges > 0 else 'price')}{most}."
    text = "{left} So {foe} resists talk with {after} instead of {before}, and is {how} to stop by force."
    how = "easier" if edges > 0 else "harder"
    yield say(text, left=left, foe=foe, how=how, before=_signed(before), after=_signed(fitted.against))


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def result(state: State[HibridState]) -> bool | None:
    story, standoff, foe = state.story, state.story.standoff, leader(state.story)
    if standoff is None or foe is None or foe.place != "scene" or story.is_out(foe) or standoff.made >= standoff.needed:
        return True
    students = party(state)
    if not students or story.tasks or story.uses or story.openings:
        return None
    if any(has_second_thoughts(story, student) or story.is_dying(student) for student in students):
        return None
    is_late = standoff.blows is not None and story.round + (whose_turn(story) is None) > standoff.blows[1]
    return False if is_late or all(map(story.is_out, students)) else None


def end(act: Play, *, won: bool, is_showdown: bool) -> None:
    if foe := leader(act.story):
        how = "is in no state to go on" if act.story.is_out(foe) else "gives up" if won else "can’t be stopped"
        act.tell(public(say("{foe} {how}.", foe=foe, how=how), "reward" if won else "harm").noted("ended"))
        if returning.is_back(act.story, foe.name):
            _end_a_return(act, foe, won=won)
    if won and (students := party(act.state)) and all(map(act.story.is_out, students)):
        act.tell(public("It took all that you had. Somebody hears the noise, finds you out cold, and looks after you."))
    for waiting in all_waiting(act.story):
        call_off(act, waiting)
    for opening in act.story.openings:
        send(act, "judge_opening", opening=opening, granted=False)
    leave_scene(act)
    recovery.stop_bleeding(act)
    if is_showdown:
        if any(student.stun_lost and not student.fate for student in party(act.state)):
            act.tell(public("With that over, you get your breath back, and your STUN.", "reward", "V33"))
        # A line for each student would hold up the ending.
        with act.secretly():
            recovery.rest(act)


_FATES = (
    "{name} will go and see the sheriff in the morning, and then go on living here, which is the sentence.",
    "{name} will apologize where it is owed. Nobody will press charges, and nobody will forget.",
    "{name} will spend the next year putting it right, on Saturdays, with the whole Cove tactfully not watching.",
    "{name} will write it all down, sign it, and pin it up at the ferry landing, where the rain will take a month.",
    "{name} will stay indoors for two weeks. Then someone will leave a casserole on the step, and that will be worse.",
    "{name} will offer to leave town. The Cove will think it over, and decide that this would be getting off lightly.",
)
"""None says that the reason comes out, since the party may have promised to keep it quiet."""


def _end_a_return(act: Play, foe: Person, *, won: bool) -> None:
    if not won:
        returning.get_away_again(act, foe.name)
        return
    # This episode's own culprit has the one before.
    words = _FATES[(now(act.story).episode.number + 1) % len(_FATES)]
    returning.stop_for_good(act, foe.name, "" if foe.fate else words.format(name=foe.name))


def fate(story: HibridState, card: Note) -> str:
    """The writer's endings suit any culprit, so they leave this out. Someone's own mystery has its own."""
    (episode, case, _), culprit = now(story), npc_of(story, card)
    if not case.mystery.plot or culprit is None or culprit.fate:
        return ""
    return "It is over. " + _FATES[episode.number % len(_FATES)].format(name=card.title)

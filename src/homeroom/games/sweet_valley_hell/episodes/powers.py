"""The Valley's own moves at a stop: gossip, Shelley Winters, and the powers of a player who has been turned (S44)."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from homeroom.games.sweet_valley_hell.episodes.foes import keeps_out_mind_control
from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.purse import FundsSpent
from homeroom.table.core.casebook import Move
from homeroom.table.core.lines import EVERYONE, Line, public
from homeroom.table.core.phrases import chained
from homeroom.table.core.state import State
from homeroom.table.episode.beats.answers import search
from homeroom.table.episode.clues import give, open_up, turn_up
from homeroom.table.episode.effects import spend
from homeroom.table.episode.leads import give_a_lead, is_too_late_for_leads, most_useful_first, unfound, untold_leads
from homeroom.table.episode.narrating import dead_end
from homeroom.table.episode.offers import people_here, spots_by_lead, why_no_move
from homeroom.table.episode.progress import advance, is_untried, note, now
from homeroom.table.story.case.parts import NIGHT, SECRET
from homeroom.table.story.people.characters import openly
from homeroom.table.views.prompts import Option, option

GOSSIP = Funds(money=100)
SHELLEY = "Shelley Winters"


class Trick(NamedTuple):
    label: str
    """With a {target}, if it has an `aim`."""
    use: Callable[[Play, Character, Move], None]
    once_a: Literal["stop", "episode"] = "stop"
    takes_a_move: bool = True
    aim: Literal["person", "spot"] | None = None


def _gossip(act: Play, teen: Character, move: Move) -> None:
    if not untold_leads(act.story):
        act.tell(openly(teen, "waves $100 around, and nobody knows a thing that you don’t. No sale."))
        return
    line = openly(teen, f"spends {GOSSIP} of Daddy’s Money on frozen yogurt for people who talk.", rule="S44")
    act.record(FundsSpent(seat=teen.purse, funds=GOSSIP), line)
    give_a_lead(act)


def _shelley_says(act: Play, words: str) -> None:
    act.tell(Line(text=words, kind="talk", label=SHELLEY, audience=EVERYONE))


def _is_shelley_here(story: ValleyState) -> bool:
    return any(person.title == SHELLEY for person in people_here(story))


def _shelley(act: Play, teen: Character, move: Move) -> None:
    paging = f"pages {SHELLEY}, the reporter who knows too much. The nearest phone rings at once."
    aside = f"takes {SHELLEY} aside. Her notebook is already open."
    page = openly(teen, aside if _is_shelley_here(act.story) else paging, rule="S44")
    lore = [clue for clue in unfound(act.story) if set(clue.part.rules_out) == {"what"}]
    at_hand = {person.title for person in people_here(act.story)} - {SHELLEY}
    # Someone who is here could be asked. What anyone else said can be passed on as it stands, unlike what is found.
    lore.sort(key=lambda clue: (clue.part.source in at_hand, bool(clue.part.spot)))
    told_by_anyone = (clue for clue in lore if clue.part.about not in (NIGHT, SECRET))
    if not (clues := most_useful_first(act.story, told_by_anyone)):
        act.tell(page)
        _shelley_says(act, "You already have everything that I do. How annoying. This one’s free.")
        return
    source = clues[0].part.source
    is_hearsay = source != SHELLEY and source in now(act.story).case.people
    passing_on = f", who passes on what she had from {source}" if is_hearsay else ""
    act.tell(page.noted("narrated", sentence=chained([teen, f" trades with {SHELLEY}{passing_on}"])))
    spend(act, move)
    whence = f" I’m only passing it on. I had it from {source}." if is_hearsay else ""
    if source in at_hand:
        whence += " Yes, right there beside you. I just ask better questions."
    _shelley_says(act, f"You first. Mm. Mm-hm. Oh, that’s going on page one. Fair’s fair, so here’s one back.{whence}")
    give(act, clues[:1], aloud=False, tipped=True)


def _opening_up(words: str) -> Callable[[Play, Character, Move], None]:
    def use_on_them(act: Play, teen: Character, move: Move) -> None:
        act.tell(openly(teen, words.format(target=move.person), rule="S44").noted("uncanny"))
        spend(act, move)
        open_up(act, now(act.story).case.people[move.person])

    return use_on_them


_entrance = _opening_up("looks deep into {target}’s eyes, and asks nicely.")
_possess = _opening_up("borrows {target}’s mouth for a minute, and lets it run.")


def _sense(act: Play, teen: Character, move: Move) -> None:
    act.tell(openly(teen, "stands very still, and breathes in.", rule="S44"))
    spend(act, move)
    if not turn_up(act, now(act.story).progress.place):
        dead_end(act, "Floor polish, hairspray and fear. There is nothing more to find here by looking.")


def _slipping_in(words: str) -> Callable[[Play, Character, Move], None]:
    def slip_in(act: Play, teen: Character, move: Move) -> None:
        act.tell(openly(teen, words, rule="S44"))
        spend(act, move)
        search(act, now(act.story).progress.place, move.subject)

    return slip_in


def _fly(act: Play, teen: Character, move: Move) -> None:
    line = openly(teen, "flaps up over the traffic and finds a short cut. The next trip is free.", "reward", "S44")
    advance(act, line, free_trips=now(act.story).progress.free_trips + 1)


def _hurry(act: Play, teen: Character, move: Move) -> None:
    line = public(f"{teen.name} is suddenly everywhere at once. That is one more move here.", "reward", "S44")
    advance(act, line, moves=now(act.story).progress.moves + 1)


ANYONES = {
    "gossip": Trick(f"Buy gossip ({GOSSIP} and no move, for a lead)", _gossip, takes_a_move=False),
    "shelley": Trick(f"Page {SHELLEY} (1 move, once an episode, for a clue about the monster)", _shelley, "episode"),
}
A_MONSTERS = {
    "entrance": Trick("Entrance {target} (1 move, no roll, for a lesser secret, never guilt)", _entrance, aim="person"),
    "possession": Trick("Possess {target} (1 move, no roll, for a lesser secret, never guilt)", _possess, aim="person"),
    "super-senses": Trick("Sniff the place out (1 move, no roll)", _sense),
    "stealth": Trick(
        "{target} (Stealth, 1 move, no roll)", _slipping_in("is a shadow, and then isn’t there."), aim="spot"
    ),
    "transformation": Trick(
        "{target} (as an animal, 1 move, no roll)",
        _slipping_in("goes in as an animal. Nobody minds an animal."),
        aim="spot",
    ),
    "fly": Trick("Fly ahead (no move, and the next trip is free)", _fly, "episode", takes_a_move=False),
    "speed": Trick("Use your Speed (no move, and you get one more)", _hurry, takes_a_move=False),
}
TRICKS = ANYONES | A_MONSTERS


def _use_of(story: ValleyState, power: str) -> str:
    """What `tried` holds once the party has had that use of it."""
    return f"{power} at stop {now(story).progress.stops}" if TRICKS[power].once_a == "stop" else f"{power} used"


def _targets(story: ValleyState, trick: Trick) -> dict[str, str]:
    """Each with its words."""
    _, case, progress = now(story)
    if trick.aim == "person":
        heard = (person.title for person in people_here(story) if person.title in progress.heard)
        return {name: name for name in heard if name not in progress.opened}
    if trick.aim == "spot":
        spots = () if progress.place in progress.lost else case.places[progress.place].part.spots
        left = (spot for spot in spots if is_untried(story, kind="look", person=progress.place, subject=spot.label))
        return spots_by_lead(story, (spot.label for spot in left))
    return {"": ""}


def _why_not(state: State[ValleyState], teen: Character, power: str) -> str | None:
    progress = now(state.story).progress
    if power == "gossip" and not state.story.spendable(teen.purse).covers(GOSSIP):
        return f"That takes {GOSSIP}."
    if power == "shelley" and SHELLEY in progress.lost:
        return "She isn’t answering."
    if power == "shelley" and not progress.found:
        return "She only trades. Find a clue first."
    return why_no_move(state, teen.id) if TRICKS[power].takes_a_move else None


def on_offer(state: State[ValleyState], teen: Character) -> Iterator[Option]:
    """With none left, a move that can't be made says why."""
    if now(state.story).case.is_only_scenes:
        return
    why = f"{teen.name} has no special move left to make here. Some are once a stop, and some once an episode."
    none_left = option("Special moves", "use_power", character=teen.id, power="none").unless(why)
    yield from [*_unused(state, teen)] or [none_left]


def _unused(state: State[ValleyState], teen: Character) -> Iterator[Option]:
    story = state.story
    progress = now(story).progress
    prefix = f"{teen.name}: " if teen.lent_to else ""
    barred = ("entrance", "possession") if keeps_out_mind_control(state.table.boundaries) else ()
    is_stale = now(story).time_is_up and (is_too_late_for_leads(story) or not untold_leads(story))
    anyones = (power for power in ANYONES if not (power == "gossip" and is_stale))
    for power in (*anyones, *(power for power in teen.powers if power in A_MONSTERS and power not in barred)):
        trick = TRICKS[power]
        for target, words in _targets(story, trick).items() if _use_of(story, power) not in progress.tried else ():
            person, spot = (target, "") if trick.aim == "person" else ("", target)
            label = prefix + trick.label.format(target=words)
            if power == "shelley" and _is_shelley_here(story):
                label = label.replace(f"Page {SHELLEY}", f"Trade with {SHELLEY}")
            if power in A_MONSTERS and "powers" not in teen.revealed:
                label += ". Everyone will see"
            move = option(label, "use_power", character=teen.id, power=power, person=person, subject=spot)
            yield move.unless(_why_not(state, teen, power))


def use(act: Play, move: Move) -> None:
    note(act, "tried", _use_of(act.story, move.power))
    TRICKS[move.power].use(act, act.story.cast[move.character], move)

"""What follows a roll by fixed rules, where a Principal would have used their judgement (S39, S40, S42, S43)."""

from typing import NamedTuple

from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, TRACKS, Character
from homeroom.games.sweet_valley_hell.model.state import PendingExchange
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.games.sweet_valley_hell.rules.cast.finishing import LastBlow, known_finishers
from homeroom.games.sweet_valley_hell.rules.cast.overrule import CharacterEdited, Edits
from homeroom.games.sweet_valley_hell.rules.cast.turning import AcceptBite, is_contagious
from homeroom.games.sweet_valley_hell.rules.purse import award
from homeroom.games.sweet_valley_hell.rules.standing import is_down
from homeroom.table.core.events import Mark
from homeroom.table.episode.players.moves import roll_settled
from homeroom.table.story.people.characters import openly, up_again_line

BITTEN_AT = 2
"""The Body at which a foe gets its teeth in."""


class Rolled(NamedTuple):
    """The two characters are as they were before the roll. An obstacle is None, and so are both in a standoff."""

    exchange: PendingExchange
    mark: Mark
    winner: Character | None = None
    loser: Character | None = None
    is_upset: bool = False
    """The smaller die won, with nothing spent on it."""


def rule_on(act: Play, rolled: Rolled) -> None:
    exchange, winner, loser = rolled.exchange, rolled.winner, rolled.loser
    in_episode = act.story.casebook.playing is not None
    if exchange.starter is None:
        roll_settled(act, exchange.answerer, won=bool(winner and winner.id == exchange.answerer), cause=rolled.mark)
    if in_episode and act.table.has_no_gm and not act.story.casebook.in_a_fight:
        get_up(act, act.story.cast[exchange.answerer], 1)
    seat = act.table.seats.get(winner.seat or "") if winner and in_episode and act.table.has_no_gm else None
    if seat and winner and (deed := _brave_deed(act, rolled, winner)):
        award(act, seat, 1, deed, "S40")
    if winner and loser and winner.is_npc != loser.is_npc:
        if winner.is_npc and act.table.substitute != "off":
            _bite(act, winner, loser)
        elif loser.is_npc and act.story.casebook.in_a_fight:
            _offer_the_finisher(act, winner, loser)


def get_up(act: Play, teen: Character, least: int) -> None:
    """Bring Body and Mind up to `least`."""
    tracks = ((name, track) for name in TRACKS if (track := teen.track(name)))
    if raised := {name: floor for name, track in tracks if track.current < (floor := min(least, track.maximum))}:
        numbers = " and ".join(f"{points} {name.title()}" for name, points in raised.items())
        line = openly(teen, f"shakes it off, and is back to {numbers}.", "reward", "S39")
        line = line.but(gist=up_again_line(teen).gist) if is_down(teen) else line
        act.open_entry()
        act.record(CharacterEdited(character=teen.id, edits=Edits.model_validate(raised), gets_up=is_down(teen)), line)


def _brave_deed(act: Play, rolled: Rolled, teen: Character) -> str | None:
    exchange, foe = rolled.exchange, rolled.loser
    if exchange.starter is None:
        return "took on a bigger die with nothing but nerve." if rolled.is_upset else None
    if foe is None or not foe.is_npc:
        return None
    if not is_down(foe) and is_down(act.story.cast[foe.id]):
        return "put a baddie down."
    at_stake = teen.track(AT_STAKE[exchange.skill])
    on_last_point = at_stake is not None and at_stake.current == 1
    return "went in on their last point, and won." if on_last_point and exchange.starter == teen.id else None


def _bite(act: Play, foe: Character, teen: Character) -> None:
    before, after = teen.body, act.story.cast[teen.id].body
    is_open = before and after and after.current <= BITTEN_AT < before.current
    if is_open and is_contagious(foe) and foe.kind and not foe.held and not teen.kind:
        AcceptBite().ask(act, foe, teen)


def _offer_the_finisher(act: Play, teen: Character, foe: Character) -> None:
    """The fight then waits for the answer. One who has no name isn't coming back, and isn't waited for."""
    after = act.story.cast[foe.id]
    if foe.named and not after.finished and not known_finishers(foe) and (methods := known_finishers(after)):
        LastBlow().put_to_the_party(act, teen, after, methods[0])

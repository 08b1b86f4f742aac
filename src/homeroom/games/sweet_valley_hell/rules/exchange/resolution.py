"""Rolling an exchange whose pools are settled, and all that follows from the dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from homeroom.dice.notation import written
from homeroom.dice.sources import faces_for
from homeroom.games.sweet_valley_hell.model.character import AT_STAKE, NO_STAKE, Character, Skill
from homeroom.games.sweet_valley_hell.model.money import Funds
from homeroom.games.sweet_valley_hell.model.state import PendingExchange, Side, TieRule, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyEvent
from homeroom.games.sweet_valley_hell.rules.exchange.contest import Contest, compare, hitting, ranks
from homeroom.games.sweet_valley_hell.rules.exchange.harm import land
from homeroom.games.sweet_valley_hell.rules.exchange.pools import pools_basis
from homeroom.games.sweet_valley_hell.rules.exchange.rulings import Rolled, rule_on
from homeroom.games.sweet_valley_hell.rules.exchange.turns import take_turn
from homeroom.games.sweet_valley_hell.rules.exchange.verdict import STANDOFF, verdicts
from homeroom.games.sweet_valley_hell.rules.powers.lookup import POWERS, powers_of
from homeroom.games.sweet_valley_hell.rules.powers.power import Blow, Outcome
from homeroom.games.sweet_valley_hell.rules.standing import cannot_be_faced, cannot_start, lacks
from homeroom.table.core.cast_member import called
from homeroom.table.core.lines import EVERYONE, Deed, Face, Line, Throw
from homeroom.table.core.model import without
from homeroom.table.core.phrases import Phrase, mention, say
from homeroom.table.core.state import State
from homeroom.table.core.wording import counted
from homeroom.table.story.people.characters import openly


class ExchangeRolled(ValleyEvent):
    stored_as = "exchange_rolled"

    skill: Skill
    sides: tuple[Side, Side]
    bout: str | None
    """The waiting exchange that this settles."""
    part_of_fight: bool

    def holds(self, story: ValleyState) -> bool:
        return (
            (self.bout is None or self.bout in story.exchanges)
            and all(side.character in story.cast for side in self.sides if side.character)
            and all(story.purse(side.purse).covers(self._price(side.purse)) for side in self.sides)
        )

    def basis(self, state: State[ValleyState]) -> object:
        """Who could roll, with what dice, who won, and what the loser could soak."""
        story = state.story
        exchange, contest = story.exchanges.get(self.bout or ""), self.contest(story.rules.ties)
        pools = None if exchange and exchange.locked else pools_basis(story, self.skill, self.sides)
        sides = [story.cast.get(side.character or "") for side in self.sides]
        starter = exchange.starter if exchange else self._starter(*sides)
        able = [self._could_roll(character, starter) for character in sides if character]
        loser = None if contest.winner is None else sides[1 - contest.winner]
        soaks = [soak for power in powers_of(loser) if (soak := power.soak_basis(loser, story.rules))] if loser else []
        return pools, able, contest, soaks

    def contest(self, ties: TieRule) -> Contest:
        return compare(self.sides[0].faces or (), self.sides[1].faces or (), ties)

    def _could_roll(self, character: Character, starter: str | None) -> bool:
        rule = cannot_start if character.id == starter else cannot_be_faced
        return not (lacks(character, self.skill) or rule(character, self.skill))

    @staticmethod
    def _starter(leader: Character | None, answerer: Character | None) -> str | None:
        """A roll that never waited was started by the player in it or, between NPCs, by the one who led."""
        if leader is None or answerer is None:
            return None
        return leader.id if answerer.is_npc else answerer.id

    def apply(self, story: ValleyState) -> ValleyState:
        if self.bout is None or not story.exchanges[self.bout].locked:
            story = stakes_used(story, self.sides)
        for side in self.sides:
            story = story.with_purse(side.purse, story.purse(side.purse) - side.paid)
            if side.character and self.part_of_fight:
                story = story.with_character(story.cast[side.character].but(in_fight=True))
        if not self.part_of_fight:
            story = self._drawing_in(story)
        return story.but(exchanges=without(story.exchanges, self.bout or ""))

    def _drawing_in(self, story: ValleyState) -> ValleyState:
        sides = [story.cast[side.character] for side in self.sides if side.character]
        npcs = [one for one in sides if one.is_npc]
        if len(sides) == 2 and len(npcs) == 1 and any(one.in_fight for one in story.cast.values()):
            return story.with_character(npcs[0].but(drawn_in=True))
        return story

    def _price(self, purse: str) -> Funds:
        return sum((side.paid for side in self.sides if side.purse == purse), Funds())


def stakes_used(story: ValleyState, sides: tuple[Side, Side]) -> ValleyState:
    for side in sides:
        if side.character:
            story = story.with_character(story.cast[side.character].but(stake=NO_STAKE))
    return story


@dataclass(frozen=True)
class _Roller:
    side: Side
    faces: tuple[int, ...]
    name: Phrase
    character: Character | None


def is_secret(story: ValleyState, exchange: PendingExchange) -> bool:
    """An exchange is hidden if the Principal says so, or if nobody in it is in the scene."""
    return exchange.secret or not any(
        character.place == "scene" for character in story.cast.values() if exchange.involves(character.id)
    )


def resolve(act: Play, exchange: PendingExchange, sides: tuple[Side, Side]) -> None:
    secret = is_secret(act.story, exchange)
    with act.secretly(secret):
        rolled = _settle(act, exchange, sides)
    rule_on(act, rolled)
    if exchange.starter and not secret:
        take_turn(act, exchange.starter)


def _settle(act: Play, exchange: PendingExchange, sides: tuple[Side, Side]) -> Rolled:
    lead = _roll(act, exchange, sides[0], Funds())
    answer = _roll(act, exchange, sides[1], lead.side.paid if sides[0].purse == sides[1].purse else Funds())
    rollers = (answer, lead) if exchange.starter == exchange.answerer else (lead, answer)
    contest = compare(rollers[0].faces, rollers[1].faces, act.story.rules.ties)
    settles = exchange.id if exchange.id in act.story.exchanges else None
    # An obstacle is no fight, and nor is talking to a human.
    both = [roller.character for roller in rollers if roller.character]
    fighting = len(both) == 2 and (exchange.skill == "fight" or any(other.is_monstrous for other in both))
    act.players += [seat for character in both for seat in character.players]
    event = ExchangeRolled(skill=exchange.skill, sides=(lead.side, answer.side), bout=settles, part_of_fight=fighting)
    you = _told_for(rollers, contest)
    if contest.winner is None:
        text = say(
            "a standoff between {first} and {second}. Nobody is hit.", first=rollers[0].name, second=rollers[1].name
        )
        throws = tuple(_throw(roller, contest, None, you) for roller in rollers)
        line = _roll_line(exchange.skill, text, "S14", throws, rollers)
        mark = act.record(event, line.but(verdict=STANDOFF, rivals=dict.fromkeys(_rivals(rollers, you), STANDOFF)))
        return Rolled(exchange, mark)
    winner, loser = rollers[contest.winner], rollers[1 - contest.winner]
    blow = _blow(exchange.skill, winner, contest)
    text = say("{winner} beats {loser}, {how}.", winner=winner.name, loser=loser.name, how=_how(winner, contest, blow))
    throws = tuple(_throw(roller, contest, blow if roller is winner else None, you) for roller in rollers)
    margin = max(winner.faces) - max(loser.faces)
    won, lost = verdicts(exchange.skill, len(blow.dice), margin, loser.character.id if loser.character else None)
    yours, theirs = (lost, won) if you is loser else (won, lost)
    line = _roll_line(exchange.skill, text, "S13", throws, rollers)
    mark = act.record(event, line.but(verdict=yours, rivals=dict.fromkeys(_rivals(rollers, you), theirs)))
    if loser.character:
        suffer(act, exchange.skill, winner.character, loser.character, blow)
    is_upset = not winner.side.paid and max(winner.side.pool) < max(loser.side.pool)
    return Rolled(exchange, mark, winner.character, loser.character, is_upset)


def _how(winner: _Roller, contest: Contest, blow: Blow) -> str:
    """The two dice that decided it, and where the hits came from."""
    top, hits = winner.faces[ranks(winner.faces)[contest.set_aside]], len(blow.dice)
    score = f"{top} to {contest.to_beat}{' after a tie' if contest.set_aside else ''}, for {counted(hits, 'hit')}"
    if hits == 1:
        return score
    return f"{score}: one for each die over {contest.to_beat}{', and the bonus die' if hits > contest.hits else ''}"


def _told_for(rollers: Sequence[_Roller], contest: Contest) -> _Roller:
    """The player's character in it or, with two or none, the winner."""
    played = [roller for roller in rollers if roller.character and not roller.character.is_npc]
    return played[0] if len(played) == 1 else rollers[contest.winner or 0]


def _rivals(rollers: Sequence[_Roller], you: _Roller) -> list[str]:
    return [seat for roller in rollers if roller is not you and roller.character for seat in roller.character.players]


def _roll_line(skill: Skill, result: Phrase, rule: str, throws: tuple[Throw, ...], rollers: Sequence[_Roller]) -> Line:
    """A recap lists it under the foe. Between equals it goes by the names that everyone knows, to hint at no other."""

    def order(roller: _Roller) -> tuple[bool, str]:
        return (not roller.character.is_npc, called(roller.character)) if roller.character else (False, "")

    foe, other = sorted(rollers, key=order)
    text = say("{skill}: {result}", skill=skill.title(), result=result)
    line = Line(text=text, kind="roll", rule=rule, throws=throws, audience=EVERYONE)
    deed: Deed = "braves" if foe.character is None else "fights" if skill == "fight" else "argues"
    return line.noted_as(deed, say("{skill} with {foe}", skill=skill.title(), foe=foe.name), other.name)


def _roll(act: Play, exchange: PendingExchange, side: Side, committed: Funds) -> _Roller:
    faces = side.faces or faces_for(side.pool, act.dice)
    # The Principal may have emptied a purse while real dice were rolling. The roll stands, and takes what is left.
    side = side.but(faces=faces, paid=side.paid.within(act.story.purse(side.purse) - committed))
    if side.character is None:
        assert exchange.obstacle is not None
        return _Roller(side, faces, exchange.obstacle.name, None)
    character = act.story.cast[side.character]
    return _Roller(side, faces, (mention(character),), character)


def _blow(skill: Skill, winner: _Roller, contest: Contest) -> Blow:
    blow = Blow(AT_STAKE[skill], hitting(winner.faces, contest))
    for place, power in enumerate(winner.side.bonuses, start=len(winner.faces) - len(winner.side.bonuses)):
        blow = POWERS[power].shapes(blow, place)
    return blow


def _throw(roller: _Roller, contest: Contest, blow: Blow | None, you: _Roller) -> Throw:
    faces = []
    for rank, place in enumerate(ranks(roller.faces)):
        face = Face(sides=roller.side.pool[place], face=roller.faces[place])
        if blow and place in blow.dice:
            face = face.but(mark="hit")
        elif rank < contest.set_aside:
            face = face.but(mark="set_aside")
        elif rank == contest.set_aside and not blow:
            face = face.but(mark="to_beat")
        faces.append(face)
    caption = written(roller.side.pool) + (f" for {roller.side.paid}" if roller.side.paid else "")
    throw = Throw(who=roller.name, faces=tuple(faces), caption=caption, typed=roller.side.typed)
    return throw.by(roller.character, is_you=roller is you)


def suffer(act: Play, skill: Skill, winner: Character | None, loser: Character, blow: Blow) -> None:
    hits = len(blow.dice)
    for power in powers_of(loser):
        if hits and (soaked := power.soaks(act, loser, hits)):
            hits -= soaked
            act.tell(openly(loser, f"is quick enough to dodge {counted(soaked, 'hit')}."))
    hit, downed = land(act, loser, blow.track, hits) if hits else (None, None)
    if winner:
        outcome = Outcome(skill, winner, loser, blow.track, len(blow.dice), hit, downed)
        for power in powers_of(loser):
            power.after_losing(act, outcome)
        for power in powers_of(winner):
            power.after_hitting(act, outcome)
            power.after_winning(act, outcome)

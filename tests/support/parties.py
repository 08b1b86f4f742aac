"""Simulated parties, which play a whole written episode through the real rules."""

from collections import Counter
from contextlib import closing
from functools import cache
from random import Random

from homeroom.dice.sources import RandomDice
from homeroom.table.story.case.logic import left
from tests.support.episodes import Evening
from tests.support.valley_evenings import ValleyEvening

MOST_TURNS = 2_000
_WORTH_A_MOVE = ("follow", "lean", "look")


def _evening(game, players, seed):
    evening = ValleyEvening(players, seed) if game == "sweet-valley-hell" else Evening(game, players, seed)
    evening.dice.rest = RandomDice(seed)
    return evening


class Reasoners:
    """They follow leads, and see what the clues that they hold rule out and contradict. They use no power or hint."""

    def __init__(self, game, players, seed):
        self.evening, self.chance = _evening(game, players, seed), Random(seed)
        self._last_to_act = None

    def play(self):
        """The last case file."""
        with closing((evening := self.evening).host):
            Evening.begin(evening, adventure="new")
            for _ in range(MOST_TURNS):
                assert not evening.state.table.fault, "the Substitute failed"
                if evening.progress.phase == "over":
                    return evening.episode
                if evening.state.story.casebook.in_a_fight and isinstance(evening, ValleyEvening):
                    evening.fight_it_out()
                else:
                    self._take_a_turn()
        raise AssertionError("The episode never ended")

    def _take_a_turn(self):
        evening = self.evening
        first = len(evening.progress.tried) % len(evening.seats)
        seats, view_of = evening.seats[first:] + evening.seats[:first], cache(evening.view)
        is_quiet = evening.progress.phase == "stop" and not evening.progress.move
        for seat in () if is_quiet else sorted(seats, key=lambda seat: seat != self._last_to_act):
            if prompt := next((one for one in view_of(seat).prompts if one.mine and one.kind != "next"), None):
                return evening.take(seat, self._answer(prompt))
        standing = left(evening.case, evening.progress.found)
        if any(names[1:] for names in standing.values()):
            for seat in seats if evening.progress.moves > 0 else seats[:1]:
                if picked := self._move(view_of(seat)):
                    self._last_to_act = seat
                    return evening.take(seat, picked[0], **picked[1])
            if place := self._next_place(view_of(seats[0])):
                return evening.agree("go", place=place)
        return evening.agree("accuse", **{key: self.chance.choice(names) for key, names in standing.items()})

    def _answer(self, prompt):
        if prompt.kind == "choice":
            return self.chance.choice(prompt.options)
        if prompt.kind == "second_thoughts":
            return prompt.options[-1]
        return next((option for option in prompt.options if option.main), prompt.options[0])

    def _move(self, view):
        case, held = self.evening.case, self.evening.progress.found
        for move in view.moves:
            if move.kind == "hear":
                return move, {}
        for move in (move for move in view.moves if move.kind == "show"):
            if breakers := [clue for clue in case.people[move.command["person"]].part.broken_by if clue in held]:
                return move, {"clue": breakers[0]}
        leads = [move for move in view.moves if move.main and move.kind in _WORTH_A_MOVE]
        others = [move for move in view.moves if move.kind in _WORTH_A_MOVE]
        return (self.chance.choice(leads or others), {}) if others else None

    def _next_place(self, view):
        episode = view.episode
        worth = Counter(lead.place for lead in episode.leads)
        worth.update({place.name: 2 for place in episode.places if not place.visited})
        places = [move.command["place"] for move in view.moves if move.kind == "go"]
        return max(places, key=worth.__getitem__, default=None)


def wander(game, players, seed):
    """Every pick is at random. Now and then someone goes away, comes back or joins late. Returns the case file."""
    evening, chance = _evening(game, players, seed), Random(seed)
    patience = 0.95 if seed % 5 == 0 else 0.5
    with closing(evening.host):
        for _ in range(MOST_TURNS):
            if evening.state.story.casebook.past:
                return evening.episode
            if (roll := chance.random()) < 0.02:
                seat = chance.choice(evening.seats)
                evening.send(seat, "mark_away", seat=seat, away=not evening.state.table.seats[seat].away)
            elif roll < 0.025 and len(evening.seats) < 8:
                evening.seat_one_more()
            evening.pick_at_random(chance, patience=patience)
    raise AssertionError("The episode never ended")

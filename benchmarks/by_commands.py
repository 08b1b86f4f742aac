"""Fights played command by command through the real rules, with the tactics that a forecast assumes."""

import random
from collections import Counter

from homeroom.dice.sources import RandomDice
from homeroom.games import GAMES
from homeroom.games.hibrid.odds.skirmish import HibridSkirmish, aspect_attack, attack, can_pay
from homeroom.games.sweet_valley_hell.odds.skirmish import ValleySkirmish
from homeroom.games.sweet_valley_hell.rules.standing import is_down
from homeroom.table import engine
from homeroom.table.core.readers import GM
from homeroom.table.core.rehearsal import counted_ids, rehearsal_sources
from homeroom.table.core.state import Seat, State
from homeroom.table.forecast.encounter import MOST_ROUNDS


class Fight:
    def __init__(self, skirmish, tactics, chance):
        self.skirmish, self.tactics, self.chance = skirmish, tactics, chance
        self.sources = rehearsal_sources(RandomDice(chance.getrandbits(32)), counted_ids("fight"))
        table, teens = self.rules.first_state.table, (one for one in skirmish.story.cast.values() if one.seat)
        seats = {teen.seat: Seat(id=teen.seat, name=teen.name, holder=None) for teen in teens}
        self.state = State(table.but(seats=table.seats | seats), skirmish.story)
        self.offered = set()

    @property
    def game(self):
        return self.state.story

    def send(self, type, **fields):
        command = self.rules.command_reader.validate_python({"id": "-", "type": type, **fields})
        decision = engine.decide(self.rules, self.state, self.state.table.seats[GM], command, self.sources)
        self.state = decision.state
        return decision.entry.created

    def standing(self, side):
        return [member for member in (self.game.cast[fighter.id] for fighter in side) if not self.is_down(member)]

    def play(self):
        """Returns whether the party won, whether any of it went down, and the rounds played."""
        fighters, size = self.skirmish.fighters, self.skirmish.party
        party, foes = fighters[:size], fighters[size:]
        rounds = 0
        while self.standing(party) and self.standing(foes) and rounds < MOST_ROUNDS:
            rounds += 1
            for place in self.skirmish.order:
                rivals = self.standing(foes if place < size else party)
                for actor in self.standing([fighters[place]]) if rivals else ():
                    self.turn(actor, rivals[0] if place < size else self.chance.choice(rivals))
        return bool(self.standing(party)) and not self.standing(foes), len(self.standing(party)) < size, rounds


class ValleyFight(Fight):
    rules = GAMES["sweet-valley-hell"]
    is_down = staticmethod(is_down)

    def turn(self, actor, target):
        if (skill := self.tactics.skill(self.game, actor, target)) is None:
            return
        teen, foe = (target, actor) if actor.is_npc else (actor, target)
        mine, its = (self.tactics.spend(self.game, *pair, skill).model_dump() for pair in ((teen, foe), (foe, teen)))
        if actor.is_npc:
            (waiting,) = self.send("exchange", character=foe.id, target=teen.id, skill=skill, **its)
            self.send("answer", exchange=waiting, **mine)
        else:
            if any(its.values()):
                self.send("lay_out", character=foe.id, **its)
            self.send("exchange", character=teen.id, target=foe.id, skill=skill, **mine)
        for offer in self.game.offers.values():
            self.offered.add(offer.choice)
            self.send("choose", offer=offer.id, yes=offer.choice == "latch")


class HibridFight(Fight):
    rules = GAMES["vitality-is-bizaare"]

    def is_down(self, person):
        return self.game.is_out(person)

    def turn(self, actor, target):
        weapon, rolled = self.skirmish.weapons[actor.id], self.tactics.roll_damage
        if can_pay(self.game, actor) and aspect_attack(self.tactics, self.game, actor, target, weapon):
            (use,) = self.send("use_aspect", character=actor.id, target=target.id, roll_damage=rolled)
            self.send("resist_aspect", use=use)
        else:
            using = attack(self.tactics, self.game, actor, target, weapon).using
            name = next(name for name, damage in self.game.genre.weapons.items() if damage == weapon)
            self.send("attempt", character=actor.id, target=target.id, using=using, damage=name, roll_damage=rolled)
        for task in self.game.tasks.values():
            self.send("roll_task" if task.opposing else "oppose", task=task.id)


def play(encounter, fights, seed):
    """Totals over that many fights."""
    skirmish, chance, totals = encounter.skirmish(), random.Random(seed), Counter()
    kind = {ValleySkirmish: ValleyFight, HibridSkirmish: HibridFight}[type(skirmish)]
    for _ in range(fights):
        fight = kind(skirmish, encounter.tactics, chance)
        totals.update(dict(zip(("win", "anyone_down", "rounds"), map(int, fight.play()), strict=True)))
        totals.update(fight.offered)
    return totals

"""An evening in the Valley, with the monsters that a test asks for, and players who know the answers."""

from unittest.mock import patch

from homeroom.dice.notation import parse_pool
from homeroom.games.sweet_valley_hell.episodes.substitute import ValleySubstitute
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.table.core.model import without
from tests.support.episodes import Evening

TRUE_FORMS = {what.true_form["kind"]: what.true_form for what in ValleySubstitute().stock().whats}


class ValleyEvening(Evening):
    def __init__(self, players=1, seed=1):
        super().__init__("sweet-valley-hell", players, seed)

    def begin(self, *, ambush=None, people=None, level="normal", **mystery):
        """`mystery` and `people` replace parts of what is written. The villain's only move is the `ambush`, if any."""
        write = ValleySubstitute.write

        def changed(card):
            if "who" in card.part:
                return card.but(part=card.part | mystery)
            if card.part.get("foes") and ambush:
                return card.but(part=card.part | {"foes": ambush, "at": 1})
            if isinstance(card.part.get("at"), int):
                return None
            return card.but(foe=people) if people and card.topic == "NPCs" else card

        with patch.object(ValleySubstitute, "write", lambda *given: [*filter(None, map(changed, write(*given)))]):
            return super().begin(adventure="new", level=level)

    @property
    def teens(self):
        return [self.state.story.own_character(seat) for seat in self.seats]

    @property
    def foes(self):
        return [npc for npc in self.state.story.cast.values() if npc.is_npc and npc.place == "scene"]

    @property
    def boss(self):
        return next(npc for npc in self.foes if npc.name == self.case.answer("who"))

    def purse(self, seat):
        purse = self.state.story.purse(seat)
        return purse.pops, purse.money

    def words(self, seat=None):
        return "\n".join(line.text for entry in self.log(seat or self.seats[0]) for line in entry.lines)

    def moves(self, kind, seat=None, **fields):
        offered = self.view(seat or self.seats[0]).moves
        return [move for move in offered if move.kind == kind and fields.items() <= move.command.items()]

    def prompt(self, kind, seat=None):
        (prompt,) = self.prompts(kind, seat or self.seats[0])
        return prompt

    def roll(self, theirs, mine, seat=None, **spending):
        """Answer the pool that is laid out against that seat."""
        self.dice.faces.extend([*theirs, *mine])
        return self.take(seat or self.seats[0], self.prompt("answer", seat).option("answer"), **spending)

    def attack(self, foe, skill, *, wins=True, seat=None):
        """Spending nothing. The winner's first die is a 2, every other is a 1, and with `wins` None all are."""
        seat = seat or self.seats[0]
        move = self.moves("exchange", seat, target=foe.id, skill=skill)[0]
        self._load(seat, move, wins)
        return self.take(seat, move)

    def defend(self, *, wins=None, seat=None):
        seat = seat or self.seats[0]
        move = self.prompt("answer", seat).option("answer")
        self._load(seat, move, wins)
        return self.take(seat, move)

    def _load(self, seat, move, wins):
        seen = self.preview(seat, move.command["type"], **without(move.command, "type"))
        for pool, is_winner in ((seen.against, wins is False), (seen.pool, wins)):
            self.dice.faces.extend([2 if is_winner else 1] + [1] * (len(parse_pool(pool)) - 1))

    def go(self, place=None):
        place = place or next(other for other in self.case.places if other != self.progress.place)
        self.agree("go", place=place)

    def accuse(self, *, what=True, where=True):
        """The right person, and right or wrong about the rest."""

        def guess(question, is_right):
            riddle = self.case.mystery.riddle(question)
            return riddle.answer if is_right else next(name for name in riddle.names if name != riddle.answer)

        self.agree("accuse", who=self.case.answer("who"), what=guess("what", what), where=guess("where", where))

    def fight_it_out(self):
        """As people would who read the odds: in turn, in one skill, and spending a little on every roll."""
        phase, exchanges = self.progress.phase, 0
        while self.progress.phase == phase:
            assert not self.state.table.fault, "the Substitute failed"
            seat, choice = self._next_choice()
            most = {field.name: field.max for field in choice.inputs if field.name in ("pops", "money")}
            saving = {"pops": 0, "money": 100 * (self.purse(seat)[1] > 300)}
            wanted = {"pops": 1, "money": 200} if phase == "showdown" else saving
            self.take(seat, choice, **{name: min(limit, wanted[name]) for name, limit in most.items()})
            exchanges += bool(most)
        return exchanges

    def _next_choice(self):
        for seat in self.seats:
            for prompt in (prompt for prompt in self.view(seat).prompts if prompt.mine):
                return seat, prompt.option("last-blow") or prompt.options[0]
        cast = self.play().cast
        able = [teen for teen in cast if not teen.is_npc and not teen.down]
        teen = min(able, key=lambda teen: teen.went)
        standing = [npc for npc in cast if npc.is_npc and npc.place == "scene" and not npc.down]
        # Muscle runs once the culprit is beaten.
        foe = next((npc for npc in standing if npc.name == self.case.answer("who")), standing[-1])
        skills = ["sosh"] if "mind-over-body" in foe.power_keys else [*foe.pools]

        def rounds_needed(skill):
            chances = sum(odds(parse_pool(one.pools[skill]), (getattr(foe, skill),)).win for one in able)
            return (foe.body if skill == "fight" else foe.mind).current / chances

        return teen.seat, self.moves("exchange", teen.seat, target=foe.id, skill=min(skills, key=rounds_needed))[0]


def showdown(kind, players=1, *, what=True, where=True, muscle=(), **numbers):
    table = ValleyEvening(players).begin(true_form=TRUE_FORMS[kind], muscle=list(muscle))
    table.accuse(what=what, where=where)
    if numbers:
        table.set(table.boss.id, **numbers)
    return table


def ambush(*foes, players=1, **numbers):
    table = ValleyEvening(players).begin(ambush=list(foes))
    table.go()
    if numbers:
        table.set(table.foes[0].id, **numbers)
    return table


def ending(table):
    return table.episode.status, table.state.story.casebook.past[-1].at_large


def asked(table):
    return [seat for seat in table.seats if table.prompts("answer", seat)]


def read_by_a_player(table):
    return " ".join(line.text for entry in table.view(table.seats[0]).log for line in entry.lines)

"""A table that the Substitute runs, and players who need nothing but `prompts` and `moves`."""

from random import Random

from homeroom.table.episode.progress import now
from tests.support.bots import filled, offered, said_yes
from tests.support.tables import Table

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal")


class Evening(Table):
    def __init__(self, game, players=1, seed=1, folder=None):
        self.game = game
        super().__init__(folder)
        self.gm("hand_over", duty="all", seed=seed)
        self.seats = []
        for _ in range(players):
            self.seat_one_more()

    def seat_one_more(self):
        """With a ready-made character, under their own name if those have run out."""
        name = NAMES[len(self.seats)]
        self.seats.append(seat := self.join(name))
        build = next(iter(self.view(seat).moves_of("build")), None)
        self.take(seat, build) if build else self.take(seat, self._any_build(), name=name)
        return seat

    def _any_build(self):
        return next(iter(self.live.game.ready_made(self.state.story)))

    def take(self, seat, option, /, **fields):
        """Send an option, with its inputs at their defaults unless given."""
        defaults = {field.name: field.default for field in option.inputs if field.default is not None}
        return self.offer(seat, {**option.command, **defaults, **fields})

    def offer(self, seat, command):
        return said_yes(lambda sent: self.send(seat, sent.pop("type"), **sent), command)

    def agree(self, type, /, **fields):
        for seat in self.seats:
            if not self.state.table.seats[seat].away:
                self.send(seat, type, **fields)

    def begin(self, **fields):
        """To the first stop."""
        self.agree("begin_episode", **fields)
        self.agree("go_on")
        return self

    @property
    def case(self):
        return now(self.state.story).case

    @property
    def progress(self):
        return now(self.state.story).progress

    @property
    def episode(self):
        return self.view(self.seats[0]).episode

    def pick_at_random(self, chance: Random, *, patience=0.0):
        """One option of one seat's. `patience` is how often an accusation or a retreat is passed over."""
        assert not self.state.table.fault, "the Substitute failed"
        for seat in chance.sample(self.seats, len(self.seats)):
            view = self.view(seat).model_dump(mode="json", include={"prompts", "moves"})
            options = [option for _, option in offered(view)]
            waiting = [option for prompt, option in offered(view) if prompt and prompt["mine"]]
            if waiting and chance.random() < 0.7:
                options = waiting
            if chance.random() < patience:
                options = [option for option in options if option["kind"] not in ("accuse", "run_away")] or options
            if options:
                option = chance.choice(options)
                self.offer(seat, filled(option, chance, defaults=chance.random() < 0.5))
                return option
        raise AssertionError(f"Nobody has anything to do, in the phase {self.episode.phase}")

    def play_at_random(self, chance, most=3_000, **how):
        ended = len(self.state.story.casebook.past)
        for _ in range(most):
            if len(self.state.story.casebook.past) > ended:
                return self.episode.status
            self.pick_at_random(chance, **how)
        raise AssertionError(f"No ending after {most} picks, in the phase {self.episode.phase}")

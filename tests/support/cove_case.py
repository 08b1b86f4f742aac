"""The small mystery, played by the Cove's own Substitute."""

import tomllib

import tomli_w

from tests.support.cove import RANKS
from tests.support.episodes import NAMES, Evening
from tests.support.small_case import SmallEvening, small_pack

GAME = "vitality-is-bizaare"
ATTRIBUTES = {"STR": 1, "RSIL": 4, "WILL": 2, "PERC": 3}
"""With RANKS: 30 STUN, 11 PHYS, Pretentious Artist and Shy 7, Stoner 6, Geek 3, and 1 in the others."""

_PARTS = {
    "The Missing Horse": {"hours": ["eight", "nine", "ten"], "segments": 8},
    "The gym": {
        "night": ["Empty.", "A shape with a ladder.", ""],
        "spots": [
            {"label": "Bleachers", "skill": "Geek"},
            {"label": "Office", "skill": "Shy", "shut": True},
            {"label": "Lockers", "skill": "Jock"},
        ],
    },
    "The diner": {"spots": [{"label": "Jukebox", "skill": "Stoner"}, {"label": "Bins", "skill": "Jock"}]},
    "Brent": {"thinks": "Is it streaking?", "feels": "Orange.", "night": ["Supper.", "A sunbed.", "Bed."]},
    "Dot": {"sees": "A pie."},
    "A threat": {"omen": "Capital letters."},
    "Walkers": {"foes": [{"kind": "adult", "name": "A big man"}]},
}


def cove_pack(changes=None, **how):
    pack = tomllib.loads(small_pack(_PARTS | (changes or {}), **how))
    return tomli_w.dumps(pack | {"game": GAME})


class CoveEvening(SmallEvening):
    def __init__(self, *aspects, pack=None, genre=None, **sheet):
        Evening.__init__(self, GAME, players=0)
        self.mark, self.students = 0, []
        if genre:
            self.gm("load_genre", text=genre)
        for aspect in aspects or ("Jaunt",):
            self.enrol(aspect, **sheet)
        self.gm("load_pack", text=pack or cove_pack())

    def enrol(self, aspect="Jaunt", **sheet):
        self.seats.append(seat := self.join(NAMES[len(self.seats)]))
        sheet = {"attributes": ATTRIBUTES, "ranks": RANKS, "angst": "Is the parent at home", **sheet}
        self.students += self.send(seat, "build", aspect=aspect, **sheet).created[:1]

    def student(self, player=0):
        return self[self.students[player]]

    def stun(self, player=0):
        return self.state.story.stun(self.student(player))

    def options(self, kind, player=0):
        view = self.view(self.seats[player])
        offered = [*(option for prompt in view.prompts for option in prompt.options), *view.moves]
        return [option for option in offered if option.kind == kind]

    def tap(self, kind, *faces, player=0, words="", **fields):
        """Take the first option of that kind with those words on it, with those dice."""
        option = next(option for option in self.options(kind, player) if words in option.label)
        self.dice.faces.extend(faces)
        return self.take(self.seats[player], option, **fields)

    def to_showdown(self, what="A vamp", where="The attic"):
        """The players have their turns in order, and the foes after them."""
        for seat in self.seats:
            self.send(seat, "accuse", who="Brent", what=what, where=where)
        if self.options("let_stand"):
            self.tap("let_stand")
        self.gm("set_order", characters=[*self.students, *self.standoff.foes])
        self.gm("next_round")
        return self

    @property
    def standoff(self):
        return self.state.story.standoff

    @property
    def foe(self):
        return self[self.standoff.foes[0]]


def pinned(evening):
    return [answer.answer for reading in evening.play(evening.seats[0]).readings for answer in reading.answers]

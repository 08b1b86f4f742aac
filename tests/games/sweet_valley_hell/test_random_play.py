import re

from hypothesis.stateful import invariant

from homeroom.games.sweet_valley_hell.catalog import CATALOG
from tests.support.machine import SEEDED, Players
from tests.support.valley import ValleyTable

DICE = ["d4", "d6", "d8", "d12"]


class Valley(Players):
    table_type = ValleyTable
    favourites = (
        ("exchange",) * 22 + ("answer", "choose", "type_faces") * 6 + ("start_session", "add_monster", "finish") * 3
    )
    private_texts = ("describe",)

    def __init__(self):
        super().__init__()
        for name in ("Tiffany", "Chad", "Dex"):
            self.table.set(self.table.teen(name), mind=2)
        for kind in ("vamp", "void", "demon"):
            self.table.monster(kind, body=3, mind=3)
        self.table.monster("archon", backstage=True)
        self.seen, self.words = set(), set()
        self.note_what_is_known()

    @property
    def game(self):
        return self.table.state.game

    def options(self, command, field):
        cast = list(self.game.cast)
        power = {"shift": "fly", "bite": "turning", "apocalypse": "apocalypse"}.get(command)
        if power and field == "character":
            return [one.id for one in self.game.cast.values() if power in one.powers]
        if field in ("character", "target", "by", "host", "leader") or (command, field) == ("move_hits", "to"):
            return cast
        waiting = {"answer": [bout.id for bout in self.game.bouts.values() if not bout.locked]}
        return {
            "characters": [[one] for one in cast],
            "members": [cast[-3:], cast[3:6]],
            "foes": [[{"kind": "void"}, {"kind": "vamp/tough", "count": 3}]],
            "spared": [cast[:1]],
            "exchange": waiting.get(command) or list(self.game.bouts),
            "offer": list(self.game.offers),
            "side": ["leader", "answerer"],
            "skill": ["fight", "sosh"],
            "pops": [0, 0, 1, 2],
            "money": [0, 100, 200, 900],
            "real_dice": [False, False, True],
            "real": [False] * 5 + [True],
            "secret": [command != "exchange", False, False, False, True],
            "yes": [True, True, False],
            "kind": list(CATALOG.kinds),
            "person": list(CATALOG.people),
            "power": list(CATALOG.powers),
            "count": [1, 1, 3],
            "fight": DICE,
            "sosh": [*DICE, "none"],
            "body": [0, 1, 2],
            "mind": [0, 1, 2],
            "max_body": [2, 7, "none"],
            "max_mind": [2, 7],
            "field": ["home", "notes"],
            "place": ["scene", "backstage"],
            "facets": [["nature"], ["powers"], ["weakness"], ["hit_points"]],
            "form": ["bat", "human", "hybrid"],
            "omen": ["grace", "doom"],
            "fate": ["dead", "banished"],
            "method": ["beheading", "fire"],
            "pool": ["2d8"],
            "ties": ["standoff", "next-highest"],
            "largest_die": ["d12", "d20"],
            "leftovers": ["lost", "kept"],
            "speed": ["absorb", "same-roll"],
        }.get(field) or super().options(command, field)

    def sender(self, command, fields, chance):
        actor = fields.get("character") or getattr(self.game.bouts.get(fields.get("exchange")), "answerer", None)
        seat = self.game.cast[actor].seat if actor else None
        if command.role == "seat" and (actor or "offer" in fields):
            return seat if seat in self.players and chance.random() < 0.8 else "gm"
        return super().sender(command, fields, chance)

    def note_what_is_known(self):
        for one in self.game.cast.values():
            names = {"nature": [one.nature], "powers": [CATALOG.powers[power].name for power in one.powers]}
            if one.place == "scene":
                self.seen.add(one.id)
            for seat in self.players:
                mine = seat in one.players
                if mine:
                    self.secrets.update(
                        {text: {*self.secrets[text], seat} for text in one.texts.values() if text in self.secrets}
                    )
                for facet, words in names.items():
                    if mine or (facet in one.revealed and one.place == "scene"):
                        self.words.update((seat, word) for word in words)
                if "name" in one.revealed and one.place == "scene":
                    self.words.update((seat, word) for word in [one.name, *one.name.split()])

    def check_sent(self, seat, sent):
        super().check_sent(seat, sent)
        if seat != "gm":
            names = [one.name for one in (*CATALOG.kinds.values(), *CATALOG.powers.values())] + ["Laurel", "Azazel"]
            unknown = [name for name in names if name in sent and (seat, name) not in self.words]
            assert [found for name in unknown for found in re.findall(rf".{{0,80}}{name}(?![\w-])", sent)] == []
            assert [one for one in self.game.cast if one in sent and one not in self.seen] == []

    @invariant()
    def purses_and_hit_points_stay_in_bounds(self):
        for purse in self.game.purses.values():
            assert purse.pops >= 0
            assert purse.money >= 0
            assert purse.money % 100 == 0
        for track in (track for one in self.game.cast.values() for track in (one.body, one.mind) if track):
            assert track.hurt >= 0
            assert 0 <= track.current <= track.maximum


TestRandomPlay = Valley.TestCase
TestRandomPlay.settings = SEEDED

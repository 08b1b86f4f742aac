import re
from collections import Counter

import pytest

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.table.story.plot.titles import has_met
from tests.support.machine import Players, marker_in, play_many
from tests.support.valley import ValleyTable

DICE = ["d4", "d6", "d8", "d12"]


class Valley(Players):
    table_type = ValleyTable
    favourites = (
        ("exchange",) * 22 + ("answer", "choose", "type_faces") * 6 + ("start_session", "add_monster", "finish") * 3
    )
    private_texts = ("describe",)
    character_file = "tiffany.toml"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        for name in ("Marisol", "Chad", "Dex"):
            self.table.set(self.table.teen(name), mind=2)
        for kind in ("vamp", "void", "demon"):
            self.table.monster(kind, body=3, mind=3)
        self.table.gm("hold_foe", character=self.table.monster("were-beast"))
        self.table.monster("archon", backstage=True)
        self.seen, self.words = set(), set()
        self.note_what_is_known()

    def options(self, command, field):
        cast = list(self.game.cast)
        power = {"shift": "fly", "bite": "turning", "apocalypse": "apocalypse"}.get(command)
        if power and field == "character":
            return [one.id for one in self.game.cast.values() if power in one.powers]
        if (command, field) == ("drop_homebrew", "name"):
            return [*self.game.homebrew.kinds, *self.game.homebrew.people]
        if command == "leave_host":
            return [one.id for one in self.game.cast.values() if one.possessed_by and field == "host"]
        if (command, field) == ("move_hits", "entry"):
            return [
                entry.number
                for entry in self.entries
                if any(line.kind == "harm" for fact in entry.facts for line in fact.lines)
            ][-4:]
        if (command, field) == ("break_up_mob", "character"):
            return [one.id for one in self.game.cast.values() if one.members]
        if field in ("character", "target", "by", "host", "leader") or (command, field) == ("move_hits", "to"):
            return cast
        exchanges = self.game.exchanges.values()
        waiting = {
            "answer": [exchange.id for exchange in exchanges if not exchange.locked],
            "allow_exchange": [exchange.id for exchange in exchanges if not exchange.laid_out],
            "type_faces": [exchange.id for exchange in exchanges if exchange.locked],
        }
        return {
            "characters": [[one] for one in cast],
            "members": [cast[-3:], cast[3:6]],
            "foes": [[{"kind": "void"}, {"kind": "vamp/tough", "count": 3}]],
            "spared": [cast[:1]],
            "exchange": waiting.get(command) or list(self.game.exchanges),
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

    def lead_up_to_something_rare(self):
        """A demon or a Void, held by the Principal, beats a player who has little Mind left."""
        teens = [one for one in self.game.cast.values() if one.seat in self.players and not one.finished]
        if not teens:
            return
        teen, (kind, skill) = self.chance.choice(teens), self.chance.choice([("demon", "sosh"), ("void", "fight")])
        foe = self.table.monster(kind, fight="d20", sosh="d20")
        self.note_what_is_known()
        self.attempt("gm", "start_session")
        self.attempt("gm", "resume")
        self.attempt("gm", "edit_character", character=teen.id, mind=1, body=2)
        self.attempt("gm", "hold_foe", character=foe)
        self.attempt(teen.seat, "exchange", character=teen.id, target=foe, skill=skill)
        for exchange in [exchange.id for exchange in self.game.exchanges.values() if exchange.involves(foe)]:
            self.attempt("gm", "allow_exchange", exchange=exchange)
            self.attempt(teen.seat, "answer", exchange=exchange)
            self.attempt("gm", "type_faces", exchange=exchange, side="leader")
        for offer in [offer.id for offer in self.game.offers.values() if offer.source == foe]:
            self.attempt("gm", "choose", offer=offer, yes=True)

    def sender(self, command, fields):
        actor = fields.get("character") or getattr(self.game.exchanges.get(fields.get("exchange")), "answerer", None)
        seat = self.game.cast[actor].seat if actor else None
        if command.role == "seat" and (actor or "offer" in fields):
            return seat if seat in self.players and self.chance.random() < 0.8 else "gm"
        return super().sender(command, fields)

    def note_what_is_known(self, name=None, fields=None):
        super().note_what_is_known(name, fields)
        if name == "return_seat":
            self.words |= {(fields["old"], word) for seat, word in self.words if seat == fields["seat"]}
        # The GM can write as someone who has never come on, whose id is then an end of the thread.
        self.seen |= {end.id for thread in self.game.threads.values() for end in thread.parties}
        for one in self.game.cast.values():
            names = {"nature": [one.nature], "powers": [CATALOG.powers[power].name for power in one.powers]}
            if one.place == "scene":
                self.seen.add(one.id)
            for seat in self.players:
                mine = seat in one.players
                if mine:
                    for text in one.texts.values():
                        self.secrets.get(marker_in(text), set()).add(seat)
                for facet, words in names.items():
                    if mine or (facet in one.revealed and has_met(self.game, one)):
                        self.words.update((seat, word) for word in words)
                if "name" in one.revealed and has_met(self.game, one):
                    self.words.update((seat, word) for word in [one.name, *one.name.split()])

    def check_sent(self, seat, sent):
        super().check_sent(seat, sent)
        if seat != "gm":
            names = [one.name for one in (*CATALOG.kinds.values(), *CATALOG.powers.values())] + ["Laurel", "Azazel"]
            unknown = [name for name in names if name in sent and (seat, name) not in self.words]
            assert [found for name in unknown for found in re.findall(rf".{{0,80}}{name}(?![\w-])", sent)] == []
            assert [one for one in self.game.cast if one in sent and one not in self.seen] == []

    def check(self):
        super().check()
        assert {seat: (funds.pops, funds.money) for seat, funds in self.game.purses.items() if funds} == self.accounts()

    def accounts(self):
        """Every purse, from what the log says went in and out of it, by sums that can go below zero."""
        pops, money = Counter(), Counter()

        def add(seat, funds, sign=1):
            pops[seat] += sign * funds.pops
            money[seat] += sign * funds.money

        for event in (fact.event for entry in self.table.live.log.since(0)[1] for fact in entry.standing()):
            if event.stored_as == "session_started":
                pops, money = (pops, money) if event.leftovers_kept else (Counter(), Counter())
                add("gm", event.to_principal)
            elif event.stored_as == "allowance_paid":
                add(event.seat, event.allowance)
                add("gm", event.to_principal)
            elif event.stored_as == "share_returned":
                add("gm", event.funds, -1)
            elif event.stored_as == "pops_awarded":
                pops[event.seat] += event.pops
            elif event.stored_as == "purse_set":
                pops[event.seat] = pops[event.seat] if event.pops is None else event.pops
                money[event.seat] = money[event.seat] if event.money is None else event.money
            elif event.stored_as == "exchange_rolled":
                for side in event.sides:
                    add(side.purse, side.paid, -1)
                    assert len(side.pool) >= 1 + side.paid.money // 100
        return {seat: (pops[seat], money[seat]) for seat in {*pops, *money} if pops[seat] or money[seat]}


@pytest.mark.case("C7", "C16")
@pytest.mark.slow
def test_random_play_keeps_the_rules_and_the_secrets_and_every_command_succeeds(tmp_path):
    assert play_many(Valley, tmp_path, runs=4, steps=300) == set()

"""The Substitute in real processes: killed at any point, and at two servers on one PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random
from uuid import uuid4

import httpx2

from homeroom.games import GAMES
from homeroom.host.host import Host
from homeroom.host.live import LiveTable
from homeroom.store.database import open_database
from homeroom.store.store import Store
from tests.support.processes import eventually
from tests.support.servers import Seat
from tests.support.small_case import GAME, small_pack
from tests.support.tables import HOST_KEY, bearer

STEPS = (
    ("go_on", {}, "Very tan."),
    ("ask_about", {"person": "Coach", "about": "night"}, "I was home."),
    ("ask_about", {"person": "Brent", "about": "night"}, "The jukebox played all night."),
    ("ask_about", {"person": "Coach", "about": "Dot"}, "She fears heights."),
    ("go", {"place": "The diner"}, "Runs the diner."),
    ("ask_about", {"person": "Dot", "about": "night"}, "I was working."),
)
"""Each with words of its answer."""


class Player:
    def __init__(self, server):
        new = {"game": GAME, "name": "Friday", "gm": "substitute", "pack": small_pack()}
        made = server.http.post("/api/tables", json=new, headers=bearer(HOST_KEY)).raise_for_status().json()
        self.seat = Seat(server, made["table"], made["invite"], "nobody", "no-key").invites("Ana")
        (self.character,) = self.seat.do("build", fight="d6", sosh="d6")["created"]
        (begin,) = (move for move in self.seat.get("view").json()["moves"] if move["kind"] == "begin_episode")
        self.seat.do("begin_episode", adventure=begin["inputs"][0]["default"])

    def command(self, type, fields):
        return {"id": uuid4().hex, "type": type, **fields} | (
            {"character": self.character} if "about" in fields else {}
        )

    def times_told(self, words):
        return sum(words in line["text"] for entry in self.seat.log() for line in entry["lines"])

    def check_all_happened_once(self):
        view = self.seat.get("view").json()
        assert [self.times_told(words) for _, _, words in STEPS] == [1] * len(STEPS)
        assert (view["episode"]["time"], self.times_told("STOP LOOKING"), self.times_told("a fault")) == (1, 1, 0)


def store_unanswered(place, player, command, monkeypatch):
    """As a server does that dies between a player's command and the Substitute's."""
    with monkeypatch.context() as patch, closing(Host(Store(open_database(place)), HOST_KEY)) as host:
        patch.setattr(LiveTable, "let_substitute_play", lambda _: None)
        host.table(player.seat.table).run(player.seat.id, GAMES[GAME].command_reader.validate_python(command))


def test_killed_at_any_point_it_goes_on_and_does_nothing_twice(launch, monkeypatch):
    server, chance = launch().ready(), Random(0)
    player = Player(server)
    for number, (type, fields, words) in enumerate(STEPS):
        command = player.command(type, fields)
        if number in (0, 2, 5):
            player.seat.do(**command)
            continue
        if number == 1:
            server.kill()
            store_unanswered(server.database, player, command, monkeypatch)
        else:
            (killer := threading.Timer(chance.uniform(0, 0.03), server.kill)).start()
            with suppress(httpx2.TransportError):
                player.seat.send(**command)
            killer.join()
        player.seat = player.seat.at(server := launch().ready())
        assert number != 1 or player.times_told(words) == 1
        player.seat.do(**command)
    player.check_all_happened_once()


def test_two_servers_answer_once_and_one_takes_over_from_a_third_that_died(launch, postgres, monkeypatch):
    database = postgres.new_database()
    pair = [launch(f"--database={database}", data=name) for name in ("one", "two")]
    player, _ = Player(pair[0].ready()), pair[1].ready()
    seats = [player.seat.at(server) for server in pair]
    with ThreadPoolExecutor(4) as pool, seats[0].watching(max_queue=None), seats[1].watching(max_queue=None):
        for number, (type, fields, words) in enumerate(STEPS):
            command = player.command(type, fields)
            if number == 4:
                store_unanswered(database, player, command, monkeypatch)
                eventually(lambda words=words: player.times_told(words))
            sent = [pool.submit(seat.do, **command) for seat in seats]
            sent += [pool.submit(seat.do, "say", text="Hm") for seat in seats]
            first, second, *_ = [one.result() for one in sent]
            assert first == second
    player.check_all_happened_once()

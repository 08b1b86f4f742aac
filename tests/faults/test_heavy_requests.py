"""Heavy requests, at their limits and far past the usual size, to a real server while another table plays on.

The system ends a server that passes its cap on memory or on processor time, so nothing here is timed.
"""

import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, cycle
from urllib.parse import quote
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.cove import ZOE
from tests.support.desk import asking_for
from tests.support.processes import PATIENCE
from tests.support.servers import Seat, views_until
from tests.support.tables import HOST_KEY, bearer

pytestmark = pytest.mark.case("C23")

MB = 1024 * 1024
MEMORY, SECONDS = 768 * MB, 25
VALLEY, COVE = "sweet-valley-hell", "vitality-is-bizaare"
TEXT = 20_000


@pytest.fixture
def server(launch, monkeypatch):
    # NumPy sets memory aside for each core, and a forecast uses one.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    server = launch(caps={resource.RLIMIT_DATA: MEMORY, resource.RLIMIT_CPU: SECONDS}).ready()
    done = threading.Event()
    neighbour = server.new_table("Next door")

    def play():
        with neighbour.watching() as socket:
            for turn in count():
                is_last = done.wait(0.2)
                neighbour.do("write_journal", text=f"Turn {turn}")
                neighbour.do("say", text=f"Turn {turn}")
                views_until(socket, f"Turn {turn}")
                if is_last:
                    return

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(play)
        yield server
        done.set()
        playing.result()
    assert "Traceback" not in server.output


def table_of(server, game):
    made = server.http.post("/api/tables", json={"game": game, "name": "Heavy"}, headers=bearer(HOST_KEY)).json()
    gm = Seat(server, made["table"], made["invite"], "gm", made["key"])
    gm.do("start_session")
    return gm


def post(seat, what, **options):
    return seat.server.http.post(f"/api/tables/{seat.table}/{what}", headers=bearer(seat.key), **options)


def preview(seat, type, **fields):
    return post(seat, "preview", json={"id": "preview", "type": type, **fields})


def upload(seat, type, text):
    return post(seat, "files", params={"id": uuid4().hex, "type": type}, content=text.encode())


def painted(seat, dialog=""):
    """What a browser is first sent."""
    address = f"ws://127.0.0.1:{seat.server.port}/t/{seat.table}/panels?dialog={quote(dialog)}"
    with connect(address, additional_headers=bearer(seat.key), proxy=None, max_size=None) as socket:
        return socket.recv(PATIENCE)


def words_of(answer):
    """A refusal's words, or nothing for an answer. Anything else fails."""
    if answer.status_code == 200:
        return ""
    assert answer.is_client_error, answer.text
    message = answer.json()["message"]
    assert 10 < len(message) < 10_000
    return message


def awkward(size, start="", end=""):
    """Runs of whatever a reader might go back over."""
    runs = (" ", "\n", "\t ", "1", "d", "1d6+", "+", "- ", "(", "[", "a ", "a.", '"', ",", "\u0301", "ﷺ", "🧛")
    room = size - len(start) - len(end)
    return [start + (run * room)[:room] + end for run in runs]


def test_dice_and_slash_words(server):
    ana = table_of(server, VALLEY).invites("Ana")
    assert ana.do("roll", dice="1d6" + " " * 19_990 + "luck")["lines"][0]["text"].endswith("luck")
    for dice in [*awkward(TEXT, "1d6", "luck"), *awkward(TEXT, "x", "1d6"), *awkward(TEXT, "1d6 luck", "+ 1")]:
        words_of(ana.send("roll", dice=dice))
    for start in ("/", "/r 1d6", "/w ", '/w "', "/w ["):
        for text in awkward(TEXT, start, "!"):
            words_of(ana.send("say", text=text))
    assert "at most 20,000" in words_of(ana.send("roll", dice="1d6" + " " * 10 * TEXT + "luck"))
    assert "at most 256 KB" in words_of(ana.send("say", text="/w " + " " * 10 * 256 * 1024))


def test_names_pools_damage_and_searches(server):
    valley, cove = table_of(server, VALLEY), table_of(server, COVE)
    teen = valley.invites("Ana").do("build", fight="d6", sosh="d6")["created"][0]
    adult = cove.do("add_npc", kind="adult")["created"][0]
    for size in (80, 200, TEXT):
        for text in awkward(size, "1d6", "x"):
            words_of(valley.send("add_npc", name=text))
            words_of(valley.send("add_monster", kind=text))
            words_of(valley.send("face_obstacle", character=teen, skill="fight", pool=text))
            words_of(cove.send("harm", character=adult, damage=text))
            words_of(cove.send("attempt", character=adult, using=text))
    for text in awkward(TEXT, "x", "x"):
        valley.do("say", text=text)
    for text in awkward(200, "x", "y"):
        assert not words_of(valley.get("log", search=text))
    assert "at most 200" in words_of(valley.get("log", search="a " * 1_000))


def test_markdown_cards(server):
    gm = table_of(server, VALLEY)
    runs = ("[", "![", "[a](", "[a]: ", "*a ", "_*", "~~a ", "`a``", "> ", "- ", "1. ", "<a ", "&", "\\", " ", "a\n")
    texts = ["x\n\n" + (run * TEXT)[: TEXT - 4] + "x" for run in runs]
    texts += [
        "|a" * 2_000 + "\n" + "|-" * 2_000 + "\n" + "a\n" * 5_000,
        "[a]: /" + "b" * 9_000 + "\n\n" + "[a]" * 3_000,
    ]
    for text in texts:
        gm.do("tell_note", note=gm.do("write_note", title="Awkward", text=text)["created"][0])
    assert "Awkward" in (desk := painted(gm))
    assert len(desk) < 10 * MB


def test_files(server):
    valley, cove = table_of(server, VALLEY), table_of(server, COVE)
    for seat, game, type in ((valley.invites("Ana"), VALLEY, "load_character"), (cove, COVE, "load_genre")):
        start = f'game = "{game}"\n'
        for size in (39_000, 390_000, MB - 100):
            key = "a." * (size // 2) + "a"
            for text in (f"{key} = 1", f"[{key}]", f"a = {{{key} = 1}}"):
                assert "dotted parts" in words_of(upload(seat, type, start + text))
        for run in ("[", "{a=", '"', "9", " ", "\\"):
            assert words_of(upload(seat, type, f"{start}a = {run * (MB // 4)}"))
        assert words_of(upload(seat, type, start + "".join(f"k{number} = 1\n" for number in range(30_000))))
        assert "at most 1 MB" in words_of(upload(seat, type, start.ljust(10 * MB)))


@pytest.mark.parametrize("searches", [50, 500])
def test_many_searches_at_once(server, searches):
    gm = table_of(server, VALLEY)
    players = [gm.invites(f"Player {number}") for number in range(10)]
    for number, player in zip(range(10_000 // searches * 2), cycle(players), strict=False):
        player.do("say", text=f"{number} " + "lockers " * 100)
    gm.do("say", text="The key")
    with ThreadPoolExecutor(searches) as threads:
        answers = list(threads.map(lambda _: gm.get("log", search="key"), range(searches)))
    for answer in answers:
        if words := words_of(answer):
            assert (searches, "at most 100 reads of the log" in words) == (500, True)
        else:
            assert len(answer.json()["entries"]) == 1


def test_thirty_phones_that_reload_at_once_are_all_answered(server):
    gm = table_of(server, VALLEY)
    seats = [gm, *(gm.invites(f"Player {number}") for number in range(29))]
    with ThreadPoolExecutor(90) as threads:
        portraits = threads.map(lambda seat: seat.get("images/none").status_code, seats * 30)
        views = threads.map(lambda seat: seat.get("view").status_code, seats)
        assert (set(portraits), set(views)) == ({404}, {200})


def test_advice_against_100d20_with_ties_broken(server):
    gm = table_of(server, VALLEY)
    ana = gm.invites("Ana")
    teen = ana.do("build", fight="d4", sosh="d6")["created"][0]
    gm.do("set_house_rules", ties="next-highest", largest_die="d20")
    gm.do("set_purse", seat=ana.id, pops=9, money=9_900)
    exchange = gm.do("face_obstacle", character=teen, skill="fight", pool="100d20")["created"][0]
    for free in (0, 20, 50):
        gm.do("grant_dice", character=teen, count=free)
        assert not words_of(preview(ana, "answer", exchange=exchange, advice=True))
    assert "at most 100 dice" in words_of(gm.send("face_obstacle", character=teen, skill="fight", pool="1000d20"))


def test_make_it_fair_on_a_big_fight_ends_and_keeps_no_other_forecast_waiting(server):
    big, small = table_of(server, COVE), table_of(server, VALLEY)
    for number in range(12):
        big.invites(f"Player {number}").do("build", **ZOE)
    small.invites("Ana").do("build", fight="d6", sosh="d6")
    foes = [{"kind": "adult", "stun": 40 + number} for number in range(12)]
    with ThreadPoolExecutor() as threads:
        both = [threads.submit(preview, big, "line_up", foes=foes, roll_damage=True, fair=75) for _ in range(2)]
        assert not words_of(preview(small, "line_up", foes=[{"kind": "vamp"}]))
        assert not all(one.done() for one in both)
        kept, dropped = sorted((one.result() for one in both), key=lambda answer: "newer" in words_of(answer))
    assert "A newer forecast" in words_of(dropped)
    assert "too long" in words_of(kept) or kept.json()["fights"] == 10_000
    assert "at most 12" in words_of(preview(big, "line_up", foes=foes * 10, fair=75))


def pack(cards=0, scenes=0, text="x"):
    items = [("cards", number) for number in range(cards)] + [("scenes", number) for number in range(scenes)]
    return f'game = "{VALLEY}"\n' + "".join(f'[[{kind}]]\ntitle = "{n}"\ntext = "{text}"\n' for kind, n in items)


def test_cards_and_scenes(server):
    gm = table_of(server, VALLEY)
    assert "2,000" in words_of(upload(gm, "load_pack", pack(cards=20_000)))
    assert "500" in words_of(upload(gm, "load_pack", pack(scenes=5_000)))
    assert "5 MB" in words_of(upload(gm, "load_pack", pack(cards=700, text="x" * TEXT)))
    assert not words_of(upload(gm, "load_pack", pack(cards=2_000, scenes=500, text="A **bold** word. " * 100)))
    assert "at most 2,000 cards" in words_of(gm.send("write_note", text="One more"))
    assert "at most 500 scenes" in words_of(gm.send("prepare_scene", title="One more"))
    assert "bold" in painted(gm, asking_for("title", "7"))
    assert [gm.get(what).status_code for what in ("view", "pack", "export")] == [200] * 3


def test_sockets(server):
    gm = table_of(server, VALLEY)
    seats = [gm.invites(f"Player {number}") for number in range(11)]

    def open_one(seat):
        socket = kept.enter_context(seat.watching(max_queue=None))
        try:
            return socket.recv(PATIENCE) and ""
        except ConnectionClosed as closed:
            return f"{closed.rcvd.code} {closed.rcvd.reason}"

    with ExitStack() as kept:
        one_seat = [open_one(seats[0]) for _ in range(200)]
        assert one_seat == [""] * 20 + ["4429 A seat can be open in at most 20 places. Close one."] * 180
        assert {open_one(seat) for seat in seats[1:10] for _ in range(20)} == {""}
        assert [open_one(seats[10]) for _ in range(2)] == [
            "",
            "4429 A table can be open in at most 200 places. Close one.",
        ]
        with gm.watching(max_queue=None) as socket, pytest.raises(ConnectionClosed, match="at most 30 messages"):  # noqa: PT012
            gm.do("say", text="Everyone hears this")
            views_until(socket, "Everyone hears this")
            for _ in range(300):
                socket.send("ping")
            while socket.recv(PATIENCE):
                pass
    with ExitStack() as kept:
        assert open_one(seats[0]) == ""


def first_refusal(send, most):
    """After exactly that many have gone through."""
    assert [words_of(send(number)) for number in range(most)] == [""] * most
    return words_of(send(most))


def test_waiting_exchanges(server):
    valley = table_of(server, VALLEY)
    teens = [
        valley.invites(f"Player {number}").do("build", fight="d6", sosh="d6")["created"][0] for number in range(11)
    ]
    vamps = valley.do("add_monster", kind="vamp", count=10, mob=False)["created"]

    def attack(number):
        return valley.send("exchange", character=vamps[number % 10], target=teens[number // 10], skill="fight")

    assert "100 exchanges" in first_refusal(attack, 100)
    assert painted(valley)


def test_waiting_rolls(server):
    cove = table_of(server, COVE)
    zoe = cove.invites("Zoë").do("build", **ZOE)["created"][0]

    def call(_):
        return cove.send("call_for_roll", characters=[zoe], difficulty=10)

    assert "at most 20 rolls" in first_refusal(call, 20)
    assert painted(cove)


def test_visions(server):
    gm = table_of(server, COVE)
    ana = gm.invites("Ana")
    seer = ana.do("build", **ZOE | {"aspect": "Precognition"})["created"][0]

    def foresee(number):
        gm.do("edit_character", character=seer, stun=10)
        if (asked := ana.send("use_aspect", character=seer, text=f"Day {number}")).is_success:
            return gm.send("allow_aspect", use=asked.json()["created"][0])
        return asked

    assert "at most 100 readings and visions" in first_refusal(foresee, 100)
    assert painted(ana)

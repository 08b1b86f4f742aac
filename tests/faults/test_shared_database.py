"""Two server processes on one PostgreSQL, with a table's seats split between them."""

import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from homeroom.host.host import Host
from homeroom.store import notices
from homeroom.store.database import open_database
from homeroom.store.store import Store
from homeroom.table.tools.talk import Say
from tests.support.chatter import Chatter
from tests.support.processes import eventually
from tests.support.servers import Server, talk, views_until
from tests.support.tables import HOST_KEY, bearer


@pytest.fixture(scope="module")
def database(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def pair(database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    servers = [Server(folder / name, folder / f"{name}.txt", f"--database={database}") for name in ("one", "two")]
    try:
        yield [server.ready() for server in servers]
    finally:
        for server in servers:
            server.close()


def split_between(one, two):
    gm = one.new_table()
    return [gm.at(server).invites(name) for server, name in zip([one, two, one, two], "ABCD", strict=True)]


def say_unannounced(database, table, text, monkeypatch):
    """As a third server whose notices never arrive."""
    monkeypatch.setattr(notices, "CHANNEL", "nowhere")
    with closing(Host(Store(open_database(database)), HOST_KEY)) as host:
        host.table(table).run("gm", Say(id=text, text=text))


def test_a_page_that_polls_can_be_answered_by_either_server(pair):
    gm = pair[0].new_table()
    ana, version = gm.invites("Ana"), ""

    def poll(server):
        nonlocal version
        query = {"tab": "one", "version": version}
        answer = server.http.post(f"/t/{ana.table}/poll", params=query, headers=bearer(ana.key)).json()
        version = answer["version"]
        return answer["message"]

    assert poll(pair[0])["seat"] == ana.id
    gm.do("write_note", text="A secret")
    assert poll(pair[1]) is None
    eventually(lambda: gm.get("view").json()["desk"]["online"] == [ana.id])
    for text, server, is_whole in (("One", pair[1], True), ("Two", pair[1], False), ("Three", pair[0], True)):
        gm.at(server).do("say", text=text)
        message = poll(server)
        assert (text in message["panels"]["news"], "talk" in message["panels"]) == (True, is_whole)


def test_every_seat_sees_one_order(pair):
    seats = split_between(*pair)
    with seats[0].watching(max_queue=None) as here, seats[1].watching(max_queue=None) as there:
        with Chatter(seats) as chatter:
            chatter.goes_on_for(100)
        seats[0].say("Last")
        order = [*sorted(chatter.acknowledged, key=chatter.acknowledged.get), "Last"]
        for view in (*views_until(here, "Last"), *views_until(there, "Last")):
            assert " ".join(talk(view["log"])) in " ".join(order)
    assert chatter.in_doubt == {}
    assert seats[0].heard() == seats[1].heard() == order


def test_the_last_pops_are_spent_once_and_one_command_sent_to_both_happens_once(pair):
    def to_both(seat, ids, type, **fields):
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(lambda server, id: seat.at(server).send(type, id=id, **fields), pair, ids))

    gm = pair[0].new_table()
    gm.do("start_session")
    vamp = gm.do("add_monster", kind="vamp", body=50)["created"][-1]
    for name in "ABCD":
        seat = gm.invites(name)
        teen = seat.do("build", fight="d6", sosh="d6")["created"][0]
        answers = to_both(seat, "xy", "exchange", character=teen, target=vamp, skill="fight", pops=2)
        assert {answer.json().get("code") for answer in answers} == {None, "overspent"}
        first, second = to_both(seat, "zz", "roll", dice="9d20")
        assert first.raise_for_status().json() == second.json()


def test_an_undo_on_one_server_reaches_the_other(pair):
    gm = pair[0].new_table()
    added = gm.do("add_monster", kind="vamp", name="Lestat")
    assert "Lestat" in str(gm.at(pair[1]).get("view").json()["play"]["cast"])
    gm.do("undo", entry=added["entry"])
    assert gm.at(pair[1]).get("view").json()["play"]["cast"] == []


def test_when_one_server_is_killed_its_seats_move_to_the_other(pair, database, launch):
    doomed = launch(f"--database={database}").ready()
    with Chatter(split_between(doomed, pair[0])) as chatter:
        chatter.goes_on_for(40)
        doomed.kill()
        chatter.is_cut_off(seats=2)
        chatter.goes_on_for(20)
    chatter.check_nothing_is_lost_or_doubled(pair[0])


def test_play_resumes_by_itself_after_postgresql_crashes(pair, postgres):
    seats = split_between(*pair)
    with seats[1].watching(max_queue=None) as socket:
        with Chatter(seats) as chatter:
            chatter.goes_on_for(40)
            postgres.crash()
            try:
                chatter.is_cut_off(seats=4)
                assert seats[0].say("Unheard").json()["code"] == "not_stored"
            finally:
                postgres.start()
        chatter.check_nothing_is_lost_or_doubled(pair[0])
        seats[0].say("Back")
        assert "Unheard" not in str(views_until(socket, "Back"))


def test_a_missed_notice_is_made_up_for(pair, database, monkeypatch):
    gm = pair[0].new_table()
    with gm.watching() as socket:
        say_unannounced(database, gm.table, "Psst", monkeypatch)
        assert talk(views_until(socket, "Psst")[-1]["log"]) == ["Psst"]


@pytest.mark.case("C9")
def test_an_entry_that_cant_be_read_stops_only_its_own_table(pair, database, monkeypatch):
    damaged, sound = pair[0].new_table(), pair[0].new_table()
    with damaged.watching(), sound.watching() as socket:
        with psycopg.connect(database) as connection:
            connection.execute(
                "INSERT INTO entries VALUES (%s, 2, 9000000000000000, NULL, NULL, '{', false, '[]')", [damaged.table]
            )
            connection.execute("SELECT pg_notify('homeroom', %s)", [damaged.table])
        assert damaged.get("view").json()["code"] == "table_unreadable"
        for text in ("One", "Two"):
            say_unannounced(database, sound.table, text, monkeypatch)
            views_until(socket, text)
    assert "Traceback" not in pair[0].output


def test_two_workers_serve_one_port_and_stop_together(postgres, launch):
    server = launch(f"--database={(database := postgres.new_database())}", "--workers=2", fresh=True).ready()
    greeting = server.output
    listening = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
    with psycopg.connect(database, autocommit=True) as connection:
        eventually(lambda: connection.execute(listening).fetchone() == (2,))
        with Chatter(split_between(server, server)) as chatter:
            chatter.goes_on_for(40)
        chatter.check_nothing_is_lost_or_doubled(server)
        assert server.ctrl_c() == (0, greeting)
        eventually(lambda: connection.execute(listening).fetchone() == (0,))


@pytest.mark.case("C22")
def test_a_server_that_misses_the_notice_of_a_deletion_stops_serving_the_table(pair, database, monkeypatch):
    gm = pair[0].new_table()
    assert gm.get("view").status_code == 200
    monkeypatch.setattr(notices, "CHANNEL", "nowhere")
    with closing(Host(Store(open_database(database)), HOST_KEY)) as host:
        host.delete(gm.table)
    assert [answer.status_code for answer in (gm.get("view"), gm.get("log"), gm.say("Anyone?"))] == [404] * 3


@pytest.mark.case("C22")
def test_a_database_made_with_no_encoding_holds_any_text_and_exports(postgres):
    with closing(Host(Store(open_database(postgres.new_database("SQL_ASCII"))), HOST_KEY)) as host:
        table, _ = host.create("sweet-valley-hell", "Zoë’s 🧛")
        table.run("gm", Say(id="a", text="柔 🧛"))
        host.export_to(table.id, file := io.BytesIO())
        view = host.import_from(file)[0].view("gm")
    assert (view.name, view.log[-1].lines[0].text) == ("Zoë’s 🧛 (copy)", "柔 🧛")

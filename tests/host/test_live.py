import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from homeroom.store.database import StoreError
from homeroom.store.thinning import SNAPSHOT_EVERY
from homeroom.table import engine
from homeroom.table.core.refusal import Refusal
from homeroom.table.tools.talk import Say


def at_once(table, commands):
    """What each command got, sent from as many threads at the same instant."""
    start = threading.Barrier(len(commands))

    def send(sent):
        start.wait()
        try:
            return table.live.run(*sent)
        except Refusal as refusal:
            return refusal

    with ThreadPoolExecutor(len(commands)) as threads:
        return list(threads.map(send, commands))


def attack(table, teen, foe, **spending):
    return table.seat(teen), table.command(
        "exchange", character=teen, target=foe, skill="fight", seen="1d8", **spending
    )


@pytest.mark.case("C3")
def test_four_players_who_act_at_the_same_instant_all_succeed(table):
    teens, vamp = [table.teen(name) for name in "ABCD"], table.monster("vamp", body=50)
    entries = at_once(table, [attack(table, teen, vamp, money=100) for teen in teens])
    assert len({entry.number for entry in entries}) == 4
    assert [table.purse(teen) for teen in teens] == [(2, 300)] * 4


@pytest.mark.case("C3")
def test_of_two_requests_for_the_last_pops_one_is_refused(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    answers = at_once(table, [attack(table, tiffany, vamp, pops=2) for _ in range(2)])
    assert [answer.code for answer in answers if isinstance(answer, Refusal)] == ["overspent"]
    assert table.purse(tiffany) == (0, 400)


@pytest.mark.case("C4")
@pytest.mark.on_disk
def test_a_command_sent_twice_at_once_and_again_after_a_restart_happens_once(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    seat, command = attack(table, tiffany, vamp, pops=1, money=200)
    first, second = at_once(table, [(seat, command)] * 2)
    table.restart()
    assert first == second == table.live.run(seat, command)
    assert (table.purse(tiffany), sum(entry.has_dice for entry in table.log())) == ((1, 200), 1)
    with pytest.raises(Refusal, match="different command"):
        table.live.run(seat, command.but(pops=0))


@pytest.mark.case("C3", "C4")
def test_commands_from_an_event_loop_are_in_turn_and_a_repeat_happens_once(table):
    tiffany, vamp = table.teen(), table.monster("vamp", body=50)
    first, rival = (attack(table, tiffany, vamp, pops=2) for _ in range(2))

    async def send(*commands):
        return await asyncio.gather(*(table.live.run_soon(*sent) for sent in commands), return_exceptions=True)

    entry, repeat, refusal = asyncio.run(send(first, first, rival))
    assert (repeat, refusal.code) == (entry, "overspent")
    talk = ("gm", table.command("say", text="Once"))
    assert asyncio.run(send(talk)) == asyncio.run(send(talk))
    assert (table.purse(tiffany), [one.has_dice for one in table.log()[-3:]]) == ((0, 400), [False, True, False])


def test_only_a_command_that_reads_the_log_or_a_file_takes_a_thread(table, monkeypatch):
    def took_a_thread(type, **fields):
        threads.clear()
        asyncio.run(table.live.run_soon("gm", table.command(type, **fields)))
        assert threading.main_thread() not in readers
        return threads[-1] is not threading.main_thread()

    def noting(callers, function):
        return lambda *arguments: callers.append(threading.current_thread()) or function(*arguments)

    roll, threads, readers = table.gm("roll", dice="d6"), [], []
    monkeypatch.setattr(engine, "decide", noting(threads, engine.decide))
    monkeypatch.setattr(table.store._db, "read", noting(readers, table.store._db.read))
    assert not took_a_thread("roll", dice="d6")
    assert not took_a_thread("add_monster", kind="vamp")
    assert not took_a_thread("write_note", text="Short")
    assert took_a_thread("load_pack", text='game = "sweet-valley-hell"')
    assert took_a_thread("undo", entry=roll.number)
    assert took_a_thread("add_seat", name="Ana")


def test_a_command_that_reads_the_log_after_rolling_keeps_its_dice(table):
    class LookBackOnASix(Say):
        def decide(self, act):
            if (face := act.dice.roll(6)) == 6:
                act.sources.history.entry(0)
            Say(id=self.id, text=f"{face} then {act.dice.roll(6)}").decide(act)

    table.dice.faces.extend([6, 1, 2])
    asyncio.run(table.live.run_soon("gm", LookBackOnASix(id="a", text="-")))
    assert table.told() == ["6 then 1"]


def test_a_sender_who_stops_waiting_leaves_the_table_whole(table):
    said = table.command("say", text="Goodbye")

    async def hang_up():
        sending = asyncio.create_task(table.live.run_soon("gm", said))
        await asyncio.sleep(0)
        sending.cancel()

    asyncio.run(hang_up())
    table.gm("say", text="Hello")
    assert [entry.lines[0].text for entry in table.view().log][-2:] == ["Goodbye", "Hello"]


def test_ids_are_per_seat_and_a_refusal_is_not_remembered(table):
    ana = table.join("Ana")
    table.gm("hold_rolls", id="same")
    assert table.refused(ana, "roll", id="same", dice="d6").code == "rolls_held"
    table.gm("hold_rolls", held=False)
    assert table.send(ana, "roll", id="same", dice="d6").seat == ana


@pytest.mark.parametrize("stored", [True, False])
def test_a_failed_commit_is_shown_to_nobody_and_is_safe_to_send_again(table, monkeypatch, stored):
    ana, commit = table.join("Ana"), table.store.commit

    def fail(*arguments):
        if stored:
            commit(*arguments).result()
        raise StoreError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(table.store, "commit", fail)
        with pytest.raises(StoreError):
            table.gm("award_pops", id="award", seat=ana)
    assert table.purse(ana) == (2, 400)
    table.gm("award_pops", id="award", seat=ana)
    assert table.purse(ana) == (3, 400)


@pytest.mark.parametrize("shape", ["shape", "'of another version'"])
@pytest.mark.on_disk
def test_snapshots_are_used_and_an_unreadable_one_is_passed_over(table, shape):
    ana = table.join("Ana")
    for _ in range(SNAPSHOT_EVERY):
        table.gm("award_pops", seat=ana)
    assert len(table.live.log.since(2**53)[1]) == 3
    before = table.view()
    with closing(sqlite3.connect(table.path)) as connection, connection:
        connection.execute(f"UPDATE snapshots SET shape = {shape}, body = 'unreadable'")
    table.restart()
    assert table.view() == before


@pytest.mark.on_disk
def test_no_key_or_invite_is_stored(table):
    table.join("Ana")
    with closing(sqlite3.connect(table.path)) as connection:
        stored = "".join(connection.iterdump())
    assert "Ana" in stored
    assert [secret for secret in (*table.keys.values(), table.live.invite) if secret in stored] == []

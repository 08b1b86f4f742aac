"""A server that is killed or interrupted in the middle of play."""

from tests.support.chatter import Chatter


def players(server):
    return [gm.invites(name) for gm in (server.new_table(), server.new_table()) for name in "ABC"]


def test_kill_9_under_load_loses_nothing_that_was_acknowledged_and_resending_is_safe(server, launch):
    with Chatter(players(server)) as chatter:
        chatter.goes_on_for(250)
        server.kill()
        chatter.is_cut_off(seats=6)
    chatter.check_nothing_is_lost_or_doubled(launch().ready())


def test_ctrl_c_under_load_stops_quietly_and_leaves_one_whole_file(server, launch):
    seats, greeting = players(server), server.output
    with seats[0].watching(max_queue=None), Chatter(seats) as chatter:
        chatter.goes_on_for(30)
        assert server.ctrl_c() == (0, greeting)
    assert list(server.database.parent.glob("*.sqlite3*")) == [server.database]
    chatter.check_nothing_is_lost_or_doubled(launch().ready())

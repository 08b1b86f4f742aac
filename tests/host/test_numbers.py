"""The gap between two entries is the same, however many secret ones are in it."""

import pytest

from tests.support.valley import ValleyTable

DAY = 24 * 60 * 60 * 1000


def gap(folder, secrets, *, set_back, ticking, restart):
    table = ValleyTable(folder)

    def a_second_passes():
        table.uptime += 1000
        table.now += 1000 * ticking

    def run(type, **fields):
        return table.live.run("gm", table.command(type, **fields)).number

    def seven_seconds_pass():
        for second in range(7):
            a_second_passes()
            if second < secrets:
                run("write_note", text="A secret")

    table.now = 10 * DAY + 5000
    table.host.maintain()
    a_second_passes()
    a_second_passes()
    before = run("say", text="Before")
    table.now -= set_back
    seven_seconds_pass()
    if restart:
        table.uptime = 0
        table.restart()
        seven_seconds_pass()
    a_second_passes()
    after = run("say", text="After")
    table.host.close()
    return after - before


@pytest.mark.case("C17")
@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("set_back", "ticking"), [(0, True), (DAY, True), (0, False), (DAY, False)])
def test_whatever_the_clock_does(tmp_path, set_back, ticking, restart):
    with_none, with_seven = (
        gap(tmp_path / str(secrets), secrets, set_back=set_back, ticking=ticking, restart=restart) for secrets in (0, 7)
    )
    assert with_none == with_seven >= 8000

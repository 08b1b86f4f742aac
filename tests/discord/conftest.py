from contextlib import ExitStack

import aiohttp
import pytest

from tests.support.discord import Club


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def refuse(*_, **__):
        pytest.fail("A test tried to reach Discord")

    monkeypatch.setattr(aiohttp.ClientSession, "_request", refuse)


@pytest.fixture
def open_club(caplog):
    """Nothing may have gone wrong inside the bot by the end."""
    with ExitStack() as clubs:
        yield lambda table, **options: clubs.enter_context(Club(table, **options))
    assert [record.getMessage() for record in caplog.get_records("call") if record.name.startswith("homeroom")] == []


@pytest.fixture
def club(table, open_club):
    return open_club(table)

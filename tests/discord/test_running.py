"""Starting the bot, and its failing to start. The library's network calls are replaced throughout."""

import asyncio
import logging
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import aiohttp
import discord
import pytest
from starlette.testclient import TestClient

from homeroom.cli import server
from homeroom.discord import bot, running
from homeroom.host.host import Host
from homeroom.store.database import open_database
from homeroom.store.store import Store
from tests.support.postgres import running_postgres
from tests.support.processes import eventually
from tests.support.tables import HOST_KEY, bearer

TOKEN = "MARKER.not.a.token"


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(running, "LOOK_EVERY_SECONDS", 0.02)
    monkeypatch.setattr(bot, "FIRST_RETRY_SECONDS", 0.01)


@pytest.mark.parametrize(
    ("token", "failure", "sentence", "tries"),
    [
        (TOKEN, discord.LoginFailure(TOKEN), bot.WRONG_TOKEN, 1),
        (f"“{TOKEN}”", None, bot.WRONG_TOKEN, 0),
        (TOKEN, aiohttp.ClientConnectionError(TOKEN), bot.UNREACHABLE, 3),
        (TOKEN, None, running.NO_EXTRA, 0),
    ],
    ids=["wrong token", "not a token", "no internet", "no extra"],
)
def test_a_bot_that_cant_start_is_one_sentence_and_the_tables_run_on(
    tmp_path, monkeypatch, capfd, caplog, token, failure, sentence, tries
):
    tried = []

    async def fail(_, token):
        tried.append(token)
        raise failure

    monkeypatch.setattr(discord.http.HTTPClient, "static_login", fail)
    if sentence == running.NO_EXTRA:
        monkeypatch.setattr(running, "find_spec", lambda _: None)
    setup = server.Setup(
        data=tmp_path, database=None, listens_on="", public_url=None, lobby="-", outlives_terminal=True
    )
    for name, value in {"DISCORD_TOKEN": token, "HOST_KEY": HOST_KEY}.items():
        monkeypatch.setenv(f"HOMEROOM_{name}", value)
    monkeypatch.setenv(server._SETUP, setup.model_dump_json())
    for of_the_process in ("on_closing_terminal", "collect_seldom"):
        monkeypatch.setattr(f"{server.__name__}.{of_the_process}", lambda *_, **__: None)
    caplog.set_level(logging.DEBUG)

    with TestClient(server.application(), headers=bearer(HOST_KEY)) as client:
        eventually(lambda: len(tried) >= tries and client.app.state.site.host.discord.bot() == sentence)
        assert client.post("/api/tables", json={"game": "sweet-valley-hell", "name": "Thursday"}).is_success
        assert "so the tables run without" in client.get("/discord").text
    assert capfd.readouterr() == (f"{sentence.status}\n", "")
    assert tries == 3 or len(tried) == tries
    assert "MARKER" not in caplog.text
    assert not any(b"MARKER" in file.read_bytes() for file in tmp_path.iterdir())


def test_it_asks_for_no_privileged_intent_and_reports_a_lasting_loss_of_connection(club):
    client = club.env.bot
    assert [name for name, wanted in client.intents if wanted] == ["guilds"]
    assert "permissions=" in club.reports[0].invite
    for rounds in (1, 3):
        club.run(client.on_disconnect())
        club.wait(rounds * bot.ROUND_SECONDS)
        club.run(client.on_resumed())
    assert [report == bot.UNREACHABLE for report in club.reports] == [False, False, True, False]


def test_a_slow_table_is_acknowledged_before_it_is_waited_for(club, table, monkeypatch):
    ana, opening, acknowledged = club.seated("Ana").pick("Build your own"), table.host.table, []

    def slowly(id):
        acknowledged.append(list(club.env.backend.interactions.values())[-1].responded)
        time.sleep(0.05)
        return opening(id)

    form = ana.screen
    monkeypatch.setattr(table.host, "table", slowly)
    ana.slash("sheet").press("Play")
    assert set(acknowledged) == {True}
    monkeypatch.setattr("homeroom.discord.answering.PATIENCE_SECONDS", 0)
    assert "busy" in ana.press("Type…", form).text


def test_without_a_token_the_library_is_never_imported():
    code = "import sys, homeroom.cli.server; sys.exit('discord' in sys.modules or 'aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_of_several_workers_one_runs_the_bot_and_another_takes_over(monkeypatch):
    connected = []

    async def stay_connected(host, token, report):
        connected.append(host)
        try:
            await asyncio.Event().wait()
        finally:
            connected.remove(host)

    monkeypatch.setattr(bot, "keep_connected", stay_connected)
    with running_postgres() as postgres, ExitStack() as everything:
        address, workers = postgres.new_database(), {}
        for _ in range(3):
            host = everything.enter_context(closing(Host(Store(open_database(address)), HOST_KEY)))
            workers[host] = everything.enter_context(ExitStack())
            workers[host].enter_context(running.running_bot(host, TOKEN, print))
        first = eventually(lambda: connected[:])
        time.sleep(10 * running.LOOK_EVERY_SECONDS)
        assert connected == first[:1]
        workers[first[0]].close()
        eventually(lambda: len(connected) == 1 and connected != first)
        postgres.crash()
        eventually(lambda: not connected)
        postgres.start()
        eventually(lambda: len(connected) == 1)

import asyncio
import os
import runpy
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import uvicorn

from homeroom.cli import server
from homeroom.cli.links import TerminalLinks
from homeroom.cli.settings import move_to_own_folder, windows_folder
from homeroom.host.links import HostLinks
from tests.support.processes import eventually
from tests.support.terminal import homeroom

STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/homeroom"


@pytest.mark.case("C16")
@pytest.mark.parametrize("old", [None, "AppData/Local/homeroom", STORE])
def test_windows_keeps_new_data_outside_appdata_and_finds_the_old(tmp_path, old):
    if old:
        (tmp_path / old).mkdir(parents=True)
        (tmp_path / old / "homeroom.sqlite3").touch()
    assert windows_folder(tmp_path, tmp_path / "AppData/Local/homeroom") == tmp_path / (old or "HomeroomData")


@pytest.mark.case("C16")
@pytest.mark.parametrize(
    ("beside", "moves"),
    [
        (None, True),
        ("HomeroomData/homeroom.sqlite3", False),
        ("HomeroomData/notes.txt", False),
        ("AppData/Local/homeroom/homeroom.sqlite3", False),
    ],
)
def test_tables_leave_the_store_pythons_folder_if_they_are_the_ones_in_use_and_nothing_is_in_the_way(
    tmp_path, beside, moves
):
    for file in filter(None, (f"{STORE}/homeroom.sqlite3", beside)):
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_text(file)
    folders = tmp_path, tmp_path / "AppData/Local/homeroom"
    before = (windows_folder(*folders) / "homeroom.sqlite3").read_text()
    move_to_own_folder(*folders)
    assert (windows_folder(*folders) / "homeroom.sqlite3").read_text() == before
    assert (tmp_path / STORE).exists() != moves


@pytest.mark.case("C22")
def test_redirected_output_is_utf_8_whatever_the_code_page():
    command = [Path(sys.executable).with_name("homeroom"), "roll", "1d6 for Zoë 🎲"]
    rolled = subprocess.run(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "Zoë 🎲" in rolled.stdout.decode()


@pytest.mark.case("C22")
def test_every_ipv6_address_means_every_ipv4_one_too_and_the_greeting_fits_30_rows(tmp_path, monkeypatch):
    asked, create_server = [], socket.create_server

    def on_loopback(address, **_):
        asked.append(address)
        return create_server(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr("homeroom.cli.server.run", lambda setup, listeners, workers: asked.append(len(listeners)))
    public = "https://thursday-night.table.example.org"
    printed = homeroom("--host=::", "--port=0", "--no-browser", "--data", tmp_path, "--public-url", public).stdout
    six, four, served = asked
    assert (six, four[0], four[1] > 0, served) == (("::", 0), "0.0.0.0", True, 2)
    assert "█" in printed
    assert sum(len(line) // 80 + 1 for line in printed.splitlines()) < 30


@pytest.mark.case("C17")
def test_the_browser_that_opens_by_itself_leaves_the_printed_link_to_this_computer(tmp_path, monkeypatch, capsys):
    links, opened = HostLinks(tmp_path), []
    monkeypatch.setattr("webbrowser.open", lambda url: not opened.append(url))
    TerminalLinks(links, "http://localhost:8994").offer(open_browser=True)
    eventually(lambda: list(tmp_path.glob("*.local")))
    own, printed = (text.strip().rpartition("/")[2] for text in (opened[0], capsys.readouterr().out))
    assert links.use(own, on_this_computer=True)
    assert [links.use(printed, on_this_computer=here) for here in (False, True, True)] == [False, True, False]


@pytest.mark.case("C22")
def test_windows_is_served_by_the_selector_loop(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        options = runpy.run_path(server.__file__)["OPTIONS"]
    config = uvicorn.Config("unused:app", loop=options["loop"], log_config=None)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop

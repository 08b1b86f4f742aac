import shutil
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin
from playwright.sync_api import sync_playwright

from tests.support.browsers import Room, launch


@pytest.fixture(scope="session")
def with_packages(tmp_path_factory):
    """Copies a folder from beside this file, and installs the npm packages that it pins."""

    def install(name):
        folder = shutil.copytree(Path(__file__).with_name(name), tmp_path_factory.mktemp(name), dirs_exist_ok=True)
        subprocess.run([find_deno_bin(), "install", "--frozen", "--quiet"], cwd=folder, check=True)
        return folder

    return install


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def open_room(playwright, tmp_path):
    """Any error in a browser's console, or from the server, fails the test."""
    rooms = []

    def open_one(*game, **options):
        rooms.append(Room(launch(playwright), tmp_path, *game, **options))
        return rooms[-1]

    yield open_one
    for room in rooms:
        room.close()
    for room in rooms:
        assert (room.errors, room.server.errors) == ([], "")


@pytest.fixture
def room(open_room):
    return open_room()

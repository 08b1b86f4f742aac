import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsers import Room, launch


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def open_room(browser, tmp_path):
    """Any error in a browser's console, or from the server, fails the test."""
    rooms = []

    def open_one(*game, **options):
        rooms.append(Room(browser, tmp_path, *game, **options))
        return rooms[-1]

    yield open_one
    for room in rooms:
        room.close()
        assert (room.errors, room.server.errors) == ([], "")


@pytest.fixture
def room(open_room):
    return open_room()

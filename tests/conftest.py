import gc
import os

import pytest

# The servers that tests start inherit the environment, and must never reach Discord.
os.environ.pop("HOMEROOM_DISCORD_TOKEN", None)
pytest.register_assert_rewrite("tests.support")
from starlette.testclient import TestClient

from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.valley import ValleyTable


def pytest_collection_finish():
    # What has been imported stays to the end, and each full collection of garbage would look through it all.
    gc.freeze()


@pytest.fixture
def table(request):
    """A table of Sweet Valley Hell in its first session. It is in memory, unless the test is marked `on_disk`."""
    table = ValleyTable(None)
    if request.node.get_closest_marker("on_disk"):
        table.move_to_disk(request.getfixturevalue("tmp_path"))
    yield table
    table.host.close()


@pytest.fixture
def client(table):
    with TestClient(create_app(Site(table.host))) as client:
        yield client

import pytest

pytest.register_assert_rewrite("tests.support")
from starlette.testclient import TestClient

from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.valley import ValleyTable


@pytest.fixture
def table(tmp_path):
    """A table of Sweet Valley Hell in its first session."""
    table = ValleyTable(tmp_path)
    yield table
    table.host.close()


@pytest.fixture
def client(table):
    with TestClient(create_app(Site(table.host))) as client:
        yield client

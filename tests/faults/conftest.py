import pytest

from tests.support.postgres import running_postgres
from tests.support.servers import Server


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as postgres:
        yield postgres


@pytest.fixture
def launch(tmp_path):
    """Starts a server on this test's data folder, and doesn't wait for it."""
    servers = []

    def launch(*options, data="data", **how):
        servers.append(Server(tmp_path / data, tmp_path / f"output-{len(servers)}", *options, **how))
        return servers[-1]

    yield launch
    for server in servers:
        server.close()


@pytest.fixture
def server(launch):
    return launch().ready()

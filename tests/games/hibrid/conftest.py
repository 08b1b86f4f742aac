import pytest

from tests.support.cove import CoveTable


@pytest.fixture
def table(tmp_path):
    table = CoveTable(tmp_path)
    yield table
    table.host.close()


@pytest.fixture
def ana(table):
    """Geek 6, STR 2, RFLX 0."""
    return table.student("Ana", INTL=3, STR=2)


@pytest.fixture
def ben(table):
    return table.student("Ben")

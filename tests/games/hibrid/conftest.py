import pytest

from tests.support.cove import CoveTable


@pytest.fixture
def table(tmp_path):
    table = CoveTable(tmp_path)
    yield table
    table.host.close()

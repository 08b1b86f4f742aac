import pytest

from tests.support.cove import CoveTable
from tests.support.valley import ValleyTable


@pytest.fixture(params=[ValleyTable, CoveTable])
def either_game(request):
    table = request.param(None)
    yield table
    table.host.close()


@pytest.fixture
def ana(table):
    return table.seat(table.teen("Ana"))


@pytest.fixture
def ben(table):
    return table.seat(table.teen("Ben"))


@pytest.fixture
def write(table):
    def write(title, text="", topic="Clues", **fields):
        return table.gm("write_note", title=title, text=text, topic=topic, **fields).created[0]

    return write


@pytest.fixture
def pages(table):
    return lambda seat: {page.title: page for page in table.view(seat).notebook.pages}

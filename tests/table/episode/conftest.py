import pytest

from tests.support.small_case import SmallEvening


@pytest.fixture
def gather(monkeypatch):
    evenings = []

    def gather(players=1, pack=None):
        evenings.append(SmallEvening(monkeypatch, players, pack))
        return evenings[-1]

    yield gather
    for evening in evenings:
        assert not evening.state.table.fault
        evening.host.close()


@pytest.fixture
def alone(gather):
    """One player, at the first stop."""
    evening = gather().start()
    evening.news()
    return evening

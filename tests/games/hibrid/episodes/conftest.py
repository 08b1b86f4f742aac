import pytest

from tests.support.cove_case import CoveEvening


@pytest.fixture
def gather():
    evenings = []

    def gather(*aspects, **how):
        evenings.append(CoveEvening(*aspects, **how))
        return evenings[-1]

    yield gather
    for evening in evenings:
        assert not evening.state.table.fault
        evening.host.close()


@pytest.fixture
def at_the_gym(gather):
    return lambda *aspects, **how: gather(*aspects, **how).start()

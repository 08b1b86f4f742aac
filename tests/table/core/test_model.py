import pytest

from homeroom.table.core.model import Model, remembered


class Locker(Model):
    number: int
    holds: dict[str, int] = {}


def test_what_is_remembered_is_worked_out_again_for_a_changed_model_or_argument():
    calls = []

    @remembered
    def label(locker, prefix):
        calls.append(locker.number)
        return f"{prefix}{locker.number}"

    locker = Locker(number=1)
    asked = [(locker, "A"), (locker.but(number=1, holds={}), "A"), (locker, "B"), (locker.but(number=2), "B")]
    assert [label(*one) for one in asked] == ["A1", "A1", "B1", "B2"]
    assert calls == [1, 1, 2]


@pytest.mark.case("C16")
def test_a_misspelt_field_fails_at_once():
    with pytest.raises(TypeError, match="no field called nubmer"):
        Locker(number=1).but(nubmer=2)

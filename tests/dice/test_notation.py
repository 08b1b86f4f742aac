import pytest

from homeroom.dice.notation import DiceError, parse, parse_pool


@pytest.mark.case("C14")
@pytest.mark.parametrize(
    ("typed", "meant", "label"),
    [
        ("1D20+4", "1d20 + 4", ""),
        (" d20 ", "1d20", ""),
        ("2d10 + 3 for the locker", "2d10 + 3", "for the locker"),
        ("d8+d6−1", "1d8 + 1d6 − 1", ""),
        ("3 + 2 d6 - d4", "2d6 − 1d4 + 3", ""),
        ("d%", "1d100", ""),
        ("d20: 3 goblins", "1d20", "3 goblins"),
        ("d20 - sneaking", "1d20", "sneaking"),
        ("2d6 + 1 damage", "2d6 + 1", "damage"),
        ("1000d6", "1000d6", ""),
    ],
)
def test_dice_are_read_as_meant(typed, meant, label):
    assert (str(parse(typed)), parse(typed).label) == (meant, label)


@pytest.mark.case("C14")
@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("d0", "2 to 1,000 sides"),
        ("0d6", "1 to 1,000 dice"),
        ("99999d6", "1 to 1,000 dice"),
        ("600d6+600d6", "1 to 1,000 dice"),
        ("9" * 5000 + "d6", "at most 9 digits"),
        *(
            (typed, "don’t read as dice")
            for typed in ("", "7", "dice", "2d6+", "2d6 * 2", "2d6 x2", "4d6kh3", "2d6 1d4", "d6+1.5", "d20 + str")
        ),
    ],
)
def test_what_is_not_plain_dice_is_refused_and_never_half_read(typed, complaint):
    with pytest.raises(DiceError, match=complaint):
        parse(typed)


def test_a_total_adds_and_subtracts():
    assert parse("2d6 - d4 + 3").total([5, 6, 2]) == 12


@pytest.mark.parametrize("typed", ["2d8+1", "d8-d4", "101d6"])
def test_a_pool_is_up_to_a_hundred_bare_dice(typed):
    with pytest.raises(DiceError, match="A pool"):
        parse_pool(typed)

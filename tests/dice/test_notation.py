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


@pytest.mark.case("C18")
@pytest.mark.parametrize(
    ("typed", "meant", "label"),
    [
        ("1d20 Jock + 3", "1d20 + 3", "Jock"),
        ("1d20 jock-1", "1d20 − 1", "jock"),
        ("1d8 slashing + 2d6 fire", "1d8 + 2d6", "slashing, fire"),
        ("3d6 [fire] + 1d4", "3d6 + 1d4", "[fire]"),
        ("1d20 — 2", "1d20 − 2", ""),
        ("1d20 \uff0b \uff13", "1d20 + 3", ""),
        ("1d20\xa0+\u200b3", "1d20 + 3", ""),
        ("1d20 + -1", "1d20 − 1", ""),
        ("1d20 - -1d4", "1d20 + 1d4", ""),
        ("1d20 keep calm", "1d20", "keep calm"),
        ("1d20 drop the knife!", "1d20", "drop the knife!"),
        ("1d6 times a day, hit/miss", "1d6", "times a day, hit/miss"),
        ("d20 vs the 2-headed dead-walker in room 12", "1d20", "vs the 2-headed dead-walker in room 12"),
        ("1d6" + " " * 19_990 + "luck", "1d6", "luck"),
    ],
    ids=lambda text: text[:30],
)
def test_labels_among_the_terms_lose_none_of_them(typed, meant, label):
    assert (str(parse(typed)), parse(typed).label) == (meant, label)


@pytest.mark.case("C18")
@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("4d6 dl1", "dl1"),
        ("4d6dl1", "dl1"),
        ("2d20 kh", "kh"),
        ("4d6 drop lowest", "drop lowest"),
        ("4d6 stats, keep the highest three", "keep the highest"),
        ("3d6 !", "!"),
        ("6d10 >= 7", ">="),
        ("2d6 plus 3", "plus"),
        ("2d6 fire plus three", "plus"),
        ("1d100 % 10", "%"),
        ("2d6 fire * 2", "*"),
        ("6d10 t7", "t7"),
        ("1d20 with advantage", "with advantage"),
        ("1d20 5", "5"),
        ("1d20 and 1d4", "and 1d4"),
        ("1d20 for 2d6 damage", "2d6"),
        ("1d20 (sword +1)", "(+1"),
        ("1d20 at the 7-11", "7-11"),
        ("1d6²", "²"),
    ],
)
def test_anything_but_a_sum_is_refused_by_name(typed, named):
    with pytest.raises(DiceError) as caught:
        parse(typed)
    assert f"“{named}”" in str(caught.value)

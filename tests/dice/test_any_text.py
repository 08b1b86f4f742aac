"""Whatever is typed, the answer is dice or a sentence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from homeroom.dice.notation import DiceError, parse

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)
PIECES = [*"0126dD%+-−– .,:#x*k\n²٣", "d6", "2d10", " + ", "999", "1001", "9" * 5000, " for luck"]
TERMS = st.tuples(st.sampled_from([1, -1]), st.integers(1, 100), st.integers(2, 1000))


@SEEDED
@given(st.text() | st.tuples(st.sampled_from(["", "d6", "3d"]), *[st.sampled_from(["", *PIECES])] * 3).map("".join))
def test_any_text_is_refused_in_a_sentence_or_read_as_dice_within_the_limits(text):
    try:
        formula = parse(text)
    except DiceError as error:
        complaint = str(error)
    else:
        assert 1 <= len(formula.pool) <= 1000
        assert all(2 <= sides <= 1000 for sides in formula.pool)
        return
    assert complaint.endswith(".")


@SEEDED
@given(st.lists(TERMS, min_size=1, max_size=6), st.integers(-999, 999), st.sampled_from(["", " "]))
def test_a_sum_is_read_whole_and_is_written_so_that_it_reads_the_same(terms, modifier, gap):
    typed = gap.join(f"{'+' if sign > 0 else '-'}{gap}{count}d{sides}" for sign, count, sides in terms)
    formula = parse(f"{typed}{gap}{modifier:+} for luck")
    highest = modifier + sum(sign * count * sides for sign, count, sides in terms)
    again = parse(str(formula))
    assert (formula.total(formula.pool), again.total(again.pool), formula.label) == (highest, highest, "for luck")


SIGNS = {"+": 1, "\uff0b": 1, "-": -1, "−": -1, "–": -1, "—": -1, "+ -": -1, "- -": 1, "-+": -1}
VALUES = {"1d20": 20, "d6": 6, "2D8": 16, "3": 3, "11": 11, "d%": 100}
LABELS = ["", "", " Jock", " [fire]", " for the locker", ": keep calm", " (sneaky)", " dead-walker", " Zoë’s"]
OPERATORS = [
    "*2",
    "× 2",
    "/ 2",
    "x2",
    "!",
    ">= 7",
    "<3",
    "% 10",
    "^2",
    "kh",
    "dl1",
    "k3",
    "r1",
    "drop lowest",
    "plus 3",
]
OPERATORS += ["minus 1d4", "times two", "divided by 2", "+", "+ luck", "1d4", "and 2d6", "+ 1.5", "- (1d4)"]
GAPS = st.sampled_from(["", " ", "  ", "\xa0", "\t"])
MORE = st.lists(
    st.tuples(GAPS, st.sampled_from([*SIGNS]), GAPS, st.sampled_from([*VALUES]), st.sampled_from(LABELS)), max_size=4
)


@pytest.mark.case("C18")
@SEEDED
@given(st.sampled_from(LABELS), MORE)
def test_no_term_or_sign_is_ever_dropped(label, more):
    formula = parse(f"1d12{label}" + "".join(map("".join, more)))
    assert formula.total(formula.pool) == 12 + sum(SIGNS[sign] * VALUES[value] for _, sign, _, value, _ in more)
    for words in (label, *(term[-1] for term in more)):
        assert words.lstrip(" :") in formula.label


@pytest.mark.case("C18")
@SEEDED
@given(st.sampled_from(LABELS), MORE, st.sampled_from(OPERATORS), st.sampled_from(["", " fire"]))
def test_no_other_operator_is_ever_dropped(label, more, operator, after):
    # After a label, "!" is only punctuation.
    terms = f"1d12{label}" + "".join(map("".join, more)) + " + 1" * (operator == "!")
    with pytest.raises(DiceError, match="only sums are rolled"):
        parse(f"{terms} {operator}{after}")

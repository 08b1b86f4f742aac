"""Whatever is typed, the answer is dice or a sentence."""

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

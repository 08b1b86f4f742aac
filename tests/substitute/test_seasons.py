from collections import Counter

import pytest

from homeroom.games import GAMES
from homeroom.substitute.writer.episode import as_case
from homeroom.table.core.casebook import Past
from homeroom.table.episode.hooks import Order

VALLEY = GAMES["sweet-valley-hell"].episodes


def test_an_adventure_that_was_not_written_from_the_stock_skips_no_chapter():
    stock, starter = VALLEY.stock(), Past(title="Starter", plot="its-own", won=True, recalled=("It sold out.",))
    first = as_case(VALLEY.write(Order(1, past=(starter,))))
    assert first.mystery.afterwards == stock.season[0].after
    assert "It sold out." in first.card.text
    written = [Past(title=plot.key, plot=plot.key, won=True) for plot in stock.plots if not plot.finale][:5]
    last = as_case(VALLEY.write(Order(1, past=(*written, starter))))
    assert last.mystery.plot in [plot.key for plot in stock.plots if plot.finale]


@pytest.mark.parametrize(("kept_out", "comes_back"), [("Gore", True), ("Mind control", False)])
def test_nothing_comes_back_from_an_episode_with_a_topic_that_is_now_kept_out(kept_out, comes_back):
    culprit = next(person.name for person in VALLEY.stock().people if person.role == "anyone")
    past = Past(
        title="", plot="", won=False, culprit=culprit, at_large=True, recalled=("It got in.",), topics=("Mind control",)
    )
    case = as_case(VALLEY.write(Order(1, kept_out=frozenset({kept_out}), past=(past,))))
    assert ("It got in." in case.card.text, f"{culprit} is back" in case.events) == (comes_back, comes_back)


def test_being_seen_too_early_is_no_sign_of_guilt():
    seen = Counter()
    for seed in range(120):
        case = as_case(VALLEY.write(Order(seed)))
        early = (clue.part.because for clue in case.clues.values() if "too early" in clue.part.because)
        seen.update(case.answer("who") in because for because in early)
    assert seen.total() > 40
    assert seen[True] / seen.total() < 0.32

"""Stock is dealt into any episode, and some of it is read without what came before it."""

import re

import pytest

from homeroom.games import GAMES

STOCKS = {key: game.episodes.stock() for key, game in GAMES.items()}
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"

each_stock = pytest.mark.parametrize("stock", STOCKS.values(), ids=STOCKS)


def dealt_anywhere(stock):
    return " ".join(
        piece.model_dump_json() for piece in (*stock.choices, *stock.hangouts, *stock.places, *stock.people)
    )


@each_stock
def test_nothing_speaks_of_a_day_that_may_be_today(stock):
    eves = {day for plot in stock.plots for day in DAYS if day in plot.who}
    todays = "|".join(DAYS[(DAYS.index(day) + 1) % 7] for day in eves)
    assert todays
    assert re.findall(rf".{{30}}\b(?:[Oo]n|[Bb]y|since|until) (?:{todays})\b", dealt_anywhere(stock)) == []


@each_stock
def test_nothing_speaks_of_a_month_that_may_be_this_one(stock):
    months = set(re.findall(MONTHS, " ".join(chapter.before for chapter in stock.season)))
    assert [month for month in months if month in dealt_anywhere(stock)] == []


@each_stock
def test_a_lost_witness_is_introduced_and_never_only_a_pronoun(stock):
    for text in (plot.silencing.text for plot in stock.plots):
        assert re.search("witness|might have told you", text), text
        assert not re.search(r"\{the(y|m|ir)\}", text.lower()), text


@each_stock
def test_no_thought_opens_with_a_pronoun_for_someone_unnamed(stock):
    thoughts = [told.thinks for person in stock.people for told in (person, person.sequel) if told]
    assert [thought for thought in thoughts if re.match(r"\*(He|She|They)\b", thought)] == []


@each_stock
def test_no_option_gives_an_edge_and_a_price_in_one_breath(stock):
    for option in (option for scene in stock.scenes for option in scene.options):
        assert not any({"edge", "price"} <= set(effects) for effects in (option.effects, option.later_effects)), option

"""A plot's own texts are told whatever the answers are, and its endings at any time on the clock."""

import re

import pytest

from homeroom.games import GAMES

STOCKS = [game.episodes.stock() for game in GAMES.values()]
PLOTS = {plot.key: plot for stock in STOCKS for plot in stock.plots}

TELLTALES = {
    "boat": "shop log|teapot|good coat|receipts|charts|dollars",
    "cards": "code book|carbon|daybook|shoebox",
    "haunting": "gutter|trash can|study|flowers|developer",
    "letter": "self-portrait|runner-up|transfer|slides|warn",
    "memory": "camera|film|diary|bad day",
    "model": "speech|drape|overnight|closet|bankbook",
    "painting": "certificate|protest|numbered key|close-up",
    "pen": "index|corinne|helpline|parents|price",
    "radio": r"phone log|the regular|plea\b|award|caller",
}
"""What settles each motive. Only a clue may say what became of these."""


@pytest.mark.parametrize("key", TELLTALES)
def test_nothing_but_a_clue_speaks_of_what_settles_a_motive(key):
    plot = PLOTS[key]
    victims = [scene for stock in STOCKS for scene in stock.second_victims if scene.plot == key]
    moves = [move for move in (plot.threat, plot.ambush, plot.silencing, plot.last) if move]
    texts = [plot.opening, *plot.trail, plot.scene.model_dump_json(), *(move.model_dump_json() for move in moves)]
    texts += [scene.text for scene in victims]
    assert re.findall(TELLTALES[key], " ".join(texts).lower()) == []


def test_arriving_says_nothing_of_how_much_time_has_gone():
    told = " ".join(text for plot in PLOTS.values() for text in (plot.in_time, plot.too_late))
    assert re.findall(r"\b(?:hours?|minutes?|midnight|a day|one day|hardly begun)\b", told) == []


def test_a_day_in_a_title_is_in_the_cold_open():
    for plot in PLOTS.values():
        days = re.findall(r"\b[A-Z][a-z]+day\b", " ".join(plot.titles))
        assert [day for day in days if day not in plot.opening] == []


def test_the_two_games_share_no_sentence():
    """But for the shortest, such as the question of a choice."""
    valley, cove = ({*re.findall(r'[A-Z][^.?!"{]{28,}[.?!]', stock.model_dump_json())} for stock in STOCKS)
    assert valley & cove == set()

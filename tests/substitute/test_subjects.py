"""Whom the stock's pieces speak of, since any of them may follow a piece about someone else."""

import re

import pytest

from homeroom.games import GAMES

STOCKS = pytest.mark.parametrize("stock", [game.episodes.stock() for game in GAMES.values()], ids=list(GAMES))
UNNAMED = re.compile(r"(?:(?!\{culprit\}).)*\{(?:they|them|their|themself)\}", re.IGNORECASE | re.DOTALL)
A_RELATIVE = re.compile(r"\byour (?:own )?(?:mom|dad|mother|father|parents|brother|sister|family)\b", re.IGNORECASE)


@STOCKS
def test_a_piece_names_the_culprit_before_any_pronoun(stock):
    whats = [*stock.whats, *(what for plot in stock.plots for what in plot.whats)]
    texts = [getattr(what, name) for what in whats for name in ("right", "wrong", "reveal", "truth")]
    texts += [text for what in whats for again in what.again for text in (again.reveal, again.truth)]
    for plot in stock.plots:
        texts += [plot.truth, plot.showdown, plot.won, plot.lost, plot.escaped, plot.if_won, plot.if_lost]
        texts += [plot.in_time, plot.too_late, *(reason.text for reason in plot.reasons)]
    assert [text for text in texts if UNNAMED.match(text)] == []


@STOCKS
def test_no_motive_opens_with_a_pronoun(stock):
    texts = [person.driven for person in stock.people]
    assert [text for text in texts if re.match(r"(He|She|They|His|Her|Their)\b", text)] == []


@STOCKS
def test_no_plot_or_hard_choice_gives_the_players_a_relative(stock):
    pieces = (*stock.plots, *stock.choices, *stock.second_victims)
    assert [found for piece in pieces for found in A_RELATIVE.findall(piece.model_dump_json())] == []


@STOCKS
def test_a_loss_is_true_of_an_early_accusation_and_of_running_away(stock):
    assert [plot.key for plot in stock.plots if re.search(r"\buse up\b|too long|out of time", plot.escaped)] == []
    assert [plot.key for plot in stock.plots if re.search(r"you are (alone|left)|past you", plot.lost, re.I)] == []


@STOCKS
def test_only_an_angst_gives_a_character_a_parent(stock):
    assert [scene.title for scene in stock.hangouts if scene.friend in ("Mom", "Dad") and not scene.angsts] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_fiction_is_spelled_as_its_american_towns_would_spell_it(game):
    texts = GAMES[game].episodes.stock().model_dump_json() + GAMES[game].starter.read_text("utf-8")
    british = r"(?<!who-)(?:colour|chilli)|harbour|favour|\bgrey|sulphur|yoghurt|jewellery|practis|apologis|per cent"
    assert re.findall(british, texts, re.IGNORECASE) == []


@STOCKS
def test_no_clue_opens_with_a_pronoun(stock):
    texts = [trace.text for limit in stock.limits for trace in limit.traces]
    assert [text for text in texts if re.match(r"(He|She|His|Her)\b", text)] == []


@STOCKS
def test_nothing_takes_a_lone_player_for_several(stock):
    assert (
        re.findall(r"(?i)\byou are (?:the (?:only|first)|(?:mis)?taken for the) people", stock.model_dump_json()) == []
    )


@STOCKS
def test_no_hideout_promises_a_mark_on_what_has_been_there(stock):
    """Clues come out of the true one, and are written to suit any."""
    assert [place.name for place in stock.hideouts if re.search(r"(?i)whatever|anything", place.about)] == []


@STOCKS
def test_a_second_victim_who_is_found_on_a_win_is_accounted_for_on_a_loss(stock):
    assert [scene.title for scene in stock.second_victims if bool(scene.if_won) != bool(scene.if_lost)] == []


@STOCKS
def test_what_the_next_episode_recalls_of_a_plot_is_in_the_past_tense(stock):
    texts = [text for plot in stock.plots for text in (plot.if_won, plot.if_lost)]
    texts += [option.after for scene in stock.second_victims for option in scene.options]
    assert [text for text in texts if re.search(r"\b(?:is|are|has|says|keeps?|won’t)\b", text)] == []

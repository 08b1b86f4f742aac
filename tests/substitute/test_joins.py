"""Where the writer sets one piece of the stock beside another."""

import pytest

from homeroom.games import GAMES
from homeroom.substitute.writer.blanks import fill
from homeroom.substitute.writer.episode import as_case, write_episode
from homeroom.table.episode.hooks import Order


@pytest.mark.parametrize("game", GAMES)
def test_people_with_one_pastime_share_a_sentence(game):
    cases = [as_case(GAMES[game].episodes.write(Order(seed))) for seed in range(4)]
    hours = [hour for case in cases for place in case.places.values() for hour in place.part.night]
    assert any(" are here, " in hour for hour in hours)


@pytest.mark.parametrize("game", GAMES)
def test_a_search_says_once_how_it_led_to_its_traces(game):
    stock = GAMES[game].episodes.stock()
    settings = (*stock.places, *(plot.scene for plot in stock.plots))
    finds = {(setting.name, spot.label): spot.finds for setting in settings for spot in setting.spots}
    traces = {trace.title for limit in stock.limits for trace in limit.traces}
    assert all(finds.values())
    for case in (as_case(GAMES[game].episodes.write(Order(seed))) for seed in range(4)):
        for (place, label), way_in in finds.items():
            texts = [clue.card.text for clue in case.clues_from(place, label) if clue.title in traces]
            assert [text.startswith(way_in) for text in texts] == [number == 0 for number in range(len(texts))]
            assert not texts or way_in in {clue.part.opener for clue in case.clues_from(place, label)}


@pytest.mark.parametrize("game", GAMES)
def test_a_ghost_or_a_statue_is_never_found_doing_what_only_others_could(game):
    people = {person.name: person for person in GAMES[game].episodes.stock().people}
    apart = {name for name, person in people.items() if person.job.startswith(("Ghost", "Living statue"))}
    cases = (as_case(GAMES[game].episodes.write(Order(seed))) for seed in range(8))
    met = [(people[name], one.part) for case in cases for name, one in case.people.items() if name in apart]
    assert met
    for person, part in met:
        assert part.presence in [fill(text, name=person.name) for text in person.presences]
        assert part.night[0].endswith(f", {person.errand}.")


def test_a_lone_monster_of_the_valleys_has_a_name_that_fits_in_a_sentence():
    plots = GAMES["sweet-valley-hell"].episodes.stock().plots
    foes = [foe for plot in plots for foe in (*plot.muscle, *plot.ambush.foes)]
    aliases = [foe.get("alias", "") for foe in foes if foe.get("count", 1) == 1 and "name" not in foe]
    assert aliases
    assert [alias for alias in aliases if not alias.startswith("The ") and "’s " not in alias] == []


def test_azazel_offers_no_help_on_the_night_that_he_is_stealing_the_election():
    stock = GAMES["sweet-valley-hell"].episodes.stock()
    finale = stock.but(plots=tuple(plot.but(finale=False) for plot in stock.plots if plot.finale))
    his = {choice.title for choice in stock.choices if "Azazel" in choice.text}
    assert his
    assert all(his.isdisjoint(card.title for card in write_episode(finale, Order(seed))) for seed in range(12))

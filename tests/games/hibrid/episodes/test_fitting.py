"""Foes fitted to the party: the closed forms against the forecast, and the chances that they are aimed at."""

from itertools import cycle, islice

import pytest

from homeroom.games.hibrid.episodes.fitting import chance_by_talk, fighter, fit, with_numbers
from homeroom.games.hibrid.model.genre import VITALITY, Damage
from homeroom.games.hibrid.model.person import Person
from homeroom.games.hibrid.model.state import HibridState
from homeroom.games.hibrid.odds.forecast import typical_party
from homeroom.games.hibrid.odds.skirmish import HibridSkirmish
from homeroom.games.hibrid.odds.standoff import blows_chances, talk_chance
from homeroom.games.hibrid.rules.cast.line_up import Tactics
from homeroom.table.forecast.simulation import Fights

EMPTY = HibridState(genre=VITALITY)


def party_of(size):
    students = islice(cycle(typical_party(VITALITY)), size)
    return [student.but(id=str(number)) for number, student in enumerate(students)]


def by_blows(party, fitted):
    return blows_chances([fighter(EMPTY, student) for student in party], fitted.foe)[fitted.foe.stun]


def test_talk_is_the_chance_of_enough_successes_before_three_failures():
    even = 210 / 400
    assert talk_chance([{"Shy": 3}], 3, needed=1, allowed=3, rolls=9) == pytest.approx(1 - (1 - even) ** 3)
    assert talk_chance([{"Shy": 3}], 3, needed=2, allowed=3, rolls=2) == pytest.approx(even * 171 / 400)


@pytest.mark.parametrize("size", [1, 2, 4, 8])
@pytest.mark.parametrize("edges", [None, -2, 1])
def test_blows_come_out_as_the_forecast_says(size, edges):
    """The forecast has everyone attack with their best skill, so here that is Jock."""
    party = [student.but(ranks=dict.fromkeys(student.ranks, 0) | {"Jock": 5}) for student in party_of(size)]
    fitted = fit(EMPTY, party, "normal", 1, edges=edges)
    foe = with_numbers(EMPTY, Person(id="foe", name="Foe"), fitted)
    story = EMPTY.but(cast={person.id: person for person in (*party, foe)})
    weapons = dict.fromkeys(story.cast, VITALITY.weapons["Something two-handed"])
    weapons["foe"] = Damage(average=int(foe.weapon))
    forecast = Fights(HibridSkirmish(story, party, [foe], weapons, Tactics(style="thrifty"), ""), seed=1).forecast(4000)
    # A party that is all out by the third round is rare enough to count as error.
    assert by_blows(party, fitted) == pytest.approx(sum(forecast.by_rounds[:3]), abs=0.05)


@pytest.mark.rule("V32")
@pytest.mark.parametrize("size", range(1, 9))
def test_on_normal_the_chances_are_those_that_the_rules_give(size):
    party = party_of(size)

    def showdown(level, edges, head_start):
        fitted = fit(EMPTY, party, level, 1, edges=edges)
        talk = chance_by_talk(EMPTY, party, fitted.against, fitted.needed - head_start, hurried=False)
        return talk + (1 - talk) * by_blows(party, fitted)

    ambush = fit(EMPTY, party, "normal", 1, edges=None)
    assert by_blows(party, ambush) == pytest.approx(0.9, abs=0.03)
    assert chance_by_talk(EMPTY, party, ambush.against, ambush.needed, hurried=True) == pytest.approx(0.9, abs=0.03)
    all_right, all_wrong = (0.82, 0.48) if size == 1 else (0.6, 0.24)
    assert showdown("normal", 1, 1) == pytest.approx(all_right, abs=0.055)
    assert showdown("normal", -2, 0) == pytest.approx(all_wrong, abs=0.05)
    assert showdown("easy", 0, 0) > showdown("normal", 0, 0) + 0.05 > showdown("hard", 0, 0) + 0.08


@pytest.mark.rule("V32")
def test_a_group_with_no_ite_gets_an_easier_showdown():
    without = EMPTY.but(rules=EMPTY.rules.but(ite="off"))
    usual, eased = (fit(story, party_of(2), "normal", 1, edges=0) for story in (EMPTY, without))
    assert eased.against < usual.against

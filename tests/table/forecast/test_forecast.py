import json
import threading
from math import sqrt
from pathlib import Path

import pytest

from benchmarks import by_commands
from homeroom.games import game_of
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import estimate
from homeroom.table.forecast import outcomes
from homeroom.table.forecast.forecasting import Forecasting
from homeroom.table.forecast.simulation import Fights
from tests.support.terminal import homeroom

ROOT = Path(__file__).parents[3]
BOATHOUSE = (ROOT / "examples/boathouse.toml").read_text("utf-8")


def valley(foes, party='{fight = "d6", sosh = "d6", count = 2}', more=""):
    return f'game = "sweet-valley-hell"\nparty = [{party}]\nfoes = [{foes}]\n{more}'


def encounter(text):
    return game_of(text).read_encounter(text)


@pytest.mark.parametrize(("players", "exact"), [("thrifty", 0.183999), ("wise", 0.633958)])
def test_the_forecast_agrees_with_the_exact_duel(players, exact):
    duel = valley(
        '{kind = "vamp"}', '{fight = "d6", sosh = "d6"}', f'tactics = {{players = "{players}", principal = "thrifty"}}'
    )
    low, high = Forecasting(encounter(duel), fights=1_000_000)().interval
    assert low < exact < high < low + 0.002


FIGHTS = {
    "speed and devour": valley('{kind = "void", count = 2, hit_points = 4}', more='tactics = {players = "thrifty"}'),
    "same-roll speed": valley(
        '{kind = "void", fight = "d8"}', more='house_rules = {speed = "same-roll", ties = "next-highest"}'
    ),
    "bonus die": valley(
        '{kind = "were-beast/raven-anthro", hit_points = 4}', more='tactics = {players = "all-in", approach = "sosh"}'
    ),
    "mind over body and possession": valley('{kind = "demon", hit_points = 5}', more='tactics = {players = "steady"}'),
    "entrance": valley('{kind = "vamp/smooth"}', '{fight = "d8", sosh = "d4", mind = 3, count = 2}'),
    "mob, archon and ghost": valley(
        '{kind = "ghost"}, {kind = "dead-walker", count = 3, hit_points = 2}, {kind = "archon/doubtful", mind = 3}'
    ),
    "telekinesis": BOATHOUSE,
    "armour and rolled damage": BOATHOUSE.replace('style = "all-in"', 'style = "thrifty"\nroll_damage = true')
    + "armour = 1\nstun = 16",
}


@pytest.mark.parametrize("text", FIGHTS.values(), ids=FIGHTS)
@pytest.mark.slow
def test_the_forecast_agrees_with_fights_played_command_by_command(text):
    fights = 400
    forecast, played = Forecasting(encounter(text), fights=50_000)(), by_commands.play(encounter(text), fights, seed=5)
    assert 0.05 < forecast.win < 0.95
    offers = {"entrance": "Chance of an Entrance", "possess": "Chance of a possession"}
    chances = {"win": forecast.win, "anyone_down": forecast.anyone_down} | {
        key: forecast.also.get(name, 0) for key, name in offers.items()
    }
    # Three standard errors, since many figures are compared at once.
    for name, chance in chances.items():
        assert abs(played[name] / fights - chance) <= 3 * sqrt(chance * (1 - chance) / fights), name
    spread = sqrt(
        sum(chance * (rounds - forecast.rounds) ** 2 for rounds, chance in enumerate(forecast.by_rounds, start=1))
    )
    assert abs(played["rounds"] / fights - forecast.rounds) <= 3 * spread / sqrt(fights)


def test_a_mob_of_thirty_is_no_stronger_than_one_of_three():
    three, thirty = (
        Forecasting(encounter(valley(f'{{kind = "dead-walker", count = {count}}}')))() for count in (3, 30)
    )
    assert three.win == thirty.win


@pytest.mark.parametrize("text", [valley('{kind = "vamp/queen"}'), BOATHOUSE], ids=["valley", "cove"])
def test_the_best_proposal_brings_the_fight_near_the_chance_asked_for(text):
    lined_up = encounter(text)
    before = Forecasting(lined_up, fair=80)()
    changed = next(
        change for ladder in lined_up.ladders() for change in ladder if change.words == before.proposals[0].change
    )
    assert before.win < 0.5
    assert Forecasting(changed.encounter, seed=7)().win == pytest.approx(0.8, abs=0.08)


@pytest.mark.parametrize("text", FIGHTS.values(), ids=FIGHTS)
def test_sharing_outcomes_among_fighters_and_changes_alters_no_forecast(text):
    shared = outcomes.Outcomes()
    for ladder in encounter(text).ladders():
        for change in ladder[2::-2]:
            skirmish = change.encounter.skirmish()
            together = Fights(skirmish, 1, shared).forecast(100)
            skirmish.kinds = range(len(skirmish.names))
            assert together == Fights(skirmish, 1).forecast(100), change.words


@pytest.mark.parametrize("fair", [20, 50, 90])
@pytest.mark.parametrize("text", [valley('{kind = "vamp"}'), BOATHOUSE], ids=["valley", "cove"])
@pytest.mark.slow
def test_the_search_finds_as_fair_a_change_as_trying_every_one_does(text, fair):
    lined_up, shared = encounter(text), outcomes.Outcomes()
    changes = [change for ladder in lined_up.ladders() for change in ladder]
    truth = {one.words: Fights(one.encounter.skirmish(), 9, shared).wins(10_000) / 10_000 for one in changes}
    forecast = Forecasting(lined_up, fair=fair)()
    for proposal in forecast.proposals:
        assert proposal.win == pytest.approx(truth[proposal.change], abs=0.04)
    found = truth[forecast.proposals[0].change] if forecast.proposals else forecast.win
    assert abs(found - fair / 100) < min(abs(win - fair / 100) for win in truth.values()) + 0.03


def test_the_limit_on_situations_is_for_each_fight_and_not_for_the_whole_search(monkeypatch):
    unlimited = Forecasting(encounter(BOATHOUSE), fair=80)()
    monkeypatch.setattr(outcomes, "MOST_SITUATIONS", 250)
    assert Forecasting(encounter(BOATHOUSE), fair=80)() == unlimited
    monkeypatch.setattr(outcomes, "MOST_SITUATIONS", 20)
    with pytest.raises(Refusal, match="over 20 situations"):
        Forecasting(encounter(BOATHOUSE))()


@pytest.mark.case("C21")
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("foe", ['{kind = "vamp"}', '{kind = "vamp", hit_points = 5, mob = false}'])
def test_what_is_already_so_is_never_proposed(foe, seed):
    # So few fights that the forecast is some points out, and any trial of the same fight looks like an improvement.
    lined_up = encounter(valley(foe))
    really = round(100 * Forecasting(lined_up)().win)
    proposed = {one.change for one in Forecasting(lined_up, 200, seed, fair=really)().proposals}
    assert not proposed & {"Vamp: just one", "Vamp: give each 5 hit points"}


@pytest.mark.case("C23")
def test_a_search_that_is_cut_short_has_the_whole_forecast_and_the_proposals_so_far():
    first, second, *_, whole = Forecasting(encounter(BOATHOUSE), fair=80).answers()
    assert [(one.win, one.cut_short, len(one.proposals)) for one in (first, second)] == [
        (whole.win, True, 0),
        (whole.win, True, 1),
    ]
    assert ("Time ran out" in second.assumptions[0], whole.cut_short) == (True, False)
    assert whole.assumptions == second.assumptions[1:]


def test_the_command_is_repeatable_and_names_its_limits(tmp_path):
    runs = [
        homeroom("forecast", ROOT / "examples/boathouse.toml", "--fights", 500, "--seed", 3, "--json").stdout
        for _ in range(2)
    ]
    assert (runs[0] == runs[1], json.loads(runs[0])["fights"]) == (True, 500)
    assert "It assumes:" in homeroom("forecast", ROOT / "examples/food-court-ambush.toml", "--fights", 500).stdout
    (tmp_path / "crowd.toml").write_text(valley('{kind = "vamp", count = 13, mob = false}'))
    refused = [
        homeroom("forecast", ROOT / "examples/boathouse.toml", "--fights", 10**8),
        homeroom("forecast", tmp_path / "crowd.toml"),
        homeroom("forecast", tmp_path / "none.toml"),
    ]
    assert [
        (one.exit_code, words in one.stderr)
        for one, words in zip(refused, ("10,000,000", "12 a side", "No such file"), strict=True)
    ] == [(2, True)] * 3


def test_the_page_of_matchups_is_up_to_date():
    win = Forecasting(encounter(valley('{kind = "vamp"}', '{fight = "d6", sosh = "d6", count = 2}')), 20_000)().win
    assert (
        f"| Vamp, standard | {estimate(win)} |"
        in (ROOT / "docs/matchups.md").read_text("utf-8").partition("## Parties")[2]
    )


def test_a_forecast_is_the_gms_uses_the_party_as_it_stands_and_does_not_hold_the_table(table):
    tiffany, foes = table.teen(), [{"kind": "dead-walker"}]
    assert table.refused(table.seat(tiffany), "line_up", foes=foes).code == "gm_only"
    with pytest.raises(Refusal, match="someone who can fight"):
        table.preview("gm", "line_up", foes=[{"kind": "ghost"}])
    answers = []
    with table.live._lock:
        asking = threading.Thread(target=lambda: answers.append(table.preview("gm", "line_up", foes=foes)))
        asking.start()
        asking.join(60)
    table.set(tiffany, body=1)
    assert table.preview("gm", "line_up", foes=foes).win < answers[0].win - 0.2


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_fight_file_can_bring_its_own_monster(line_end):
    lines = [
        'game = "sweet-valley-hell"',
        'tactics = { players = "thrifty", principal = "thrifty" }',
        'party = [{ fight = "d6", sosh = "d6" }]',
        'foes = [{ kind = "mirror" }]',
        'kinds.mirror = { name = "Mirror", variants.usual = { label = "Usual", body = 5, fight = "d6" } }',
    ]
    text = line_end.join(lines)
    assert Forecasting(game_of(text).read_encounter(text), 20_000)().win == pytest.approx(0.5, abs=0.015)

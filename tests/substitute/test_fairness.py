from homeroom.games import GAMES
from homeroom.substitute.writer.episode import as_case
from homeroom.substitute.writer.fairness import unfairness
from tests.support.small_case import GAME, TITLE, small_pack


def faults(changes=None):
    game = GAMES[GAME]
    return " ".join(unfairness(as_case(game.read_pack(game.opening, small_pack(changes)).cards)))


def test_a_mystery_that_can_be_solved_can_still_be_unfair():
    found = faults({"Peanut shells": {"rules_out": {"who": ["Coach", "Dot"]}}})
    for fault in ("five or six suspects", "two people lie", "without The gym", "settles who", "two clues put together"):
        assert fault in found
    assert "without Kimber" not in found


def test_a_route_has_to_follow_leads():
    leads = ["Peanut shells", "A ladder", "No sulphur", "Dry straw"]
    assert "Following its leads" in faults()
    assert "Following its leads" not in faults({TITLE: {"leads": leads}})
    assert "Following its leads" in faults({TITLE: {"leads": leads, "segments": 3, "start": "The diner"}})

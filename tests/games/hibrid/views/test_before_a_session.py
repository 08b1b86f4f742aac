"""What the Director is told before starting a session."""

import pytest

from tests.support.cove import CoveTable

pytestmark = pytest.mark.rule("V23")


def card(table):
    (prompt,) = table.prompts("session")
    return prompt.details[1:], [option.label for option in prompt.options]


def test_whoever_is_still_hurt_is_named_and_a_rest_is_offered_once_it_would_help():
    table = CoveTable(None)
    wren, zoe, voss = table.student("Wren"), table.student("Zoë"), table.adult()
    table.gm("start_session")
    table.harm(voss, 2)
    table.harm(wren, 11)
    table.gm("end_session")
    bleeding = "Wren is still unconscious and bleeding, at −1 of 10 STUN."
    assert card(table) == ((f"{bleeding} A rest won’t help until the bleeding is stopped.",), ["Start session 2"])

    table.set(wren, stable=True)
    table.harm(zoe, 3)
    hurt = ("Wren is still unconscious, at −1 of 10 STUN.", "Zoë is still at 7 of 10 STUN.")
    assert card(table) == ((*hurt, "Only a rest brings back STUN."), ["Start session 2", "Call a rest"])

    table.answer("session", "rest")
    assert (table.stun(wren), card(table)) == (10, ((), ["Start session 2"]))

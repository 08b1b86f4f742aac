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


def test_an_unconscious_npc_with_a_card_is_named_to_the_director_alone():
    table = CoveTable(None)
    wren, _ = table.student("Wren"), table.gm("write_note", topic="NPCs", title="Voss", alias="The Glazier")
    for npc in (table.adult(name="Voss"), table.adult(name="Clay boy")):
        table.harm(npc, table.stun(npc))
        table.insist("move", character=npc, place="backstage")
    assert [detail.partition(",")[0] for detail in card(table)[0][:-1]] == ["Voss is still unconscious"]
    assert "Voss" not in table.view(table.seat(wren)).model_dump_json()

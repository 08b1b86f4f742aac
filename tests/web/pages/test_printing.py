import pytest

from tests.support.tables import bearer


@pytest.mark.case("C18")
def test_a_handout_has_only_the_told_half_and_a_whole_card_keeps_the_other_apart(table, client):
    hidden = {field: f"MARKER {field}" for field in ("secret", "wants", "knows", "hides", "voice")}
    text = "Tall. %%MARKER aside%% Lives at [[MARKER lair]]."
    kip = table.gm("write_note", topic="NPCs", title="MARKER name", alias="Lifeguard", text=text, **hidden).created[0]
    table.gm("write_note", topic="Places", title="MARKER lair")
    url, gm = f"/t/{table.live.id}/print/desk?card={kip}", bearer(table.keys["gm"])
    handout, whole = client.get(f"{url}&told=true", headers=gm).text, client.get(url, headers=gm).text
    assert ("Lifeguard" in handout, "Lives at a certain place." in handout, "MARKER" in handout) == (True, True, False)
    told, never = whole.partition('class="told"')[2].split('class="never"')
    assert "MARKER" not in told
    assert [words for words in (*hidden.values(), "MARKER aside", "MARKER lair") if words not in never] == []

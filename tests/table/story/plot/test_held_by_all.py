"""A card that each player came by in private is as good as told to everyone."""

SMOKE = "Smoke rises from [[The Boathouse]]."


def test_a_card_that_every_player_holds_is_named(table, ana, ben, write, pages):
    boathouse, smoke = write("The Boathouse", topic="Places"), write("Smoke", SMOKE)
    table.gm("tell_note", note=boathouse, seat=ben)
    assert list(table.refused("gm", "say", text=SMOKE).items) == ["Smoke rises from somewhere."]
    table.gm("say", text=SMOKE, to=ben)
    table.send(ben, "pass_on", note=boathouse, seat=ana)
    assert table.preview("gm", "write_note", note=smoke).vague == ()
    assert table.preview("gm", "prepare_scene", read_aloud=SMOKE).vague == ()
    for entry in table.gm("say", text=SMOKE), table.gm("tell_note", note=smoke):
        assert [line.text for line in entry.lines] == [SMOKE]
    table.join("Cy")
    assert not table.view().desk.outdated


def test_a_card_that_they_hold_under_different_titles_is_not(table, ana, ben, write):
    card = write("Count Orlo", topic="NPCs")
    table.gm("tell_note", note=card, seat=ana)
    table.insist("tell_note", note=card, seat=ben, alias="Mr. Sunny")
    assert list(table.refused("gm", "say", text="[[Count Orlo]] waits.").items) == ["Someone waits."]


def test_an_undo_does_not_list_the_filling_in_of_a_link(table, ana, ben, write):
    table.gm("tell_note", note=write("Smoke", SMOKE))
    telling = table.gm("tell_note", note=(boathouse := write("The Boathouse", topic="Places")), seat=ben)
    table.send(ben, "pass_on", note=boathouse, seat=ana)
    assert not any("notebook" in item for item in table.refused("gm", "undo", entry=telling.number).items)


def test_a_link_with_no_card_reads_as_a_place_where_one_is_wanted(table):
    card = table.preview("gm", "write_note", text="Often seen at [[The Pier]]. Look at [[It]].").card
    assert card.text == "Often seen at a certain place. Look at something."


def test_a_choice_that_was_posed_under_an_alias_is_listed_once(table, ana, write):
    table.gm("tell_note", note=(card := write("Count Orlo", topic="NPCs", alias="Mr. Sunny")))
    choice = {
        "text": "Follow [[Count Orlo]]?",
        "options": [{"text": "Yes", "consequence": "[[Count Orlo]] sees."}, "No"],
    }
    table.gm("prepare_scene", title="Dusk", choices=[choice])
    table.gm("pose_choice", **choice)
    assert " ".join(table.refused("gm", "delete_note", note=card, ask=True).items).count("Follow") == 1

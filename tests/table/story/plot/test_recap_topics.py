"""Who is who, in a recap's lists and in its quotations."""

from random import Random

from homeroom.table.core.lines import public
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import Played
from tests.support.cove import CoveTable
from tests.support.episodes import Evening
from tests.support.recaps import words


def test_the_lists_call_a_player_by_their_characters_name(table, write):
    tiffany = table.teen()
    seat = table.seat(tiffany)
    table.insist("edit_character", character=tiffany, name="Wren")
    table.gm("tell_note", note=write("Ink"), seat=seat)
    table.gm("say", text="Look out.", to=seat)
    learned = table.live.recap("gm", 1).sections["What was learned"]
    assert learned == ("Ink", "Wren is told of “Ink”", "A whisper to Wren: “Look out.”")


def test_a_choice_that_has_an_alias_says_who_that_is_while_the_unmasking_stands(table, ana):
    coach = table.monster("vamp", name="Zimmer", alias="The Mascot")
    choice = table.gm("pose_choice", text="Trust the Mascot?", options=["Yes", "No"]).created[0]
    table.gm("close_choice", choice=choice, option=0)
    undo = table.undo(table.gm("reveal", character=coach, facets=["name"]))
    assert "Zimmer" not in str(table.live.recap(ana, 1))
    table.undo(undo)
    table.set(coach, name="Coach Zimmer")
    assert table.live.recap(ana, 1).sections["Choices"] == ("Trust the Mascot? → Yes (the Mascot is Coach Zimmer)",)


def test_someone_whose_card_spoke_for_them_has_one_name_in_the_lists(table, ana):
    card = table.gm("write_note", topic="NPCs", title="Zimmer", alias="The Mascot").created[0]
    table.gm("say", speaker=card, text="Go home now.")
    table.gm("reveal", character=table.gm("bring_on", note=card).created[0], facets=["name"])
    assert table.live.recap(ana, 1).sections["Who spoke"] == ("At the table: Zimmer",)


def test_a_foe_who_leaves_a_fight_in_the_cove_got_away_and_a_bystander_did_not():
    table = CoveTable(None)
    wren, voss, dee = table.student("Wren"), table.adult(), table.adult("Dee")
    table.gm("start_session")
    attack = table.insist("attempt", character=voss, using="STR", target=wren, damage="1", face=20)
    table.send(table.seat(wren), "oppose", task=attack.created[0], face=1)
    _, exit = (table.insist("move", character=one, place="backstage") for one in (dee, voss))
    before = table.live.recap(table.seat(wren), 1).sections
    table.undo(exit)
    after = table.live.recap(table.seat(wren), 1).sections
    table.host.close()
    assert (before["Who got away"], "Who got away" in after) == (("Mr. Voss",), False)


def test_speeches_are_not_joined_across_another_speaker(table, ana, write):
    kip, lou = (write(name, topic="NPCs") for name in ("Kip", "Lou"))
    for speaker, text in ((kip, "I saw it."), (lou, "You did not."), (kip, "Yes I did.")):
        table.gm("say", speaker=speaker, text=text)
    assert table.live.recap(ana, 1).account[-1].shared == ["Lou says, “You did not.”", "Kip says, “Yes I did.”"]


def test_you_is_not_both_the_party_and_one_of_them(table):
    tiffany, vamp = table.teen(), table.monster("vamp", name="Laurel", alias="Pale girl")
    other = table.teen(name="Heather")
    table.fight(tiffany, vamp, [6], [1])
    assert words(table, table.seat(tiffany)).startswith("The group meets the pale girl. You win an exchange with")
    assert words(table, table.seat(other)).startswith("You meet the pale girl. Tiffany wins an exchange with")


def test_one_search_with_two_finds_is_told_as_one():
    finds = [public(one).noted("learned", sentence=f"A search, “Dig”, turns up “{one}”") for one in ("Ink", "Key")]
    (chapter,) = recap("", Played(finds), "ana").account
    assert chapter.text == "A search, “Dig”, turns up “Ink”. That search also turns up “Key”."


def test_in_an_episode_for_several_each_character_goes_by_name():
    evening = Evening("sweet-valley-hell", players=2).begin()
    evening.play_at_random(Random(1), patience=0.95)
    first, second = ([chapter.shared for chapter in evening.live.recap(seat, 1).account] for seat in evening.seats)
    evening.host.close()
    assert [*filter(None, first)] == [*filter(None, second)]

"""A deletion says what depends on it, leaves nothing that leads nowhere, and is undone whole."""

import pytest

from homeroom.table.story.plot.ties import name_at_desk
from tests.support.evenings import add_picture

pytestmark = pytest.mark.case("C16", "C19")


def make(table, type, **fields):
    return table.gm(type, **fields).created[0]


def warnings(table, type, **fields):
    """Goes ahead, and then undoes it."""
    before = table.state.story
    items = table.refused("gm", type, ask=True, **fields).items
    assert table.state.story == before
    deletion = table.insist(type, ask=True, **fields)
    assert table.state.story != before
    table.gm("undo", entry=deletion.number)
    assert table.state.story == before
    return list(items)


def ends(table):
    story = table.state.story
    return [(name_at_desk(story, tie.source), name_at_desk(story, tie.target)) for tie in story.ties.values()]


def test_what_nothing_depends_on_goes_at_once(table):
    table.gm("delete_note", note=make(table, "write_note", title="Gym", text="[[Gym]]"), ask=True)
    table.gm("drop_scene", scene=make(table, "prepare_scene", title="Gym"), ask=True)
    table.gm("drop_clock", clock=make(table, "set_clock", title="Gym", segments=4), ask=True)
    story = table.state.story
    assert (story.notes, story.scenes, story.clocks) == ({}, {}, {})


def test_a_card_that_a_clock_and_a_waiting_consequence_link_to(table):
    ana, kip = table.join("Ana"), make(table, "write_note", topic="NPCs", title="Kip")
    table.gm("set_clock", title="Doom", segments=2, words=["[[Kip]] wakes"])
    options = [{"text": "Keep it", "consequence": "[[Kip]] comes for it"}, {"text": "Drop it"}]
    table.send(ana, "vote", choice=make(table, "pose_choice", text="The key?", options=options), option=0)
    assert warnings(table, "delete_note", note=kip) == ["Links from “Doom” and “The key?” will lead nowhere."]


def test_a_card_that_a_prepared_choice_links_to(table):
    ledger = make(table, "write_note", title="Ledger")
    table.gm("prepare_scene", title="Gym", choices=[{"text": "Burn [[Ledger]]?", "options": ["Yes", "No"]}])
    assert warnings(table, "delete_note", note=ledger) == ["Links from “Burn Ledger?” will lead nowhere."]


def test_a_deleted_clocks_words_stop_waiting_for_the_gm(table):
    clock = make(table, "set_clock", title="Doom", segments=2, words=["Smoke"])
    table.gm("tick_clock", clock=clock)
    assert warnings(table, "drop_clock", clock=clock) == [
        "“Doom” has untold words for 1 segment. They will be deleted too."
    ]
    table.gm("drop_clock", clock=clock)
    assert table.state.story.cues == {}


def test_a_persons_card(table):
    kip, dot = (make(table, "write_note", topic="NPCs", title=name) for name in ("Kip", "Dot"))
    table.gm("write_note", title="Gym", secret="[[kip]] hides here")
    table.gm("prepare_scene", title="The rally", cards=[kip])
    table.gm("set_tie", source=kip, words="owes", target=dot)
    assert warnings(table, "delete_note", note=kip) == [
        "Links from “Gym” will lead nowhere.",
        "It will be missing from the scene “The rally”.",
        "The tie “Kip · owes · Dot” will go too.",
    ]
    ana = table.join("Ana")
    table.gm("tell_note", note=kip, seat=ana)
    table.gm("say", text="Psst", speaker=kip, to=ana)
    assert warnings(table, "delete_note", note=kip)[2:] == [
        "Ana will keep what they were told.",
        "The tie “Kip · owes · Dot” will stay, as a player has heard of that person. A secret tie stays secret.",
        "Private messages to and from them will stay.",
    ]
    table.gm("delete_note", note=kip)
    assert ends(table) == [("Kip (deleted)", "Dot")]


def test_ties_stay_with_an_npc_whose_card_is_deleted(table):
    teen, kip = table.teen("Tiffany"), make(table, "write_note", topic="NPCs", title="Kip")
    table.gm("set_tie", source=kip, words="owes", target=teen)
    table.gm("bring_on", note=kip)
    assert warnings(table, "delete_note", note=kip) == ["“Kip” will stay in the cast, with no card."]
    table.gm("delete_note", note=kip)
    assert ends(table) == [("Kip", "Tiffany")]


def test_ties_stay_with_the_card_of_a_deleted_npc(table):
    teen, kip = table.teen("Tiffany"), make(table, "add_npc", name="Kip")
    table.gm("set_tie", source=kip, words="owes", target=teen)
    table.gm("write_note", topic="NPCs", title="Kip")
    assert warnings(table, "delete_character", character=kip) == [
        "Players will be told: “Kip leaves.”",
        "This deletes the sheet of “Kip”.",
        "The desk keeps the card “Kip”.",
        "Players keep what they have learned.",
    ]
    table.gm("delete_character", character=kip)
    assert ends(table) == [("Kip", "Tiffany")]


@pytest.mark.case("C8")
def test_a_tie_never_moves_from_a_name_to_its_mask(table):
    teen, brent = table.teen("Tiffany"), make(table, "write_note", topic="NPCs", title="Brent")
    table.gm("tell_note", note=brent)
    table.gm("set_tie", source=brent, words="owes", target=teen)
    table.monster("vamp", name="Brent", alias="Pale guy")
    table.gm("delete_note", note=brent)
    assert [tie.source for tie in table.state.story.ties.values()] == [brent]


def test_a_card_of_a_mystery(table):
    case = make(table, "write_note", topic="Threads", title="The case", part={"start": "Gym"})
    gym = make(table, "write_note", topic="Places", title="Gym", part={"case": "The case"})
    assert warnings(table, "delete_note", note=gym) == [
        "It will be missing from the mystery “The case”, where “The case” will still name it."
    ]
    assert warnings(table, "delete_note", note=case) == [
        "Its mystery can’t be played without it, which leaves 1 card with none."
    ]
    table.gm("write_note", title="Gossip", text="[[Gym]]")
    assert table.refused("gm", "delete_mystery", note=case).items == ("Links from “Gossip” will lead nowhere.",)


def test_a_scene(table):
    later = make(table, "prepare_scene", title="Prom")
    options = [{"text": text, "consequence": "Trouble", "scene": later} for text in ("Sign", "Run")]
    table.gm("prepare_scene", title="Gym", choices=[{"text": "Well?", "options": options}])
    table.gm("close_choice", choice=make(table, "pose_choice", text="Now?", options=options), option=1)
    table.gm("start_scene", scene=later)
    playing, *consequences = warnings(table, "drop_scene", scene=later)
    assert playing.startswith("“Prom” is being played.")
    assert consequences == [
        "The consequence of “Sign” will come back in the session after it is picked, and not in “Prom”.",
        "The consequence of “Run” will come back in session 2, and not in “Prom”.",
    ]


def test_a_clock(table):
    clock = make(table, "set_clock", title="Doom", segments=4, shown=True, words=["Smoke", "", "Fire"])
    table.gm("tick_clock", clock=clock)
    assert warnings(table, "drop_clock", clock=clock) == [
        "The clock “Doom” will disappear for the players too.",
        "“Doom” has untold words for 2 segments. They will be deleted too.",
    ]


def test_a_picture(table):
    add_picture(table, title="Map")
    (picture,) = table.state.story.pictures
    table.gm("say", text="Look", to=table.join("Ana"), picture=picture)
    table.gm("show_picture", picture=picture)
    assert table.refused("gm", "remove_picture", picture=picture).items == (
        "It has been shown, and will leave the log.",
        "It was sent in a private message.",
    )


@pytest.mark.case("C19")
def test_a_tie_stays_when_both_cards_are_deleted_and_one_deletion_is_undone(table):
    cards = [table.gm("write_note", topic="NPCs", title=title).created[0] for title in ("Mindy", "Orlovsky")]
    table.gm("set_tie", source=cards[0], words="serves", target=cards[1], secret=True)
    npcs = [table.gm("bring_on", note=card).created[0] for card in cards]
    first, _ = (table.gm("delete_note", note=card) for card in cards)
    table.undo(first)
    assert [(tie.source, tie.target) for tie in table.state.story.ties.values()] == [(cards[0], npcs[1])]


def test_deleting_an_npc_lists_the_roll_that_it_calls_off(table):
    tiffany, vamp = table.teen(), table.monster("vamp", name="Vesper")
    table.send(table.seat(tiffany), "exchange", character=tiffany, target=vamp, skill="fight", real_dice=True)
    assert warnings(table, "delete_character", character=vamp)[0] == (
        "The Fight exchange between Vesper and Tiffany is off. Nothing is spent."
    )


def test_a_deletion_that_is_undone_a_second_time_has_one_label(table):
    deletion = table.gm("delete_note", note=table.gm("write_note", title="Vesper").created[0])
    (line,) = table.undo(table.undo(table.undo(deletion))).lines
    assert (line.label, line.text) == ("Undone", "Card deleted: Vesper")


def test_a_scene_that_holds_anything_is_asked_about(table):
    choices = [{"text": "Well?", "options": [{"text": "Yes"}, {"text": "No"}]}]
    cards = [make(table, "write_note", title="Gym")]
    scene = make(table, "prepare_scene", title="Prom", read_aloud="Music.", cards=cards, choices=choices)
    assert warnings(table, "drop_scene", scene=scene) == [
        "You will lose its words to read aloud and its 1 prepared choice.",
        "The desk keeps its 1 card.",
    ]


def test_redoing_a_deletion_lists_what_depends_on_the_card(table):
    undone = table.undo(table.gm("delete_note", note=table.gm("write_note", title="Vesper").created[0]))
    table.gm("write_note", title="The crypt", text="[[Vesper]] sleeps here.")
    assert list(table.refused("gm", "undo", entry=undone.number).items) == ["Links from “The crypt” will lead nowhere."]


def test_a_consequence_outlasts_the_scene_in_which_its_choice_was_made(table):
    options = [{"text": "Lie", "consequence": "He finds the boat"}, {"text": "Tell him"}]
    scene = table.gm("prepare_scene", title="The pier", choices=[{"text": "Well?", "options": options}]).created[0]
    table.gm("start_scene", scene=scene)
    table.gm("close_choice", choice=table.gm("pose_choice", text="Well?", options=options).created[0], option=0)
    table.gm("set_scene", title="The diner")
    table.insist("drop_scene", scene=scene, ask=True)
    table.gm("end_session")
    table.gm("start_session")
    assert "He finds the boat" in str(table.view().prompts)


def test_a_link_to_a_deleted_card_still_names_its_npc(table):
    kip = make(table, "write_note", topic="NPCs", title="Kip")
    table.gm("bring_on", note=kip)
    table.gm("set_clock", title="Doom", segments=2, words=["[[Kip]] wakes"])
    assert warnings(table, "delete_note", note=kip)[0] == (
        "Links from “Doom” will lead to no card, but players will still read “Kip” there."
    )


@pytest.mark.parametrize("unknown", [None, "Unknown number"])
def test_an_npc_deleted_after_their_card_lists_their_links_and_messages(table, unknown):
    ana, card = table.join("Ana"), make(table, "write_note", topic="NPCs", title="Kip", alias="Mr. Sunny")
    table.gm("write_note", title="Gym", text="[[Kip]] hides here")
    table.gm("set_clock", title="Doom", segments=2, words=["[[Kip]] wakes"])
    table.gm("say", text="Psst", speaker=card, to=ana, unknown=unknown)
    kip = make(table, "bring_on", note=card)
    assert "Links from" not in str(warnings(table, "delete_character", character=kip))
    links = "Links from “Gym” and “Doom” will lead to no card, but players will still read “Mr. Sunny” there."
    assert links in warnings(table, "delete_note", note=card)
    table.gm("delete_note", note=card)
    asked = warnings(table, "delete_character", character=kip)
    assert {links, "Private messages to and from them will stay."} <= set(asked)
    table.gm("delete_character", character=kip)
    table.gm("say", text="[[Kip]] is gone.")
    assert "Mr. Sunny" in table.told(ana)[-1]


@pytest.mark.parametrize(("alias", "known_as"), [("", "Jenny"), ("Pale girl", "Pale girl")])
def test_a_link_to_someone_met_keeps_the_name_they_know_with_both_npc_and_card_deleted(table, alias, known_as):
    ana, card = table.join("Ana"), make(table, "write_note", topic="NPCs", title="Jenny", alias=alias)
    table.gm("delete_character", character=make(table, "bring_on", note=card))
    table.gm("delete_note", note=card)
    table.gm("start_scene", scene=make(table, "prepare_scene", read_aloud="[[Jenny]] put her there."))
    assert table.view(ana).scene_text == f"[[{known_as}]] put her there."


def test_a_link_keeps_the_alias_they_know_when_the_card_is_deleted_before_the_npc(table):
    ana, card = table.join("Ana"), make(table, "write_note", topic="NPCs", title="Jenny", alias="Pale girl")
    jenny = make(table, "bring_on", note=card)
    table.insist("delete_note", note=card)
    table.insist("delete_character", character=jenny)
    table.insist("start_scene", scene=make(table, "prepare_scene", read_aloud="[[Jenny]] hid it."))
    assert table.view(ana).scene_text == "[[Pale girl]] hid it."


def test_undoing_the_writing_of_a_card_that_was_edited_asks_once(table):
    written = table.gm("write_note", title="Gym", topic="Places")
    table.gm("write_note", note=written.created[0], text="Damp.")
    table.gm("write_note", title="Gossip", text="[[Gym]]")
    asked = table.refused("gm", "undo", entry=written.number)
    assert asked.items == ("Links from “Gossip” will lead nowhere.", "This would be undone too:", "Card changed: Gym")
    table.gm("undo", entry=written.number, confirm=[asked.confirm])


def test_undoing_the_writing_of_a_card_warns_as_deleting_it_does(table):
    written = table.gm("write_note", title="Gym", topic="Places")
    table.gm("write_note", title="Gossip", text="[[Gym]]")
    asked = table.refused("gm", "undo", entry=written.number)
    assert asked.message.startswith("That deletes “Gym”.")
    assert asked.items == ("Links from “Gossip” will lead nowhere.",)


def test_bringing_back_a_card_that_was_written_again_asks_first(table):
    deletion = table.gm("delete_note", note=table.gm("write_note", title="Kip").created[0])
    table.gm("write_note", title="kip", text="Again.")
    question = table.refused("gm", "undo", entry=deletion.number)
    assert (question.code, question.items) == ("second_card", ("Kip",))

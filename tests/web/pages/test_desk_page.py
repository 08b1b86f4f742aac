"""What the desk's page is sent, and the commands that only it needs."""

import html
import json
import re
from urllib.parse import quote

import pytest
import tomli_w

from homeroom.table.core.columns import column
from homeroom.table.core.model import stamp
from homeroom.table.core.prep import Note
from tests.support.cove import CoveTable
from tests.support.desk import asking_for, desk_painter
from tests.support.tables import bearer
from tests.support.valley import ValleyTable

TYPED = "\"'><x-typed>{{7*191}}"


def panels(table, *opened):
    return json.loads(desk_painter(table, *opened)(table.view()))["panels"]


def make(table, type, **fields):
    return table.gm(type, **fields).created[0]


def test_a_player_who_asks_for_the_desk_gets_their_own_page(table, client):
    ana, card = table.join("Ana"), make(table, "write_note", title="Brent", secret="He did it")
    address = f"/t/{table.live.id}/panels?dialog={quote(asking_for('card', card))}"
    for seat, eyes, is_sent in (("gm", "", True), (ana, "", False), ("gm", f"&as={ana}", False)):
        with client.websocket_connect(address + eyes, headers=bearer(table.keys[seat])) as socket:
            assert ("He did it" in socket.receive_text()) == is_sent


def test_saving_a_card_sends_as_much_with_500_cards_as_with_5(tmp_path):
    def sent(count):
        table = ValleyTable(tmp_path)
        card = make(table, "write_note", topic="NPCs", title="Azazel", text="Runs for mayor")
        cards = [{"topic": "NPCs", "title": f"Voter {number}", "text": "Votes"} for number in range(count - 1)]
        table.gm("load_pack", text=tomli_w.dumps({"game": table.game, "cards": cards}))
        paint = desk_painter(table, "card", card)
        rows = json.loads(paint(table.view()))["slots"]["desk-card-rows"]
        table.gm("write_note", note=card, text="Wins")
        message = paint(table.view())
        table.host.close()
        return len(rows), len(message)

    (few_rows, few), (many_rows, many) = sent(5), sent(500)
    assert (few_rows, many_rows, many) == (5, 30, few)


def test_a_column_works_out_only_what_has_changed():
    asked, keeper = [], Note(id="", topic="", text="")
    texts = column(lambda note: asked.append(note.text) or note.text)
    a, b, c, d = (Note(id=text, topic="", text=text) for text in "abcd")
    assert ["".join(texts(keeper, notes)) for notes in ([a, b], [a, c], [a, c, d], [a, d], [])] == [
        "ab",
        "ac",
        "acd",
        "ad",
        "",
    ]
    assert "".join(asked) == "abcdd"


def test_the_arrows_move_a_scene_one_step_through_the_sessions_and_back(table):
    scenes = {
        title: make(table, "prepare_scene", title=title, session=int(session))
        for title, session in ["a1", "b1", "c1", "d2", "e0"]
    }

    def step(way):
        row = panels(table)[f"desk-scene-row-{scenes['a']}"]
        fields = json.loads(html.unescape(re.search(f"move-{way}[^>]*data-send='([^']*)'", row)[1]))
        table.gm(fields.pop("type"), **fields)
        return " ".join(f"{scene.title}{scene.session or 0}" for scene in table.view().desk.scenes)

    down = ["b1 a1 c1 d2 e0", "b1 c1 a1 d2 e0", "b1 c1 a2 d2 e0", "b1 c1 d2 a2 e0", "b1 c1 d2 a0 e0", "b1 c1 d2 e0 a0"]
    assert [step("down") for _ in down] == down
    assert [step("up") for _ in down] == [*down[-2::-1], "a1 b1 c1 d2 e0"]


def test_one_foe_or_choice_of_a_scene_is_changed_and_the_rest_stay(table):
    scene = make(table, "prepare_scene", title="The gym", foes=[{"kind": "vamp", "bonus_skill": "sosh"}])
    table.gm("set_scene_foe", scene=scene, **{"foe.kind": "vamp", "foe.count": "2", "foe.name": ""})
    assert table.state.story.scenes[scene].foes == (
        {"kind": "vamp", "bonus_skill": "sosh"},
        {"kind": "vamp", "count": 2},
    )
    for fields, code in (
        ({"place": 2}, "part_changed"),
        ({"place": 0, "seen": "another"}, "part_changed"),
        ({"foe": {"kind": "vamp", "count": "many"}}, "malformed"),
        ({}, "malformed"),
    ):
        assert table.refused("gm", "set_scene_foe", scene=scene, **fields).code == code
    table.refused("gm", "set_scene_foe", scene=scene, foe={"kind": "dragon"})
    table.gm("set_scene_foe", scene=scene, place=0)
    for number in range(10):
        table.gm("set_scene_choice", scene=scene, text=str(number), options=["Yes", "No"])
    assert table.refused("gm", "set_scene_choice", scene=scene, text="?", options=["a", "b"]).code == "scene_full"
    assert table.refused("gm", "set_scene_choice", scene=scene, place=0, text="?").code == "malformed"
    table.gm("set_scene_choice", scene=scene, place=1)
    table.gm("set_scene_choice", scene=scene, place=0, text="Sign?", options=["Yes", "No"])
    saved = table.state.story.scenes[scene]
    assert (saved.foes, [choice.text for choice in saved.choices]) == (
        ({"kind": "vamp", "count": 2},),
        ["Sign?", *"23456789"],
    )


def test_undoing_one_edit_of_a_scene_leaves_a_later_one_unless_it_built_on_it(table):
    scene = make(table, "prepare_scene", title="The gym")
    aloud, first = (
        table.gm("prepare_scene", scene=scene, read_aloud="Dark"),
        table.gm("set_scene_foe", scene=scene, foe={"kind": "vamp"}),
    )
    table.gm("set_scene_foe", scene=scene, foe={"kind": "human"})
    table.gm("prepare_scene", scene=scene, title="The pool")
    table.gm("undo", entry=aloud.number)
    assert table.refused("gm", "undo", entry=first.number).items == ("Scene changed: The gym (foes)",)
    table.restart()
    saved = table.state.story.scenes[scene]
    assert (saved.title, saved.read_aloud, len(saved.foes)) == ("The pool", "", 2)


def test_a_scenes_words_to_read_aloud_are_not_replaced_unseen(table):
    scene = make(table, "prepare_scene", title="The gym", read_aloud="Theirs")
    assert (
        table.refused("gm", "prepare_scene", scene=scene, read_aloud="Mine", seen=stamp("")).code == "edited_meanwhile"
    )


def test_the_latest_changes_are_few_and_outlast_an_undo_and_a_restart(table):
    entries = [table.gm("write_note", title=str(number)) for number in range(8)]
    table.gm("say", text="Not prep")
    table.undo(entries[-1])
    table.restart()
    assert [(line.label, line.text, line.struck) for entry in table.live.latest_prep for line in entry.lines] == [
        ("Undone", "Card written: 7", False),
        *(("", f"Card written: {number}", number == 7) for number in (7, 6, 5, 4, 3)),
    ]


@pytest.mark.case("C19")
def test_the_desk_offers_no_undo_of_a_relatives_card_which_would_take_the_character_too(tmp_path):
    table = ValleyTable(tmp_path)
    table.send(table.join("Ana"), "build", fight="d6", sosh="d6", relatives=[{"name": "Petey"}])
    assert table.state.story.notes
    assert (table.live.latest_prep, table.live.shown_log.prep_before(2**53, 10)) == ((), [])


@pytest.mark.parametrize(("kind", "foe"), [(ValleyTable, "vamp"), (CoveTable, "adult")])
def test_nothing_on_the_desk_takes_typed_text_for_markup_or_breaks_on_what_is_deleted(tmp_path, kind, foe):
    table = kind(tmp_path)
    texts = dict.fromkeys(("title", "text", "secret", "wants", "alias"), TYPED)
    card, twin = (make(table, "write_note", topic="NPCs", **texts | {"hides": f"[[{TYPED}]]"}) for _ in range(2))
    make(table, "write_note", topic=TYPED, text=TYPED)
    table.gm("set_tie", source=card, target=twin, words=TYPED)
    table.gm("set_clock", title=TYPED, segments=2, words=[TYPED])
    table.gm("set_clock", title="No words", segments=2)
    later = make(table, "prepare_scene", title=TYPED)
    choice = {"text": TYPED, "options": [TYPED, {"text": TYPED, "consequence": TYPED, "scene": later}]}
    scene = make(
        table, "prepare_scene", title=TYPED, cards=[card, twin], foes=[{"kind": foe, "name": TYPED}], choices=[choice]
    )
    sheets = [
        ("card", card),
        ("card", twin),
        ("scene", scene),
        ("title", "?" + TYPED),
        ("clocks",),
        ("ties",),
        (TYPED,) * 5,
    ]
    assert "older card of the same name" in panels(table, "card", twin)[f"desk-links-{twin}"]
    for _ in range(2):
        for sheet in sheets:
            drawn = "".join(panels(table, *sheet).values())
            assert ("&lt;x-typed&gt;" in drawn, "<x-typed" in drawn) == (True, False)
        if card in table.state.story.notes:
            table.gm("delete_note", note=card)
            table.gm("drop_scene", scene=later)
    table.host.close()


def test_a_new_scene_goes_with_the_last_one_unless_that_session_is_over(table):
    def planned_for():
        form = re.search(r"<form[^>]*id=\"new-scene\"[^>]*>", "".join(panels(table).values()))[0]
        return int(re.search(r'"session": (\d+)', html.unescape(form))[1])

    table.gm("prepare_scene", title="The gym", session=1)
    assert planned_for() == 1
    table.gm("end_session")
    assert planned_for() == 2


def test_a_deletion_that_is_undone_twice_has_one_way_to_redo_it(table):
    deletion = table.gm("delete_note", note=make(table, "write_note", title="Orlov"))
    table.undo(table.undo(table.undo(deletion)))
    assert "".join(panels(table).values()).count('aria-label="Take back the undo of: Card deleted: Orlov"') == 1


def test_a_card_that_a_link_offers_to_write_is_not_taken_for_a_person(table):
    assert '<option value="Notes" selected' in html.unescape("".join(panels(table, "title", "The cellar").values()))


@pytest.mark.parametrize(
    ("text", "title", "topic"),
    [
        ("They meet at [[The cellar]].", "The cellar", "Places"),
        ("Talk to [[Vesna]].", "Vesna", "NPCs"),
        ("[[Dr. Pike]] is late.", "Dr. Pike", "NPCs"),
        ("They throw it at [[Brent]].", "Brent", "NPCs"),
        ("A letter from [[Vesna]].", "Vesna", "Notes"),
        ("It is in [[Vesna]]’s bag.", "Vesna", "Notes"),
    ],
)
def test_a_card_that_a_link_offers_to_write_has_the_kind_that_its_sentence_or_the_cast_shows(text, title, topic):
    table = ValleyTable(None)
    table.monster("vamp", name="Brent")
    table.gm("write_note", title="Gossip", text=text)
    assert f'<option value="{topic}" selected' in html.unescape("".join(panels(table, "title", title).values()))


def test_links_are_bracketed_only_where_they_are_edited():
    table = ValleyTable(None)
    choices = [{"text": "Tell [[Vesna]]?", "options": [{"text": "Tell [[Vesna]]"}, {"text": "No"}]}]
    cards = [make(table, "write_note", text="[[Vesna]] bites.")]
    scene = make(table, "prepare_scene", title="[[Vesna]] calls", choices=choices, cards=cards)
    table.undo(table.undo(table.gm("write_note", title="Gym")))
    drawn = json.dumps(panels(table, "scene", scene))
    assert "Tell Vesna?" in drawn
    assert "[[Vesna" not in re.sub(r"<input [^>]*>", "", drawn)
    assert "Undo again: Card written: Gym" in json.dumps(panels(table))

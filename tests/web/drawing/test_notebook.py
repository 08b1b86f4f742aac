"""What a page is sent of the notebook and the private threads."""

import json
import re

import pytest

from homeroom.table.core.readers import SCREEN
from homeroom.table.views.notebook import NotebookView
from homeroom.table.views.pages import Kept, Page
from homeroom.web.drawing.notebook import loose_readings
from homeroom.web.drawing.painter import Painter


def told(table, title, text="", seat=None):
    table.gm(
        "tell_note", note=(card := table.gm("write_note", topic="Clues", title=title, text=text).created[0]), seat=seat
    )
    return card


def test_a_new_card_or_message_is_all_that_is_drawn_of_its_kind(table):
    ana, paint = table.seat(table.teen("Ana")), Painter(table.live.game, ())
    for number in range(5):
        told(table, f"Clue {number}")
        table.gm("say", to=ana, text=f"Page {number}")
    paint.open(f"thread-{table.view(ana).threads[0].id}")
    paint(table.view(ana))
    card = told(table, "Green ink", seat=ana)
    table.gm("say", to=ana, text="One more")
    drawn = json.loads(paint(table.view(ana)))["panels"]
    assert [id for id in drawn if id.startswith(("page-", "notebook"))] == [f"page-{card}"]
    assert ["One more" in html for id, html in drawn.items() if id.startswith(("message-", "panel-"))] == [True]


@pytest.mark.case("C7")
def test_what_is_private_is_in_no_other_seats_notebook_threads_or_dialogs(table):
    ana, ben = table.seat(table.teen("Ana")), table.seat(table.teen("Ben"))
    told(table, "The Mall")
    told(table, "MARKER clue", "Under [[The Mall]]", seat=ana)
    table.send(ana, "jot", text="MARKER hunch")
    table.gm("say", to=ana, unknown="MARKER caller", text="MARKER words")
    dialogs = ("", "new-thread", "own-tie", f"thread-{table.view(ana).threads[0].id}")

    def sent_to(seat):
        paint = Painter(table.live.game, ())
        return "".join(paint.open(dialog) or paint(table.view(seat)) or "" for dialog in dialogs)

    assert all(f"MARKER {word}" in sent_to(ana) for word in ("clue", "hunch", "caller", "words"))
    assert "MARKER" not in sent_to(ben) + sent_to(SCREEN)
    assert "MARKER hunch" not in sent_to("gm")


def drawn(table, seat, panel):
    return json.loads(Painter(table.live.game, ())(table.view(seat)))["panels"][panel]


def plain(html):
    return " ".join(re.sub(r"<[^>]+>", "", html).split())


@pytest.mark.case("C7")
def test_a_card_is_offered_to_all_but_those_whom_its_holder_knows_to_have_it(table):
    ana, ben, cy, dee = seats = [table.join(name) for name in ("Ana", "Ben", "Cy", "Dee")]
    card = told(table, "Green ink", seat=ana)
    table.gm("tell_note", note=card, seat=dee)

    def offered(seat):
        return [other for other in seats if other in drawn(table, seat, f"page-{card}")]

    table.send(ana, "pass_on", note=card, seat=ben)
    passing = table.send(ben, "pass_on", note=card, seat=cy)
    table.restart()
    assert [offered(seat) for seat in seats] == [[cy, dee], [dee], [ana, dee], [ana, ben, cy]]
    assert "You got this from Ana. You passed it on to Cy." in drawn(table, ben, f"page-{card}")
    assert [choice.value for choice in table.view(ben).moves_of("pass_on")[0].input("seat").choices] == [dee]
    table.undo(passing)
    assert offered(ben) == [cy, dee]
    table.gm("tell_note", note=card, seat=ana)
    assert offered(ana) == [cy, dee]
    table.gm("tell_note", note=card, seat=ana, text="It glows now.")
    assert offered(ana) == [ben, cy, dee]


@pytest.mark.case("C7")
def test_previously_on_lists_the_threads_that_its_reader_has_open_from_any_session(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    threads = {"Who rang?": None, "A debt": ana, "The lost dog": None}
    for title, seat in threads.items():
        (card,) = table.gm("write_note", topic="Threads", title=title).created
        table.gm("tell_note", note=card, seat=seat)
    table.gm("close_thread", note=card)
    for _ in range(2):
        table.insist("end_session")
        table.insist("start_session")
    shown = [[title for title in threads if title in drawn(table, seat, "previously")] for seat in (ana, ben)]
    assert shown == [["Who rang?", "A debt"], ["Who rang?"]]


def test_someone_seen_to_die_is_marked_also_once_they_are_unmasked(table):
    ana, vamp = table.join("Ana"), table.monster("vamp", name="Vassago", alias="Mr. Vee")

    def is_marked(name):
        return "Out of the story" in drawn(table, ana, f"page-{table.view(ana).notebook.titled(name).id}")

    assert not is_marked("Mr. Vee")
    table.insist("set_fate", character=vamp, fate="dead")
    assert is_marked("Mr. Vee")
    table.gm("reveal", character=vamp, facets=["name"])
    assert is_marked("Vassago")


def test_a_message_that_has_been_answered_is_not_unread_on_a_new_device(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    table.send(ben, "say", to=ana, text="Psst")
    table.send(ana, "say", to=ben, text="What?")
    later = table.send(ben, "say", to=ana, text="Run")
    page = "".join(json.loads(Painter(table.live.game, ())(table.view(ana)))["panels"].values())
    assert f'data-incoming="{later.number}"' in page


def play_a_long_session(table):
    for scene in ("The mall", "The gym", "The pool"):
        table.gm("set_scene", title=scene)
        table.gm("say", text=f"{scene} is dark, and {'very, ' * 25}very cold.")
    table.insist("end_session")
    table.gm("start_session")


def test_previously_on_starts_with_the_ending_and_what_only_its_reader_knows(table):
    ana = table.join("Ana")
    told(table, "Green ink", seat=ana)
    play_a_long_session(table)
    in_sight, _, folded = drawn(table, ana, "previously").partition("<details")
    assert [words in in_sight for words in ("Green ink", "The pool is dark", "The mall")] == [True, True, False]
    assert "The mall is dark" in folded


def test_a_long_previously_on_keeps_the_last_choice_in_sight(table):
    ana = table.join("Ana")
    choice = table.gm("pose_choice", text="Smash the urn?", options=["Smash it", "Keep it"]).created[0]
    table.send(ana, "vote", choice=choice, option=1)
    play_a_long_session(table)
    in_sight, fold, _ = drawn(table, ana, "previously").partition("<details")
    assert (bool(fold), "You pick “Keep it”" in in_sight) == (True, True)


def test_previously_on_has_the_hook_then_the_task_then_the_latest_secret(table):
    tiffany = table.teen()
    ana = table.seat(tiffany)
    table.gm("set_scene", title="The pool")
    table.gm("say", text=f"It is {'very, ' * 40}very cold.")
    thread = table.gm("write_note", topic="Threads", title="Where is Theo?", text="Find *him* soon.").created[0]
    table.gm("tell_note", note=thread)
    told(table, "Green ink", seat=ana)
    table.gm("say", to=ana, unknown="A caller", text="Try the docks.")
    table.fight(tiffany, table.monster("vamp", name="Laurel", alias="Lo"), [2], [2])
    table.gm("say", text="Meet at midnight.")
    table.insist("end_session")
    table.gm("start_session")
    assert plain(drawn(table, ana, "previously").replace("<p>", " | ").partition("<details")[0]).endswith(
        "Where you left off: The pool | Meet at midnight. | The session ends in the middle of a fight with Lo. "
        "Still open | Where is Theo? Find him soon. "
        "Not everyone knows this | You learn of “Green ink”. | A caller writes to you: “Try the docks.”"
    )


def test_previously_on_has_an_unmasking_from_any_scene_and_only_the_latest_secrets(table):
    ana = table.join("Ana")
    table.gm("set_scene", title="The mall")
    table.gm("reveal", character=table.monster("vamp", name="Vassago", alias="Mr. Vee"), facets=["name"])
    for number in range(4):
        table.gm("set_scene", title=f"Floor {number}")
        table.gm("say", text=f"It is {'very, ' * 25}very cold.")
        told(table, f"Clue {number}", seat=ana)
    table.insist("end_session")
    table.gm("start_session")
    in_sight = plain(drawn(table, ana, "previously").partition("<details")[0])
    assert re.search("Who is who Mr. Vee .*Vassago.* Where you left off", in_sight)
    assert re.findall(r"Clue (\d)", in_sight) == ["1", "2", "3"]


def test_a_told_cards_title_is_not_read_out_as_part_of_its_words(table):
    ana = table.join("Ana")
    told(table, "Green ink", "Smells of iron.")
    assert "Green ink: Smells of iron." in plain(Painter(table.live.game, ())(table.view(ana)).replace("\\n", " "))


def test_a_reading_of_a_person_is_only_on_their_page():
    of_voss, vision = (Kept(entry=entry, text="Rain.", private=False) for entry in (1, 2))
    page = Page(id="voss", kind="person", title="Voss", facts=(of_voss,), entry=1)
    parts = dict.fromkeys(NotebookView.__annotations__, ()) | {"pages": (page,), "readings": (of_voss, vision)}
    assert loose_readings(NotebookView(**parts)) == [vision]


def test_a_relative_who_is_named_for_the_tie_is_not_named_twice(table):
    cy = table.join("Cy")
    (build,) = (move.command for move in table.view(cy).moves if move.label == "Be Dex")
    table.send(cy, "build", **{name: value for name, value in build.items() if name != "type"})
    (page,), (tie,) = table.view(cy).notebook.pages, table.view(cy).notebook.ties
    assert f"nb-tie-{tie.id}" not in Painter(table.live.game, ())(table.view(cy))
    assert "tie-words" not in drawn(table, cy, f"page-{page.id}")


def test_a_person_has_the_scene_they_were_first_met_in_also_once_unmasked(table):
    ana = table.join("Ana")
    table.gm("set_scene", title="The mall")
    vamp = table.monster("vamp", name="Vassago", alias="Mr. Vee")
    table.gm("set_scene", title="The gym")
    table.gm("reveal", character=vamp, facets=["name"])
    (page,) = table.view(ana).notebook.pages
    assert "First met in “The mall”." in drawn(table, ana, f"page-{page.id}")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[[The Clerk]] and [[The Clerk]]. [[The Clerk]]", ["The Clerk", "the Clerk", "The Clerk"]),
        ("Ask the [[The Clerk]], or *[[The Clerk]]*, or [[Theo]]", ["Clerk", "the Clerk", "Theo"]),
    ],
)
def test_a_link_is_fitted_to_its_sentence(table, text, shown):
    for title in ("The Clerk", "Theo"):
        told(table, title)
    card = told(table, "A slip", text)
    assert re.findall(r'data-card="The[^"]*">([^<]+)', drawn(table, table.join("Ana"), f"page-{card}")) == shown


@pytest.mark.parametrize("last_scene", ["The gym", "The pool", "The mall"])
def test_where_you_left_off_has_the_place_and_more_than_its_last_remark(table, last_scene):
    ana = table.join("Ana")
    for scene in ("The mall", "The gym"):
        table.gm("set_scene", title=scene)
        table.gm("say", text=f"It is dark in {scene.lower()}, and {'very, ' * 30}very cold.")
    table.gm("tick_clock", clock=table.gm("set_clock", title="The tide", segments=4, shown=True).created[0])
    table.gm("set_scene", title=last_scene)
    table.insist("end_session")
    told(table, "Homework")
    table.gm("start_session")
    in_sight = drawn(table, ana, "previously").partition("<details")[0]
    assert f"Where you left off: {last_scene}" in plain(in_sight)
    assert [words in in_sight for words in ("dark in the gym", "The tide", "dark in the mall")] == [True, True, False]


def test_the_tv_does_not_keep_an_undo_up(table):
    said = table.gm("say", text="The bell rings.")
    assert "The bell rings." in drawn(table, SCREEN, "said")
    table.undo(said)
    assert "Undone" not in Painter(table.live.game, ())(table.view(SCREEN))


@pytest.mark.parametrize("length", [1, 30])
def test_a_session_that_stayed_where_the_one_before_ended_still_has_its_place(table, length):
    ana = table.join("Ana")
    table.gm("set_scene", title="The gym")
    for _ in range(2):
        for what in ("cold", "dark", "late"):
            table.gm("say", text=f"It is {'very, ' * length}very {what}.")
        table.insist("end_session")
        table.gm("start_session")
    assert "Where you left off: The gym" in plain(drawn(table, ana, "previously"))


def test_a_relative_with_no_description_has_a_page_but_no_empty_card_in_the_log(table):
    cy = table.join("Cy")
    (build,) = (move.command for move in table.view(cy).moves if move.label == "Be Dex")
    fields = {name: value for name, value in build.items() if name != "type"}
    entry = table.send(cy, "build", **fields | {"relatives": [{"name": "Remy", "tie": "uncle"}]})
    assert [(line.kind, line.text) for line in entry.lines if "Remy" in str(line) and line.audience] == [
        ("plain", "Remy is Dex’s uncle.")
    ]
    assert [page.title for page in table.view(cy).notebook.pages] == ["Remy"]


def test_previously_on_has_the_shown_clocks_that_are_still_running(table):
    ana = table.join("Ana")
    for title, shown, by in (("The tide", True, 1), ("The plot", False, 1), ("The bell", True, 3)):
        table.gm("tick_clock", clock=table.gm("set_clock", title=title, segments=3, shown=shown).created[0], by=by)
    play_a_long_session(table)
    in_sight = plain(drawn(table, ana, "previously").partition("<details")[0])
    assert [words in in_sight for words in ("“The tide” stands at 1 of 3.", "The plot", "The bell")] == [
        True,
        False,
        False,
    ]


def test_previously_on_gives_the_gm_a_clocks_true_title(table):
    ana = table.join("Ana")
    table.gm("write_note", topic="People", title="Vesper Crowe")
    clock = table.insist("set_clock", title="[[Vesper Crowe]] sings", segments=3, shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    play_a_long_session(table)
    still_open = plain(drawn(table, "gm", "previously").partition("<details")[0]).partition("Still open")[2]
    assert "The clock “Vesper Crowe sings” stands at 1 of 3." in still_open
    assert "Vesper" not in drawn(table, ana, "previously")

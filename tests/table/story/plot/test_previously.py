"""The recap that a session opens with."""

import pytest

from homeroom.table.core.readers import SCREEN
from homeroom.web.drawing.notebook import previously_panel
from tests.support.recaps import next_session


@pytest.mark.case("C19")
def test_the_recap_that_opens_a_session_follows_an_undo_and_a_star(table, ana, write):
    said = table.gm("say", text="Run.")
    told = table.gm("tell_note", note=write("Green ink"))
    table.insist("end_session")
    start = table.insist("start_session")
    before = table.state.story
    undo = table.undo(told)
    assert ["Green ink" in str(table.view(seat).previously) for seat in (ana, SCREEN, "gm")] == [False] * 3
    table.undo(undo)
    assert table.state.story == before
    table.send(ana, "star", entry=said.number)
    assert "Run." in table.view(ana).previously.account[0].text
    table.undo(start)
    assert table.view(ana).previously is None


def test_the_opening_recap_tells_an_open_thread_once(table, ana, write):
    table.gm("tell_note", note=write("The key", "Find it by Friday.", "Threads"), seat=ana)
    table.gm("say", text="You smell smoke.", to=ana)
    next_session(table)
    (panel,) = previously_panel(table.view(ana))
    told = [words for chapter in panel.context["recap"].account for words in chapter.private]
    assert (panel.context["threads"], told) == (
        [("The key", "Find it by Friday.")],
        ["A whisper to you: “You smell smoke.”"],
    )


def test_a_consequence_stays_with_its_choice_in_the_opening_recap(table, ana):
    choice = table.gm(
        "pose_choice", text="Own up?", options=[{"text": "Lie", "consequence": "Coach finds out."}, "Tell"]
    ).created[0]
    table.gm("close_choice", choice=choice, option=0)
    next_session(table)
    table.gm("settle_consequence", choice=choice, tell=True)
    assert table.live.recap(ana, 2).account[0].choices[-1].startswith("Coach finds out. That comes of a choice")


def test_the_opening_keeps_a_private_message_however_many_secrets_follow(table, ana, write):
    table.gm("say", text="Rain falls. " * 40)
    table.gm("say", text="Come alone.", to=ana)
    for place in "ABCD":
        table.gm("set_scene", title=place)
        table.gm("tell_note", note=write(f"Clue {place}"), seat=ana)
    next_session(table)
    for seat in (ana, "gm"):
        private = previously_panel(table.view(seat))[0].context["brief"].private
        assert ("Come alone." in private[0], len(private)) == (True, 4)


def test_a_whisper_from_the_gm_is_a_hook_for_the_next_session(table, ana):
    table.gm("say", text="You smell smoke.", to=ana)
    assert table.live.recap(ana, table.state.story.session).account[-1].hooks == (0,)


def test_previously_on_goes_at_the_first_open_roll_or_when_the_session_ends(table, ana):
    table.gm("say", text="He flees into the rain.")
    next_session(table)
    table.gm("say", text="/gmroll d6")
    assert table.view(ana).previously
    roll = table.gm("roll", dice="d6")
    assert table.view(ana).previously is None
    table.undo(roll)
    assert table.view(ana).previously
    table.insist("end_session")
    assert table.view(ana).previously is None


def test_a_scene_in_which_nothing_happened_is_no_bare_heading(table, ana):
    for title in ("The gym", "The pool", "The roof"):
        table.gm("set_scene", title=title)
        if title == "The pool":
            table.gm("say", text="The water is still.")
    next_session(table)
    context = previously_panel(table.view(ana))[0].context
    assert ([chapter.title for chapter in context["recap"].chapters], context["place"]) == (["The pool"], "The roof")


def test_someone_who_joins_after_the_opening_is_not_told_that_they_were_there(table, ana):
    table.monster("vamp", name="Laurel")
    next_session(table)
    assert table.view(table.join("Newt")).previously.account[0].text.startswith("The group meets")


@pytest.mark.parametrize("name", ["Thursday (copy)", "Thursday (copy 2)"])
def test_an_imported_table_is_not_previously_on_a_copy(table, ana, name):
    table.gm("set_scene", title="The mall")
    next_session(table)
    assert previously_panel(table.view(ana).but(name=name))[0].context["name"] == "Thursday"


@pytest.mark.parametrize("move", ["consequence", "choice", "card", "tick", "private card"])
def test_previously_on_gives_way_when_the_story_moves_for_everyone_in_the_same_scene(table, ana, write, move):
    choice = table.gm("pose_choice", text="Well?", options=[{"text": "Lie", "consequence": "He knows."}, "No"]).created[
        0
    ]
    table.gm("close_choice", choice=choice, option=0)
    clock, card = table.gm("set_clock", title="The tide", segments=3, shown=True).created[0], write("Green ink")
    next_session(table)
    table.gm("say", text="Welcome back, everyone.")
    assert table.view(SCREEN).previously
    name, fields = {
        "consequence": ("settle_consequence", {"choice": choice, "tell": True}),
        "choice": ("pose_choice", {"text": "And now?", "options": ["Run", "Stay"]}),
        "card": ("tell_note", {"note": card}),
        "tick": ("tick_clock", {"clock": clock}),
        "private card": ("tell_note", {"note": card, "seat": ana}),
    }[move]
    table.gm(name, **fields)
    assert bool(table.view(SCREEN).previously) == (move == "private card")

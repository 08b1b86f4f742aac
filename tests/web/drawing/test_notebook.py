"""What a page is sent of the notebook and the private threads."""

import json

import pytest

from homeroom.table.core.readers import SCREEN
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

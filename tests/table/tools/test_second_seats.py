"""Putting a player who joined twice back in their old seat."""

import json
import re

import pytest

from homeroom.web.drawing.painter import Painter
from tests.support.seating import build, buttons_in_seats
from tests.support.tables import GM, Table


@pytest.fixture(params=["sweet-valley-hell", "vitality-is-bizaare"])
def table(request):
    return Table(game=request.param)


def test_the_row_of_a_second_seat_offers_the_old_character_and_the_key_then_opens_the_old_seat(table):
    table.join("Ana")
    old = build(table, ben := table.join("Ben"))
    table.send(ben, "write_journal", text="My diary")
    second = build(table, benny := table.join("Ben 2"))
    table.send(benny, "write_journal", text="And more")
    (command,) = (command for label, command in buttons_in_seats(table).items() if "give back" in label)
    assert buttons_in_seats(table)[f"This is Ben: give back {table[old].name}"] == command
    assert table.refused(GM, "return_seat", seat=benny, old=ben).items[-1] == f"{table[second].name} goes backstage."
    table.insist(command.pop("type"), **command)
    table.restart()
    view = table.live.view(table.live.holder_of(table.keys[benny]))
    assert (view.me.id, view.journal.text, [seat.name for seat in view.players]) == (
        ben,
        "My diary\n\nAnd more",
        ["Ana", "Ben"],
    )
    assert table.state.table.seat_held_by(table.live.holder_of(table.keys[ben])) is None


def test_a_seat_is_returned_only_from_another_that_has_a_phone(table):
    ben, cy = table.join("Ben"), table.gm("add_seat", name="Cy").created[0]
    refusals = [
        table.refused(GM, "return_seat", seat=seat, old=old) for seat, old in ((ben, ben), (cy, ben), (ben, GM))
    ]
    assert [refusal.code for refusal in refusals] == ["same_seat", "no_phone", "no_such_seat"]


def test_the_list_of_players_offers_the_old_character_to_a_like_name_while_nobody_is_on_the_old_seat(table):
    old = build(table, ben := table.join("Ben"))
    table.join("Cy"), table.join("Benny")

    def offers():
        page = "".join(json.loads(Painter(table.live.game, ())(table.view()))["panels"].values())
        return re.findall(r">(This is .+?)<", page)

    assert offers() == [f"This is Ben: give back {table[old].name}"]
    with table.live.presence.listening(ben, lambda: None):
        assert offers() == []


def test_returning_a_seat_cannot_be_undone_in_part(table):
    ben, benny = table.join("Ben"), table.join("Benny")
    entry = table.insist("return_seat", seat=benny, old=ben)
    assert table.refused(GM, "undo", entry=entry.number).code == "cannot_be_undone"


def test_a_player_put_back_in_their_old_seat_keeps_what_their_second_one_wrote_and_was_told(table):
    ben, benny, cy = (table.join(name) for name in ("Ben", "Benny", "Cy"))
    ink = table.gm("write_note", topic="Clues", title="Ink", text="It is green.").created[0]
    table.gm("tell_note", note=ink, seat=ben)
    table.gm("write_note", note=ink, text="It is red now.")
    telling = table.gm("tell_note", note=ink, seat=benny)
    table.send(benny, "jot", text="Ask the janitor.")
    table.insist("return_seat", seat=benny, old=ben)

    def notebook(seat):
        book = table.view(table.state.table.seats[seat].holder).notebook
        return [page.text for page in book.pages], [jotting.text for jotting in book.jottings]

    assert (notebook(ben), notebook(cy)) == ((["It is red now."], ["Ask the janitor."]), ([], []))
    table.undo(telling)
    assert notebook(ben) == (["It is green."], ["Ask the janitor."])


def test_a_player_put_back_in_their_old_seat_keeps_the_threads_of_both(table):
    ana, ben, benny = (table.join(name) for name in ("Ana", "Ben", "Benny"))
    table.send(ben, "say", text="First", to=ana)
    table.send(benny, "say", text="Second", to=ana)
    table.gm("say", text="Run", to=benny, unknown="Unknown number")
    table.insist("return_seat", seat=benny, old=ben)
    (thread,) = table.view(ana).threads
    table.send(ana, "say", text="Third", to=thread.id)
    threads = table.view(table.state.table.seats[ben].holder).threads
    assert [[message.text for message in thread.messages] for thread in threads] == [
        ["Run"],
        ["First", "Second", "Third"],
    ]
    assert [message.sender for message in threads[1].messages] == [ben, ben, ana]


def test_joined_threads_keep_no_more_at_hand_than_one_does(table):
    ana, ben, benny = (table.join(name) for name in ("Ana", "Ben", "Benny"))
    for seat, letter in ((ben, "a"), (benny, "b")):
        for _ in range(15):
            table.send(seat, "say", text=letter * 2000, to=ana)
    table.insist("return_seat", seat=benny, old=ben)
    (thread,) = table.view(ana).threads
    assert [message.text[0] for message in thread.messages] == ["a"] * 5 + ["b"] * 15


def test_the_log_and_recap_keep_what_only_the_second_seat_read_and_the_gm_has_it_once(table):
    ben, benny, cy = (table.join(name) for name in ("Ben", "Benny", "Cy"))
    table.gm("say", text="Said to both", to=ben)
    whisper = table.gm("say", text="The door is ajar", to=benny)
    table.undo(table.gm("say", text="A slip", to=benny))
    table.insist("return_seat", seat=benny, old=ben)
    table.restart()

    def times(seat, words):
        return sum(line.text == words for entry in table.log(seat) for line in entry.standing)

    assert [times(seat, "The door is ajar") for seat in (ben, GM, cy)] == [1, 1, 0]
    assert (times(ben, "Said to both"), times(ben, "A slip")) == (1, 0)
    recaps = [table.live.recap(seat, table.state.story.session).model_dump_json() for seat in (ben, cy)]
    assert ["The door is ajar" in recap for recap in recaps] == [True, False]
    table.undo(whisper)
    assert times(ben, "The door is ajar") == 0


def test_a_message_from_the_second_seat_keeps_the_name_that_the_log_has(table):
    ana, ben, benny = (table.join(name) for name in ("Ana", "Ben", "Benny"))
    table.send(benny, "say", text="Hello", to=ana)
    table.insist("return_seat", seat=benny, old=ben)
    assert table.view(ana).threads[0].messages[0].signed == "Benny"


def test_the_gm_is_asked_before_attacking_the_second_seats_character():
    table = Table(game="sweet-valley-hell")
    build(table, ben := table.join("Ben"))
    spare, vamp = build(table, benny := table.join("Benny")), table.gm("add_monster", kind="vamp").created[0]
    table.insist("return_seat", seat=benny, old=ben)
    table.insist("start_session")
    assert f"go-for-{spare}" not in Painter(table.live.game, ())(table.view())
    assert "with no player" in table.refused(GM, "exchange", character=vamp, target=spare, skill="fight").message


def test_the_people_that_a_second_seat_brings_are_no_news_in_a_recap(table):
    build(table, ben := table.join("Ben"))
    table.gm("start_session")
    table.gm(
        "tell_note",
        note=table.gm("write_note", topic="NPCs", title="Aunt May").created[0],
        seat=(benny := table.join("Ben 2")),
    )
    table.insist("return_seat", seat=benny, old=ben)
    assert "Aunt May" not in str(table.live.recap(ben, 1))

"""What becomes of a character whose seat is removed."""

import json
import re

import pytest

from homeroom.web.drawing.painter import Painter
from tests.support.seating import build, buttons_in_seats
from tests.support.tables import GM, Table


@pytest.fixture(params=["sweet-valley-hell", "vitality-is-bizaare"])
def table(request):
    return Table(game=request.param)


def test_removing_a_seat_says_what_goes_with_it(table):
    character = build(table, ben := table.join("Ben"))
    lost, left = table.refused(GM, "remove_seat", seat=ben).items
    assert all(word in lost for word in ("cards", "votes", "journal"))
    assert left.startswith(f"{table[character].name} goes backstage")


def test_a_player_who_rejoins_is_given_their_character_for_good(table):
    character = build(table, ben := table.join("Ben"))
    table.insist("remove_seat", seat=ben)
    ben = table.join("Benny")
    table.gm("lend", character=character, seat=ben)
    given = table.gm("lend", character=character, seat=ben, for_good=True)
    assert table[character].players == (ben,) == (table[character].seat,)
    assert table.told(ben) == [f"{table[character].name} is now played by Benny."]
    assert table.play(ben).ready_made is None
    table.undo(given)
    assert table[character].seat != ben


def test_only_a_character_with_no_seat_is_given_and_only_to_a_player_with_none(table):
    ana, ben, cy = map(table.join, ("Ana", "Ben", "Cy"))
    build(table, ana)
    character = build(table, ben)

    def refusal(seat):
        return table.refused(GM, "lend", character=character, seat=seat, for_good=True).code

    assert refusal(cy) == "cannot_give"
    table.insist("remove_seat", seat=ben)
    assert refusal(ana) == "already_built"


def test_its_sheet_offers_it_only_to_players_who_have_no_character(table):
    ana, ben, cy = map(table.join, ("Ana", "Ben", "Cy"))
    build(table, ana)
    character = build(table, ben)

    def offered_to():
        paint = Painter(table.live.game, ())
        paint.open(f"about-{character}")
        page = "".join(json.loads(paint(table.view()))["panels"].values())
        lists = re.findall(r"Give it for good to.*?</select>", page, re.DOTALL)
        return re.findall(r'<option value="(\w+)"', "".join(lists))

    assert offered_to() == []
    table.insist("remove_seat", seat=ben)
    assert offered_to() == [cy]


def test_a_removed_seats_character_is_offered_in_a_row_and_can_replace_a_second_one(table):
    old = build(table, ben := table.join("Ben"))
    table.insist("remove_seat", seat=ben)
    benny = table.join("Benny")
    assert buttons_in_seats(table)[f"Give them {table[old].name}"]["seat"] == benny
    second = build(table, benny)
    assert f"Give them {table[old].name}" not in buttons_in_seats(table)
    given = table.gm("lend", character=old, seat=benny, for_good=True, replace=True)
    assert (table[old].seat, table[second].seat in table.state.table.seats) == (benny, False)
    table.undo(given)
    assert table.state.story.own_character(benny).id == second


def test_a_reply_to_a_player_who_was_removed_is_refused(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    build(table, ben)
    table.send(ben, "say", text="Bye", to=ana)
    table.insist("remove_seat", seat=ben)
    for to in (ben, table.view(ana).threads[0].id):
        assert "has left the table" in table.refused(ana, "say", text="Wait", to=to).message

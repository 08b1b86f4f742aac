"""What becomes of a character whose seat is removed."""

import json
import re

import pytest

from homeroom.web.drawing.painter import Painter
from tests.support.tables import GM, Table


@pytest.fixture(params=["sweet-valley-hell", "vitality-is-bizaare"])
def table(request):
    return type("GamesTable", (Table,), {"game": request.param})()


def build(table, seat):
    ready_made = table.live.game.ready_made(table.state.story)[len(table.state.story.cast)]
    fields = dict(ready_made.command)
    return table.send(seat, fields.pop("type"), **fields).created[0]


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

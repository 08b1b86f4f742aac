"""How much of the stage is in sight at once."""

import re
from collections.abc import Callable
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from homeroom.games import GAMES
from tests.support.stage import LAPTOPS, TALL_PHONE, at_the_food_court, check_sight, write


class Fight(NamedTuple):
    """How a game's first fight goes. `taps` are a player's, each a function of them: the last one rolls."""

    game: str
    taps: tuple[Callable, ...]
    faces: tuple[int, ...]
    result: str
    begin: Callable = lambda gm: None
    end: str = "end_fight"


def two_actions_for_the_first_player(gm):
    cast = [person["id"] for person in gm.view["play"]["cast"]]
    gm.send("set_order", characters=cast)
    gm.send("declare_actions", character=cast[0], actions=2)


FIGHTS = [
    Fight(
        "Sweet Valley Hell",
        (lambda ana: ana.face("Lindsay"), lambda ana: ana.field("Fight Lindsay").check(), lambda ana: ana.tap("Roll")),
        faces=(1, 2),
        result="beats Lindsay",
    ),
    Fight(
        "Vitality is Bizaare",
        (lambda ana: ana.face("Lindsay"), lambda ana: ana.tap("Something harmless"), lambda ana: ana.tap("Attack")),
        faces=(1, 20),
        result="attacks Lindsay",
        begin=two_actions_for_the_first_player,
        end="set_order",
    ),
]


@pytest.mark.parametrize("fight", FIGHTS, ids=lambda fight: fight.game)
def test_few_controls_are_in_sight_and_a_roll_takes_three_taps_and_then_one(open_room, fight):
    room = open_room(fight.game)
    gm, (ana, *_) = room.gm, at_the_food_court(room, ("Ana", "Ben", "Cy", "Di"))
    phone = [TALL_PHONE["viewport"]]
    gm.send("say", text="You owe me.")
    for person in (gm, ana):
        person.sees("You owe me.", "#slot-log")
        person.sees("red", "#set")
    gm.face("Lindsay")
    gm.sees("Her stepdad did it.", "#slot-spotlight")
    check_sight(gm, 30, LAPTOPS)
    check_sight(ana, 14, phone)
    expect(ana.button("Menu")).to_be_in_viewport()

    fight.begin(gm)
    assert len(fight.taps) <= 3
    for rolls, taps in enumerate((fight.taps, fight.taps[-1:]), 1):
        room.server.load_dice(*fight.faces)
        for tap in taps:
            tap(ana)
        expect(gm.page.locator("#slot-log .entry", has_text=fight.result)).to_have_count(rolls)
        ana.sees(fight.result, "#slot-latest")
    for person, most, sizes in ((gm, 45, LAPTOPS), (ana, 22, phone)):
        expect(person.page.locator("body")).to_have_attribute("data-rolling", "")
        check_sight(person, most, sizes)

    gm.tap(re.compile("^To tell"))
    gm.field("Whom to tell").select_option(label="only Ana")
    gm.tap("Tell: The photo")
    gm.sees("✓ Ana", "#slot-script")

    gm.send(fight.end)
    ana.sees("red", "#set")
    check_sight(ana, 14, phone)


@pytest.mark.parametrize("game", [fight.game for fight in FIGHTS])
def test_a_starter_packs_scenes_keep_few_controls_in_sight_and_the_rest_a_tap_away(open_room, game):
    room = open_room(game)
    gm = room.gm
    gm.page.set_viewport_size(LAPTOPS[0])
    gm.send("load_pack", text=next(one for one in GAMES.values() if one.title == game).starter.read_text("utf-8"))
    for name in ("Ana", "Ben", "Cy", "Di"):
        player = room.join(name)
        build = next(move for move in player.view["moves"] if move["kind"] == "build")
        player.send(build["command"].pop("type"), **build["command"])
    gm.send("start_session")
    for scene in gm.view["desk"]["scenes"][:4]:
        gm.send("start_scene", scene=scene["id"])
        expect(gm.page.locator("#scene-form input")).to_have_value(scene["title"])
        check_sight(gm, 30, LAPTOPS[:1])
        expect(gm.button("Start", "#next-scene")).to_be_in_viewport(ratio=0.9)
    gm.tap(re.compile("^To tell"))
    expect(gm.button(re.compile("^Tell: ")).first).to_be_visible()
    expect(gm.page.locator(".scene-notes a").first).to_be_visible()
    expect(gm.page.locator("[data-local-chosen] .story-part").first).to_be_hidden()
    gm.tap("Whole card")
    expect(gm.page.locator("[data-local-chosen] .story-part").first).to_be_visible()
    notes = gm.page.locator("[data-local-chosen] .spot-notes")
    assert notes.evaluate("notes => notes.scrollHeight - notes.clientHeight") == 0


def test_the_dice_stay_away_after_a_fight_through_a_reload(room):
    gm, (ana,) = room.gm, at_the_food_court(room, ("Ana",))
    gm.send("add_monster", kind="dead-walker")
    room.server.load_dice(1, 2)
    ana.tap("Roll")
    ana.sees("Tiffany beats", "#slot-latest")
    gm.send("end_fight")
    ana.sees("red", "#set")
    ana.page.reload()
    ana.sees("red", "#set")
    expect(ana.button("Roll")).to_be_hidden()


def test_a_long_card_is_shown_from_its_title_and_the_log_goes_on_following(room):
    gm, (ana,) = room.gm, at_the_food_court(room, ("Ana",))
    gm.send("tell_note", note=write(gm, title="The diary", text="\n\n".join(f"Day {day}." for day in range(40))))
    log = ana.page.locator("#slot-log")
    expect(log.get_by_text("The diary")).to_be_in_viewport()
    gm.send("say", text="Well?")
    expect(log.get_by_text("Well?")).to_be_in_viewport()
    ana.page.locator("#pane-log .binder").evaluate("binder => { binder.scrollTop = -400; }")
    gm.send("say", text="Anyone?")
    expect(log.get_by_text("Anyone?")).to_be_attached()
    expect(log.get_by_text("Anyone?")).not_to_be_in_viewport()
    ana.aim("Fight", "Lindsay")
    room.server.load_dice(1, 2)
    ana.tap("Roll")
    ana.sees("beats Lindsay", "#slot-latest")
    gm.send("say", text="She staggers.")
    expect(log.get_by_text("She staggers.")).to_be_in_viewport()


def test_a_text_box_grows_to_hold_what_is_in_it(room):
    (ana,) = at_the_food_court(room, ("Ana",))
    hidden = "box => box.scrollHeight - box.clientHeight"
    ana.go_to("Me")
    ana.field("Belongings").fill("\n".join(["A pager"] * 9))
    assert ana.field("Belongings").evaluate(hidden) <= 1
    ana.page.reload()
    ana.go_to("Me")
    assert ana.field("Belongings").evaluate(hidden) <= 1

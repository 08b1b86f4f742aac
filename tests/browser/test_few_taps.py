"""How many taps the common things take."""

import re

from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.stage import LAPTOPS, TALL_PHONE, at_the_food_court, check_sight, taps, write

OPEN = "dialog[open]"
WINNING_COLOUR = """(bar) => getComputedStyle(bar.querySelector(".win")).fill"""
TEAL, ORANGE = "rgb(47, 224, 203)", "rgb(255, 138, 43)"


def test_the_gm_has_a_persons_ties_in_sight_and_tells_one_player_in_one_tap(room):
    gm, (ana, ben) = room.gm, at_the_food_court(room, ("Ana", "Ben"))
    lindsay = next(card["id"] for card in gm.view["desk"]["notes"] if card["title"] == "Lindsay")
    gm.send(
        "set_tie", source=lindsay, words="is jealous of", target=ana.view["play"]["characters"][0]["id"], secret=True
    )
    gm.face("Lindsay")
    gm.sees("Lindsay is jealous of Tiffany", "#slot-spotlight")
    gm.field("Whom to tell").select_option(label="only Ana")
    for title, words in (("The photo", "No shadows."), ("Green ink", "hand.")):
        with taps(gm, 1):
            gm.tap(f"Tell: {title}")
            ana.sees(words, "#slot-log")
    gm.sees("✓ Ana", "#slot-script")
    gm.send(
        "start_scene", scene=gm.send("prepare_scene", title="The gym", cards=[write(gm, title="A shoe")])["created"][0]
    )
    gm.sees("A shoe", "#slot-script")
    expect(gm.field("Whom to tell")).to_have_value("")
    assert not re.search("No shadows|Green ink|jealous", "".join(ben.received))


def test_the_common_things_of_the_valley_take_few_taps(room):
    gm, (ana, *_) = room.gm, at_the_food_court(room, ("Ana", "Ben"))
    dice = room.server.load_dice
    with taps(gm, 2):
        gm.tap("Attack")
        gm.button("Go for Tiffany").hover()
        assert gm.page.locator("#exchange-form .odds svg").evaluate(WINNING_COLOUR) == ORANGE
        gm.tap("Go for Tiffany")
    assert ana.page.locator("#slot-prompts .odds svg").evaluate(WINNING_COLOUR) == TEAL
    with taps(ana, 1):
        dice(4, 1)
        ana.tap("Roll", "#slot-prompts")
        ana.sees("Lindsay beats Tiffany", "#slot-latest")
    with taps(gm, 2):
        gm.face("Shelley")
        gm.tap("Go for Chad")
        gm.sees(re.compile("Shelley.*Chad"), "#slot-prompts")
    gm.tap("Call it off")
    with taps(gm, 1):
        gm.page.locator("[data-face]", has_text="Lindsay").hover()
        gm.tap("+ $100 for Lindsay")
        gm.sees("$100", "#slot-faces .purse")
    gm.tap("End fight")
    gm.sees("Call a rest", "#pane-me")
    check_sight(gm, 30, LAPTOPS)
    with taps(gm, 1):
        gm.tap("Call a rest", "#pane-me")
        ana.sees_no("4/5", "#slot-status")
    with taps(gm, 2):
        gm.bring_on(re.compile("^Coach Wilson"))
        ana.sees("Coach Wilson", "#slot-faces")
    with taps(gm, 1):
        gm.tap("Start", "#next-scene")
        ana.sees("The cemetery", "#set")
    with taps(gm, 2):
        gm.bring_on(re.compile("^Regular"))
        gm.sees("Dead-walker", "#slot-faces")
    with taps(ana, 1):
        dice(1, 2)
        ana.tap("Roll")
        ana.sees("Tiffany beats", "#slot-latest")
    with taps(ana, 1):
        ana.tap("Ask the Principal to undo this", "#slot-latest")
        gm.sees("undo", "#slot-prompts")
    ana.tap("Never mind")

    gm.send("add_monster", kind="dead-walker")
    with taps(ana, 2):
        ana.field("Fight Lurching shopper").check()
        dice(6, 1)
        ana.tap("Roll")
        ana.sees("Lurching shopper beats", "#slot-latest")
    check_sight(ana, 22, [TALL_PHONE["viewport"]])

    tablet = room.person(PHONE | {"viewport": LAPTOPS[1]})
    tablet.context.add_cookies(gm.context.cookies())
    tablet.page.goto(gm.page.url)
    with taps(tablet, 1):
        tablet.button("Undo").tap()
        ana.sees("5/5", "#slot-status .meter:not(.second)")
    tablet.page.locator("[data-face]").first.tap()
    with taps(tablet, 1):
        tablet.button(re.compile(r"^\+ \$100 for")).tap()
        tablet.sees("$100", "#slot-faces .purse")


def test_the_common_things_of_the_cove_take_few_taps(open_room):
    room = open_room("Vitality is Bizaare")
    gm, (ana,) = room.gm, at_the_food_court(room, ("Ana",))
    zoe, phone = ana.view["play"]["characters"][0]["id"], [TALL_PHONE["viewport"]]

    def roll():
        with taps(ana, 1):
            room.server.load_dice(19)
            ana.tap("Roll", "#slot-prompts")
            ana.sees_no("Needs you")

    with taps(ana, 2), taps(gm, 1):
        ana.tap("Try something")
        ana.tap(re.compile("^Geek"))
        gm.tap(re.compile("^15"), "#slot-prompts")
    roll()
    ana.sees("19 + Geek 3 = 22 against 15", "#slot-latest")
    check_sight(ana, 14, phone)
    with taps(gm, 1):
        gm.button("Call for a roll").hover()
        gm.tap("Every player rolls against 10, easy")
    roll()
    ana.sees("against 10", "#slot-latest")
    with taps(ana, 2), taps(gm, 1):
        ana.tap(re.compile("^Luck"))
        ana.page.keyboard.type("The door is open")
        ana.tap("Ask for it")
        gm.tap("Grant it")
    with taps(gm, 1):
        gm.button("Bring on").hover()
        gm.tap("+ Adult")
        expect(ana.page.locator("#slot-faces .npc")).to_have_count(3)

    with taps(ana, 2), taps(gm, 1):
        ana.tap("Aspect")
        ana.tap(re.compile("against 10"), OPEN)
        gm.page.locator("#slot-prompts [data-shows] button").first.click()
    with taps(gm, 3):
        gm.tap("Negative Ité: 1")
        expect(gm.field("What goes wrong")).to_be_focused()
        gm.page.keyboard.type("Her film is fogged")
        gm.tap("Spend it quietly")
        gm.tap("Tell them")
        ana.sees("Her film is fogged", "#slot-log")
    gm.send("harm", character=zoe, damage="3")
    with taps(gm, 1):
        gm.tap("Call a rest", "#pane-me")
        ana.sees("20/20", "#slot-status")


def test_under_a_standing_difficulty_each_skill_shows_its_chance_and_rolls_in_one_tap(open_room):
    room = open_room("Vitality is Bizaare")
    gm, (ana, *_) = room.gm, at_the_food_court(room, ("Ana", "Ben", "Cy", "Di"))
    ana.tap("Try something")
    check_sight(ana, 22, [TALL_PHONE["viewport"]])
    ana.tap("Put the dice away")
    gm.send("set_difficulty", difficulty=15)
    ana.sees("Roll against 15")
    for face in (12, 13):
        # Geek +3 needs a 12, which nine faces of twenty reach.
        expect(ana.button(re.compile("^Geek"))).to_contain_text("45%")
        with taps(ana, 1):
            room.server.load_dice(face)
            ana.tap(re.compile("^Geek"))
            ana.sees(f"{face} + Geek 3", "#slot-latest")
    check_sight(ana, 22, [TALL_PHONE["viewport"]])
    gm.send("set_difficulty", difficulty=15, hidden=True)
    ana.sees("Roll against a hidden number")
    ana.sees_no("%", "#slot-stage")
    gm.send("set_difficulty", difficulty=15, hidden=False)
    ana.sees("45%", ".at-once")
    gm.send("show_odds", shown=False)
    ana.sees_no("%", "#slot-stage")


def test_a_bleeding_friend_is_given_first_aid_from_their_face(open_room):
    room = open_room("Vitality is Bizaare")
    gm, (ana, ben) = room.gm, at_the_food_court(room, ("Ana", "Ben"))
    wren = ben.view["play"]["characters"][0]
    gm.send("harm", character=wren["id"], damage=str(wren["stun"]["current"] + 1))
    with taps(ana, 2):
        ana.face(wren["name"])
        expect(ana.page.locator("#slot-spotlight button:not([data-card-away])").visible.first).to_have_text(
            "Give first aid"
        )
        ana.sees_no("Or attack")
        room.server.load_dice(20)
        ana.tap("Give first aid")
        ana.sees("has stopped bleeding", "#slot-latest")
    ana.sees_no("Out cold.")

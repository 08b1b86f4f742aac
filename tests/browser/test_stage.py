"""The stage: how much is in sight, how few taps things take, and the GM's tools for telling the story."""

import re
from collections.abc import Callable
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from homeroom.games import GAMES
from tests.support.browsers import PHONE

OPEN = "dialog[open]"
LAPTOPS = ({"width": 1440, "height": 900}, {"width": 1280, "height": 800})
TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 844}}
# Counted even if they would have to be scrolled to, except in the log.
CONTROLS = """() => [...document.querySelectorAll("button, a[href], input, select, textarea, summary")]
  .filter((one) => one.checkVisibility({ visibilityProperty: true }) && one.getBoundingClientRect().width > 2)
  .map((one) => (one.ariaLabel || one.name || one.textContent).trim())"""
SCROLLING = """() => [...document.querySelectorAll("html, .pane")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => box.id || "the page")"""
COUNT_TAPS = """() => {
  window.taps = 0;
  if (!window.isCounting) addEventListener("pointerdown", () => window.taps++, true);
  window.isCounting = true;
}"""
WINNING_COLOUR = """(bar) => getComputedStyle(bar.querySelector(".win")).fill"""
TEAL, ORANGE = "rgb(47, 224, 203)", "rgb(255, 138, 43)"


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


def write(gm, **card):
    return gm.send("write_note", **card)["created"][0]


def at_the_food_court(room, names):
    """Players with characters, and a prepared scene under way with two people, two clues and a clock."""
    gm, players = room.gm, [room.join(name, TALL_PHONE) for name in names]
    for player in players:
        build = next(move for move in player.view["moves"] if move["kind"] == "build")
        player.send(build["command"].pop("type"), **build["command"])
    gm.send("start_session")
    lindsay = {"wants": "The crown", "knows": "Who has the pen", "hides": "She signed too", "voice": "Trails off"}
    cards = [
        write(gm, topic="NPCs", title="Lindsay", text="Head cheerleader.", secret="Her stepdad did it.", **lindsay),
        write(gm, topic="NPCs", title="Shelley", text="A reporter."),
        write(gm, topic="Clues", title="Green ink", text="All in *one* hand."),
        write(gm, topic="Clues", title="The photo", text="No shadows."),
    ]
    words = {"read_aloud": "The fountain is running **red** again.", "text": "Lindsay wants a favour."}
    scene = gm.send("prepare_scene", title="The food court", cards=cards, **words)["created"][0]
    gm.send("prepare_scene", title="The cemetery")
    gm.send("set_clock", title="Election", segments=6)
    gm.send("start_scene", scene=scene)
    for card in cards[:2]:
        gm.send("tell_note", note=card)
    return players


def check_sight(person, most, sizes):
    for size in sizes:
        person.page.set_viewport_size(size)
        person.page.mouse.move(0, 0)
        controls = person.page.evaluate(CONTROLS)
        assert len(controls) <= most, controls
        assert person.page.evaluate(SCROLLING) == [], size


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

    gm.send(fight.end)
    ana.sees("red", "#set")
    check_sight(ana, 14, phone)


@pytest.mark.parametrize("game", [fight.game for fight in FIGHTS])
def test_the_script_stays_in_sight_under_the_long_cards_of_a_mystery(open_room, game):
    gm = open_room(game).gm
    gm.page.set_viewport_size(LAPTOPS[0])
    gm.send("load_pack", text=next(one for one in GAMES.values() if one.title == game).starter.read_text("utf-8"))
    gm.send("start_session")
    for scene in gm.view["desk"]["scenes"][:2]:
        gm.send("start_scene", scene=scene["id"])
        gm.sees(scene["title"], "#slot-log")
        expect(gm.button("Start", "#next-scene")).to_be_in_viewport(ratio=0.9)
    notes = gm.page.locator("[data-local-chosen] .spot-notes")
    hidden = "notes => notes.scrollHeight - notes.clientHeight"
    assert notes.evaluate(hidden) > 0
    gm.tap("Whole card")
    assert notes.evaluate(hidden) == 0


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


def test_a_text_box_grows_to_hold_what_is_in_it(room):
    (ana,) = at_the_food_court(room, ("Ana",))
    hidden = "box => box.scrollHeight - box.clientHeight"
    ana.go_to("Me")
    ana.field("Belongings").fill("\n".join(["A pager"] * 9))
    assert ana.field("Belongings").evaluate(hidden) <= 1
    ana.page.reload()
    ana.go_to("Me")
    assert ana.field("Belongings").evaluate(hidden) <= 1


@contextmanager
def taps(person, count):
    """The page itself counts them."""
    person.page.evaluate(COUNT_TAPS)
    yield
    assert person.page.evaluate("taps") == count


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


def test_a_scene_is_played_in_talk_from_the_stage(room):
    gm, (ana, ben) = room.gm, at_the_food_court(room, ("Ana", "Ben"))
    name = ana.view["play"]["characters"][0]["name"]
    ana.face("Lindsay")
    ana.sees("Head cheerleader.", "#slot-spotlight")

    gm.face("Lindsay")
    gm.tap("Speak as Lindsay")
    gm.page.keyboard.type("You *owe* me.")
    gm.page.keyboard.press("Shift+Enter")
    gm.page.keyboard.type("Big time.")
    gm.page.keyboard.press("Enter")
    ben.sees("Lindsay: You owe me. Big time.", "#slot-log")
    for words, shown in (("As if.", f"{name}: As if."), ("/me shrugs", f"{name} shrugs")):
        ana.field("Say something").fill(words)
        ana.tap("Say")
        ben.sees(shown, "#slot-log")
        expect(ana.field("Say something")).to_have_value("")
    ana.field("Say something").fill("Pizza’s here")
    ana.field("Out of character").check()
    ana.tap("Say")
    last = ben.page.locator("#slot-log .entry").last
    expect(last).to_contain_text("Ana: Pizza’s here")
    expect(last).to_be_in_viewport()
    ben.use_tool("Star it", "Big time")
    expect(gm.page.locator("#slot-log .starred em")).to_have_text("owe")

    gm.field("Whom to tell").select_option(label="everyone")
    gm.tap("Tell: Green ink")
    expect(last.locator(".story-card em")).to_have_text("one")
    gm.tap(re.compile("^Any card"))
    gm.field("Find a card").fill("shadows")
    gm.sees_no("Head cheerleader.", OPEN)
    gm.page.locator("#tell select").select_option(label="Ana")
    gm.tap("Tell The photo")
    ana.sees("No shadows.", "#slot-log")

    gm.tap(re.compile("^Tick Election"))
    gm.sees("1 of 6", "#pane-me")
    gm.from_menu("Clocks")
    gm.tap("Shown to players: Election")
    ana.face("Lindsay")
    ana.sees("1 of 6", "#set")
    gm.tap("Close", OPEN)

    gm.tap("A choice")
    for label, words in (("The question", "Do you sign?"), ("Option 1", "Sign"), ("Option 2", "Run")):
        gm.page.locator(OPEN).get_by_label(label, exact=True).fill(words)
    gm.unfold("What comes of option 1", OPEN)
    gm.field("Consequence 1, for your eyes").fill("The ink crawls")
    gm.field("Consequence 1 comes back in").select_option(label="The scene “The cemetery”")
    gm.field("Who chooses").select_option(label="Ana")
    gm.tap("Ask", OPEN)
    ana.tap(re.compile("Sign"), "#slot-prompts")
    gm.sees_no("Do you sign?", "#slot-prompts")
    gm.tap("Start", "#next-scene")
    gm.sees("The ink crawls", "#slot-prompts")

    write(gm, topic="NPCs", title="Azazel", alias="A candidate", hides="His horns")
    gm.bring_on("Bring on Azazel")
    gm.sees("His horns", "#slot-spotlight")
    ana.sees("A candidate", "#slot-faces")
    gm.send("add_npc", name="The guard")
    gm.sees("The guard", "#slot-spotlight")
    gm.tap("Write a card")
    gm.field("Wants", OPEN).fill("His pretzel back")
    gm.tap("Keep the card")
    gm.sees("His pretzel back", "#slot-spotlight")
    assert "No shadows" not in "".join(ben.received)
    secrets = "stepdad did it|The crown|wants a favour|ink crawls|Azazel|His horns|His pretzel"
    assert not re.search(secrets, "".join(ana.received + ben.received))


def test_a_character_brings_a_family_and_is_mourned_before_the_next_is_made(room):
    gm, ana = room.gm, room.join("Ana")
    ana.field("Your character’s name").fill("Tiffany")
    ana.unfold("Who’s at home?")
    ana.page.get_by_label("Relative 2", exact=True).fill("Kimmy")
    ana.field("Relative 2 is my").fill("little sister")
    ana.tap("That’s so me")
    gm.sees("Tiffany", "#cast-players")
    assert [(tie["words"], tie["target"]) for tie in ana.view["notebook"]["ties"]] == [("little sister", "Kimmy")]
    gm.send("set_fate", character=ana.view["play"]["characters"][0]["id"], fate="dead")
    ana.sees("In loving memory of Tiffany")
    expect(ana.button("That’s so me")).to_be_hidden()
    ana.page.get_by_text("Enrol a new kid").click()
    ana.tap(re.compile("^Marisol"))
    ana.sees("Marisol", "#slot-status")
    ana.sees_no("In loving memory")

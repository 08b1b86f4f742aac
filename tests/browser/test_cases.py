"""What has gone wrong at other tables' pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP
from tests.support.desk import open_desk


@pytest.fixture
def ana(room):
    """A player whose character faces a vamp."""
    ana = room.join("Ana")
    ana.character = ana.send("build", name="Tiffany", fight=6, sosh=6)["created"][0]
    room.gm.send("start_session")
    ana.foe = room.gm.send("add_monster", kind="vamp", alias="Pale guy")["created"][0]
    ana.aim("Fight", "Pale guy")
    ana.sees("win 31%")
    return ana


def rolls(person):
    return sum(bool(line["throws"]) for entry in person.view["log"] for line in entry["lines"])


@pytest.mark.case("C1")
def test_typing_caret_focus_and_scroll_outlast_updates_to_the_same_panel(room, ana):
    ana.go_to("Me")
    home = ana.field("Home and family")
    home.press_sequentially("A ranch with a pool")
    for _ in " with a pool":
        home.press("ArrowLeft")
    ana.unfold("This table’s house rules")
    home.focus()
    top = home.bounding_box()["y"]
    room.gm.send("roll", dice="d20")
    room.gm.send("edit_character", character=ana.character, body=0)
    room.gm.send("set_house_rules", ties="next-highest")
    ana.sees("A tie goes to the next-highest die")
    assert abs(home.bounding_box()["y"] - top) < 30
    ana.page.keyboard.type(" house")
    expect(home).to_have_value("A ranch house with a pool")


@pytest.mark.case("C1")
def test_an_open_dialog_and_unsent_choices_outlast_updates(room, ana):
    gm = room.gm
    ana.aim("Sosh", "Pale guy")
    ana.tap("More: Pops")
    gm.tap("More on Vamp")
    gm.field("Alias for players").fill("Paler guy")
    gm.field("Of size").select_option("d10")
    gm.send("add_monster", kind="ghost")
    gm.send("edit_character", character=ana.foe, mind=2)
    gm.send("lay_out", character=ana.foe, money=100)
    ana.sees("1d8 against 2d6")
    expect(gm.page.locator("dialog[open]").get_by_label("Mind", exact=True)).to_have_value("2")
    expect(gm.field("Alias for players")).to_have_value("Paler guy")
    expect(gm.field("Of size")).to_have_value("d10")


@pytest.mark.case("C2")
def test_the_later_author_of_one_text_is_told_and_loses_nothing(room, ana):
    ana.go_to("Me")
    notes = ana.field("Notes")
    notes.fill("Mine")
    notes.blur()
    room.gm.send("edit_character", character=ana.character, body=3)
    room.gm.send("describe", character=ana.character, field="notes", text="The Principal’s")
    ana.sees("3/5")
    ana.tap("Save notes")
    ana.sees("The Principal’s", "#confirm")
    ana.tap("Go back")
    expect(notes).to_have_value("Mine")
    ana.tap("Save notes")
    ana.tap("Go ahead")
    expect(ana.button("Save notes")).to_be_hidden()
    sheet = ana.view["play"]["characters"][0]
    assert (sheet["body"]["current"], sheet["texts"]["notes"]["text"]) == (3, "Mine")


@pytest.mark.case("C4")
def test_a_double_tap_or_a_lost_reply_rolls_once(room, ana):
    for name in ("More: Pops", "More: Daddy’s Money", "More: Daddy’s Money"):
        ana.tap(name)
    ana.button("Roll").dblclick(delay=60)
    ana.sees("$200", "#slot-status")
    expect(ana.button("Roll")).to_be_enabled()
    assert (rolls(ana), ana.view["play"]["characters"][0]["purse"]) == (1, {"pops": 1, "money": 200})

    def lose_the_reply(route):
        ana.api("POST", "commands", json=route.request.post_data_json)
        route.fulfill(body="cut off")

    ana.page.route("**/commands?*", lose_the_reply, times=1)
    ana.tap("Roll")
    ana.sees("Still trying")
    ana.sees_no("Still trying")
    assert rolls(ana) == 2


@pytest.mark.case("C6")
def test_seat_purse_and_prompt_outlast_sleep_a_reload_a_second_tab_and_lost_cookies(room, ana):
    def is_where_she_was():
        ana.sees("Pale guy lays out 1d8", "#slot-prompts")
        ana.sees("$300", "#slot-status")

    # A sleeping phone's socket dies with no word to either end.
    asleep = []

    def through_wifi(socket):
        server, mine = socket.connect_to_server(), len(asleep)
        server.on_message(lambda message: len(asleep) == mine and socket.send(message))

    ana.page.route_web_socket(re.compile("/panels"), through_wifi)
    ana.page.reload()
    ana.sees("$400")
    asleep.append(True)
    room.gm.send("set_purse", seat=ana.view["me"]["id"], money=300)
    room.gm.send("exchange", character=ana.foe, target=ana.character, skill="fight")
    room.gm.sees("Answer for Tiffany")
    ana.sees("$400", "#slot-status")
    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    is_where_she_was()

    ana.page.reload()
    is_where_she_was()
    first, ana.page = ana.page, ana.new_tab()
    ana.page.goto(room.invite)
    is_where_she_was()
    first.close()

    ana.context.clear_cookies()
    ana.page.goto(room.invite)
    ana.tap("I’m Ana")
    number = re.search(r"shows (\d+)", ana.page.locator("#waiting-room").inner_text())[1]
    room.gm.sees(f"Their screen shows {number}")
    room.gm.tap("Let them in")
    is_where_she_was()


@pytest.mark.case("C11", "C14")
def test_rolling_and_copying_the_invite_work_without_a_secure_context(room, ana):
    gm = room.gm
    assert (gm.page.evaluate("isSecureContext"), ana.page.evaluate("isSecureContext")) == (False, False)
    gm.from_menu("Invite")
    gm.tap("Copy")
    gm.tap("Close", "dialog[open]")
    gm.field("Say something").press("ControlOrMeta+v")
    expect(gm.field("Say something")).to_have_value(room.invite)
    assert room.invite.startswith(room.server.url)

    room.server.load_dice(4, 7)
    ana.field("Say something").fill("/roll 2d10 + 3 for the locker")
    ana.tap("Say")
    gm.sees("Ana rolls 14 for the locker")
    ana.field("Say something").fill("/roll 99999d6")
    ana.tap("Say")
    ana.sees("from 1 to 1,000 dice", "#toast")
    expect(ana.field("Say something")).to_have_value("/roll 99999d6")


@pytest.mark.case("C13")
@pytest.mark.parametrize("name", ["Fight & Sosh / #1?", "<b>Zoë</b>🧛 Daddy’s '\"}"])
def test_a_name_is_the_same_text_everywhere(room, name):
    gm, player = room.gm, room.join(name, LAPTOP)
    player.tap("That’s so me")
    gm.tap("Start session 1")
    gm.tap("Bring on")
    gm.field("Name", "#npc-form").fill(f"{name}!")
    gm.tap("Add them")
    room.server.load_dice(1, 4)
    player.aim("Sosh", f"{name}!")
    player.tap("Roll")
    for person, place in (
        (gm, "#cast-players"),
        (gm, "#slot-spotlight"),
        (player, "#slot-status"),
        (player, "#slot-side"),
    ):
        person.sees(name, place)
    gm.from_menu("The whole log")
    gm.sees(f"{name} beats {name}!, ")
    assert [seat["name"] for seat in player.view["seats"]] == ["Principal", name]


def test_the_pause_card_shows_on_every_screen_and_whispers_and_notes_work(room, ana):
    gm = room.gm
    ana.tap(re.compile("^Pause the game"))
    for person in (gm, ana):
        person.sees("Someone raised the pause card", "#slot-alerts")
    expect(ana.button("Roll")).to_be_disabled()
    gm.tap("Play on")
    gm.field("Say something").focus()
    gm.field("Who hears it").select_option(label="Whisper to Ana")
    gm.field("Say something").fill("You hear wings")
    gm.page.keyboard.press("Enter")
    ana.sees("Principal whispers to Ana: You hear wings", "#slot-log")
    open_desk(gm, "New card")
    gm.field("Kind", "#desk-open").select_option("Predictions")
    gm.field("Can be told").fill("The mall **will** burn")
    gm.tap("Add card")
    gm.sees("Nobody knows it yet")
    expect(gm.page.locator("#desk-open .preview strong")).to_have_text("will")
    assert "burn" not in "".join(ana.received)


def test_a_tap_meant_for_a_foe_that_has_just_fallen_goes_to_nobody_else(room, ana):
    room.gm.send("add_person", person="coach-wilson")
    ana.tap("More: Pops")
    ana.sees("Coach Wilson", "#slot-faces")
    room.gm.send("edit_character", character=ana.foe, body=0)
    expect(ana.button("Roll")).to_be_hidden()
    ana.aim("Sosh", "Coach Wilson")
    ana.sees("1d6 against 1d6")


def test_my_own_roll_and_an_attack_on_me_come_into_sight(room, ana):
    for number in range(5):
        room.gm.send("add_npc", name=f"Shopper {number}")
    ana.aim("Sosh", "Shopper 4")
    ana.tap("Roll")
    expect(ana.page.locator(".latest")).to_be_in_viewport()
    ana.aim("Fight", "Shopper 4")
    room.gm.send("exchange", character=ana.foe, target=ana.character, skill="fight")
    expect(ana.button("Roll")).to_have_count(1)
    expect(ana.button("Roll", "#slot-prompts")).to_be_in_viewport()


def test_real_dice_stay_in_a_players_hand_when_they_are_attacked(room, ana):
    ana.field("Real dice").check()
    room.gm.send("exchange", character=ana.foe, target=ana.character, skill="fight")
    expect(ana.field("Real dice", "#slot-prompts")).to_be_checked()
    ana.tap("Roll", "#slot-prompts")
    expect(ana.button("That’s the roll", "#slot-prompts")).to_be_in_viewport()
    expect(ana.page.locator(".roller")).to_be_hidden()


def test_a_new_scene_clears_the_gms_choice_of_attacker(room, ana):
    gm = room.gm
    gm.tap("Attack")
    scene = gm.send("prepare_scene", title="The gym", foes=[{"kind": "coach-wilson"}])["created"][0]
    gm.send("start_scene", scene=scene)
    gm.sees("Coach Wilson", "#slot-faces")
    expect(gm.page.locator("#exchange-form [name=character] :checked")).to_have_text("Coach Wilson")


@pytest.mark.case("C1", "C6")
def test_an_open_dossier_follows_the_table_through_a_restart_and_goes_with_its_character(room, ana):
    gm = room.gm
    gm.tap("More on Vamp")
    gm.field("In everyone’s sight").check()
    gm.tap("Bat form")
    ana.sees("bat form", "#pane-play")
    gm.field("Alias for players").fill("Half typed")
    room.restart_server()
    gm.send("edit_character", character=ana.foe, body=2)
    expect(gm.page.locator("dialog[open]").get_by_label("Body", exact=True)).to_have_value("2")
    expect(gm.field("Alias for players")).to_have_value("Half typed")
    gm.page.keyboard.press("Escape")
    gm.sees("without saving")
    gm.tap("More on Vamp")
    gm.sees("Set any number", "dialog[open]")
    gm.send("delete_character", character=ana.foe)
    expect(gm.page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.case("C7")
def test_a_card_is_told_to_the_table_and_a_recap_is_read_through_a_players_eyes(room, ana):
    gm = room.gm
    gm.send("write_note", text="Nine **holes** & two more")
    open_desk(gm, "Nine")
    gm.tap("Tell everyone")
    ana.sees("Nine holes & two more")
    gm.send("turn", character=ana.character, by=ana.foe)
    other = gm.send("add_seat", name="Ben")["created"][0]
    gm.send("end_session")
    gm.page.goto(f"{room.server.url}/t/{room.table}?as={other}")
    gm.page.get_by_role("link", name="Read the recap").click()
    gm.sees("Download as Markdown")
    gm.sees_no("is turned")

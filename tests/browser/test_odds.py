import re

from playwright.sync_api import expect

OPEN = "dialog[open]"


def test_a_player_takes_advice_until_the_gm_turns_the_odds_off(room):
    gm, ana = room.gm, room.join("Ana")
    ana.tap(re.compile("^Marisol"))
    gm.send("start_session")
    gm.send("add_monster", kind="vamp", alias="Pale guy")
    ana.aim("Fight", "Pale guy")
    ana.tap("Advice")
    ana.sees("beat this foe 63% of the time")
    ana.tap(re.compile(r"^1 Pop and \$200: 68%, and \d+% for the fight"))
    ana.sees("3d8 against 1d8")
    ana.sees("win 68%")
    gm.from_menu("Odds: players see their chances")
    ana.sees_no("win 68%")
    expect(ana.button("Advice")).to_be_hidden()


def test_the_gm_edits_an_encounter_makes_it_fair_and_brings_it_on(room):
    gm = room.gm
    room.join("Ana").tap(re.compile("^Marisol"))
    gm.sees("Marisol", "#cast-players")
    gm.bring_on("Forecast")
    gm.page.get_by_role("combobox", name="Foe 1").select_option(label="Vamp, queen")
    gm.sees("Wipe-out: the party wins")
    gm.field("Make it fair").select_option("50")
    gm.page.get_by_role("button", name=re.compile("^Vamp: give each")).click(timeout=60_000)
    gm.sees(re.compile("Toss-up|Fair fight|Deadly"))
    points = gm.field("Hit points", OPEN).input_value()
    gm.tap("Bring them on")
    gm.sees(f"{points}/{points}", "#slot-spotlight")


def test_the_director_has_a_forecast_too(open_room):
    room = open_room("Vitality is Bizaare")
    gm = room.gm
    room.join("Ana").tap(re.compile("^Mateo"))
    gm.sees("Mateo", "#cast-players")
    gm.bring_on("Forecast")
    gm.page.get_by_role("combobox", name="Foe 1").select_option("adult")
    gm.field("Calibre").select_option("feeble")
    gm.sees("Pushover")
    gm.page.get_by_role("spinbutton", name="How many").fill("12")
    gm.field("Calibre").select_option("formidable")
    gm.sees("Wipe-out")

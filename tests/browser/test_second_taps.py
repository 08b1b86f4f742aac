"""A page that is slow to open, and taps that could send something to the wrong people."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("path", ["", "/desk"])
def test_a_page_whose_script_fails_says_so_and_opens_by_itself(room, path):
    page = room.gm.page
    page.route("**/js/slots.js", lambda route: route.fulfill(status=200, content_type="text/plain", body=""))
    page.goto(page.url + path)
    expect(page.get_by_text("Trying again…")).to_be_visible()
    expect(page.locator("main")).to_be_hidden()
    expect(page.locator("link[rel=modulepreload][href='/static/vendor/htmx.js']")).to_have_count(1)
    page.unroute("**/js/slots.js")
    expect(page.locator("main")).to_be_visible(timeout=30_000)
    expect(page.locator("#opening")).to_have_count(0)
    room.errors[:] = [error for error in room.errors if "MIME type" not in error]


@pytest.mark.case("C17")
def test_a_card_goes_to_nobody_until_someone_is_picked_and_is_told_again_in_one_tap(room):
    gm = room.gm
    ana, ben = (gm.send("add_seat", name=name)["created"][0] for name in ("Ana", "Ben"))
    gm.send("write_note", title="Remy", topic="NPCs", text="A fence.")
    note = gm.send("write_note", title="Ledger", text="Payments to [[Remy]].")["created"][0]
    gm.send("start_scene", scene=gm.send("prepare_scene", title="The gym", cards=[note])["created"][0])
    gm.field("Whom to tell").select_option(label="everyone")
    gm.tap("Any card, to one player or all")
    gm.sees("Payments to someone.", "#tell")
    gm.page.locator("#tell select").select_option(label="Ben")
    gm.tap("Tell Ledger")
    gm.sees("✓ Ben", "#slot-script")
    expect(gm.field("Whom to tell")).to_have_value("")
    gm.tap("Tell: Ledger, with “Remy” left vague")
    expect(gm.field("Whom to tell")).to_be_focused()
    gm.send("write_note", note=note, text="Debts to [[Remy]].")
    gm.page.evaluate(
        "([form, fields]) => import('/static/js/drafts.js').then(({ writeDraft }) => writeDraft(form, fields))",
        [f"card-{note}", {"text": {"value": "Loans to [[Remy]]."}}],
    )
    gm.sees("“Ledger” would now reach players", "#slot-script")
    gm.tap("1 to tell again")
    expect(gm.page.locator("#tell select")).to_have_value("")
    gm.tap("Tell Ben again")
    gm.sees_no("to tell again", "#slot-script")
    gm.sees("Loans to someone.", "#slot-log")
    assert gm.view["desk"]["known_to"][note] == [ben] != [ana]


@pytest.mark.case("C17")
def test_a_whisper_left_on_is_asked_about_after_a_reload_and_in_a_new_session(room):
    gm = room.gm
    ben = gm.send("add_seat", name="Ben")["created"][0]
    box, hearer = gm.field("Say something"), gm.page.get_by_label("Who hears it")
    for interruption in (gm.page.reload, lambda: gm.send("start_session")):
        box.focus()
        hearer.select_option(ben)
        interruption()
        expect(hearer).to_have_value("undecided")
    box.fill("Good evening")
    box.press("Enter")
    expect(hearer).to_be_focused()
    expect(box).to_have_value("Good evening")
    gm.from_menu("Undo…")
    expect(gm.page.locator("#slot-log .undo").last).to_be_focused()


@pytest.mark.case("C17")
def test_a_prepared_choice_is_the_groups_unless_the_gm_says_otherwise(room):
    gm = room.gm
    for name in ("Ana", "Ben"):
        gm.send("add_seat", name=name)
    choices = [{"text": text, "options": ["Yes", "No"]} for text in ("Run?", "Hide?")]
    gm.send("start_scene", scene=gm.send("prepare_scene", title="The gym", choices=choices)["created"][0])
    gm.field("Whom to tell").select_option(label="only Ben")
    gm.tap("Ask: Run?")
    gm.sees("A choice: Run?", "#slot-log")
    gm.tap("Ask only that player: Hide?")
    gm.sees("A choice for Ben: Hide?", "#slot-log")


@pytest.mark.case("C17")
def test_when_the_picked_hearer_leaves_the_list_asks_whom_again(room):
    gm = room.gm
    for name in ("Ana", "Ben", "Cy"):
        gm.send("add_seat", name=name)
    choices = [{"text": "Run?", "options": ["Yes", "No"]}]
    gm.send("start_scene", scene=gm.send("prepare_scene", title="The gym", choices=choices)["created"][0])
    gm.field("Whom to tell").select_option(label="only Ben")
    gm.from_menu("Seats")
    gm.tap("Remove Ben")
    gm.tap("Go ahead")
    expect(gm.field("Whom to tell").locator("option:checked")).to_have_text("whom?")


def test_deleting_an_npc_takes_a_second_tap(room):
    gm = room.gm
    gm.send("add_monster", kind="vamp", name="Brent")
    gm.face("Brent")
    gm.page.locator("#slot-spotlight").get_by_role("button", name="More").click()
    gm.tap("Delete Brent")
    gm.sees("This deletes the sheet of “Brent”", "#confirm")
    gm.tap("Go ahead")
    gm.sees("Brent is deleted.", "#slot-log")

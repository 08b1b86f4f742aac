"""What is typed lasts until it is sent or thrown away, and a form sends what it shows."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP
from tests.support.desk import leave_desk, open_desk
from tests.support.processes import eventually


def stored(person):
    """Its drafts, without the marks of what has been read."""
    kept = person.page.evaluate("({...localStorage})")
    return json.dumps({key: text for key, text in kept.items() if not key.startswith("seen/")}, ensure_ascii=False)


def throw_away(person, within):
    person.tap("Throw it away", within)
    person.tap("Go ahead")


@pytest.mark.case("C22")
def test_the_seven_steps_outlast_the_tab_and_go_once_sent(open_room):
    ana = open_room("Vitality is Bizaare").join("Ana")
    form = "#builder-form"

    def values():
        return ana.page.locator(form).evaluate("form => [...new FormData(form)]")

    ana.field("Your character’s name").fill("Zoë")
    ana.page.locator(f"{form} [data-step='1']").first.click()
    ana.page.locator(f"{form} select").first.select_option(index=2)
    ana.page.locator(f"{form} [name=aspect]").last.check()
    ana.field("Family").fill("Two aunts")
    typed, first = values(), ana.page
    ana.page = ana.new_tab()
    ana.page.goto(first.url)
    ana.sees("This draft hasn’t been sent")
    assert values() == typed
    throw_away(ana, form)
    expect(ana.field("Family")).to_have_value("")
    expect(first.get_by_label("Family")).to_have_value("")
    assert stored(ana) == "{}"

    ana.go_to("Me")
    ana.unfold("Lines and veils")
    ana.field("Something you’d rather not have").fill("Spiders")
    ana.page.keyboard.press("Enter")
    expect(ana.button("Add a line")).to_be_focused()
    assert "Spiders" in stored(ana)
    ana.tap("Add a veil")
    expect(ana.field("Something you’d rather not have")).to_have_value("")
    assert (stored(ana), ana.view["boundaries"]) == ("{}", [{"kind": "veil", "text": "Spiders"}])


@pytest.mark.case("C22", "C2")
def test_a_draft_outlasts_its_dialog_but_never_overwrites_in_silence_or_spends(room):
    gm, ana = room.gm, room.join("Ana", LAPTOP)
    teen = ana.send("build", name="Tiffany", fight=6, sosh=6)["created"][0]
    gm.send("start_session")
    for name in ("Coach", "Nurse"):
        gm.send("add_npc", name=name)

    open_desk(gm, "New card")
    gm.field("Can be told").fill("The mall will burn")
    leave_desk(gm)
    gm.tap("More on Tiffany")
    body, mind = (gm.page.locator("dialog[open]").get_by_label(name, exact=True) for name in ("Body", "Mind"))
    body.fill("1")
    mind.fill("2")
    gm.page.keyboard.press("Escape")
    gm.sees("kept as a draft")
    gm.send("edit_character", character=teen, body=4)
    gm.page.reload()
    gm.tap("More on Tiffany")
    expect(mind).to_have_value("2")
    expect(body).to_have_value("4")
    throw_away(gm, f"#edit-{teen}")
    expect(mind).to_have_value("5")
    gm.page.keyboard.press("Escape")
    open_desk(gm, "New card")
    expect(gm.field("Can be told")).to_have_value("The mall will burn")

    ana.aim("Sosh", "Nurse")
    ana.tap("More: Pops")
    ana.field("Notes").fill("Half a thought")
    table = ana.page.url
    ana.page.context.set_offline(True)
    ana.page.goto("about:blank")
    gm.send("describe", character=teen, field="notes", text="Owes a favour")
    ana.page.context.set_offline(False)
    ana.page.goto(table)
    expect(ana.field("Notes")).to_have_value("Half a thought")
    ana.sees("changed at the table meanwhile, to “Owes a favour”")
    expect(ana.page.get_by_label("Sosh Nurse")).not_to_be_checked()
    expect(ana.page.locator(".roller [name=pops]")).to_have_value("0")
    ana.tap("Save notes")
    ana.sees("Owes a favour", "#confirm")


@pytest.mark.case("C17", "C22")
def test_a_whisper_stays_with_its_seat_and_never_falls_back_on_everyone(room):
    gm = room.gm
    ana, ben = (gm.send("add_seat", name=name)["created"][0] for name in ("Ana", "Ben"))
    box, hearer, table = gm.field("Say something"), gm.page.get_by_label("Who hears it"), gm.page.url
    box.focus()
    hearer.select_option(ben)
    box.fill("Ana is the vamp")
    gm.page.goto(f"{table}?as={ana}")
    expect(box).to_have_value("")
    expect(hearer).to_have_value("")
    gm.page.goto(table)
    expect(box).to_have_value("Ana is the vamp")
    expect(hearer).to_have_value(ben)

    gm.from_menu("Seats")
    gm.tap("Remove Ben")
    gm.tap("Go ahead")
    gm.tap("Close", "#seats")
    for name in ("Cy", "Di"):
        gm.send("add_seat", name=name)
        expect(hearer).to_contain_text(name)
        assert hearer.evaluate("list => list.selectedIndex") == -1
        gm.tap("Say")
    gm.page.reload()
    expect(box).to_have_value("Ana is the vamp")
    gm.tap("Say")
    hearer.select_option("")
    box.fill("/shout Boo")
    gm.tap("Say")
    gm.sees("/shout", "#toast")
    expect(box).to_have_value("/shout Boo")
    assert "is the vamp" not in str(gm.view["log"])


@pytest.mark.case("C17")
def test_a_form_sends_no_field_that_it_hides_and_no_pick_that_snapped_back(room):
    gm = room.gm
    gm.page.clock.install()
    gm.page.evaluate(
        """document.getElementById("slot-stage").insertAdjacentHTML("beforebegin", `
        <form id="trial" data-command='{"type": "roll", "dice": "d6"}'>
          <label><input type="checkbox" name="secret">Quietly</label>
          <label hidden><input name="faces" value="6"></label>
          <button>Try</button>
        </form>`)"""
    )
    gm.page.clock.pause_at(gm.page.evaluate("Date.now() / 1000 + 60"))
    gm.field("Quietly").check()
    with gm.page.expect_request("**/commands?*") as sent:
        gm.tap("Try")
    assert (sent.value.post_data_json["secret"], "faces" in sent.value.post_data_json) == (True, False)
    expect(gm.field("Quietly")).not_to_be_checked()
    gm.page.clock.run_for(1000)
    gm.tap("Try")
    gm.sees("That was sent", "#toast")
    gm.page.clock.resume()
    assert sum(bool(line["throws"]) for entry in gm.view["log"] for line in entry["lines"]) == 1


def test_start_in_the_play_pane_takes_a_scenes_unsaved_edits_with_it(room):
    gm = room.gm
    gm.send("start_session")
    gm.send("prepare_scene", title="The gym", read_aloud="Old words")
    open_desk(gm, "The gym")
    gm.field("To read aloud").fill("The lights go out.")
    leave_desk(gm)
    gm.page.reload()
    gm.tap("Start", "#next-scene")
    gm.sees("The lights go out.", "#slot-log")


@contextmanager
def before_its_scripts(person, address):
    """Opens the page over a network so slow that its scripts come only when the block ends."""
    page, held = person.page, []
    page.route("**/js/drafts.js", lambda route: held.append(route))
    page.goto(address, wait_until="commit")
    eventually(lambda: page.title() and held)
    expect(page.locator("#announcer")).to_be_attached()
    expect(page.locator("h1").first).to_be_visible()
    yield page
    held.pop().continue_()
    page.unroute_all()


@pytest.mark.case("C22")
def test_nothing_that_is_typed_or_tapped_while_a_page_starts_is_lost(room):
    gm, here = room.gm, f"{room.server.url}/t/{room.table}"
    gm.send("start_session")
    gm.send("tell_note", note=gm.send("write_note", title="Green ink", text="It smells of iron.")["created"][0])
    gm.send("say", text="Look at the [[Green ink]].")

    for address in (here, f"{here}/desk", f"{here}/recap/1"):
        with before_its_scripts(gm, address) as page:
            for fold in page.locator("#retell summary").all():
                fold.click()
            expect(page.locator("button, input, textarea").filter(visible=True)).to_have_count(0)
    draft = gm.field("The recap that everyone shares")
    draft.fill("You took the money.")
    page.reload()
    expect(draft).to_have_value("You took the money.")

    with before_its_scripts(gm, f"{here}/log"):
        page.locator("a[data-card]").first.click()
    expect(page.locator(".nb-page:focus")).to_contain_text("It smells of iron.")

    # The scripts have started, but the socket has yet to answer.
    sockets = []
    page.route_web_socket("**/panels?*", lambda socket: sockets.append(socket))
    page.reload()
    gm.tap("Menu")
    gm.tap("Roll any dice")
    page.locator("#free-roll [name=dice]").fill("2d10 for the locker")
    page.reload()
    gm.tap("Menu")
    gm.tap("Roll any dice")
    expect(page.locator("#free-roll [name=dice]")).to_have_value("2d10 for the locker")
    expect(page.locator("#talk-form")).to_have_count(0)


def test_a_journal_is_saved_when_its_writer_goes_to_another_tab(room):
    ana = room.join("Ana")
    ana.go_to("Me")
    ana.field("Your private journal").fill("I suspect Ben")
    ana.go_to("Play")
    eventually(lambda: ana.api("GET", "view")["journal"]["text"] == "I suspect Ben")


@pytest.mark.case("C6", "C22")
def test_a_sheets_text_is_saved_however_it_is_left_unless_it_is_thrown_away(room):
    ana = room.join("Ana")
    teen = ana.send("build", name="Tiffany", fight=6, sosh=6)["created"][0]
    table, belongings = ana.page.url, ana.field("Belongings")

    def saved():
        return ana.api("GET", "view")["play"]["characters"][0]["texts"]["belongings"]["text"]

    ana.go_to("Me")
    belongings.fill("A pager")
    ana.field("Notes").click()
    eventually(lambda: saved() == "A pager")
    expect(ana.button("Save belongings")).to_be_hidden()
    belongings.fill("A mistake")
    throw_away(ana, f"#belongings-{teen}")
    expect(belongings).to_have_value("A pager")
    belongings.fill("A pager and a stake\n")
    ana.page.goto("about:blank")
    eventually(lambda: saved() == "A pager and a stake")
    ana.page.goto(table)
    ana.go_to("Me")
    expect(belongings).to_have_value("A pager and a stake")
    assert "stake" not in stored(ana)


@pytest.mark.case("C6")
def test_a_draft_goes_with_a_player_who_is_put_back_in_their_old_seat(room):
    ana, second = room.join("Ana"), room.join("Zed", LAPTOP)
    old = ana.view["me"]["id"]
    ana.page.close()
    second.field("Say something").fill("A long speech")
    room.gm.from_menu("Seats")
    room.gm.unfold("Has someone come back in a new seat?")
    room.gm.tap("Put them back")
    room.gm.tap("Go ahead")
    expect(second.page.locator("body")).to_have_attribute("data-seat", old)
    expect(second.field("Say something")).to_have_value("A long speech")

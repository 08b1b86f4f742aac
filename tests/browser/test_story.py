"""Two sessions of a campaign about Azazel’s run for mayor, and the story’s screens in both games."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_access import LONG, axe, faults_of  # noqa: F401 (a fixture)

OPEN = "dialog[open]"
TIME = re.compile(r"\d:\d\d")
ALIAS = "Man with campaign buttons"
"""All that the players know of Azazel’s name."""


def photo():
    Image.new("RGB", (60, 40), "green").save(content := io.BytesIO(), "PNG")
    return {"name": "ink.png", "mimeType": "image/png", "buffer": content.getvalue()}


def tab(person, pane):
    return person.page.locator(f".tabs [data-pane={pane}]")


def has_new(person, pane, count):
    if count:
        expect(tab(person, pane)).to_have_attribute("data-local-count", str(count))
    else:
        expect(tab(person, pane)).not_to_have_attribute("data-local-count", re.compile(""))


def student(room, player, name):
    seat = player.view["me"]["id"]
    if room.gm.view["game"] == "sweet-valley-hell":
        room.gm.send("build", seat=seat, name=name, fight="d6", sosh="d6")
    else:
        text = (Path(__file__).parents[2] / "examples/zoe.toml").read_text("utf-8")
        room.gm.send("load_character", seat=seat, text=text.replace("Zoë", name))
    return seat


def write_card(gm, kind, title, **texts):
    gm.page.locator("a[href='?title=']").first.click()
    expect(gm.page.get_by_role("button", name="Add card")).to_be_visible()
    gm.page.get_by_label("Kind", exact=True).select_option(label=kind)
    gm.page.get_by_label("Title", exact=True).fill(title)
    for name, text in texts.items():
        gm.page.locator(f"#desk-open textarea[name={name}]").fill(text)
    gm.tap("Add card")
    gm.sees("Delete card")


def add_scene(gm, title, session):
    gm.field("A new scene’s title").fill(title)
    gm.tap("Add scene")
    expect(gm.page.locator(".desk-title")).to_have_value(title)
    if gm.field("Planned for").input_value() != str(session):
        gm.field("Planned for").select_option(str(session))
    gm.sees(f"Session {session}", "#slot-desk-scene-rows")


def prepare(gm):
    gm.page.get_by_role("link", name="Desk", exact=True).click()
    write_card(gm, "Person", "Azazel", text="He is running for mayor.", hides="HIDDEN hooves")
    write_card(gm, "Clue", "Green ink", text="The ballots are in [[Azazel|his]] ink. %%HIDDEN remark%%")
    add_scene(gm, "Election night", 2)
    add_scene(gm, "The rally", 1)
    gm.field("A card for the scene").select_option(label="Azazel")
    gm.tap("Add the card")
    gm.page.get_by_text("Add a choice").click()
    gm.field("The question").fill("Do you take his money?")
    gm.page.get_by_role("textbox", name="Option 1").fill("Take it")
    gm.page.get_by_role("textbox", name="Option 2").fill("Throw it back")
    gm.field("Its consequence").first.fill("HIDDEN: he calls in the debt.")
    gm.field("By secret vote").check()
    gm.tap("Add choice")
    gm.sees("secret vote", "summary")
    gm.page.locator("a[href='?open=clocks']").click()
    gm.field("Title", "#new-clock").fill("The election")
    gm.field("Words for each segment", "#new-clock").fill("HIDDEN: the posters go up.")
    gm.field("Show it to the players").check()
    gm.tap("Add clock")
    gm.sees("0 of 6")
    gm.page.goto(f"{gm.room.server.url}/t/{gm.room.table}")


def say(person, words):
    person.field("Say something").fill(words)
    person.tap("Say")


@pytest.mark.case("C7")
def test_a_campaign_about_azazels_run_for_mayor(room):
    gm, ana, ben, cy = room.gm, room.join("Ana"), room.join("Ben"), room.join("Cy")
    for player, name in ((ana, "Tiffany"), (ben, "Chad"), (cy, "Dex")):
        student(room, player, name)
    prepare(gm)

    gm.tap("Start session 1")
    gm.tap("Start", "#next-scene")
    gm.sees("HIDDEN hooves")
    gm.tap("Speak as Azazel")
    say(gm, "Vote for a warmer Valley.")
    say(ana, "Over my dead body.")
    expect(cy.page.locator("#slot-log .entry", has_text="warmer Valley")).to_contain_text(ALIAS)
    expect(cy.page.locator("#slot-log .entry", has_text="dead body")).to_contain_text("Tiffany")

    # A clue for Ana, who follows its link and passes it on to Ben. The clock and Azazel are new to all.
    has_new(ana, "notes", 2)
    gm.tap("Any card, to one player or all")
    gm.page.locator("#tell select").select_option(label="Ana")
    gm.tap("Tell Green ink")
    has_new(ana, "notes", 3)
    ana.page.reload()
    has_new(ana, "notes", 3)
    ana.page.locator("#slot-log").get_by_role("link", name="his").click()
    expect(ana.page.locator(".nb-page:focus")).to_contain_text("Comes up in Green ink")
    has_new(ana, "notes", 0)
    ana.unfold("Pass it on", ".notebook")
    ana.tap("Chad (Ben)")
    ana.sees("You passed it on to Chad (Ben).")
    expect(ana.button("Chad (Ben)")).to_have_count(0)
    has_new(ben, "notes", 3)
    has_new(cy, "notes", 2)

    # An unknown sender pages Dex, who answers.
    tab(gm, "threads").click()
    gm.tap("New page")
    gm.page.locator(f"{OPEN} [name=to]").select_option(label="Dex (Cy)")
    gm.page.locator(f"{OPEN} [name=speaker]").select_option(label="Azazel")
    gm.field("Hide the sender", OPEN).fill("Unknown number")
    gm.field("Your page", OPEN).fill("I know about the locker.")
    gm.tap("Send", OPEN)
    has_new(cy, "threads", 1)
    expect(cy.page).to_have_title(re.compile(r"^\(1\) "))
    tab(cy, "threads").click()
    cy.tap(re.compile("Unknown number"), "#slot-threads")
    expect(cy.page.locator(".sent[data-local-new]")).to_contain_text("I know about the locker.")
    expect(cy.page.locator(".sent time")).to_contain_text(TIME)
    cy.field("Your page", OPEN).fill("Who is this?")
    cy.tap("Send", OPEN)
    has_new(gm, "threads", 1)
    cy.tap("Close", OPEN)
    has_new(cy, "threads", 0)
    has_new(ana, "threads", 0)

    # A secret vote, and a clock.
    gm.field("Whom to tell").select_option(label="everyone")
    gm.tap("Ask: Do you take his money?")
    for player, pick in ((ana, "Throw it back"), (ben, "Take it"), (cy, "Take it")):
        expect(player.page).to_have_title(re.compile("^Needs you"))
        tab(player, "play").click()
        player.tap(pick)
    ana.sees("This will have consequences.")
    gm.tap(re.compile("^Tick The election"))
    ben.sees("1 of 6", "#set")
    gm.sees("the posters go up.", ".prompt.mine")
    gm.tap("I’ll work it in")
    gm.sees_no("A choice comes back")
    gm.from_menu("End session 1")

    room.restart_server()
    gm.tap("Start session 2")
    for player in (ana, ben, cy):
        recap = player.page.locator(".previously")
        for words in (
            "his money?” The group picks “Take it”.",
            "election” stands at 1 of 6.",
        ):
            expect(recap).to_contain_text(words)
        assert ("The ballots are in" in recap.inner_text()) == (player is not cy)
        assert ("I know about the locker." in recap.inner_text()) == (player is cy)
    gm.sees("he calls in the debt.", ".prompt.mine")
    ana.tap("Put the recap away")
    ana.page.reload()
    ana.sees("Session 2 begins.")
    expect(ana.page.locator(".previously")).to_be_hidden()

    never = {ana: ("locker", "Ben picks"), ben: ("locker", "Ana picks"), cy: ("Green ink", "Ana picks")}
    for player, secrets in never.items():
        assert [word for word in ("HIDDEN", "Azazel", *secrets) if word in "".join(player.received)] == []

    # The log's page has times, and its links lead to the notebook.
    ana.page.goto(f"{room.server.url}/t/{room.table}/log")
    expect(ana.page.locator(".entry time").first).to_contain_text(TIME)
    ana.page.get_by_role("link", name="his", exact=True).first.click()
    expect(ana.page.locator(".nb-page:focus")).to_contain_text(ALIAS)

    # The GM retells it, starting from what everyone knows.
    gm.page.get_by_role("link", name="Edit the one that players share").click()
    gm.unfold("Tell it in your own words")
    draft = gm.field("The recap that everyone shares")
    assert ("Take it" in draft.input_value(), "Green ink" in draft.input_value()) == (True, False)
    draft.fill("You took the money.")
    gm.page.reload()
    expect(draft).to_have_value("You took the money.")
    gm.tap("Save the recap")
    ben.sees("You took the money.", ".previously")
    expect(ben.page.locator(".previously")).to_contain_text("The ballots are in")


@pytest.mark.parametrize("game", ["Sweet Valley Hell", "Vitality is Bizaare"])
def test_players_add_to_the_story_on_screens_that_fit_and_pass_axe(open_room, axe, game):  # noqa: F811
    room = open_room(game)
    gm, ana, ben = room.gm, room.join("Ana"), room.join("Ben")
    hers, _ = student(room, ana, f"{LONG} First"), student(room, ben, "Chad")
    gm.send("start_session")
    faults = []

    def check(screen, person=ana):
        size = person.page.viewport_size
        faults.extend(faults_of(person.page, axe, screen))
        person.page.set_viewport_size(size)

    tab(ana, "notes").click()
    ana.sees("This notebook fills itself.")
    ana.tap("Suggest something")
    ana.field("What’s it called?", OPEN).fill(LONG)
    ana.tap("Suggest it")
    gm.tap("Take it")
    ana.tap("Add a tie")
    ana.page.locator(f"{OPEN} [name=words]").fill("owes")
    ana.field("Whom?", OPEN).select_option(label=LONG)
    ana.tap("Add it")
    ana.sees("owes", ".nb-people")
    ana.tap("Jot")
    ana.field("Your note", OPEN).fill("Ask Mom about the fountain.")
    ana.tap("Keep it")
    ana.unfold("Change", ".nb-jottings")
    ana.field("Share it with everyone", ".nb-jottings").check()
    ana.tap("Save", ".nb-jottings")
    tab(ben, "notes").click()
    ben.sees("Ask Mom about the fountain.", ".notebook")
    ben.field("Search the notebook").fill("FOUNTAIN")
    ben.sees_no(LONG, ".notebook")
    ben.field("Search the notebook").fill("")
    ben.page.get_by_role("radio", name="Places").check()
    ben.sees("No places yet.")
    ben.sees_no("Ask Mom", ".notebook")

    text = f"[[{LONG}]]\n> [!tip] Look\n> Up\n\n- [x] Gym\n\n| {LONG} | b |\n|-|-|"
    gm.send("tell_note", note=gm.send("write_note", topic="Clues", title=LONG[:50], text=text)["created"][0], seat=hers)
    gm.send("set_clock", title=LONG, segments=12, shown=True)
    ana.unfold("Pass it on", ".notebook")
    check("notebook")
    ana.tap("Delete", ".nb-jottings")
    expect(ben.page.locator(".nb-jotting")).to_have_count(0)

    # A picture goes to Ben, who passes it on.
    tab(ana, "threads").click()
    ana.tap(re.compile("^New "), "#slot-threads")
    ana.page.locator(f"{OPEN} [name=to]").select_option(label="Chad (Ben)")
    ana.field("Take a picture", OPEN).set_input_files(photo())
    ana.sees("A picture is attached.")
    check("a new thread")
    ana.tap("Send", OPEN)
    tab(ben, "threads").click()
    ben.tap(re.compile("A picture"), "#slot-threads")
    expect(ben.page.locator(".snapshot img")).to_have_js_property("naturalWidth", 60)
    ben.unfold("Pass it on", OPEN)
    ben.field("Pass it on to", OPEN).select_option(label=LONG)
    check("a thread", ben)
    ben.tap("Pass it on", OPEN)
    tab(gm, "threads").click()
    expect(rows := gm.page.locator(".thread-row")).to_have_count(2)
    rows.first.click()
    gm.field(f"Write as {LONG}", OPEN).fill("Nice shot.")
    gm.tap("Send", OPEN)
    gm.tap("Close", OPEN)
    ben.tap("Close", OPEN)
    ben.sees("Nice shot.", "#slot-threads")
    check("threads", ben)

    gm.send("pose_choice", text=f"{LONG}?", options=[LONG, "No", "Run"])
    gm.send("end_session")
    gm.send("start_session")
    tab(ana, "play").click()
    ana.sees("Previously on")
    ana.sees("Your choice")
    check("a choice and the recap")
    assert not faults, "\n".join(faults)

"""Faces, a roll as a moment, the TV and the front page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import LONG, axe, faults_of  # noqa: F401 (a fixture)

GAMES = ["Sweet Valley Hell", "Vitality is Bizaare"]
TV = {"viewport": {"width": 1280, "height": 720}}
FIRST_PAGE_BYTES = 250_000
ZOE = (Path(__file__).parents[2] / "examples/zoe.toml").read_text("utf-8")

RECORD = """() => {
  window.beats = [];
  Object.assign(window, { buzzes: [], notes: [], motions: [] });
  navigator.vibrate = (pattern) => buzzes.push(pattern);
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) {
    if (this.type === "square") notes.push(Math.round(12 * Math.log2(this.frequency.value / 261.6)));
    start.call(this, at);
  };
  addEventListener("animationstart", ({ animationName }) => motions.push(animationName));
  new MutationObserver((changes) => changes.forEach(({ target }) => {
    if (target.matches("#moment > .landed")) beats.push(target.dataset.side ?? target.dataset.words);
  })).observe(document.body, { subtree: true, attributeFilter: ["class"] });
}"""
UNTIL_THE_VERDICT = """async (motion) => {
  for (let wait = 0; wait < 200 && !motions.includes(motion); wait++) await new Promise((done) => setTimeout(done, 50));
  return motions.includes(motion);
}"""
CUT = """() => [...document.querySelectorAll(".figures b, .tv-choice, .story-clock, .shown, .call")].filter((part) => {
  const [box, room] = [part, part.closest("[data-fit]")].map((one) => one.getBoundingClientRect());
  return !box.width || box.right > room.right + 2 || box.bottom > Math.min(room.bottom, innerHeight) + 2;
}).map((part) => part.textContent)"""


def switch_on_tv(room):
    tv = room.person(TV)
    room.gm.from_menu("Invite")
    tv.page.goto(room.gm.page.locator("#screen-address").input_value())
    room.gm.page.keyboard.press("Escape")
    return tv


def test_a_roll_lands_in_order_once_and_stays_still_for_who_asks(room):
    gm, ana, tv = room.gm, room.join("Ana"), switch_on_tv(room)
    teen = ana.send("build", name="Tiffany", fight=6, sosh=6)["created"][0]
    gm.send("start_session")
    foe = gm.send("add_monster", kind="dead-walker")["created"][-1]
    tv.page.emulate_media(reduced_motion="reduce")
    tv.page.locator("main").click()
    tv.sees("Sound is on")
    for person in (ana, tv):
        expect(person.page.locator(f".avatar[data-of='{foe}']").first).to_be_attached()
        person.page.evaluate(RECORD)

    def roll(*faces, target=foe):
        room.server.load_dice(*faces)
        ana.send("exchange", character=teen, target=target, skill="fight")

    roll(4, 3)
    assert ana.page.evaluate(UNTIL_THE_VERDICT, "teeter")
    assert ana.page.evaluate("[beats, buzzes, notes]") == [["them", "you", "So close!"], [[20, 60, 20]], []]
    for person in (ana, tv):
        expect(person.page.locator("#announcer")).to_contain_text("So close! Lost by 1 hit")
    assert tv.page.evaluate("[beats, notes]") == [[], [5, 4]]

    ana.go_to("Me")
    ana.from_menu("Turn sound on")
    ana.sees("Sound is on")
    ana.page.keyboard.press("Escape")
    ana.go_to("Play")
    weakling = gm.send("add_monster", kind="dead-walker", body=1)["created"][-1]
    roll(1, 6, target=weakling)
    assert ana.page.evaluate(UNTIL_THE_VERDICT, "quake")
    last_blow = ["Lights out!", [60, 50, 60, 50, 380], [7, 7, 12, 16, 19, 24]]
    assert ana.page.evaluate("[beats.at(-1), buzzes.at(-1), notes]") == last_blow

    # With the page's clock stopped, only a tap can end it.
    ana.page.evaluate("() => { window.setTimeout = () => 0; }")
    roll(1, 6)
    expect(ana.page.locator("#moment")).to_have_attribute("data-outcome", "won")
    ana.page.locator("#slot-status").tap()
    expect(ana.page.locator("#moment")).to_have_count(0)
    ana.page.add_init_script("window.setTimeout = () => 0")
    ana.page.reload()
    expect(ana.page.locator(".call")).to_contain_text("BAM!")
    assert ana.page.locator("#moment").count() == 0


def test_a_player_shuffles_and_picks_a_face_that_the_tv_and_the_log_then_show(room, axe):  # noqa: F811
    ana, tv = room.join("Ana"), switch_on_tv(room)
    teen = ana.send("build", name="Tiffany", fight=6, sosh=6)["created"][0]
    ana.send("say", text="Hello", speaker=teen)
    ana.go_to("Me")
    ana.page.locator("[data-pick-face]").first.dispatch_event("click")
    choice = ana.page.get_by_alt_text("Face 3")
    first = choice.get_attribute("src")
    ana.tap("Shuffle", "#face-picker")
    picked = choice.get_attribute("src")
    assert picked != first
    assert [*faults_of(ana.page, axe, "picker")] == []
    choice.click()
    expect(ana.page.locator("#face-picker")).to_be_hidden()
    ana.page.goto(f"{ana.page.url}/log")
    for person in (tv, ana):
        expect(person.page.locator(f".avatar[data-of='{teen}'] img").first).to_have_attribute("src", picked)


@pytest.mark.parametrize("game", GAMES)
def test_the_tv_holds_a_crowded_table_and_the_front_page_both_games(open_room, axe, game):  # noqa: F811
    room = open_room(game, demo=True)
    gm, tv = room.gm, switch_on_tv(room)
    desk = gm.view["desk"]
    for name in (f"{LONG} {number}" for number in range(4)):
        (seat,) = gm.send("add_seat", name=name)["created"]
        if game == GAMES[0]:
            gm.send("build", seat=seat, name=name, fight=6, sosh=6)
        else:
            gm.send("load_character", seat=seat, text=ZOE.replace("Zoë", name))
    gm.send("start_scene", scene=desk["scenes"][0]["id"])
    gm.send("write_note", topic="Clues", title="Green ink", text="It smells of iron.", secret="It is blood.")
    gm.send("tell_note", note=gm.view["desk"]["notes"][-1]["id"])
    gm.send("set_clock", title="The election", segments=4, shown=True)
    gm.send("set_clock", title="The ritual", segments=4)
    gm.send("pose_choice", text="Who goes first?", options=["You", "Nobody"])
    gm.send("roll", dice="2d6")
    for words in (desk["scenes"][0]["title"], "It smells of iron.", "The election", "Who goes first?", " rolls "):
        tv.sees(words, "main")
    assert not re.search("It is blood|The ritual", tv.page.content())
    expect(tv.page.locator("#slot-party li")).to_have_count(8)
    tv.page.evaluate("document.fonts.ready")
    assert tv.page.evaluate(CUT) == []
    faults = [*faults_of(tv.page, axe, "TV")]

    gm.page.goto(room.server.url)
    gm.sees("Played in the last day")
    expect(gm.page.locator(".poster img")).to_have_count(8)
    assert [*faults, *faults_of(gm.page, axe, "front page")] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_players_first_page_is_small_with_its_faces_and_fonts(open_room, game):
    room = open_room(game, demo=True)
    room.gm.send("start_scene", scene=room.gm.view["desk"]["scenes"][0]["id"])
    seated = room.join("Ana")
    if game == GAMES[0]:
        seated.send("build", name="Ana", fight=6, sosh=6)
    else:
        seated.send("load_character", text=ZOE.replace("Zoë", "Ana"))
    assert bytes_of_first_page(seated) < FIRST_PAGE_BYTES


def bytes_of_first_page(seated):
    phone = seated.room.person()
    phone.context.add_cookies(seated.context.cookies())
    requests = []
    phone.page.on("requestfinished", lambda request: requests.append(request))
    phone.page.goto(seated.page.url)
    expect(phone.page.locator(".on-stage img").first).not_to_have_js_property("naturalWidth", 0)
    phone.page.wait_for_load_state("networkidle")
    assert all(any(part in request.url for request in requests) for part in ("/faces/", ".woff2", "/backdrops/"))
    sizes = [request.sizes() for request in requests]
    fetched = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    phone.page.close()
    return fetched + phone.socket_bytes


def test_the_tv_shows_who_has_had_a_turn_in_the_valley(room):
    gm, ana, ben, tv = room.gm, room.join("Ana"), room.join("Ben"), switch_on_tv(room)
    tiffany = ana.send("build", name="Tiffany", fight=6, sosh=6)["created"][0]
    ben.send("build", name="Chad", fight=6, sosh=6)
    gm.send("start_session")
    foe = gm.send("add_monster", kind="dead-walker")["created"][0]
    room.server.load_dice(1, 2)
    ana.send("exchange", character=tiffany, target=foe, skill="fight")
    expect(tv.page.locator("#slot-party p")).to_have_text(["Tiffany had a turn", "Chad"])
    gm.send("end_fight")
    expect(tv.page.locator("#slot-party p")).to_have_text(["Tiffany", "Chad"])


def test_the_tv_shows_whose_turn_it_is_in_the_cove(open_room):
    room = open_room("Vitality is Bizaare")
    gm, ana, tv = room.gm, room.join("Ana"), switch_on_tv(room)
    ana.tap(re.compile("^Zoë"))
    tv.sees("Zoë", "#slot-party")
    zoe, voss = gm.view["play"]["cast"][0]["id"], gm.send("add_npc", kind="adult", name="Mr. Voss")["created"][0]
    gm.send("start_session")
    gm.send("set_order", characters=[zoe, voss])
    expect(tv.page.locator(".figures p")).to_have_text(["Mr. Voss", "Zoë their turn"])
    ana.tap("End my turn")
    expect(tv.page.locator(".figures p")).to_have_text(["Mr. Voss their turn", "Zoë had a turn"])


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_tv_turns_through_the_whole_notebook_and_goes_back_for_what_is_new(room, motion):
    def tell(title):
        (note,) = room.gm.send("write_note", topic="Clues", title=title, text="It smells of iron. " * 4)["created"]
        room.gm.send("tell_note", note=note)

    titles = [f"Clue {number}" for number in range(12)]
    for title in titles:
        tell(title)
    tv = switch_on_tv(room)
    tv.page.emulate_media(reduced_motion=motion)
    tv.page.clock.install()
    tv.page.reload()
    tv.sees("Clue 11", ".tv-notes")
    tv.page.evaluate("window.fades = 0; Element.prototype.animate = () => { fades += 1; }; 0")
    shown, seen = tv.page.locator(".tv-note:visible h3"), set()
    assert shown.count() < len(titles)
    for _ in range(len(titles) + 1):
        seen.update(shown.all_text_contents())
        tv.page.clock.run_for(9000)
    assert (seen, tv.page.evaluate("fades > 0")) == (set(titles), motion != "reduce")
    tell("Green ink")
    expect(shown.first).to_have_text("Green ink")

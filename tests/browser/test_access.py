"""Every screen of a crowded table, at three widths and in light and dark; and play by keyboard and by few taps."""

import re
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

LONG = "Wolfeschlegelsteinhausenbergerdorff Featherstonehaugh-Cholmondeley the"
ARRIVALS = ("mob", "obstacle", "line-up")
WIDTHS = (360, 768, 1440)
FOR_AXE = {360: "light", 1440: "dark"}
"""Colours don't depend on the width, nor the layout on the colours."""

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(".pane, .bar, .tabs, dialog[open]")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.id || box.className || box.tagName)"""
DIALOGS = """() => [...new Set([...document.querySelectorAll("dialog, [data-open]:not([data-open$=-form])")]
  .map((one) => one.dataset.open ?? one.id))]"""
OPEN = """(id) => {
  const button = document.body.appendChild(document.createElement("button"));
  button.dataset.open = id;
  button.click();
  button.remove();
}"""
# To preload imported style sheets, axe would write inline styles, which the pages forbid.
VIOLATIONS = """async () => (await axe.run(document.querySelector("dialog[open]") ?? {exclude: "dialog"},
  {resultTypes: ["violations"], preload: false})).violations
  .map((one) => `${one.id}: ${one.nodes.slice(0, 3).map((node) => node.html)}`)"""


@pytest.fixture(scope="module")
def axe(with_packages):
    return (with_packages("axe") / "node_modules/axe-core/axe.min.js").read_text("utf-8")


def faults_of(page, axe, screen, widths=WIDTHS):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=FOR_AXE.get(width, "light"), reduced_motion="reduce")
        # Words that are still fading in have no contrast to judge.
        page.evaluate(
            "document.getElementById('telling')?.getAnimations({subtree: true}).forEach((one) => one.finish())"
        )
        found = [f"{box} overflows" for box in page.evaluate(OVERFLOWING)]
        found += page.evaluate(VIOLATIONS) if width in FOR_AXE else []
        yield from (f"{screen} at {width}: {fault}" for fault in found)


def faults_at_the_table(person, axe, checked, more=()):
    """`checked` has the markup of the dialogs seen so far, of which many are the same for every seat."""
    # A change of width lays the whole page out again, so each screen starts at the width that the last one ended at.
    page, widths = person.page, cycle([WIDTHS[::-1], WIDTHS])
    for pane in ("me", "notes", "threads", "log", "play"):
        for tab in page.locator(f".tabs [data-pane={pane}]").all():
            tab.dispatch_event("click")
            yield from faults_of(page, axe, pane, next(widths))
    dialogs = page.evaluate(DIALOGS)
    # Each character has dialogs, and the first two and the last stand for the rest.
    passed_over = [one for one in dialogs if one.startswith(("about-", "aspect-"))][2:-1]
    for dialog in (one for one in (*dialogs, *more) if one not in passed_over):
        page.evaluate(OPEN, dialog)
        expect(opened := page.locator(f"dialog[id='{dialog}']")).to_be_visible()
        if (markup := opened.inner_html()) not in checked:
            checked.add(markup)
            yield from faults_of(page, axe, dialog, next(widths))
        page.keyboard.press("Escape")


@pytest.mark.parametrize("game", ["Sweet Valley Hell", "Vitality is Bizaare"])
def test_no_screen_overflows_or_fails_axe(open_room, axe, game):
    room = open_room(game, demo=True)
    gm, desk = room.gm, room.gm.view["desk"]
    player = room.join(f"{LONG} First")
    faults = [*faults_of(player.page, axe, "building")]
    text = (Path(__file__).parents[2] / "examples/zoe.toml").read_text("utf-8").replace("Zoë", "{}")
    seats = [player.view["me"]["id"], *(gm.send("add_seat", name=f"{LONG} {n}")["created"][0] for n in range(3))]
    for number, seat in enumerate(seats):
        if game == "Sweet Valley Hell":
            gm.send("build", seat=seat, name=f"{LONG} {number}", fight="d6", sosh="d6")
        else:
            gm.send("load_character", seat=seat, text=text.replace("{}", f"{LONG} {number}"))
    gm.send("start_scene", scene=desk["scenes"][2]["id"])
    player.page.locator("#slot-faces .npc button").first.click()
    if game == "Vitality is Bizaare":
        faults += faults_of(player.page, axe, "facing")
        player.tap("Try something on them")
    player.page.locator("#slot-stage").get_by_role("radio").nth(1).check()
    player.send("roll", dice="20d12")
    player.sees("20d12")
    player.send("say", text=LONG * 3, speaker=player.view["play"]["characters"][0]["id"])
    gm.send("say", text=LONG, to=seats[0], unknown=LONG)
    gm.send("set_clock", title=LONG, segments=6, shown=True)
    checked = set()
    faults += (f"player’s {fault}" for fault in faults_at_the_table(player, axe, checked))
    behind_others = (
        ("build", "homebrew", "redirect", *ARRIVALS) if game == "Sweet Valley Hell" else ("build", "npc", "line-up")
    )
    faults += (f"GM’s {fault}" for fault in faults_at_the_table(gm, axe, checked, behind_others))
    screen = gm.page.get_by_label("The screen’s link").first.input_value()
    here, stranger = f"{room.server.url}/t/{room.table}", room.person()
    stranger.page.goto(room.invite)
    faults += faults_of(stranger.page, axe, "joining")
    for address in (room.server.url, f"{here}/log", f"{here}/recap/1", f"{here}/print/rules", screen):
        gm.page.goto(address, wait_until="networkidle")
        faults += faults_of(gm.page, axe, address.removeprefix(here))
    assert not faults, "\n".join(faults)


def tab_to(person, control):
    for _ in range(60):
        person.page.keyboard.press("Tab")
        if control.evaluate("(control) => control === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {control}")


def facing_a_vamp(room):
    ana = room.join("Ana")
    ana.tap(re.compile("^Marisol"))
    room.gm.sees("Marisol", "#cast-players")
    room.gm.send("start_session")
    vamp = room.gm.send("add_monster", kind="vamp", backstage=True)["created"][0]
    room.gm.send("reveal", character=vamp, facets=["nature"])
    room.gm.send("move", character=vamp, place="scene")
    ana.sees("1d6 against 1d6 · Sosh")
    return ana


def test_an_exchange_is_played_by_keyboard_alone(room):
    ana = facing_a_vamp(room)
    tab_to(ana, ana.page.get_by_role("radio", name=re.compile("^Sosh")).first)
    ana.page.keyboard.press("ArrowLeft")
    tab_to(ana, ana.button("More: Pops"))
    ana.page.keyboard.press("Space")
    ana.sees("1d8 against 1d8 · Fight")
    room.server.load_dice(2, 8)
    tab_to(ana, ana.button("Roll"))
    ana.page.keyboard.press("Enter")
    ana.sees("Marisol beats", "#slot-latest")
    expect(ana.button("Roll")).to_be_focused()


def test_a_stranger_isnt_set_up_for_a_fight(room):
    ana = room.join("Ana")
    ana.tap(re.compile("^Marisol"))
    room.gm.send("start_session")
    room.gm.send("add_person", person="shelley-winters")
    ana.face("Shelley Winters")
    expect(ana.field("Fight Shelley")).not_to_be_checked()
    expect(ana.button("Roll")).to_be_hidden()


def test_a_first_attack_in_the_cove_is_three_taps_in_sight_and_the_next_is_one(open_room):
    room = open_room("Vitality is Bizaare")
    ana = room.join("Ana")
    ana.tap(re.compile("^Zoë"))
    room.gm.send("set_scene", title="The boathouse")
    room.gm.send("add_npc", kind="adult", name="Mr. Voss", stun=99)
    for choice in ("Mr. Voss", "Something one-handed"):
        expect(ana.button(choice)).to_be_in_viewport()
        ana.tap(choice)
    for faces, result in (((20, 1), "Success"), ((1, 20), "Failure")):
        room.server.load_dice(*faces)
        ana.sees("Zoë attacks Mr. Voss, for 1d6", ".roller")
        expect(ana.button("Attack")).to_be_in_viewport()
        ana.tap("Attack")
        ana.sees(result, "#slot-latest")
    room.gm.send("set_scene", title="The diner")
    expect(ana.button("Attack")).to_be_hidden()
    ana.face("Mr. Voss")
    ana.tap("Try something on them")
    expect(ana.button("Try it")).to_be_visible()


def test_an_exchange_with_a_known_monster_is_one_tap_the_first_time_and_again(room):
    ana = facing_a_vamp(room)
    for faces, result in (((1, 6), "Marisol beats"), ((6, 1), "beats Marisol")):
        room.server.load_dice(*faces)
        expect(ana.button("Roll")).to_be_in_viewport()
        ana.tap("Roll")
        ana.sees(result, "#slot-latest")

"""The oldest supported browsers: Safari 16.4, Chrome 111 and Firefox 115."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin
from playwright.sync_api import expect

import homeroom
from tests.support.processes import eventually

pytestmark = pytest.mark.case("C22")

DISPENSABLE = {
    "css.properties.cursor": "a phone has no pointer",
    "css.properties.resize": "a text box keeps its size",
    "css.properties.overflow-anchor": "it turns off something that such a browser doesn't do",
    "css.selectors.-webkit-inner-spin-button": "`appearance` does the same in Firefox",
    "css.at-rules.page": "paper gets the browser's own margins",
    "html.global_attributes.popover": "notices.js does without",
    "html.elements.dialog.closedby": "each dialog has a Close button",
    "css.properties.scrollbar-width": "the TV shows a scroll bar",
    "html.elements.input.capture": "a laptop picks a file, in place of taking a picture",
    "api.MessageEvent.userActivation": "it is the navigator's that moment.js asks for, and does without",
    "html.elements.details.name": "several can be open at once",
}
IN_HTMX = {
    "api.Window.navigation": "it looks before it uses it, and only for history, which is off",
    "api.HTMLInputElement.capture": "an option of its own has that name",
}
FAULTS = [
    ("css", ":root { --ink: light-dark(#000, #fff); }", "css.types.color.light-dark"),
    ("css", ".binder { color: red; h2 { color: blue; } }", "css.selectors.nesting"),
    ("css", ".binder { & h2 { color: blue; } }", "css.selectors.nesting"),
    ("css", "h2:has(+ p) { color: red; }", "css.selectors.has"),
    ("css", 'a::before { content: "!" / "new"; }', "css.properties.content.alt_text"),
    ("css", "a { text-decoration: underline dotted; }", "css.properties.text-decoration.dotted"),
    ("css", "::backdrop { color: var(--bar); }", "css.selectors.backdrop.inherit_from_originating_element"),
    ("css", "textarea { field-sizing: content; }", "css.properties.field-sizing"),
    ("js", "toast.hidePopover();", "api.HTMLElement.hidePopover"),
    ("js", "tab.ariaCurrent = 'true';", "api.Element.ariaCurrent"),
    ("js", "Object.groupBy(dice, size);", "javascript.builtins.Object.groupBy"),
    ("js", "AbortSignal.any(signals);", "api.AbortSignal.any_static"),
    ("js", "requestIdleCallback(paint);", "api.Window.requestIdleCallback"),
    ("js", "field.closest('form:has(select)');", "css.selectors.has"),
    ("html", '<button {{ "disabled" if down }} popovertarget="menu">', "html.elements.button.popovertarget"),
]


@pytest.fixture(scope="module")
def lacking_in(with_packages):
    checker = with_packages("floor") / "check.js"

    def check(files):
        command = [find_deno_bin(), "run", "--quiet", "--allow-read", checker, *files]
        return json.loads(subprocess.check_output(command, cwd=checker.parent))

    return check


def needed(file, features):
    excused = DISPENSABLE | (IN_HTMX if Path(file).name == "htmx.js" else {})
    return [feature for feature in features if not feature.startswith(tuple(excused))]


def test_pages_need_nothing_that_the_oldest_browsers_lack(lacking_in):
    package = Path(homeroom.__file__).parent
    files = {file for kind in ("css", "js", "html") for file in package.rglob(f"*.{kind}")}
    found = lacking_in(files | {package / "web/static/vendor/htmx.js"})
    assert [f"{file}: {feature}" for file, features in found.items() for feature in needed(file, features)] == []


def test_the_check_finds_each_kind_of_fault(lacking_in, tmp_path):
    expected = {}
    for number, (kind, text, feature) in enumerate(FAULTS):
        file = tmp_path / f"{number}.{kind}"
        file.write_text(text)
        expected[str(file)] = feature
    for file, features in lacking_in(expected).items():
        assert expected[file] in needed(file, features)


AS_IF_OLD = """
CSS.supports = () => false;
for (const name of ["showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
for (const name of ["ariaDisabled", "ariaCurrent", "ariaBusy", "moveBefore"]) delete Element.prototype[name];
delete Document.parseHTMLUnsafe;
addEventListener("DOMContentLoaded", () => document.getElementById("toast")?.removeAttribute("popover"));
"""
LAYOUT = """() => [...document.querySelectorAll(".panes *")].map((one) => {
  const { x, y, width, height } = one.getBoundingClientRect();
  return [one.id || one.tagName, x, y, width, height].join();
})"""


def old_tab_of(person):
    page = person.new_tab()
    page.add_init_script(AS_IF_OLD)
    page.goto(person.page.url)
    page.wait_for_function("() => [...document.styleSheets].every((sheet) => sheet.disabled)")
    return page


def test_without_has_a_page_is_laid_out_the_same_as_choices_change(open_room):
    room = open_room("Vitality is Bizaare")
    ana = room.join("Ana")
    ana.tap(re.compile("^Zoë"))
    tabs = ana.page, old_tab_of(ana)
    room.gm.send("add_npc", kind="adult", name="Mr. Voss")
    for ana.page in tabs:
        ana.tap("Try something")
        ana.unfold("More: what with")
    for choice, button in (("Mr. Voss", "Try it"), ("Something one-handed", "Attack"), ("Nobody", "Try it")):
        for ana.page in tabs:
            ana.field(choice, "#slot-stage").check()
            expect(ana.button(button)).to_be_visible()
        eventually(lambda: tabs[0].evaluate(LAYOUT) == tabs[1].evaluate(LAYOUT))


def test_without_popovers_buttons_work_again_and_a_refusal_shows_above_a_dialog(room):
    gm = room.gm
    gm.page = old_tab_of(gm)
    for text in ("Once", "Twice"):
        gm.field("Say something").fill(text)
        gm.tap("Say")
        gm.sees(text, "#slot-log")
    gm.from_menu("Roll any dice")
    gm.page.locator("dialog[open] input[name=dice]").fill("5000d6")
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator("dialog[open] > #toast")).to_be_in_viewport(ratio=1)
    gm.page.keyboard.press("Escape")
    gm.sees("1,000 dice", "body > #toast")


def test_no_socket_is_tried_until_the_server_answers(room):
    """Each one that failed would make Firefox wait longer before the next."""
    page, sockets = room.gm.page, []
    page.on("websocket", lambda socket: sockets.append(socket))

    def wait_for_three_tries():
        for _ in range(3):
            page.wait_for_event("requestfailed", lambda request: request.url.endswith("/healthz"))
        assert sockets == []

    room.restart_server(while_down=wait_for_three_tries)
    assert sockets

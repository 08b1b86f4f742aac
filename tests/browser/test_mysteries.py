"""A GM has a mystery written, writes one of their own, and shares the table with the Substitute."""

from playwright.sync_api import expect

from tests.browser.test_access import axe, faults_of  # noqa: F401 (a fixture)
from tests.browser.test_desk import SPILLING
from tests.substitute.test_added_stock import MORE
from tests.support.desk import SHEET, follow, leave_desk, open_desk
from tests.table.story.test_mysteries import TROPHY

FORM = ".desk-part-form"


def cards(gm):
    return {note["title"]: note for note in gm.view["desk"]["notes"]}


def edit_part(gm, title):
    gm.page.goto(f"{gm.page.url.partition('?')[0]}?card={cards(gm)[title]['id']}")
    gm.page.locator(f"{SHEET} details:has(> {FORM}) > summary").click()


def save_part(gm):
    with gm.page.expect_response(lambda response: "/commands" in response.url) as reply:
        gm.page.locator(FORM).evaluate("form => form.requestSubmit()")
    assert reply.value.ok, reply.value.text()


def test_mysteries_at_the_desk(room, axe, tmp_path):  # noqa: F811
    gm = room.gm
    open_desk(gm, "Mysteries")
    (stock := tmp_path / "more.toml").write_text(MORE, "utf-8")
    gm.field("A TOML file for this table").set_input_files(stock)
    gm.tap("Add the file")
    gm.sees("Wendell Oakes", SHEET)
    gm.tap("Write me a mystery")
    gm.sees("It can be solved")

    # Each kind's form gives back all that it was drawn from.
    written = cards(gm)
    of_kinds = {note["topic"]: title for title, note in written.items()}
    choice = next(title for title, note in written.items() if note["part"].get("options"))
    for title in {*of_kinds.values(), choice}:
        edit_part(gm, title)
        save_part(gm)
    as_numbers = {"true_form": None, "muscle": None, "foes": None}
    for title, note in cards(gm).items():
        assert note["part"].keys() == written[title]["part"].keys()
        assert note["part"] | as_numbers == written[title]["part"] | as_numbers

    gm.send("load_pack", text=TROPHY)
    gm.send("delete_note", note=cards(gm)["The long walk"]["id"])
    edit_part(gm, "The Trophy")
    gm.sees("leave 2 answers to “where”")
    gm.field("Kind of card to add").select_option("Clue")
    gm.field("A new card’s title").fill("Soot")
    gm.tap("Add to the mystery")
    gm.sees("The clue “Soot” is nowhere")
    gm.send("write_note", note=cards(gm)["Soot"]["id"], text="The thief came from somewhere with a furnace.")
    edit_part(gm, "Soot")
    expect(gm.field("When they tell it")).to_be_hidden()
    gm.field("Where it is").select_option(label="Dana Pike")
    gm.field("When they tell it").select_option(label="Asked about Milo Finch")
    gm.page.get_by_text("Rules out (where)").click()
    gm.field("The roof", FORM).check()
    gm.tap("Save its part")
    gm.sees("The roof (where).")
    assert [*faults_of(gm.page, axe, "a clue’s part")] == []
    # The page's policy turns away styles that axe itself tries to add.
    room.errors[:] = [error for error in room.errors if "inline style" not in error]
    follow(gm, "The Trophy", ".desk-parts")
    gm.sees("It can be solved")
    gm.sees("Fewer than two people lie.")
    gm.page.set_viewport_size({"width": 360, "height": 800})
    gm.page.locator(f"{SHEET} details").evaluate_all("folds => folds.forEach((fold) => { fold.open = true; })")
    assert gm.page.evaluate(SPILLING) == []

    leave_desk(gm)
    gm.tap("Start", "#next-scene")
    gm.tap("Another scene")
    gm.tap("The showdown", "#scenes")
    expect(gm.field("Scene", ".scene")).to_have_value("The showdown")
    gm.from_menu("Ask the oracle")
    gm.field("Your question").fill("Is it locked?")
    gm.tap("Ask", "#oracle")
    expect(gm.page.locator("#oracle")).to_be_hidden()
    gm.from_menu("The Substitute")
    gm.sees("The players will then run the evening.")
    gm.tap("Hand the Substitute the foes")
    expect(gm.page.locator("#substitute")).to_be_hidden()
    view = gm.view
    assert (view["substitute"], view["log"][-2]["lines"][0]["text"]) == ("foes", "Is it locked?")

"""A scene under way in browsers, and counts of its controls and taps."""

from contextlib import contextmanager

from tests.support.browsers import PHONE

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
        assert len(controls) <= most, " | ".join(controls)
        assert person.page.evaluate(SCROLLING) == [], size


@contextmanager
def taps(person, count):
    """The page itself counts them."""
    person.page.evaluate(COUNT_TAPS)
    yield
    assert person.page.evaluate("taps") == count

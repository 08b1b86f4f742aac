"""Remake docs/screenshot.png: the GM's page of a demo table, beside a player's phone.

Needs the test extra and Chromium. From the repository's root: .venv/bin/python -m scripts.screenshot
"""

import re
import tempfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.support.browsers import PHONE, Person, Room, launch

PICTURE = Path(__file__).parents[1] / "docs/screenshot.png"
LARGEST = 300_000
MARGIN, BEZEL = 24, 10


def play(room: Room) -> Person:
    """Into the first fight. Returns the player's phone."""
    gm, phone = room.gm, room.person(PHONE | {"viewport": {"width": 390, "height": 844}})
    phone.page.goto(room.invite)
    phone.tap(re.compile("Tiffany"))
    gm.tap("Let them in")
    gm.tap("Start")
    phone.page.locator("#slot-faces .npc button").first.click()
    phone.page.get_by_role("radio", name=re.compile("^Fight")).first.check()
    phone.tap("More: Daddy’s Money")
    room.server.load_dice(3, 8, 5)
    phone.tap("Roll")
    gm.sees("Tiffany beats")
    phone.tap("More: Daddy’s Money")
    return phone


def photograph(person: Person) -> Image.Image:
    person.page.wait_for_timeout(2000)
    return Image.open(BytesIO(person.page.screenshot(animations="disabled")))


def side_by_side(*screens: Image.Image) -> Image.Image:
    step = 2 * BEZEL + MARGIN
    size = (
        MARGIN + sum(screen.width + step for screen in screens),
        max(screen.height for screen in screens) + step + MARGIN,
    )
    picture, left = Image.new("RGB", size, "white"), MARGIN + BEZEL
    for screen in screens:
        top = (picture.height - screen.height) // 2
        frame = left - BEZEL, top - BEZEL, left + screen.width + BEZEL, top + screen.height + BEZEL
        ImageDraw.Draw(picture).rounded_rectangle(frame, 2 * BEZEL, "#222")
        picture.paste(screen, (left, top))
        left += screen.width + step
    return picture


def main() -> None:
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        closing(Room(launch(playwright), Path(folder), demo=True)) as room,
    ):
        phone = play(room)
        picture = side_by_side(photograph(room.gm), photograph(phone))
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
    if PICTURE.stat().st_size > LARGEST:
        raise SystemExit(f"{PICTURE} is over {LARGEST:,} bytes.")


if __name__ == "__main__":
    main()

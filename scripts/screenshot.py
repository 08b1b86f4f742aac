"""Remake the README's pictures: the GM's page beside a player's phone, and an episode on four phones.

Needs the test extra and Chromium. From the repository's root: .venv/bin/python -m scripts.screenshot
"""

import re
import tempfile
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.support.browsers import PHONE, Person, Room, launch
from tests.support.detectives import TALL_PHONE, answer_prompts, play_now, start, take_a_character, tap_and_wait

DOCS = Path(__file__).parents[1] / "docs"
SEED = 7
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


def episode(room: Room, game: str, scheme: str) -> Iterator[Image.Image]:
    """A phone at the first stop, and then at the case file with a clue in hand."""
    phone = play_now(room, game, TALL_PHONE | {"color_scheme": scheme, "reduced_motion": "reduce"})
    take_a_character(phone)
    start(phone, SEED)
    phone.tap("Take the case")
    tap_and_wait(phone, phone.button("Let’s go"))
    yield photograph(phone)
    tap_and_wait(phone, phone.page.locator("#leads-here [data-send*=spot]").first)
    answer_prompts(phone)
    phone.go_to("Case")
    yield photograph(phone)


def save(picture: Image.Image, name: str) -> None:
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(DOCS / name, optimize=True)
    if (DOCS / name).stat().st_size > LARGEST:
        raise SystemExit(f"{name} is over {LARGEST:,} bytes.")


def main() -> None:
    with sync_playwright() as playwright:
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Room(launch(playwright), Path(folder), demo=True)) as room,
        ):
            phone = play(room)
            save(side_by_side(photograph(room.gm), photograph(phone)), "screenshot.png")
        with tempfile.TemporaryDirectory() as folder, closing(Room(launch(playwright), Path(folder), None)) as room:
            phones = *episode(room, "Sweet Valley Hell", "light"), *episode(room, "Vitality is Bizaare", "dark")
            save(side_by_side(*phones), "episode.png")


if __name__ == "__main__":
    main()

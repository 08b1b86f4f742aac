"""The GM's desk, in a browser and as panels."""

from playwright.sync_api import expect

from homeroom.web.drawing.desk.page import PREFIX
from homeroom.web.drawing.desk.painter import DeskPainter

SHEET = "#desk-open"


def asking_for(*fields):
    """What a tab sends to have something drawn: see `Opened`."""
    return PREFIX + "\n".join(fields)


def desk_painter(table, *fields, drawings=None):
    paint = DeskPainter(table.live, (), drawings)
    paint.open(asking_for(*fields))
    return paint


def follow(person, name, within="body"):
    person.page.locator(within).get_by_role("link", name=name).first.click()


def open_desk(gm, *names):
    """From the table, and then by the links of those names."""
    follow(gm, "Desk")
    expect(gm.page.locator("body[data-showing]")).to_be_attached()
    for name in names:
        follow(gm, name)


def leave_desk(gm):
    follow(gm, "To the table")

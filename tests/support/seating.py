"""Giving a seat a character, and reading the dialog of seats."""

import json
import re

from homeroom.web.drawing.painter import Painter


def build(table, seat):
    ready_made = table.live.game.ready_made(table.state.story)[len(table.state.story.cast)]
    fields = dict(ready_made.command)
    return table.send(seat, fields.pop("type"), **fields).created[0]


def buttons_in_seats(table):
    paint = Painter(table.live.game, ())
    paint.open("seats")
    page = "".join(json.loads(paint(table.view()))["panels"].values())
    return {label: json.loads(command) for command, label in re.findall(r"data-send='(.+?)'[^>]*>(.+?)<", page)}

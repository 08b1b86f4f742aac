"""A player's first minutes in Firefox and in WebKit, which is Safari's engine. The GM is in Chromium."""

import re

import pytest

from tests.support.browsers import NAME
from tests.support.processes import eventually
from tests.support.webdriver import firefox, webkit

STILL = """return !document.getElementById("moment")
  && document.getAnimations().every((one) => one.playState === "finished")"""
BOX = """const { left, top, right, bottom } = document.querySelector(arguments[0]).getBoundingClientRect();
return [left, top, right, bottom].map((edge) => edge * devicePixelRatio)"""


def colours_of(window, selector):
    """As drawn on the screen: the share of the element that is dark, and the share that isn't."""
    eventually(lambda: window.run(STILL))
    counts = window.screenshot().crop(window.run(BOX, selector)).convert("L").histogram()
    return sum(counts[:80]) / sum(counts), sum(counts[120:]) / sum(counts)


@pytest.mark.case("C22")
@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_player_joins_builds_rolls_and_pauses(room, start, tmp_path_factory):
    with start(tmp_path_factory.mktemp("home")) as ana:
        ana.go_to(room.invite.replace(NAME, "127.0.0.1"))
        ana.type("input[name=name]", "Ana")
        ana.tap("button", "Take a seat")
        ana.sees("#slot-status", "Hi, Ana!")
        ana.watch_for_errors()
        ana.type("#slot-stage input[name=name]", "Tiffany")
        ana.tap("button", "That’s so me")
        room.gm.sees("Tiffany", "#cast-players")

        room.gm.send("start_session")
        vamp = room.gm.send("add_monster", kind="vamp", backstage=True)["created"][0]
        room.gm.send("reveal", character=vamp, facets=["nature"])
        room.gm.send("move", character=vamp, place="scene")
        ana.tap(".target .choice", "Fight")
        ana.sees(".dock", "against 1d8")
        for faces, result in (((1, 4), "Tiffany beats"), ((4, 3), "beats Tiffany")):
            room.server.load_dice(*faces)
            ana.tap(".dock button.primary", "Roll")
            ana.sees("#slot-latest", result)
        dark, light = colours_of(ana, "#slot-latest .die")
        assert 0.02 < dark < 0.4 < light

        ana.tap("button", "Pause")
        room.gm.sees(re.compile("^Paused"))
        room.gm.send("say", text="Take five")
        ana.sees(".banner", "Paused")
        ana.sees("body", "Take five")
        assert ana.script_errors() == []
        ana.run("document.dispatchEvent(new Event('submit'))")
        assert ana.script_errors(), "a handler that throws would have been noticed"

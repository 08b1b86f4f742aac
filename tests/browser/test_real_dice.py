"""A typed die is used by the roll that it was typed for, and by no other."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.detectives import accuse, play_now, read_on, start, take_a_character, tap_and_wait


@pytest.mark.case("C20")
def test_a_die_goes_with_any_way_of_talking_and_is_dropped_if_it_goes_unused(open_room):
    me = play_now(open_room(None), "Vitality is Bizaare")
    take_a_character(me)
    answers = start(me, 7)
    me.tap("Take the case")
    tap_and_wait(me, me.button("Let’s go"))
    me.tap("Where next?")
    me.tap(re.compile("^Accuse"), "#where-next")
    accuse(me, answers)
    if me.button("Let it stand").is_visible():
        tap_and_wait(me, me.button("Let it stand"))

    def talk(face):
        read_on(me)
        me.unfold("Real dice", ".prompt")
        me.field("A real d20").fill(face)
        me.page.keyboard.press("Enter")
        tap_and_wait(me, me.page.locator(".prompt .leading").first)
        read_on(me)
        throws = [throw for entry in me.view["log"] for line in entry["lines"] for throw in line["throws"]]
        assert [throw["faces"][0]["face"] for throw in throws if throw["typed"]][-1] == int(face)

    talk("1")
    me.unfold("Real dice", ".prompt.mine")
    me.field("A real d20", ".prompt.mine").fill("18")
    tap_and_wait(me, me.button("Let it stand"))
    talk("1")
    me.unfold("Real dice", ".prompt.mine")
    expect(me.field("A real d20", ".prompt.mine")).to_have_value("")

"""An evening with the Substitute, from the front page to the epilogue."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import axe, faults_of  # noqa: F401 (a fixture)
from tests.browser.test_show import CUT, FIRST_PAGE_BYTES, GAMES, TV, bytes_of_first_page
from tests.support.detectives import (
    TALL_PHONE,
    accuse,
    answer_prompts,
    catch_up,
    fight,
    pick_a_new_mystery,
    play_now,
    read_on,
    start,
    take_a_character,
    tap_and_wait,
)

SEED = 7


def checker(person, axe, game):  # noqa: F811
    """A screen is checked in the dark on a laptop in one game, and in the light on a narrow phone in the other."""
    faults, size = [], person.page.viewport_size
    widths = cycle((360, 1440) if game == GAMES[0] else (1440, 360))

    def check(screen):
        faults.extend(faults_of(person.page, axe, screen, [next(widths)]))
        person.page.set_viewport_size(size)

    return check, faults


@pytest.mark.parametrize("game", GAMES)
def test_someone_alone_plays_an_episode_on_a_phone(open_room, axe, game):  # noqa: F811
    me = play_now(open_room(None), game)
    page, (check, faults) = me.page, checker(me, axe, game)
    take_a_character(me)
    me.unfold("Bring a best friend")
    check("gathering")
    answers = start(me, SEED)
    check("cold open")
    me.tap("Take the case")
    me.sees("A clue never says whom it clears", "#how-to-play")
    tap_and_wait(me, me.button("Let’s go"))

    me.sees("4 moves left here")
    tap_and_wait(me, me.button(re.compile("about the night"), "#leads-here").first)
    witness = next(person for person in me.view["episode"]["people"] if person["account"])
    page.reload()
    me.sees(witness["account"][:40], "#telling")
    me.face(witness["name"])
    me.unfold("Ask about…", ".witness[data-local-chosen]")
    last = page.locator(".witness[data-local-chosen] .chips button").last
    expect(last).to_be_in_viewport(ratio=1)
    assert (box := last.bounding_box())["y"] + box["height"] <= page.locator(".stop-bar").bounding_box()["y"]
    check("a witness")
    tap_and_wait(me, page.locator(".witness[data-local-chosen] .chips button").first)
    expect(page.locator("#telling .told-speech").last).to_be_in_viewport()

    me.tap("Look around")
    tap_and_wait(me, page.locator("#look-around .leading").first)
    answer_prompts(me)
    me.sees_no(witness["account"][:40], "#telling")
    check("a clue")
    clue = me.view["episode"]["clues"][-1]
    page.locator("#telling .clue", has_text=clue["title"]).get_by_role("button", name="Compare").click()
    is_about_where = re.search("(?i)hiding place|hideout|lair", clue["title"] + clue["text"])
    expect(page.locator(f"[data-page={'where' if is_about_where else 'who'}]")).to_be_visible()
    page.locator("#case-tabs [value=who]").check()
    me.tap(f"Likely: {answers['who']}")
    page.locator("[data-page=who] .candidate").last.scroll_into_view_if_needed()
    expect(page.locator(".clue-strip .clue", has_text=clue["title"])).to_be_in_viewport(ratio=0.9)
    check("case file")
    # The Valley's episode has only one clue so far.
    if game == GAMES[1]:
        page.locator("#all-clues").check()
        oldest, newest = (page.locator(".clue-strip > *").nth(place) for place in (-1, 0))
        assert oldest.bounding_box()["y"] > newest.bounding_box()["y"]
        oldest.get_by_role("checkbox").check()
        assert oldest.bounding_box()["y"] < newest.bounding_box()["y"]
        check("all clues")
        me.tap("What STUN and PHYS mean")
        me.sees("one ten-sided die")
        page.keyboard.press("Escape")

    me.go_to("Play")
    me.tap("Where next?")
    me.sees("A trip takes 1 tick")
    check("where next")
    tap_and_wait(me, page.locator("#where-next .trip").first)
    answer_prompts(me)
    me.sees("1 of 7", "#set")
    assert bytes_of_first_page(me) < FIRST_PAGE_BYTES

    me.tap("Where next?")
    me.tap(re.compile("^Accuse"), "#where-next")
    me.sees(answers["who"], "#accusation [data-tick=likely]")
    expect(page.locator("#accusation :checked")).to_have_count(0)
    check("accusation")
    accuse(me, answers)
    if me.button("Let it stand").is_visible():
        tap_and_wait(me, me.button("Let it stand"))
    for _ in ("as it is told", "after a reload"):
        expect(me.button("Next")).to_be_visible()
        expect(me.button("Run for it")).to_be_hidden()
        page.reload()
    read_on(me)
    expect(me.button("Run for it")).to_be_in_viewport()
    check("showdown")
    assert bytes_of_first_page(me) < FIRST_PAGE_BYTES
    fight(me)

    me.sees("Case closed" if me.view["episode"]["status"] == "won" else "Case lost")
    expect(page.locator(".reveal").get_by_text("You had it")).to_have_count(3)
    me.unfold("How the clues proved it")
    check("epilogue")
    expect(page.locator("[data-find-undo]")).not_to_have_css("display", "none")
    me.tap("Start the next episode")
    me.sees("Episode 2")
    me.go_to("Case")
    page.locator("#case-tabs [value=papers]").check()
    page.locator("#case-papers .season button").click()
    me.sees(answers["who"], "dialog.old-case .reveal")
    check("an old case")
    assert faults == []


def test_two_players_vote_their_way_to_a_wrong_accusation_under_a_tv(open_room, axe):  # noqa: F811
    room = open_room(None)
    ana, ben, tv = play_now(room, GAMES[0]), room.person(TALL_PHONE), room.person(TV)
    take_a_character(ana)
    ana.unfold("Keep topics out")
    ana.page.locator("#topics button").last.click()
    expect(ana.page.locator("#topics [aria-pressed=true]")).to_have_count(1)
    ana.send("add_boundary", kind="veil", text="Clowns on stilts")
    ana.sees("doesn’t understand “Clowns on stilts”")
    ana.tap(re.compile("^Invite friends"), "#pane-play")
    expect(ana.page.locator("#invite .qr").first).to_be_visible()
    ana.page.keyboard.press("Escape")
    ways_in = ana.api("GET", "invite")
    tv.page.goto(f"{room.server.url}/screen/{room.table}/{ways_in['screen']}")
    ben.page.goto(f"{room.server.url}/join/{room.table}/{ways_in['invite']}")
    ben.field("Your name").fill("Ben")
    ben.tap("Take a seat")
    take_a_character(ben)

    ana.field("What do your friends call you?").fill("Ana")
    ana.tap("Save", "#own-name")
    ana.sees_no("What do your friends call you?")
    pick_a_new_mystery(ana)
    ana.tap("Start the episode")
    ana.sees("Waiting for Ben")
    tv.sees("Waiting for Ben")
    answers = start(ben, SEED)
    tv.sees("Episode 1")
    for person in (ana, ben):
        person.tap("Take the case")
        tap_and_wait(person, person.button("Let’s go"))
    tap_and_wait(ana, ana.button(re.compile("about the night"), "#leads-here").first)
    episode = ana.view["episode"]
    account = next(person["account"] for person in episode["people"] if person["account"])[:40]
    for person in (ben, tv):
        person.sees(account, "#telling")
    innocent = next(one["name"] for one in episode["questions"][0]["options"] if one["name"] != answers["who"])
    ben.go_to("Case")
    ben.tap(f"Out: {innocent}")
    ben.go_to("Play")
    tv.sees(innocent, ".tv-grid [data-tick=out]")
    assert tv.page.evaluate(CUT) == []
    faults = [*faults_of(tv.page, axe, "TV", (1440,))]

    def open_accusation(person):
        person.tap("Where next?")
        person.tap(re.compile("^Accuse"), "#where-next")

    open_accusation(ben)
    accuse(ben, answers)
    tap_and_wait(ana, ana.button("Not yet"))
    open_accusation(ben)
    expect(ben.page.locator("#accusation[open] :checked")).to_have_count(3)
    ben.page.keyboard.press("Escape")

    open_accusation(ana)
    accuse(ana, answers | {"who": innocent})
    ben.sees(f"Accuse {innocent}", "#vote")
    ana.sees("Outvoted", "#telling")
    faults += faults_of(ben.page, axe, "a vote", (360,))
    tap_and_wait(ben, ben.button(re.compile("^Agree")))
    catch_up(ana)
    ana.sees_no("Case lost")
    read_on(ben)
    ben.tap("Start the next episode")
    ana.sees("The others are waiting for your vote")
    expect(ana.button(re.compile("^Agree"))).to_be_hidden()
    read_on(ana)
    ana.sees(f"You said: {innocent}")
    # Left alone, it would stay on the accusation for as long as that takes to read.
    tv.page.reload()
    tv.sees("Case lost")
    assert faults == []

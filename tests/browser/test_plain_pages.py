"""What a newcomer needs is in sight, and in words that they know."""

import re

from playwright.sync_api import expect

COVE, OPEN = "Vitality is Bizaare", "dialog[open]"


def is_uncovered(locator):
    return locator.evaluate("""(one) => {
      const { left, top, width, bottom } = one.getBoundingClientRect();
      return [top + 3, bottom - 3].every((y) => one.contains(document.elementFromPoint(left + width / 2, y)));
    }""")


def test_a_fight_opens_on_the_better_move_with_both_foes_in_sight(room):
    gm, ana = room.gm, room.join("Ana")
    benny = ana.send("build", name="Benny", fight="d4", sosh="d8")["created"][0]
    gm.send("start_session")
    void = gm.send("add_monster", kind="void", name="Preston Lockhart III", backstage=True)["created"][0]
    gm.send("reveal", character=void)
    gm.send("move", character=void, place="scene")
    expect(ana.page.get_by_label("Sosh Preston Lockhart III")).to_be_checked()
    walker = gm.send("add_monster", kind="dead-walker", alias="A wet shape")["created"][0]
    gm.send("reveal", character=walker, facets=["weakness", "hit_points"])
    room.server.load_dice(1, 2)
    ana.send("exchange", character=benny, target=walker, skill="fight")
    gm.send("grant_dice", character=benny)
    ana.sees("Benny beats a wet shape, 2 to 1, for 1 hit.")
    ana.sees("1d6 free on the next roll.", ".boon")
    expect(ana.page.get_by_label("Sosh Preston Lockhart III")).to_be_checked()
    ana.sees("win")
    assert is_uncovered(ana.page.locator(".choice", has=ana.page.get_by_label("Fight a wet shape")))

    ana.page.locator(".roller [name=money]").fill("150")
    ana.sees("“Daddy’s Money” comes in hundreds", ".preview")
    gm.send("edit_character", character=walker, body=1)
    room.server.load_dice(1, 4, 6)
    ana.send("exchange", character=benny, target=walker, skill="fight")
    ana.sees("is destroyed")
    ana.go_to("Pager")
    ana.tap(re.compile("^New"))
    expect(ana.page.locator("#new-thread-form option", has_text="Preston")).to_have_count(1)
    expect(ana.page.locator("#new-thread-form option", has_text="wet shape")).to_have_count(0)


def test_the_builder_shows_what_an_aspect_costs_as_it_is_picked(open_room):
    ben = open_room(COVE).join("Ben")
    ben.sees("Each use costs 2d10 (10) STUN.", ".aspect-list .choice:first-of-type")
    first = ben.field("Read Thoughts")
    first.evaluate("(one) => one.scrollIntoView({block: 'center'})")
    first.check()
    warning = ben.page.locator(".aspect-cost p")
    expect(warning).to_contain_text("every time on the average. More RSIL would help.")
    assert is_uncovered(warning)
    ben.sees("Careful", "#builder-preview")


def test_a_foes_attack_from_both_sides(open_room):
    room = open_room(COVE)
    gm, ben = room.gm, room.join("Ben")
    ben.tap(re.compile("^Mateo"))
    gm.tap("Start session 1")
    ranks = {"attributes": {"STR": 1, "RFLX": 2}, "ranks": {"Jock": 5}}
    gm.send("add_npc", kind="adult", name="Odile", **ranks)
    gm.sees("made up", ".traits")
    gm.tap("Attack", ".npc-tools")
    room.server.load_dice(20)
    gm.tap("Attack Mateo")
    ben.sees("Odile attacks Mateo, using Jock.")
    ben.unfold("Real dice", "#slot-prompts")
    ben.field("A real d20 showed", "#slot-prompts").fill("25")
    ben.sees("“A real d20 showed” can’t be more than 20.", "#slot-prompts")
    with ben.page.expect_response("**/commands*"):
        ben.page.locator("#slot-prompts button.primary").first.click()
    expect(ben.page.locator("#announcer")).to_contain_text("can’t be more than 20")
    expect(ben.page.locator("#toast")).not_to_contain_text("more than 20")
    ben.field("A real d20 showed", "#slot-prompts").fill("2")
    ben.page.locator("#slot-prompts button.primary").first.click()
    ben.sees("Odile wins.")
    ben.sees("Beaten by 22")
    expect(gm.field("Attacks with")).to_have_value("Jock")

    ben.go_to("Notes")
    ben.sees("Mateo’s little sister: Luz")
    expect(ben.page.locator(".nb-page .nb-facts", has_text="little sister")).to_have_text("Mateo’s little sister")

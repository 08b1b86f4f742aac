"""Sweet Valley Hell, played through the pages alone."""

import re

from playwright.sync_api import expect

STATUS, PROMPTS, STAGE, OPEN = "#slot-status", "#slot-prompts", "#pane-play", "dialog[open]"


def add_monster(gm, kind, variant, count=1, alias=None):
    gm.tap("Bring on")
    for _ in range(count - 1):
        gm.tap("More: How many")
    if alias:
        gm.unfold("Name it, or change its numbers")
        gm.field("What players see").fill(alias)
    gm.page.get_by_role("region", name=kind).get_by_role("button", name=variant).first.click()
    expect(gm.page.locator(OPEN)).to_have_count(0)


def spend(player, pops=0, hundreds=0, within=STAGE):
    for name in ["More: Pops"] * pops + ["More: Daddy’s Money"] * hundreds:
        player.tap(name, within)


def gm_starts(gm, actor, skill, target, hundreds=0):
    form = "#exchange-form"
    if not gm.page.locator(form).is_visible():
        gm.tap("Attack")
    gm.unfold("Against anyone", form)
    gm.field("Who", form).select_option(label=actor)
    gm.field(skill, form).and_(gm.page.locator("[type=radio]")).check()
    gm.field("Against", form).select_option(label=target)
    spend(gm, hundreds=hundreds, within=form)
    gm.tap("Go")


def in_dossier(gm, name, button):
    face = gm.button(name, "#slot-faces")
    expect(face.or_(gm.button(f"More on {name}")).first).to_be_visible()
    if face.count():
        gm.face(name)
    gm.tap(f"More on {name}")
    gm.tap(button, OPEN)


def test_a_whole_evening(room):
    gm, dice = room.gm, room.server.load_dice
    ana, ben = room.join("Ana"), room.join("Ben")

    ana.field("Your character’s name").fill("Tiffany")
    ana.field("Fight d8").check()
    ana.field("Sosh d6").check()
    ana.sees("That’s 8 points, and there are 6")
    ana.tap("That’s so me")
    ana.sees("cost 8 points", "#toast")
    expect(ana.field("Your character’s name")).to_have_value("Tiffany")
    ana.field("Sosh d4").check()
    ana.tap("That’s so me")
    ben.tap(re.compile("^Chad"))
    gm.tap("Start session 1")
    ana.sees("$400", STATUS)
    gm.sees("$500", STATUS)

    add_monster(gm, "Dead-walker", "Regular", count=6)
    ana.sees("1d8 against 1d10")
    ana.sees("win 35%")
    spend(ana, pops=1, hundreds=2)
    ana.sees("3d10 against 1d10")
    ana.sees("win 70%")
    dice(2, 9, 8, 7)
    ana.tap("Roll")
    ben.sees("takes 3 hits to Body", "#slot-latest")
    for who, faces in ((ben, (1, 4)), (ana, (1, 8))):
        dice(*faces)
        who.tap("Roll")
        gm.sees(f"{'Chad' if who is ben else 'Tiffany'} beats Dead-walker mob, ")
    gm.tap("End the fight")

    add_monster(gm, "Vamp", "Standard", alias="Pale guy")
    gm_starts(gm, "Vamp", "Sosh", "Tiffany", hundreds=2)
    ana.sees("Pale guy lays out 3d6", PROMPTS)
    dice(6, 5, 5, 2)
    ana.tap("Roll", PROMPTS)
    gm.field("One social command").fill("Tell Chad his hair is tragic")
    gm.tap("Entrance", PROMPTS)
    ana.sees("Tell Chad his hair is tragic", PROMPTS)
    ana.sees("2/5", STATUS)
    ana.tap("Done it")

    gm_starts(gm, "Vamp", "Fight", "Chad")
    spend(ben, pops=2, hundreds=4, within=PROMPTS)
    ben.sees("5d8 against 1d8", PROMPTS)
    dice(1, 8, 7, 6, 5, 4)
    room.restart_server(while_down=lambda: ben.tap("Roll", PROMPTS))
    ana.sees("Pale guy is knocked out")
    ben.sees("0 Pops", STATUS)

    gm.tap("More on Chad")
    gm.field("into a monster like").select_option(label="Vamp")
    gm.tap("Turn", OPEN)
    ben.go_to("Me")
    ben.sees("The other players don’t know")
    ben.sees("Regeneration.")

    ana.tap("Try to finish it")
    ana.field("How?").fill("a pom-pom handle through the heart")
    ana.tap("Do it")
    gm.tap("It works")
    ana.sees("destroyed", STAGE)
    gm.tap("End the fight")

    gm.from_menu("End session 1")
    gm.tap("Start session 2")
    for player in (ana, ben):
        player.sees("$400", STATUS)
        player.sees_no("2/5", STATUS)
    assert "hair is tragic" not in "".join(ben.received)
    assert not re.search("Vamp|Regeneration|is turned", "".join(ana.received))


def test_every_other_power_and_ruling_can_be_reached_from_the_pages(room):
    gm, dice = room.gm, room.server.load_dice
    ana = room.join("Ana")
    gm.tap("House rules", PROMPTS)
    gm.field("Next-highest die").check()
    gm.field("Money a session").fill("900")
    gm.tap("Save house rules")
    ana.tap(re.compile("^Marisol"))
    gm.from_menu("Seats")
    gm.field("Seat someone who has no phone").fill("Joe")
    gm.tap("Add seat")
    gm.tap("Close", OPEN)
    gm.tap("Build for Joe")
    gm.tap("Build it")
    gm.tap("Start session 1")
    ana.sees("$900", STATUS)

    add_monster(gm, "Void", "Hungry", alias="Creepy kid")
    gm.tap("Attack")
    gm.tap("Hold: ask me before each exchange")
    ana.aim("Fight", "Creepy kid")
    ana.sees("The Principal lays out first")
    ana.tap("Roll")
    gm.tap("More: Pops", "#slot-spotlight")
    gm.tap("Lay out 1d8")
    ana.field("Real dice", PROMPTS).check()
    dice(8)
    ana.tap("Roll", PROMPTS)
    ana.field("d6", PROMPTS).fill("2")
    ana.tap("That’s the roll")
    ana.sees("typed in from real dice")
    gm.tap("Latch on")
    ana.sees("has a grip")
    gm.use_tool("Redirect", "hit")
    gm.tap("Joe", OPEN)
    gm.sees("Joe takes 1 hit to Body")
    gm.tap("Retreat")
    ana.sees("3 Pops", STATUS)
    gm.tap("End the fight")

    add_monster(gm, "Demon", "Minor", alias="Hottie")
    gm.tap("More on Marisol")
    gm.page.locator(OPEN).get_by_label("Mind", exact=True).fill("1")
    gm.tap("Save changes")
    gm.tap("Close", OPEN)
    ana.aim("Sosh", "Hottie")
    ana.field("Real dice").uncheck()
    dice(6, 1)
    ana.tap("Roll")
    gm.tap("Possess")
    ana.sees("Hottie is steering")
    in_dossier(gm, "Marisol", "End the possession")
    in_dossier(gm, "Marisol", "Take over")
    ana.sees("Hottie is steering")
    in_dossier(gm, "Marisol", "End the possession")
    gm.from_menu("Call a rest")
    gm.tap("Retreat")
    gm.tap("End the fight")

    add_monster(gm, "Archon", "Stern", alias="Glow")
    ana.aim("Fight", "Glow")
    ana.tap("Roll")
    ana.sees("The Principal is judging Marisol’s Fight with Glow", PROMPTS)
    ana.tap("Take it back")
    gm.sees_no("say what happens", PROMPTS)
    ana.tap("Roll")
    gm.field("What happens").fill("You wake up in the fountain.")
    gm.tap("Tell them")
    ana.sees("You wake up in the fountain.")
    gm.tap("More on Archon")
    gm.unfold("Leave out those far away", OPEN)
    gm.page.locator(OPEN).get_by_role("checkbox", name="Joe").check()
    gm.tap("Grace: +2 Mind")
    gm.tap("Close", OPEN)
    ana.sees("7/7", STATUS)
    gm.sees_no("7/7", '[aria-label="Joe’s seat"]')
    gm.tap("Lift it")
    gm.tap("Leave")

    add_monster(gm, "Were-beast", "Raven, anthro")
    gm.tap("More on Were-beast")
    gm.tap("Nature", OPEN)
    ana.sees("Were-beast", STAGE)
    gm.field("Pass it on to").select_option(label="Marisol")
    gm.tap("Bite", OPEN)
    gm.tap("Turn them, in secret")
    ana.go_to("Me")
    ana.tap("Hybrid form")
    gm.sees("hybrid form", "#cast-players")
    ana.go_to("Play")
    gm.tap("Leave")

    add_monster(gm, "Ghost", "Ordinary")
    gm.tap("Finish: an exorcism in Latin", STAGE)
    ana.sees("exorcised", STAGE)
    in_dossier(gm, "Ghost", "Bring back")
    ana.sees_no("exorcised", STAGE)

    gm.tap("Bring on")
    gm.tap(re.compile("^Coach Wilson"))
    dice(8, 1)
    gm_starts(gm, "Joe", "Fight", "Coach Wilson")
    ana.sees("Joe takes 1 hit")
    gm.bring_on("+ Obstacle")
    gm.field("What is it?").fill("The gym door")
    gm.field("Who faces it").select_option(label="Marisol")
    gm.tap("Lay it out")
    dice(6, 1)
    ana.tap("Roll", PROMPTS)
    ana.page.locator(".latest").click(position={"x": 5, "y": 5})
    ana.tap("Ask the Principal to undo this", "#slot-latest")
    gm.tap("Undo it")
    ana.sees("Undone")
    ana.sees_no("The gym door lays out 1d6", PROMPTS)

    gm.tap("Bring on")
    gm.field("How many").and_(gm.page.locator("input")).fill("3")
    gm.field("Three or more are a mob").uncheck()
    gm.tap(re.compile("^Novice"))
    gm.bring_on("+ Mob")
    for name in ("Cherubim", "Cherubim 2", "Cherubim 3"):
        gm.page.locator(OPEN).get_by_role("checkbox", name=name, exact=True).check()
    gm.tap("Gather them")
    ana.sees("3 of them")
    in_dossier(gm, "Cherubim mob", "Unmask: true name")
    ana.sees("Cherubim mob", STAGE)
    gm.tap("Break up the mob", OPEN)
    ana.sees_no("3 of them")

    gm.face("Cherubim 2")
    gm.tap("More on Cherubim 2")
    gm.unfold("Portrait, print and file", OPEN)
    gm.tap("Keep in my book")
    gm.tap("Close", OPEN)
    gm.tap("Bring on")
    gm.unfold("Delete from my book", OPEN)
    gm.tap("Delete Cherubim 2")
    gm.sees_no("Cherubim 2", OPEN)

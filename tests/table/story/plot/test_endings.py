"""A recap that tells how a state began tells that it ended, and tells nothing twice."""

import pytest

from homeroom.table.core.readers import GM, SCREEN
from tests.support.cove import CoveTable


def words(table, seat):
    recap = table.live.recap(seat, table.state.story.session)
    return " ".join(" ".join(chapter.text for chapter in recap.account).split())


def test_a_foe_gets_away_and_the_fight_ends(table):
    dex, vamp = table.teen("Dex"), table.monster("vamp", alias="DJ Midnight")
    table.fight(dex, vamp, [1], [6])
    table.gm("retreat", characters=[vamp])
    for _ in range(2):
        table.insist("end_fight")
    assert words(table, SCREEN).endswith("an exchange, and gets hurt. DJ Midnight gets away. The fight is over.")
    assert table.live.recap(SCREEN, 1).sections["Who got away"] == ("DJ Midnight",)


@pytest.mark.parametrize("command", ["retreat", "end_fight", "end_session", "start_scene"])
def test_a_hold_ends_in_the_scene_where_it_began(table, command):
    dex, void = table.teen("Dex"), table.monster("void", alias="Kid")
    gym = table.gm("prepare_scene", title="The gym").created[0]
    table.fight(void, dex, [4], [1])
    table.choose()
    table.insist(command, **{"retreat": {"characters": [void]}, "start_scene": {"scene": gym}}.get(command, {}))
    told = table.live.recap(table.seat(dex), 1).account[0].text
    assert told.index("Kid has hold of you.") < told.index("Kid lets go of you")
    assert ("since the session is over" in told) == (command == "end_session")
    assert "lets go" not in words(table, SCREEN)


def test_a_command_keeps_its_givers_name_until_it_is_done(table):
    dex, vamp = table.teen("Dex"), table.monster("vamp", name="Orlovsky", alias="DJ Midnight")
    table.sosh(vamp, dex, [6, 6, 6], [1], money=200)
    table.choose(text="Dance")
    table.gm("retreat", characters=[vamp])
    table.gm("edit_character", character=vamp, alias="Janitor")
    assert table.offers(table.seat(dex))[0].text.startswith("DJ Midnight is in Dex’s head")
    assert table.offers()[0].text.startswith("Orlovsky is in")
    table.choose(table.seat(dex))
    assert words(table, table.seat(dex)).endswith("You have obeyed, which ends the command.")


def test_a_possession_ends_and_the_fallen_get_up(table):
    dex, demon = table.teen("Dex"), table.monster("demon", alias="Coach")
    table.gm("edit_character", character=dex, mind=0)
    table.gm("possess", host=dex, by=demon)
    table.gm("move", character=demon, place="backstage")
    assert table.play(table.seat(dex)).characters[0].afflictions[0].startswith("Coach is steering")
    table.gm("leave_host", host=dex)
    table.gm("rest")
    assert "Dex has their own body back." in words(table, GM)
    assert words(table, SCREEN).endswith("Dex recovers.")


@pytest.mark.parametrize(("command", "told"), [("rest", "wakes up."), ("edit_character", "recovers.")])
def test_a_student_comes_round(tmp_path, command, told):
    cove = CoveTable(tmp_path)
    ana = cove.student("Ana")
    cove.harm(ana, cove.stun(ana))
    cove.by(cove.student("Ben"), "first_aid", target=ana, face=20)
    cove.gm(command, **({} if command == "rest" else {"character": ana, "stun": 3}))
    assert words(cove, SCREEN).endswith(f"Ana {told}")


def test_a_mob_is_counted_and_falls_once(table):
    dex, mob = table.teen("Dex"), table.monster("dead-walker", count=3, alias="Chaperone")
    table.gm("edit_character", character=mob, body=1)
    table.fight(dex, mob, [6], [1])
    table.insist("finish", target=mob, method="fire")
    assert words(table, SCREEN).startswith("You meet Chaperone (3 of them).")
    assert words(table, SCREEN).count("destroyed") == len(table.live.recap(SCREEN, 1).sections["Who fell"]) == 1


def test_the_next_session_opens_with_who_fell_whatever_came_after(table):
    table.gm("set_scene", title="The boiler room")
    dex, vamp = table.teen("Dex"), table.monster("vamp", alias="DJ Midnight")
    table.gm("edit_character", character=vamp, body=1)
    table.fight(dex, vamp, [6], [1])
    table.insist("finish", target=vamp, method="fire")
    table.gm("say", text="The lights come on, one by one, all the way down the corridor to the gym.")
    table.gm("add_npc", name="Mindy")
    assert "DJ Midnight is destroyed" in " ".join(table.live.recap(SCREEN, 1).account[-1].ending)


def test_a_try_at_finishing_is_listed_and_struck_when_the_knockout_is_undone(table):
    dex, vamp = table.teen("Dex"), table.monster("vamp", name="Krell")
    table.gm("edit_character", character=vamp, body=1)
    blow = table.fight(dex, vamp, [6], [1])
    attempt = table.send(table.seat(dex), "finish", character=dex, target=vamp, method="A hockey stick")
    assert "A hockey stick" in table.refused(GM, "undo", entry=blow.number).items[0]
    table.undo(blow)
    assert 0 in table.live.log.entry(attempt.number).struck


def test_a_command_that_ends_with_the_session_says_so(table):
    dex, vamp = table.teen("Dex"), table.monster("vamp")
    table.sosh(vamp, dex, [6, 6, 6], [1], money=200)
    table.choose(text="Dance")
    table.insist("end_session")
    assert "You are free of the command, since the session is over." in words(table, table.seat(dex))

"""What a page says of people and cards is true, and is said once."""

import json
import re

import pytest

from homeroom.table.core.lines import public
from homeroom.table.core.phrases import say
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import Played
from homeroom.table.tools.seats import ClaimSeat
from homeroom.web.drawing.desk.painter import DeskPainter
from homeroom.web.drawing.notebook import series_name
from homeroom.web.drawing.painter import Painter
from homeroom.web.drawing.rendering import render
from tests.support.cove import CoveTable
from tests.support.valley import ValleyTable


@pytest.fixture
def cove(tmp_path):
    table = CoveTable(tmp_path)
    yield table
    table.host.close()


def panels(table, seat=GM):
    return json.loads(Painter(table.live.game, ())(table.view(seat)))["panels"]


def page(table, seat=GM):
    return "".join(panels(table, seat).values())


@pytest.mark.parametrize(("command", "fields"), [("delete_character", {}), ("move", {"place": "backstage"})])
def test_the_unconscious_do_not_walk_out(cove, command, fields):
    ana = cove.seat(cove.student("Ana"))
    (npc,) = cove.gm("add_npc", kind="adult", name="Brent").created
    cove.harm(npc, cove.stun(npc))
    cove.insist(command, character=npc, **fields)
    assert cove.told(ana) == ["Brent is no longer here."]


def test_a_card_to_tell_names_the_links_that_would_go_vague(cove):
    cove.gm("write_note", title="The pier", text="Wet.")
    cove.gm("tell_note", note=cove.gm("write_note", title="The mall", text="Dry.").created[0])
    cove.gm("write_note", title="Ink", text="[[The mall]], [[The pier]], [[Tpyo]], [[Him|a man]] %%[[Aside]]%%")
    paint = Painter(cove.live.game, ())
    paint.open("tell")
    assert re.findall("have a card for (.*?), so", paint(cove.view())) == ["“The pier”, “Tpyo”"]


def test_a_scenes_card_says_on_its_button_that_a_link_would_go_vague(cove):
    texts = {"Ink": "From [[The pier]].", "Key": "Of [[Him|a man]]."}
    cards = [cove.gm("write_note", title=title, text=text).created[0] for title, text in texts.items()]
    cove.gm("start_scene", scene=cove.gm("prepare_scene", title="Dusk", cards=cards).created[0])
    assert re.findall("<small>([^<]*) left vague", Painter(cove.live.game, ())(cove.view())) == ["“The pier”"]


@pytest.mark.parametrize(("name", "series"), [("Fridays (copy 2)", "Fridays"), ("Our table (copy)", "")])
def test_previously_on_names_only_a_table_that_was_given_a_name(cove, name, series):
    assert series_name(cove.view().but(name=name)) == series


def test_the_arrow_of_an_undo_says_that_it_takes_the_undo_back(cove):
    cove.undo(cove.gm("say", text="Oops."))
    assert "Take back this undo" in Painter(cove.live.game, ())(cove.view())


def test_a_line_is_withheld_by_what_became_of_it_and_not_by_its_words(cove):
    ana = cove.seat(cove.student("Ana"))
    cove.undo(cove.gm("say", text="This was taken back."))
    assert [cove.log(seat)[-2].lines[0].withheld for seat in (ana, GM)] == [True, False]


def test_a_seat_request_shows_at_the_desk_and_over_the_invite(cove):
    cove.live.admit(cove.view().desk.invite, ClaimSeat(id="asking", seat=cove.seat(cove.student("Ana"))))
    assert "Let them in" in DeskPainter(cove.live)(cove.view())
    for dialog in ("invite", "seats"):
        paint = Painter(cove.live.game, ())
        paint.open(dialog)
        assert "Let them in" in json.loads(paint(cove.view()))["panels"][f"panel-{dialog}"]


def test_the_gm_who_allows_a_blast_is_not_said_to_have_sent_the_players_dice(cove):
    ana = cove.student("Ana", aspect="Telekinetic Blast")
    cove.gm("surprise", character=(voss := cove.adult()))
    allowed = cove.gm("allow_aspect", use=cove.use(ana, target=voss, cost_faces="3"))
    assert "Settled by Director" in panels(cove)[f"entry-{allowed.number}"]


def test_the_unconscious_have_not_had_a_turn(cove):
    ana, ben = cove.student("Ana"), cove.student("Ben")
    cove.gm("set_order", characters=[ana, ben])
    cove.harm(ben, 10)
    assert "had a turn" not in page(cove, SCREEN) + page(cove, cove.seat(ana)) + page(cove)
    cove.by(ana, "end_turn")
    assert "had a turn" in page(cove, SCREEN)


@pytest.mark.parametrize("face", [1, None])
def test_a_real_d20_is_asked_for_in_plain_sight_after_one_has_failed(cove, face):
    ana, ben = cove.student("Ana"), cove.student("Ben")
    cove.harm(ben, 10)
    cove.rolling(*([] if face else [1])).by(ana, "first_aid", target=ben, face=face)
    (form,) = (html for html in panels(cove, cove.seat(ana)).values() if "roll that again" in html)
    assert ('name="face"' in form, "<details" in form) == (True, face is None)
    assert f"Your {cove[ana].last_roll.using} roll" in form


@pytest.mark.parametrize(
    ("kind", "command", "foe"), [(CoveTable, "add_npc", "adult"), (ValleyTable, "add_monster", "vamp")]
)
def test_a_foes_card_gives_its_alias_once(tmp_path, kind, command, foe):
    table = kind(tmp_path)
    (npc,) = table.gm(command, kind=foe, name="Brent", alias="Pale guy").created
    drawn = panels(table)
    table.host.close()
    card = "".join(drawn.get(f"{part}-{npc}", "") for part in ("spot", "npc", "foe"))
    assert re.sub(r'data-asks="[^"]*"', "", card).count("Pale guy") == 1


def test_a_recap_says_whose_a_private_choice_was(cove):
    ana, _ = cove.join("Ana"), cove.join("Ben")
    (choice,) = cove.gm("pose_choice", text="Keep it?", options=["Yes", "No"], seat=ana).created
    voted = cove.send(ana, "vote", choice=choice, option=0)
    assert "Ana picks “Yes”" in recap("", Played(voted.lines), GM).account[0].text


def test_a_recap_writes_an_alias_in_mid_sentence_as_the_log_does(cove):
    npc = cove.adult(alias="The Man in Oilskins")
    line = public(say("Word gets out about {who}.", who=cove.state.story.cast[npc])).noted("uncanny")
    assert recap("", Played([line]), SCREEN).account[0].text == "Word gets out about the Man in Oilskins."


def test_a_card_that_was_passed_to_everyone_else_is_no_longer_marked_private(cove):
    ana, ben = cove.join("Ana"), cove.join("Ben")
    (note,) = cove.gm("write_note", title="Ledger", topic="Clues").created
    cove.gm("tell_note", note=note, seat=ana)
    assert "Still private" in page(cove, ana)
    cove.send(ana, "pass_on", note=note, seat=ben)
    assert "Still private" not in page(cove, ana) + page(cove, ben)


@pytest.mark.parametrize("game", [ValleyTable, CoveTable])
def test_someone_whose_alias_changes_on_stage_stays_one_person_with_one_face(game, tmp_path):
    table = game(tmp_path)
    ana = table.join("Ana")
    card = table.gm("write_note", title="Coach Zimmer", topic="NPCs", alias="The Mascot").created[0]
    coach = table.gm("bring_on", note=card).created[0]
    face = table.view(ana).faces[coach]
    for alias, change in (
        ("The Badger", {"type": "write_note", "note": card}),
        ("The Otter", {"type": "edit_character", "character": coach}),
    ):
        table.gm(change.pop("type"), alias=alias, **change)
        view = table.view(ana)
        assert ([page.title for page in view.notebook.pages], view.faces[coach]) == ([alias], face)
    assert "Zimmer" not in table.everything_sent_to(ana)


def test_a_tied_vote_asks_for_no_more_votes_and_the_recap_says_who_broke_it(cove):
    seats = cove.join("Ana"), cove.join("Ben")
    (choice,) = cove.gm("pose_choice", text="Well?", options=["Stay", "Run"], secret=True).created
    for option, seat in enumerate(seats):
        assert "Vote in secret" in page(cove, SCREEN)
        cove.send(seat, "vote", choice=choice, option=option)
    assert ("Vote in secret" in page(cove, SCREEN), "it’s a tie" in page(cove, SCREEN)) == (False, True)
    cove.gm("close_choice", choice=choice, option=1)
    told = cove.live.recap(SCREEN, cove.state.story.session).account[0].text
    assert told == "A choice comes up: “Well?” The vote is tied, and the Director picks “Run”."


def test_whoever_has_not_fought_is_listed_apart_even_if_they_are_a_monster(table):
    ana = table.teen("Ana")
    table.monster("vamp", alias="Watcher")
    table.fight(ana, table.monster("vamp", alias="Brawler"), [1], [1])
    (roller,) = (html for html in panels(table, table.seat(ana)).values() if "data-pick-newcomer" in html)
    assert roller.index("Brawler") < roller.index("Not in the fight so far") < roller.index("Watcher")


def test_a_bystander_is_never_aimed_at_unasked(table):
    ana, walker = table.teen("Ana"), table.monster("dead-walker")
    assert "data-likely" in page(table, table.seat(ana))
    table.fight(ana, table.monster("vamp"), [1], [1])
    (aim,) = (radio for radio in page(table, table.seat(ana)).split("<input") if f'-{walker}-fight"' in radio)
    assert "data-likely" not in aim


def test_a_human_who_is_argued_with_in_a_fight_is_no_bystander(table):
    ana, mindy = table.teen("Ana"), table.gm("add_person", person="mayor-andersen").created[0]
    table.fight(ana, table.monster("vamp"), [1], [1])
    assert "Not in the fight so far" in page(table, table.seat(ana))
    table.sosh(ana, mindy, [1], [1])
    assert "Not in the fight so far" not in page(table, table.seat(ana))


def test_a_knock_out_offers_to_finish_them_by_name_and_calls_for_no_move_against_onlookers(table):
    ana, victor = table.teen("Ana"), table.monster("vamp", alias="Victor Crane")
    table.monster("vamp", alias="Watcher")
    table.fight(ana, victor, [2], [1])
    assert "Your move." in page(table, table.seat(ana))
    while "Try to finish Victor Crane" not in page(table, table.seat(ana)):
        table.fight(ana, victor, [2], [1])
    assert "Your move." not in page(table, table.seat(ana))


def test_the_tv_waits_for_a_scene_once_the_session_has_begun(table):
    assert "Setting the scene…" in page(table, SCREEN)


def test_the_tv_counts_a_mob(table):
    table.monster("dead-walker", count=3)
    assert "3 of them" in page(table, SCREEN)


def test_the_principal_reads_true_names_and_reasons(table):
    dex, vamp = table.teen("Dex"), table.monster("vamp", name="Orlovsky", alias="DJ Midnight")
    table.by(vamp, "shift", form="bat")
    table.by(dex, "exchange", target=vamp, skill="sosh")
    (prompt,) = table.waiting()
    assert prompt.text == "Dex against Orlovsky can’t be rolled"
    assert prompt.details == ("Orlovsky can’t use Sosh or be moved by it in bat form.",)
    assert {move.why_not for move in table.view().unavailable if "Sosh" in move.why_not} == {*prompt.details}


def test_real_dice_say_whose_they_are(table):
    dex, vamp = table.teen("Dex"), table.monster("vamp")
    table.gm("use_real_dice")
    assert "You roll real dice for your side." in page(table, "gm")
    exchange = table.by(dex, "exchange", target=vamp, skill="fight", real_dice=True).created[0]
    table.send(table.seat(dex), "type_faces", exchange=exchange, side="answerer", faces=[1])
    table.gm("type_faces", exchange=exchange, side="leader", faces=[2])
    assert table.view().log[-1].has_real_dice_and_others


def test_an_opposed_roll_with_real_dice_says_who_finished_it(cove):
    ben = cove.student("Ben")
    attack = cove.by(cove.adult(), "attempt", using="STR", target=ben, face=15)
    answer = cove.send(cove.seat(ben), "oppose", task=attack.created[0], face=2)
    assert "Last dice sent by Ben" in panels(cove)[f"entry-{answer.number}"]


def test_the_tv_shows_a_tick_on_its_dial_alone_until_time_is_up(table):
    clock = table.gm("set_clock", title="Midnight", segments=4, shown=True).created[0]
    table.gm("tick_clock", clock=clock, by=1)
    assert {"clocks", "said"} & set(panels(table, SCREEN)) == {"clocks"}
    table.gm("tick_clock", clock=clock, by=3)
    assert "Time’s up." in panels(table, SCREEN)["said"]


def test_an_entry_says_once_that_it_was_taken_back_and_is_marked_if_that_is_all(cove):
    ana = cove.student("Ana")
    said = cove.gm("say", text="Hush.")
    cove.undo(said)
    assert 'withheld"' in panels(cove, cove.seat(ana))[f"entry-{said.number}"]
    assert 'withheld"' not in panels(cove)[f"entry-{said.number}"]
    (line,) = cove.log(cove.seat(ana))[-2].lines
    drawn = render("panels/lines.html", cove.live.game, lines=(line, line), gms_rules=False, table="")
    assert drawn.count("This was taken back.") == 1

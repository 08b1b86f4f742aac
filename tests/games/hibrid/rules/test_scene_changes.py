"""People who stay on, leave or come back as scenes and sessions change."""

from homeroom.table.core.readers import SCREEN
from tests.support.recaps import next_session


def test_a_scene_can_be_previewed_while_someone_lies_bleeding(table):
    table.harm(table.adult("Orlov"), 99)
    assert table.preview("gm", "prepare_scene", title="The quad", read_aloud="[[Luz]] waves.").text.endswith("waves.")


def test_someone_who_is_in_the_next_scene_too_stays_on_and_bleeds_on(table):
    card = table.gm("write_note", title="Voss", topic="NPCs").created[0]
    voss = table.gm("bring_on", note=card).created[0]
    table.harm(voss, 99)
    table.gm("start_scene", scene=table.gm("prepare_scene", title="The quad", cards=[card]).created[0])
    assert table.state.story.is_bleeding(table.state.story.cast[voss])


def test_undoing_an_unmasking_names_the_scene_that_would_go_with_it(table):
    card = table.gm("write_note", title="Voss", alias="The Janitor", topic="NPCs").created[0]
    unmasking = table.gm("reveal", character=table.gm("bring_on", note=card).created[0], facet="name")
    table.gm(
        "start_scene", scene=table.gm("prepare_scene", title="The gallery", read_aloud="[[Voss]] waits.").created[0]
    )
    assert "The start of the scene “The gallery”" in table.refused("gm", "undo", entry=unmasking.number).items[0]


def test_a_jaunt_names_an_attacker_whom_all_saw_and_who_has_left_since(table):
    zoe, heron = table.student("Zoë", "Temporal Jaunt"), table.adult("Voss", alias="The Heron")
    attack = table.insist("attempt", character=heron, using="STR", target=zoe, damage="1", face=20)
    blow = table.send(table.seat(zoe), "oppose", task=attack.created[0], face=1)
    table.gm("move", character=heron, place="backstage")
    table.insist("approve_jaunt", use=table.use(zoe, entry=blow.number), outcome="failure")
    told = str(table.log(table.seat(zoe))[-1])
    assert ("The Heron attacks Zoë" in told, "unseen" in told, "Voss" in told) == (True, False, False)


def test_someone_who_is_staged_afresh_and_then_dies_is_still_seen_again_in_the_recap(table):
    table.gm("start_session")
    table.insist("delete_character", character=table.adult("Eugene"))
    next_session(table)
    table.insist("set_fate", character=table.adult("Eugene"), fate="dead")
    assert "see Eugene again" in str(table.live.recap(SCREEN, table.state.story.session))

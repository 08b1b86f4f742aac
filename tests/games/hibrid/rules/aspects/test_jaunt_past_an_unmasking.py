"""A Jaunt to a choice takes back a scene, with its fight, its unmasking and an earlier Jaunt."""

import pytest

from homeroom.table.core.readers import SCREEN
from homeroom.table.story.plot.recaps.account import TAKEN_BACK
from homeroom.web.drawing.notebook import previously_panel
from tests.support.jaunts import account, jaunt, start
from tests.support.recaps import next_session

pytestmark = pytest.mark.rule("V16")


@pytest.fixture
def kiln(table, night):
    scene = start(table, "The kiln", foes=[{"kind": "adult", "name": "Orlov", "alias": "The Potter"}])
    orlov = next(one.id for one in table.state.story.cast.values() if one.name == "Orlov")
    table.gm("roll_order")
    attack = table.insist("attempt", character=orlov, using="STR", target=night.zoe, damage="1", face=20)
    blow = table.send(table.seat(night.zoe), "oppose", task=attack.created[0], face=1)
    table.gm("next_round")
    table.gm("reveal", character=orlov, facet="name")
    table.insist("approve_jaunt", use=table.use(night.zoe, entry=blow.number), outcome="failure")
    table.gm("roll_order")
    next_session(table)
    return scene


def all_read_by(table, seat):
    return str([table.view(seat).model_dump_json(), table.log(seat), *(table.live.recap(seat, one) for one in (1, 2))])


@pytest.mark.case("C7")
def test_the_table_gives_the_alias_again_until_the_jaunt_is_undone(table, night, ben, kiln):
    approval = jaunt(table, night, kiln)
    for _ in ("as played", "opened again"):
        assert ["Orlov" in all_read_by(table, seat) for seat in (table.seat(ben), SCREEN)] == [False, False]
        assert "to the moment when the Potter hits Zoë" in all_read_by(table, SCREEN)
        assert "to the moment when Orlov hits Zoë" in str(table.log())
        table.restart()
    undo = table.undo(approval)
    assert "to the moment when Orlov hits Zoë" in all_read_by(table, SCREEN)
    table.undo(undo)
    assert "Orlov" not in all_read_by(table, SCREEN)


def test_talk_that_used_the_name_is_in_the_one_question_and_goes_too(table, night, ben, kiln):
    table.send(table.seat(ben), "say", text="Orlov is gone.")
    fields = {"use": table.use(night.zoe, entry=night.made.number), "unhappen": [kiln.number]}
    question = table.refused("gm", "approve_jaunt", **fields)
    assert any(item.endswith("Orlov is gone.") for item in question.items)
    table.gm("approve_jaunt", **fields, confirm=[question.confirm])
    assert "Orlov" not in all_read_by(table, SCREEN)


def test_recaps_drop_the_jaunt_to_the_blow_and_take_no_label_for_a_speaker(table, night, kiln):
    jaunt(table, night, kiln)
    assert "backward" not in str(table.live.recap("gm", 1))
    assert "You remember, from before time ran backward: The Potter turns out to be Orlov." in str(
        account(table, night.zoe)
    )
    assert "remembers says" not in str(table.live.recap("gm", 2))


def test_turn_orders_and_rounds_go_with_the_scene(table, night, kiln):
    jaunt(table, night, kiln)
    lines = [line for entry in table.log() for line in entry.lines if line.text.startswith(("Turn order", "Round"))]
    assert [line.struck for line in lines] == [True] * 3


def test_a_reply_to_an_unknown_number_can_unhappen_too(table, night, ben):
    seat = table.seat(night.zoe)
    text = table.gm("say", text="Stay away.", to=seat, unknown="Unknown number")
    reply = table.send(seat, "say", text="Who is this?", to=next(iter(table.state.story.threads)))
    table.send(seat, "say", text="Psst.", to=table.seat(ben))
    use = table.use(night.zoe, entry=night.made.number)
    assert [since.entry for since in table.state.story.uses[use].since][-2:] == [text.number, reply.number]
    table.insist("approve_jaunt", use=use, unhappen=[text.number, reply.number])
    assert len(table.state.story.threads) == 1


def test_undoing_a_jaunt_lists_no_bookkeeping(table, night):
    boat = table.gm("write_note", topic="Clues", title="Boat").created[0]
    table.gm("tell_note", note=table.gm("write_note", topic="Clues", title="Map", text="Of [[Boat]].").created[0])
    approval = jaunt(table, night, table.gm("tell_note", note=boat, text="Red"))
    items = str(table.refused("gm", "undo", entry=approval.number).items)
    assert ("Boat" in items.partition("would come back:")[2], "notebook" in items) == (True, False)


def test_a_blow_that_outlasts_its_scene_is_not_dated_to_the_scene_before(table, night, ben):
    scene = start(table, "The pier")
    table.harm(ben, 1)
    jaunt(table, night, scene)
    table.harm(ben, 2)
    after, during, *_ = table.preview(table.seat(night.zoe), "use_aspect", character=night.zoe).past_actions
    assert ["taken back" in past.when for past in (during, after)] == [True, False]


def test_what_is_remembered_has_no_link_marks_in_a_recap(table, night):
    table.gm("tell_note", note=table.gm("write_note", title="Luz", topic="NPCs").created[0])
    jaunt(table, night, table.gm("say", text="[[Luz]] laughs."))
    (remembered,) = (item for item in table.live.recap("gm", 1).sections["The uncanny"] if "Only" in item)
    assert remembered.endswith("“Luz laughs.”")


def test_an_unmasking_opens_a_paragraph_of_the_recap(table, night, ben):
    orlov = table.adult("Orlov", alias="The Potter")
    table.gm("tell_note", note=table.gm("write_note", topic="Places", title="Kiln", text="Hot.").created[0])
    table.gm("reveal", character=orlov, facet="name")
    assert "\n\nThe Potter turns out to be Orlov." in account(table, ben)[-1][1]


def test_undoing_a_long_jaunt_counts_the_turns_and_lists_the_story(table, night, kiln):
    items = table.refused("gm", "undo", entry=jaunt(table, night, kiln, night.said).number).items
    assert items[items.index("This would come back:") + 1 :] == (
        "The sheriff asks: Lie",
        "He drives off",
        "The kiln",
        "The Potter turns out to be Orlov.",
        "And 6 other lines of play from that time.",
    )


def test_the_checklist_knows_a_clocks_words_from_narration(table, night):
    table.gm("tick_clock", clock=table.gm("set_clock", title="Tide", segments=2, words=["It turns."]).created[0])
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    use = table.use(night.zoe, entry=night.made.number)
    label = table.state.story.uses[use].since[-1].label
    assert (label.startswith("A clock’s words: "), label.endswith("It turns.")) == (True, True)


def test_a_scene_played_again_stays_after_the_unmasking_when_the_jaunt_is_undone(table, night, ben):
    kiln = table.gm("set_scene", title="The kiln")
    table.gm("reveal", character=table.adult("Orlov", alias="The Potter"), facet="name")
    approval = jaunt(table, night, kiln)
    start(table, "The kiln", read_aloud="The crowd gasps.")
    table.undo(approval)
    assert dict(account(table, ben))["The kiln"].endswith("turns out to be Orlov.\n\nThe crowd gasps.")


def test_the_next_opening_has_no_empty_heading_for_a_scene_that_was_taken_back(table, night, ben):
    next_session(table)
    kiln = table.gm("set_scene", title="The kiln")
    table.gm("tell_note", note=table.gm("write_note", topic="Threads", title="Who lied?").created[0])
    table.gm("set_scene", title="The diner")
    next_session(table)
    jaunt(table, night, kiln)
    view = table.view(table.seat(ben))
    assert [chapter.title for chapter in table.live.recap(view.me.id, 2).account] == [TAKEN_BACK, "The diner"]
    next_opening = view.but(previously=table.live.recap(view.me.id, 2))
    assert [
        chapter.title for chapter in previously_panel(next_opening)[0].context["recap"].chapters if chapter.title
    ] == ["The diner"]


def test_her_notebook_joins_the_two_names_in_private_until_everyone_knows(table, night, ben):
    def potter():
        scene = start(table, "The kiln", foes=[{"kind": "adult", "name": "Orlov", "alias": "The Potter"}])
        return scene, next(one.id for one in table.state.story.cast.values() if one.name == "Orlov")

    scene, orlov = potter()
    table.gm("reveal", character=orlov, facet="name")
    told = table.gm("tell_note", note=table.gm("write_note", title="Glaze", text="Made by [[Orlov]].").created[0])
    jaunt(table, night, scene, told)
    _, orlov = potter()
    hers = table.view(table.seat(night.zoe)).notebook
    page = hers.titled("The Potter")
    assert ([other.title for other in hers.backlinks(page)], hers.titled("Orlov")) == (["Glaze"], page)
    assert [(fact.text, fact.private) for fact in page.facts] == [("The Potter turns out to be Orlov.", True)]
    assert "Orlov" not in table.view(table.seat(ben)).model_dump_json()
    table.gm("reveal", character=orlov, facet="name")
    hers = table.view(table.seat(night.zoe)).notebook
    page = hers.titled("Orlov")
    assert (page.earlier_names, page.facts, "turns out" in str(hers.findings)) == (("The Potter",), (), False)

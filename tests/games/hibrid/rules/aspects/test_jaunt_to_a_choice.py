import pytest

from tests.support.cove import RANKS
from tests.support.jaunts import account, jaunt, start

pytestmark = pytest.mark.rule("V16")


def clues(table, character):
    return {page.title for page in table.view(table.seat(character)).notebook.pages if page.kind == "clue"}


def test_the_choice_opens_again_and_only_the_jaunter_remembers_what_unhappened(table, night, ben):
    seat = table.seat(night.zoe)
    (move,) = (move for move in table.moves("use_aspect", seat) if move.input("entry"))
    (past,) = move.input("entry").choices
    assert past.label == "The sheriff asks → Lie"
    table.use(night.zoe, entry=past.value)
    assert "The search" not in table.everything_sent_to(seat)
    ticks = table.prompts("aspect")[0].option("reopen_choice").inputs[:-1]
    assert [tick.label for tick in ticks] == [
        "Said: Director: He drives off",
        "Told: Green ink: On his cuff",
        "Told: A key",
        "Clock: The search: 2 of 4",
    ]
    table.answer("aspect", "reopen_choice", **{tick.name: "A key" not in tick.label for tick in ticks})
    table.restart()

    assert (clues(table, night.zoe), clues(table, ben)) == ({"Green ink", "A key"}, {"A key"})
    assert table.view().desk.notes[0].text == "On his cuff"
    assert table.view().desk.clocks[0].filled == 0
    assert [line.text for entry in table.log(seat) for line in entry.lines if line.struck][:1] == ["Lie"]
    assert ["He drives off" in str(table.log(table.seat(one))) for one in (night.zoe, ben)] == [True, False]
    assert table.sheet(night.zoe).negative_ite == 1
    for character in (night.zoe, ben):
        table.send(table.seat(character), "vote", choice=night.choice, option=1)
    assert table.view(seat).notebook.choices[0].chosen == 1
    table.gm("end_session")
    table.gm("start_session")
    assert "finds the boat" not in str(table.view().prompts)


def test_a_consequence_that_has_been_told_unhappens_once_the_director_has_seen_so(table, night):
    table.gm("end_session")
    table.gm("start_session")
    table.gm("settle_consequence", choice=night.choice, tell=True)
    use = table.use(night.zoe, entry=night.made.number)
    assert list(table.refused("gm", "approve_jaunt", use=use).items) == ["He finds the boat"]
    table.insist("approve_jaunt", use=use)
    assert not table.state.story.choices[night.choice].came_back


def test_a_choice_that_is_a_question_has_no_colon_after_it(table, night):
    choice = table.gm("pose_choice", text="Give it to the dean?", options=["Hand it over", "Keep it"]).created[0]
    made = table.gm("close_choice", choice=choice, option=0)
    table.use(night.zoe, entry=made.number)
    assert table.prompts("aspect")[0].quote == "Give it to the dean? → Hand it over"
    table.undo(made)
    assert any("Give it to the dean? Hand it over" in text for text in table.told())


def test_undoing_the_jaunt_puts_everything_back_though_the_choice_was_made_anew(table, night, ben):
    before = table.state.story
    approval = jaunt(table, night, night.said, night.ink, night.tick)
    table.gm("close_choice", choice=night.choice, option=1)
    table.undo(approval)
    assert table.state.story == before


def test_what_came_of_the_second_answer_falls_when_the_first_comes_back(table, night, ben):
    options = [{"text": "Hide", "consequence": "He gets away"}, {"text": "Follow", "consequence": "He saw you"}]
    choice = table.gm("pose_choice", text="Follow him or hide?", options=options).created[0]
    night.made = table.gm("close_choice", choice=choice, option=0)
    approval = jaunt(table, night)
    for character in (night.zoe, ben):
        table.send(table.seat(character), "vote", choice=choice, option=1)
    table.gm("end_session")
    table.gm("start_session")
    table.gm("settle_consequence", choice=choice, tell=True)
    listed = table.refused("gm", "undo", entry=approval.number).items
    assert {"He saw you", "Follow him or hide? Follow"} <= set(listed)
    assert sum(item.endswith("picks: Follow") for item in listed) == 2
    table.undo(approval)
    assert table.state.story.choices[choice].came_of_it == ""
    assert "He gets away" in str(table.view().prompts)


def test_the_log_says_where_a_clock_stands_once_an_earlier_tick_goes_or_comes_back(table, night):
    def last_word():
        return [text for text in table.told() if "The search" in text and "Undone" not in text][-1]

    (clock,) = table.state.story.clocks
    table.gm("tick_clock", clock=clock)
    approval = jaunt(table, night, night.tick)
    assert last_word().endswith("1 of 4.")
    table.gm("tick_clock", clock=clock)
    table.undo(approval)
    assert last_word().endswith("4 of 4.")
    table.undo(night.tick)
    assert last_word().endswith("2 of 4.")


def test_the_same_choice_can_be_gone_back_to_twice(table, night):
    jaunt(table, night, night.ink)
    night.made = table.gm("close_choice", choice=night.choice, option=1)
    jaunt(table, night)
    assert table.state.story.choices[night.choice].chosen is None
    assert "Green ink" in clues(table, night.zoe)


def test_a_new_character_with_family_is_not_something_that_can_unhappen(table, night):
    fields = {"aspect": "Jaunt", "angst": "Left", "attributes": {"STR": 10}, "ranks": RANKS}
    built = table.send(table.join("Cy"), "build", relatives=[{"name": "Mom"}], **fields)
    use = table.use(night.zoe, entry=night.made.number)
    assert len(table.state.story.uses[use].since) == 4
    assert table.refused("gm", "approve_jaunt", use=use, unhappen=[built.number]).code == "not_since"


def test_what_was_told_while_the_jaunt_waited_can_unhappen_too(table, night, ben):
    use = table.use(night.zoe, entry=night.made.number)
    told = table.gm("tell_note", note=table.gm("write_note", topic="Clues", title="A map").created[0])
    (since,) = table.preview("gm", "approve_jaunt", use=use).meanwhile
    assert (since.entry, since.label) == (told.number, "Told: A map")
    table.insist("approve_jaunt", use=use, unhappen=[since.entry])
    assert "A map" not in clues(table, ben)


def test_what_was_undone_while_the_jaunt_waited_does_not_stop_it(table, night):
    use = table.use(night.zoe, entry=night.made.number)
    table.undo(night.said)
    table.gm("approve_jaunt", use=use, unhappen=[night.said.number])
    assert table.state.story.choices[night.choice].chosen is None


def test_a_choice_that_was_undone_while_the_jaunt_waited_is_not_paid_for_unasked(table, night):
    use = table.use(night.zoe, entry=night.made.number)
    table.undo(night.made)
    assert table.refused("gm", "approve_jaunt", use=use, text="So").code == "already_undone"


def test_another_players_own_choice_cannot_be_gone_back_to(table, night, ben):
    choice = table.gm("pose_choice", text="Confess?", options=["Yes", "No"], seat=table.seat(ben)).created[0]
    made = table.send(table.seat(ben), "vote", choice=choice, option=1)
    assert table.refused_to(night.zoe, "use_aspect", entry=made.number).code == "no_such_entry"
    assert "Confess" not in table.everything_sent_to(table.seat(night.zoe))
    assert len(table.preview(table.seat(night.zoe), "use_aspect", character=night.zoe).past_choices) == 1


def test_a_scene_with_its_read_aloud_text_can_unhappen_however_much_came_before(table, night):
    for number in range(100):
        table.gm("say", text=f"Rain {number}")
    scene = table.gm("prepare_scene", title="The pier").created[0]
    start = table.gm("start_scene", scene=scene, read_aloud="The boat is gone.")
    use = table.use(night.zoe, entry=night.made.number)
    assert table.prompts("aspect")[0].option("reopen_choice").inputs[-2].label == "Scene: The pier: The boat is gone."
    table.insist("approve_jaunt", use=use, unhappen=[start.number])
    (kept,) = table.view().desk.scenes
    assert (table.view().scene_text, kept.played, table.state.story.scenes[scene].read_aloud) == (
        "",
        False,
        "The boat is gone.",
    )


@pytest.mark.case("C7")
def test_the_jaunter_does_not_remember_what_only_another_was_told(table, night, ben):
    jaunt(table, night, night.said, table.gm("say", text="He winks", to=table.seat(ben)))
    sent = table.everything_sent_to(table.seat(night.zoe))
    assert ("He drives off" in sent, "He winks" in sent) == (True, False)


def test_what_came_before_the_choice_cannot_unhappen(table, night):
    choice = table.gm("pose_choice", text="Follow him?", options=["Yes", "No"]).created[0]
    use = table.use(night.zoe, entry=table.gm("close_choice", choice=choice, option=0).number)
    assert table.refused("gm", "approve_jaunt", use=use, unhappen=[night.said.number]).code == "not_since"


def on_stage(table):
    return {one.name for one in table.state.story.cast.values() if one.is_npc and one.place == "scene"}


def test_the_jaunter_remembers_a_consequence_that_fell_unticked(table, night, ben):
    table.gm("end_session")
    table.gm("start_session")
    table.gm("settle_consequence", choice=night.choice, tell=True)
    jaunt(table, night)
    assert ["finds the boat" in str(table.log(table.seat(one))) for one in (night.zoe, ben)] == [True, False]
    assert "You remember how it went before: “He finds the boat”" in str(account(table, night.zoe))
    assert ("Only Zoë remembers", "He finds the boat") in [(line.label, line.text) for line in table.log()[-1].lines]


def test_the_jaunter_keeps_the_words_and_the_secret_of_someone_who_falls_with_a_scene(table, night, ben):
    pier = start(table, "The pier", foes=[{"kind": "adult", "name": "Quill", "alias": "The Slicker"}])
    quill = next(one for one in table.state.story.cast.values() if one.name == "Quill")
    secret = table.gm("add_secret", character=quill.id, text="He sank it.").created[0]
    table.gm("reveal_secret", character=quill.id, secret=secret)
    said = table.gm("say", speaker=quill.id, text="The jar is under the plank.")
    jaunt(table, night, pier, said)
    assert "You remember the Slicker saying, “The jar is under the plank.”" in str(account(table, night.zoe))
    kept = ["He sank it." in str(table.view(table.seat(one)).notebook) for one in (night.zoe, ben)]
    assert (kept, "Quill" in table.everything_sent_to(table.seat(night.zoe))) == ([True, False], False)


def test_a_past_scene_unhappens_without_changing_who_is_on_stage(table, night):
    table.adult("Dee")
    pier = start(table, "The pier", foes=[{"kind": "adult", "name": "Quill"}])
    table.gm("set_scene", title="The diner")
    before = table.state.story
    approval = jaunt(table, night, pier)
    table.restart()
    assert on_stage(table) == {"Quill"}
    table.undo(approval)
    assert table.state.story.cast == before.cast


def test_someone_whom_a_past_scene_sent_backstage_stays_there(table, night):
    table.adult("Dee")
    pier = start(table, "The pier")
    start(table, "The diner")
    jaunt(table, night, pier)
    assert on_stage(table) == set()


def test_the_present_scene_unhappens_with_its_people(table, night):
    table.adult("Dee")
    jaunt(table, night, start(table, "The pier", foes=[{"kind": "adult", "name": "Quill"}]))
    assert on_stage(table) == {"Dee"}


def test_a_scene_that_is_played_again_has_the_same_people(table, night):
    def people():
        return [
            (one.name, one.attributes, one.ranks, one.made_up) for one in table.state.story.cast.values() if one.is_npc
        ]

    scene = table.gm(
        "prepare_scene", title="The pier", foes=[{"kind": "adult"}, {"kind": "student", "count": 2}]
    ).created[0]
    first, before = table.gm("start_scene", scene=scene), people()
    jaunt(table, night, first)
    assert not people()
    table.gm("start_scene", scene=scene)
    assert people() == before


def test_undoing_a_jaunt_lists_what_it_did_and_what_comes_back(table, night):
    items = table.refused("gm", "undo", entry=jaunt(table, night, night.said, night.ink).number).items
    assert items == (
        "This would be undone too:",
        "Zoë goes back to: The sheriff asks → Lie",
        "What only Zoë remembers",
        "Zoë takes 1 point of negative Ité.",
        "This would come back:",
        "The sheriff asks: Lie",
        "He drives off",
        "Green ink: On his cuff",
    )


def test_the_words_for_a_new_outcome_fall_with_the_foe_that_they_were_about(table, night, ben):
    pier = start(table, "The pier", foes=[{"kind": "adult", "name": "Quill"}])
    quill = next(one.id for one in table.state.story.cast.values() if one.name == "Quill")
    blow = table.insist("attempt", character=ben, using="STR", target=quill, damage="1", difficulty=10, face=20)
    table.insist("approve_jaunt", use=table.use(night.zoe, entry=blow.number), text="He slips.")
    jaunt(table, night, pier)
    assert "He slips." not in str(table.log(table.seat(ben)))


@pytest.mark.parametrize("of_request", [False, True])
def test_undoing_a_jaunt_lists_the_new_votes_and_their_result(table, night, ben, of_request):
    request = table.by(night.zoe, "use_aspect", entry=night.made.number)
    approval = table.insist("approve_jaunt", use=request.created[0])
    for character in (night.zoe, ben):
        table.send(table.seat(character), "vote", choice=night.choice, option=1)
    items = table.refused("gm", "undo", entry=(request if of_request else approval).number).items
    assert len([item for item in items if item.endswith("Tell him")]) == 3


@pytest.mark.parametrize("rests", [True, False])
def test_bleeding_that_a_scene_stopped_starts_again_without_it_unless_a_rest_has_come(table, night, rests):
    quill = table.adult("Quill")
    pier = table.gm("set_scene", title="The pier")
    table.harm(quill, 60)
    hall = table.insist("start_scene", scene=table.gm("prepare_scene", title="The hall").created[0])
    if rests:
        table.gm("rest")
    jaunt(table, night, pier, hall)
    table.restart()
    story = table.state.story
    assert story.is_bleeding(story.cast[quill]) != rests
    assert (story.cast[quill].stun_lost == 0, on_stage(table)) == (rests, {"Quill"})
    struck = [line.struck for entry in table.log() for line in entry.lines if "stops bleeding" in line.text]
    assert struck == [not rests]


@pytest.mark.parametrize("by_a_scene", [True, False])
def test_nobody_bleeds_again_who_stays_backstage(table, night, by_a_scene):
    quill = table.adult("Quill")
    table.harm(quill, 60)
    hall = table.insist("start_scene", scene=table.gm("prepare_scene", title="The hall").created[0])
    if by_a_scene:
        start(table, "The diner")
    else:
        for place in ("scene", "backstage"):
            table.insist("move", character=quill, place=place)
    jaunt(table, night, hall)
    assert (table.state.story.is_bleeding(table.state.story.cast[quill]), on_stage(table)) == (False, set())


def test_only_the_jaunters_notebook_keeps_someone_met_in_a_scene_that_unhappens(table, night, ben):
    table.adult("Dee")
    jaunt(table, night, start(table, "The pier", foes=[{"kind": "adult", "name": "Quill", "alias": "The Slicker"}]))
    own, others = ([kept.text for kept in table.view(table.seat(one)).notebook.findings] for one in (night.zoe, ben))
    assert (own, others) == (["Met the Slicker in “The pier”, before time ran backward."], [])
    assert "You remember meeting the Slicker." in str(account(table, night.zoe))
    assert "Quill" not in table.everything_sent_to(table.seat(night.zoe))


def test_players_are_told_that_a_jaunt_is_undone_with_all_that_it_changed(table, night, ben):
    table.undo(jaunt(table, night, night.said))
    assert table.told(table.seat(ben))[0] == "the turning back of time, and all that it changed"

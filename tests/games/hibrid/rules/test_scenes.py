"""What a prepared scene ends, and what a recap keeps."""


def test_a_new_scene_ends_the_turns_and_the_chance_to_roll_a_failure_again_and_nobody_bleeds_by_it(table):
    ana, ben, voss = table.student("Ana"), table.student("Ben"), table.adult()
    diner = table.gm("prepare_scene", title="The diner").created[0]
    table.gm("set_order", characters=[ana, ben])
    table.rolling(1, 10).by(ana, "attempt", using="STR", target=voss, damage="Something one-handed")
    table.harm(ben, 10)
    assert (bool(table.sheet(ana).reroll), table.refused_to(ana, "attempt", using="STR").code) == (True, "no_action")
    before = table.health(ben)
    table.gm("start_scene", scene=diner)
    assert (table.state.story.order, table.health(ben)) == ((), before)
    assert table.refused_to(ana, "reroll").code == "nothing_to_reroll"
    table.by(ana, "attempt", using="STR")


def test_a_recap_has_a_blast_without_saying_whose_it_was(table):
    ana, ben = table.student("Ana", aspect="Telekinetic Blast"), table.student("Ben")
    table.gm("start_session")
    voss = table.adult()
    table.gm("surprise", character=voss)
    table.gm("allow_aspect", use=table.use(ana, target=voss))
    recap = table.live.recap(table.seat(ben), 1)
    assert recap.sections["Who took on whom"] == ("An unseen force strikes Mr. Voss.",)


def test_ending_a_session_ends_the_turns_once_and_heals_nobody(table):
    ana = table.student("Ana")
    table.gm("start_session")
    table.gm("set_order", characters=[ana])
    table.harm(ana, 3)
    before = table.health(ana)
    table.gm("end_session")
    assert (table.play().in_session, table.play().order, table.health(ana)) == (False, (), before)
    assert table.refused("gm", "end_session").code == "no_session"

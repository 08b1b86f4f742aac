import pytest

from homeroom.games.sweet_valley_hell.rules.powers.entrance import may_entrance


@pytest.fixture
def tiffany(table):
    return table.teen()


def test_a_dead_walker_at_0_body_needs_no_finisher_and_the_principal_may_say_how_it_went(table):
    table.set(table.monster("dead-walker"), body=0)
    moves = table.view().moves_of("finish")
    assert [(move.label.rpartition("Say how: ")[2], move.main) for move in moves] == [
        (method, False) for method in ("a headshot", "fire", "a woodchipper")
    ]


@pytest.mark.rule("S21")
def test_what_is_down_and_unfinished_is_listed_and_then_regenerates(table, tiffany):
    vamp = table.monster("vamp", body=1)
    table.set(vamp, mind=2)
    table.fight(tiffany, vamp, [6], [1])
    question = table.refused("gm", "end_fight")
    assert question.items == ("Vamp: knocked out, and will regenerate",)
    table.gm("end_fight", confirm=[question.confirm])
    assert (table.body(vamp), table.mind(vamp)) == (1, 5)


@pytest.mark.rule("S21")
@pytest.mark.parametrize(
    ("kind", "track", "other", "fate"),
    [
        ("vamp", "body", "mind", "destroyed"),
        ("demon", "mind", "body", "captured"),
        ("were-beast", "body", "mind", "destroyed"),
        ("cherubim", "body", "mind", "slain"),
    ],
)
def test_each_kind_is_finished_at_zero_of_its_own_track_and_then_stays_down(table, kind, track, other, fate):
    monster = table.monster(kind)
    table.set(monster, **{other: 0})
    assert table.dossier(monster).finishers == ()
    assert table.refused("gm", "finish", target=monster, method="anything").code == "not_exposed"
    table.set(monster, **{track: 0})
    table.gm("finish", target=monster, method=table.dossier(monster).finishers[0])
    table.gm("end_fight")
    assert (table[monster].finished, table[monster].at_zero(track)) == (fate, True)


@pytest.mark.rule("S21")
def test_a_players_finisher_waits_for_the_principal_until_the_weakness_is_known(table, tiffany):
    vamp = table.monster("vamp")
    assert table.refused_to(tiffany, "finish", target=vamp, method="beheading").code == "not_down"
    table.set(vamp, body=0)
    table.by(tiffany, "finish", target=vamp, method="beheading")
    table.choose(yes=False)
    assert table[vamp].finished is None
    table.gm("reveal", character=vamp, facets=["weakness"])
    table.by(tiffany, "finish", target=vamp, method=table.figure(vamp, tiffany).finishers[0])
    assert table[vamp].finished == "destroyed"


@pytest.mark.rule("S22")
def test_mind_5_4_3_2_1_takes_3_3_2_2_1_hits_to_entrance():
    least = [min(hits for hits in range(9) if may_entrance(hits, mind)) for mind in (5, 4, 3, 2, 1)]
    assert least == [3, 3, 2, 2, 1]


@pytest.mark.rule("S22")
def test_entrance_counts_the_mind_before_the_roll_and_is_heard_only_by_the_target(table, tiffany):
    chad, vamp = table.teen("Chad"), table.monster("vamp")
    table.sosh(vamp, tiffany, [6, 6], [1], money=100)
    assert (table.mind(tiffany), table.offers()) == (3, [])
    table.sosh(vamp, tiffany, [6, 6], [1], money=100)
    assert table.mind(tiffany) == 1
    assert table.offers(table.seat(tiffany)) == []
    assert table.refused("gm", "choose", offer=table.offers()[0].id, yes=True).code == "text_needed"
    table.choose(text="Dump Chad")
    assert "Dump Chad" in table.offers(table.seat(tiffany))[0].text
    assert "Dump Chad" not in table.everything_sent_to(table.seat(chad))
    table.choose(table.seat(tiffany))
    assert table.offers() == []


@pytest.mark.rule("S22")
def test_a_command_outlasts_the_undoing_of_an_unmasking(table, tiffany):
    vamp = table.monster("vamp", name="Vesper Kane", alias="DJ Midnight")
    unmasking = table.gm("reveal", character=vamp, facets=["name"])
    for _ in range(2):
        table.sosh(vamp, tiffany, [6, 6], [1], money=100)
    table.choose(text="Dump Chad")
    table.gm("undo", entry=unmasking.number)
    read = table.everything_sent_to(table.seat(tiffany))
    assert ("DJ Midnight commands" in read, "Dump Chad" in read, "Vesper" in read) == (True, True, False)


@pytest.mark.rule("S22")
def test_a_fight_entrances_nobody_and_a_player_vamp_is_offered_it_like_any_other(table, tiffany):
    vamp, mayor = table.monster("vamp"), table.gm("add_person", person="mayor-andersen").created[0]
    table.fight(vamp, tiffany, [8, 8, 8], [1], money=200)
    assert table.offers() == []
    table.gm("turn", character=tiffany, by=vamp)
    table.sosh(tiffany, mayor, [6, 6, 6], [1], money=200)
    assert table.offers(table.seat(tiffany))[0].text == "Tiffany may Entrance Mayor Andersen."


@pytest.mark.rule("S23")
def test_a_bat_is_in_no_sosh_exchange_either_way(table, tiffany):
    vamp = table.monster("vamp")
    table.by(vamp, "shift", form="bat")
    table.gm("reveal", character=vamp, facets=["powers"])
    assert table.refused_to(tiffany, "exchange", target=vamp, skill="sosh").code == "not_allowed"
    assert table.refused_to(vamp, "exchange", target=tiffany, skill="sosh").code == "not_allowed"
    table.fight(tiffany, vamp, [6], [1])
    table.by(vamp, "shift", form="human")
    table.sosh(tiffany, vamp, [6], [1])
    assert (table.body(vamp), table.mind(vamp)) == (4, 4)


@pytest.mark.rule("S24")
def test_a_bite_turns_a_human_only_when_the_principal_confirms(table, tiffany):
    chad = table.teen("Chad")
    assert table.refused_to(tiffany, "bite", target=chad).code == "no_such_power"
    table.gm("turn", character=tiffany, by=table.monster("vamp"))
    table.by(tiffany, "bite", target=chad)
    assert (table[chad].kind, table.offers(table.seat(tiffany))) == (None, [])
    table.choose()
    assert table[chad].kind == "vamp"
    assert table.refused("gm", "turn", character=chad, by=tiffany).code == "not_human"


@pytest.mark.rule("S25")
@pytest.mark.parametrize("ending", ["leaves", "captured"])
def test_a_possessed_host_starts_no_fight_until_the_demon_is_out(table, tiffany, ending):
    demon, walker = table.monster("demon"), table.monster("dead-walker")
    table.set(tiffany, mind=2)
    table.sosh(demon, tiffany, [8], [1])
    assert table.offers() == []
    table.sosh(demon, tiffany, [8], [1])
    table.choose()
    table.gm("rest")
    table.gm("end_fight")
    assert "steering" in table.refused_to(tiffany, "exchange", target=walker, skill="fight").message
    assert table.refused(table.seat(tiffany), "leave_host", host=tiffany).code == "not_your_host"
    if ending == "leaves":
        table.gm("leave_host", host=tiffany)
    else:
        table.set(demon, mind=0)
        table.gm("finish", target=demon, method="a jam jar")
    table.fight(tiffany, walker, [6], [1])
    assert table.body(walker) == 4


@pytest.mark.rule("S26")
@pytest.mark.parametrize("kind", ["demon", "cherubim"])
def test_with_mind_over_body_zero_body_stops_fight_and_not_sosh(table, tiffany, kind):
    monster = table.monster(kind)
    table.set(monster, body=0, mind=1)
    assert not table.dossier(monster).down
    assert table.refused_to(monster, "exchange", target=tiffany, skill="fight").code == "not_allowed"
    table.sosh(monster, tiffany, [1], [6])
    assert table.dossier(monster).down


@pytest.mark.rule("S27")
def test_a_were_beast_has_a_bonus_d6_in_the_skill_that_the_principal_picks(table):
    wolf, raven = table.monster("were-beast", "wolf-anthro"), table.monster("were-beast", "raven-therian")
    assert table.dossier(wolf).pools == {"fight": "1d10 + 1d6", "sosh": "1d6"}
    assert table.dossier(raven).pools == {"fight": "1d6", "sosh": "1d8 + 1d6"}
    table.set(wolf, bonus_skill="sosh")
    assert table.dossier(wolf).pools == {"fight": "1d10", "sosh": "2d6"}


@pytest.mark.rule("S28")
def test_infection_gives_three_forms_and_the_principal_can_force_a_change(table, tiffany):
    assert table.refused_to(tiffany, "shift", form="hybrid").code == "no_such_form"
    table.by(table.monster("were-beast", "raven-anthro"), "bite", target=tiffany)
    table.choose()
    assert (table.dossier(tiffany).forms, table[tiffany].bonus_skill) == (("human", "animal", "hybrid"), "sosh")
    table.gm("shift", character=tiffany, form="animal")
    assert table.play(table.seat(tiffany)).characters[0].form == "animal"


def meter(table, character, track):
    return table[character].track(track).current, table[character].track(track).maximum


@pytest.mark.rule("S29")
def test_doom_moves_current_and_maximum_of_all_in_reach_and_does_not_stack(table, tiffany):
    chad, vamp, archon = table.teen("Chad"), table.monster("vamp", "tough"), table.monster("archon")
    table.set(tiffany, body=2)
    for _ in range(2):
        table.by(archon, "apocalypse", omen="doom", spared=[chad])
    assert [meter(table, one, "body") for one in (tiffany, chad, vamp)] == [(0, 2), (5, 5), (5, 8 - 3)]
    assert meter(table, table.monster("void"), "body") == (2, 2)
    table.gm("set_omen_reach", character=vamp, omen="doom", reached=False)
    assert meter(table, vamp, "body") == (8, 8)
    table.insist("end_session")
    assert meter(table, tiffany, "body") == (2, 5)


@pytest.mark.rule("S29")
def test_grace_at_a_sessions_end_covers_the_next_and_its_ending_knocks_nobody_out(table, tiffany):
    table.by(table.monster("archon"), "apocalypse", omen="grace", at_session_end=True)
    table.gm("end_session")
    table.gm("start_session")
    assert meter(table, tiffany, "mind") == (7, 7)
    table.set(tiffany, mind=1)
    table.gm("end_session")
    assert meter(table, tiffany, "mind") == (1, 5)


@pytest.mark.rule("S29")
def test_the_end_of_doom_does_not_raise_what_was_already_dead(table, tiffany):
    walker = table.monster("dead-walker")
    table.by(table.monster("archon"), "apocalypse", omen="doom")
    table.fight(tiffany, walker, [6, 6], [1], money=100)
    assert table[walker].finished == "destroyed"
    table.gm("lift_omen", omen="doom")
    assert table[walker].finished == "destroyed"


@pytest.mark.rule("S29")
@pytest.mark.parametrize(("command", "fields"), [("lift_omen", {}), ("set_omen_reach", {"reached": False})])
def test_getting_up_as_doom_ends_falls_with_the_fall_and_the_doom_stays_ended(table, tiffany, command, fields):
    table.by(table.monster("archon"), "apocalypse", omen="doom")
    fall = table.gm("edit_character", character=tiffany, body=0)
    table.gm(command, omen="doom", **({"character": tiffany, **fields} if fields else {}))
    assert table.told()[-1].endswith("is up again.")
    table.insist("undo", entry=fall.number)
    assert [line.struck for line in table.log()[-2].lines] == [False, True]
    assert meter(table, tiffany, "body") == (5, 5)


@pytest.mark.rule("S30")
def test_a_fight_with_an_archon_is_not_rolled_and_at_zero_mind_it_is_convinced(table, tiffany):
    archon = table.monster("archon", mind=1)
    table.by(tiffany, "exchange", target=archon, skill="fight", pops=2)
    assert not table.view().log[-1].has_dice
    table.choose(text="You are in the fountain.")
    assert (table.told(table.seat(tiffany)), table.purse(tiffany)) == (["You are in the fountain."], (2, 400))
    table.sosh(tiffany, archon, [6], [1])
    assert table.figure(archon, tiffany).condition == "convinced"


@pytest.mark.rule("S31")
def test_a_ghost_cannot_be_rolled_against_cannot_lie_and_is_exorcised_with_no_roll(table, tiffany):
    ghost = table.monster("ghost")
    for skill in ("fight", "sosh"):
        assert table.refused_to(tiffany, "exchange", target=ghost, skill=skill).code == "nothing_to_roll"
    assert [power.name for power in table.dossier(ghost).powers] == ["Dead", "Washington’s Curse"]
    table.by(tiffany, "finish", target=ghost, method="Latin homework")
    table.choose()
    assert table[ghost].finished == "exorcised"


@pytest.fixture
def void(table, tiffany):
    """Latched on to Tiffany, who has 4 Body left."""
    void = table.monster("void")
    table.fight(void, tiffany, [6], [1])
    assert table.pool(tiffany, void)[1] == "1d6"
    table.choose()
    return void


@pytest.mark.rule("S32")
@pytest.mark.parametrize(("die", "bonus", "hits"), [(5, 1, 2), (2, 5, 1), (2, 3, 0), (5, 5, 2)])
def test_devours_bonus_die_is_a_hit_when_any_die_is_counted_once(table, tiffany, void, die, bonus, hits):
    table.fight(void, tiffany, [die, bonus], [4])
    assert (table.body(tiffany), table.mind(tiffany)) == (4, 5 - hits)


@pytest.mark.rule("S32")
@pytest.mark.parametrize("ending", ["victim wins", "fight ends"])
def test_a_void_drains_only_its_victim_and_lets_go(table, tiffany, void, ending):
    assert (table.pool(tiffany, void)[1], table.pool(table.teen("Chad"), void)[1]) == ("2d6", "1d6")
    if ending == "victim wins":
        table.fight(tiffany, void, [6], [1, 1])
    else:
        table.gm("end_fight")
    assert table.pool(tiffany, void)[1] == "1d6"


@pytest.mark.rule("S32")
@pytest.mark.parametrize(("eaten", "fate"), [(True, "dead"), (False, None)])
def test_at_zero_mind_the_principal_is_asked_about_the_soul(table, tiffany, void, eaten, fate):
    table.set(tiffany, mind=2)
    table.fight(void, tiffany, [6, 1], [1])
    assert (table[tiffany].finished, table.offers(table.seat(tiffany))) == (None, [])
    table.choose(yes=eaten)
    assert table[tiffany].finished == fate


@pytest.mark.rule("S33")
@pytest.mark.parametrize(("speed", "left"), [("absorb", [5, 4, 2, 1]), ("same-roll", [5, 5, 4, 3])])
def test_speed_takes_the_edge_off_once_a_fight(table, tiffany, speed, left):
    table.gm("set_house_rules", speed=speed)
    void = table.monster("void")
    for hits, body in zip([1, 1, 2, 1], left, strict=True):
        table.fight(tiffany, void, [6] * hits, [1], money=100 * (hits - 1))
        assert table.body(void) == body
    table.gm("end_fight")
    table.fight(tiffany, void, [6], [1])
    assert table.body(void) == left[-1]


@pytest.mark.rule("S34")
def test_powers_without_numbers_are_reminders_and_the_finished_can_be_brought_back(table):
    vamp, cherub, void, demon = (table.monster(kind) for kind in ("vamp", "cherubim", "void", "demon"))
    shown = {power.name for one in (vamp, void) for power in table.dossier(one).powers}
    assert {"Immortality", "Super-senses", "Stealth"} <= shown
    assert "Sunlight" in table.dossier(vamp).reminders[0]
    assert "hide its form" in table.dossier(cherub).reminders[0]
    table.set(demon, mind=0)
    table.gm("finish", target=demon, method="a locket")
    table.gm("set_fate", character=demon, fate="banished")
    table.gm("bring_back", character=demon)
    assert (table[demon].finished, table.mind(demon)) == (None, 8)


@pytest.mark.rule("S32")
@pytest.mark.parametrize("how", ["dies", "retreats"])
def test_a_void_that_is_gone_holds_nobody(table, tiffany, void, how):
    table.fight(void, table.teen("Chad"), [6], [1])
    table.set(void, body=0) if how == "dies" else table.gm("retreat", characters=[void])
    assert (table.dossier(tiffany).afflictions, table.offers()) == ((), [])


@pytest.mark.rule("S29")
def test_doom_says_whom_it_knocks_out_and_not_which_player_brought_it(table, tiffany):
    chad = table.teen("Chad")
    table.set(chad, body=3)
    table.gm("turn", character=tiffany, by=table.monster("archon"))
    table.by(tiffany, "apocalypse", omen="doom")
    assert (table.told(table.seat(chad))[-1], table.view(table.seat(chad)).log[-1].by) == ("Chad is knocked out.", None)
    told = [str(table.live.recap(table.seat(one), table.state.story.session).account) for one in (tiffany, chad)]
    assert ("You bring the Apocalypse." in told[0], "Apocalypse" in told[1]) == (True, False)


def test_a_recap_says_who_brought_doom_if_everyone_saw(table, tiffany):
    archon = table.monster("archon", name="Courtney", alias="Courtney")
    table.gm("reveal", character=archon, facets=["powers"])
    table.by(archon, "apocalypse", omen="doom")
    told = str(table.live.recap(table.seat(tiffany), table.state.story.session).account)
    assert "Courtney brings the Apocalypse. Doom falls on the Valley" in told


def test_undoing_a_turning_takes_back_what_regeneration_healed(table, tiffany):
    turning = table.gm("turn", character=tiffany, by=table.monster("vamp"))
    table.set(tiffany, body=0)
    assert table.refused_to(tiffany, "shift", form="bat").code == "not_allowed"
    table.insist("end_fight")
    table.undo(turning)
    assert table.body(tiffany) == 0


def test_undoing_the_blow_before_a_finisher_brings_the_monster_back_into_the_scene(table, tiffany):
    vamp = table.monster("vamp", body=1)
    blow = table.fight(tiffany, vamp, [6], [1])
    table.gm("finish", target=vamp, method="beheading")
    table.gm("end_fight")
    table.undo(blow)
    assert table.figure(vamp, tiffany).condition == "fine"


@pytest.mark.rule("S23")
def test_a_form_is_shown_to_the_players_only_when_it_is_taken_in_their_sight(table):
    tiffany, vamp = table.teen(), table.monster("vamp", alias="Pale guy")
    table.by(vamp, "shift", form="bat")
    assert (table.figure(vamp, tiffany).form, list(table.dossier(vamp).pools)) == ("human", ["fight"])
    table.by(vamp, "shift", form="bat", in_sight=True)
    assert (table.figure(vamp, tiffany).form, table.told(table.seat(tiffany))) == ("bat", ["Pale guy takes bat form."])


@pytest.mark.rule("S25")
def test_a_host_alone_is_told_of_being_freed_and_has_the_possession_in_their_recap(table):
    tiffany, chad, demon = table.teen(), table.teen("Chad"), table.monster("demon", alias="Hottie")
    table.set(tiffany, mind=1)
    table.sosh(tiffany, demon, faces=[1], foe_faces=[4])
    table.choose()
    table.gm("set_fate", character=demon, fate="dead")
    assert table.told(table.seat(tiffany)) == ["Hottie is dead.", "Tiffany has their own body back."]
    assert table.told(table.seat(chad)) == ["Hottie is dead."]
    hers, his = (table.live.recap(table.seat(one), 1).sections.get("The uncanny") for one in (tiffany, chad))
    assert (hers, his) == (("Hottie takes over Tiffany’s body.",), None)


@pytest.mark.rule("S32")
def test_a_bonus_die_is_named_to_whoever_types_it_in(table):
    tiffany, void = table.teen(), table.monster("void")
    table.fight(tiffany, void, faces=[1], foe_faces=[4])
    table.choose()
    table.gm("use_real_dice")
    table.by(tiffany, "exchange", target=void, skill="fight")
    assert table.waiting()[0].option("type_faces").inputs[-1].label == "d6, Devour"
    assert "Devour" not in table.everything_sent_to(table.seat(tiffany))


def test_ending_a_session_in_mid_fight_asks_first(table):
    table.fight(table.teen(), table.monster("vamp"), faces=[1], foe_faces=[4])
    assert table.refused("gm", "end_session").items == ("Vamp is still in the fight",)
    table.monster("void")
    assert table.refused("gm", "end_session").items[1:] == ("Void is here, but hasn’t fought yet",)


@pytest.mark.case("C21")
@pytest.mark.parametrize("redirected", [False, True])
@pytest.mark.parametrize(("kind", "offered"), [("demon", "Possess"), ("void", "The soul is eaten")])
def test_the_offer_at_0_mind_comes_however_the_victim_got_there(table, kind, offered, redirected):
    tiffany, chad, monster = table.teen(), table.teen("Chad"), table.monster(kind)
    if kind == "void":
        table.fight(monster, tiffany, [6], [1])
        table.choose()
    table.set(chad if redirected else tiffany, mind=int(redirected))
    rolled = table.fight(monster, tiffany, [6, 6], [1]) if kind == "void" else table.sosh(monster, tiffany, [6], [1])
    if redirected:
        table.gm("move_hits", entry=rolled.number, to=chad)
    (offer,) = table.offers()
    assert offer.options[-1].label == offered
    assert ("Chad" if redirected else "Tiffany") in offer.text


@pytest.mark.case("C21")
def test_the_principal_can_have_someone_possessed_with_no_roll(table):
    tiffany, demon = table.teen(), table.monster("demon")
    assert table.refused("gm", "possess", host=tiffany, by=demon).message == "Tiffany isn’t at 0 Mind."
    table.insist("possess", host=tiffany, by=demon)
    assert table[tiffany].possessed_by == demon
    assert table.refused("gm", "possess", host=tiffany, by=demon).code == "already_possessed"

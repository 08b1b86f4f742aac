"""What the table says can be followed without the rulebook, and is true."""

import pytest

from homeroom.games.sweet_valley_hell.views.best_skill import best_skill


@pytest.fixture
def tiffany(table):
    return table.teen()


@pytest.fixture
def void(table, tiffany):
    """Latched on to Tiffany."""
    void = table.monster("void", alias="A small shape")
    table.fight(void, tiffany, [6], [1])
    table.choose()
    return void


@pytest.mark.rule("S32")
def test_a_void_that_takes_another_victim_is_seen_to_let_the_first_go(table, tiffany, void):
    chad = table.teen("Chad")
    table.fight(void, chad, [6], [1])
    table.choose()
    assert table.told(table.seat(tiffany)) == ["A small shape lets go of Tiffany."]
    assert table.told(table.seat(chad)) == ["A small shape has hold of Chad."]
    assert table.dossier(tiffany).afflictions == ()


def test_a_grip_says_what_it_does_and_only_the_free_die_is_a_boon(table, tiffany, void):
    table.gm("grant_dice", character=tiffany)
    (sheet,) = table.play(table.seat(tiffany)).characters
    assert "in a Fight it has an extra d6, and its hits drain Mind" in "".join(sheet.afflictions)
    assert (len(sheet.afflictions), sheet.boons) == (2, ("1d6 free on the next roll.",))


@pytest.mark.parametrize(
    ("ties", "faces", "foe_faces", "how"),
    [
        ("standoff", [2, 5], [3], "5 to 3, for 1 hit"),
        ("standoff", [4, 6, 3], [3], "6 to 3, for 2 hits: one for each die over 3"),
        ("next-highest", [6, 4], [6, 2], "4 to 2 after a tie, for 1 hit"),
    ],
)
def test_a_roll_says_which_dice_decided_it(table, tiffany, ties, faces, foe_faces, how):
    table.gm("set_house_rules", ties=ties)
    vamp = table.monster("vamp", alias="The Swimmer")
    table.gm("lay_out", character=vamp, money=100 * (len(foe_faces) - 1))
    table.fight(tiffany, vamp, faces, foe_faces, money=100 * (len(faces) - 1))
    assert table.told(table.seat(tiffany))[0] == f"Fight: Tiffany beats the Swimmer, {how}."


def test_a_hit_that_is_not_over_the_best_die_is_put_down_to_the_bonus(table, tiffany, void):
    table.fight(void, tiffany, [5, 1], [4])
    assert table.told()[0].endswith("5 to 4, for 2 hits: one for each die over 4, and the bonus die.")


@pytest.mark.rule("S9")
@pytest.mark.parametrize(
    ("leftovers", "words", "purse"),
    [
        ("lost", "Tiffany starts the session with 2 Pops and $400.", (2, 400)),
        ("kept", "Tiffany adds 2 Pops and $400 to what was left.", (4, 800)),
    ],
)
def test_an_allowance_says_whether_it_adds(table, tiffany, leftovers, words, purse):
    table.gm("set_house_rules", leftovers=leftovers)
    table.gm("end_session")
    table.gm("start_session")
    assert (table.told()[-1], table.purse(tiffany)) == (words, purse)


@pytest.mark.rule("S21")
def test_a_finisher_is_judged_beside_the_weakness_and_waited_for_only_while_there_is_one(table, tiffany):
    vamp, ana = table.monster("vamp", body=1, alias="A pale lifeguard"), table.seat(tiffany)
    table.fight(tiffany, vamp, [6], [1])
    assert [move.label for move in table.view(ana).moves_of("finish")] == ["Finish a pale lifeguard"]
    assert table.prompts("fight_over")[0].details[0].startswith("Vamp can still be finished off.")
    table.by(tiffany, "finish", target=vamp, method="A mop handle")
    assert "a stake to the heart" in table.offers()[0].details[0]
    assert "a stake to the heart" not in table.everything_sent_to(ana)
    table.choose()
    assert table.prompts("fight_over")[0].details == ()


@pytest.mark.rule("S21")
def test_what_was_talked_down_has_still_lost_when_it_regenerates(table, tiffany):
    vamp = table.monster("vamp", mind=1)
    table.sosh(tiffany, vamp, [6], [1])
    assert table.prompts("fight_over")[0].details == ()
    table.insist("end_fight")
    assert table.told()[-1] == "Vamp has lost the fight, but regenerates afterward."


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (
            "were-beast",
            "once at 0 Body, can be finished by fire, by a silver bullet to heart or brain, "
            "or by beheading with the parts kept apart",
        ),
        ("dead-walker", "destroyed at 0 Body, by a headshot, by fire, or by a woodchipper"),
        ("archon", "convinced at 0 Mind"),
        ("ghost", "can be finished at any time by an exorcism in Latin"),
    ],
)
def test_a_weakness_reads_as_what_to_do(table, kind, words):
    assert table.dossier(table.monster(kind)).weaknesses == (words,)


@pytest.mark.parametrize(
    ("dice", "kind", "numbers", "shown", "best"),
    [
        (("d4", "d8"), "vamp", {}, "name", "sosh"),
        (("d8", "d4"), "vamp", {}, "name", "fight"),
        (("d6", "d6"), "vamp", {"fight": "d6"}, "name", "fight"),
        (("d8", "d4"), "archon", {}, "name", "sosh"),
        (("d4", "d8"), "dead-walker", {}, "name", "fight"),
        (("d8", "d4"), "demon", {}, "name", "fight"),
        (("d8", "d4"), "demon", {}, "powers", "sosh"),
        (("d6", "d6"), "vamp", {"body": 1}, "name", "sosh"),
        (("d8", "d4"), "vamp", {"fight": "d8", "sosh": "d12", "body": 6, "mind": 1}, "hit_points", "fight"),
        (("d6", "d6"), "vamp", {"body": 1}, "hit_points", "fight"),
    ],
)
def test_the_better_skill_goes_by_what_the_player_can_see(table, dice, kind, numbers, shown, best):
    teen, foe = table.teen("Benny", *dice), table.monster(kind, **numbers)
    table.gm("reveal", character=foe, facets=[shown])
    view = table.view(table.seat(teen))
    assert best_skill(view.play.characters[0], table.figure(foe, teen), view.moves_of("exchange")) == best


def test_someone_is_gone_from_when_everyone_sees_it_until_they_are_back(table, tiffany):
    walker, vamp, unseen = (table.monster(kind, body=1) for kind in ("dead-walker", "vamp", "vamp"))

    def gone():
        return [page.character for page in table.view(table.seat(tiffany)).notebook.pages if page.gone]

    table.fight(tiffany, walker, [6], [1])
    table.fight(tiffany, vamp, [6], [1])
    table.insist("move", character=unseen, place="backstage")
    table.gm("set_fate", character=unseen, fate="dead")
    assert gone() == [walker]
    table.gm("bring_back", character=walker)
    assert gone() == []


@pytest.mark.rule("S21")
def test_a_demon_with_no_body_left_has_neither_fallen_nor_lost(table, tiffany):
    demon = table.monster("demon", variant="minor", name="Morgrath", body=1)
    blow = table.fight(tiffany, demon, [6], [1])
    assert not any(line.gist and line.gist.topic == "fell" for line in blow.lines)
    assert table.refused("gm", "end_session").items == ("Morgrath: battered but talking, and will regenerate",)
    told = str([line.in_full for line in table.insist("end_session").lines])
    assert ("lost the fight" in told, "up again" in told, "good as new" in told) == (False, False, True)

"""What the Director is asked, and what the table says back."""

import pytest

from homeroom.games.hibrid.odds.previews import LineUp
from homeroom.table.core.rehearsal import rehearsal
from tests.support.forecasts import real_changes

pytestmark = pytest.mark.case("C21")


@pytest.mark.rule("V20")
@pytest.mark.parametrize(("answer", "bar"), [({"let_it_happen": True}, "7."), ({"face": 19}, "19 + RFLX 0 = 19.")])
def test_a_player_is_asked_although_the_director_named_a_difficulty(table, ben, answer, bar):
    table.by(table.adult(), "attempt", using="STR", target=ben, damage="3", difficulty=7, face=10)
    table.send(table.seat(ben), "oppose", task=table.waiting(table.seat(ben)), **answer)
    assert table.told()[0].startswith(f"10 + STR 0 = 10 against {bar}")


@pytest.mark.rule("V26")
def test_the_better_die_stands_even_if_it_still_fails(table, ana):
    table.gm("set_difficulty", difficulty=20)
    roll = table.by(ana, "attempt", using="STR", face=3)
    for face in (9, 5):
        table.by(ana, "reroll", face=face)
        assert table.sheet(ana).reroll.total == 11
    table.undo(roll)
    assert table.sheet(ana).ite == 3


@pytest.mark.rule("V23")
def test_someone_stable_at_0_phys_stays_down_through_a_rest(table, ben):
    table.set(ben, stun=0, phys=0, stable=True)
    table.gm("rest")
    assert (table.stun(ben), table.refused_to(ben, "attempt", using="STR").code) == (0, "no_action")


def test_the_director_is_asked_before_someone_bleeding_goes_backstage(table):
    voss = table.adult()
    table.harm(voss, 10)
    scene = table.gm("prepare_scene", title="The diner").created[0]
    assert table.refused("gm", "start_scene", scene=scene).code == "bleeding"
    assert table.refused_to(voss, "move", place="backstage").code == "bleeding"
    table.insist("move", character=voss, place="backstage")
    table.rounds(3)
    assert table.health(voss) == (0, 10, "unconscious")


@pytest.mark.rule("V25")
@pytest.mark.parametrize(("allow", "stun", "actions_left"), [(True, 7, 0), (False, 10, 1)])
@pytest.mark.parametrize(
    ("using", "ben_first", "why"),
    [("Jock", True, "It is Ben’s turn."), ("Shy", False, "Shy isn’t usually for fighting.")],
)
def test_an_attack_out_of_turn_or_with_an_odd_skill_waits_for_the_director(
    table, ana, ben, using, ben_first, why, allow, stun, actions_left
):
    voss = table.adult()
    table.gm("set_order", characters=[ben, ana] if ben_first else [ana, ben])
    table.by(ana, "attempt", using=using, target=voss, damage="Something harmless", face=20)
    (roll,) = table.rolls()
    assert (roll.details[-1], roll.mine, table.stun(voss)) == (why, True, 10)
    table.gm("judge", task=table.waiting(), allow=allow)
    assert (table.stun(voss), table.sheet(ana).actions_left) == (stun, actions_left)


def test_opposing_a_blow_with_an_odd_skill_waits_for_the_director(table, ben):
    seat, task = (
        table.seat(ben),
        table.by(table.adult(), "attempt", using="STR", target=ben, damage="3", face=9).created[0],
    )
    table.send(seat, "oppose", task=task, using="Shy", face=1)
    assert table.prompts("awaited", seat)[0].details[0].startswith("Shy isn’t usually for fighting.")
    table.gm("judge", task=task, allow=False)
    table.send(seat, "oppose", task=task, using="Geek", face=7)
    table.gm("judge", task=task, allow=True)
    assert table.told() == ["9 + STR 0 = 9 against 7 + Geek 3 = 10. Ben wins."]


def test_an_aspect_out_of_turn_reaches_its_target_only_once_allowed(table, ben):
    cy = table.student("Cy", "Telekinetic Blast")
    table.gm("set_order", characters=[ben, cy])
    use = table.use(cy, target=ben)
    assert (table.prompts("aspect", table.seat(ben)), table.prompts("aspect")[0].mine) == ([], True)
    assert table.refused(table.seat(cy), "allow_aspect", use=use, pass_on=True).code == "no_such_use"
    table.gm("allow_aspect", use=use, pass_on=True)
    table.send(table.seat(ben), "allow_aspect", use=use)
    assert table.stun(ben) == 0


def test_a_roll_called_of_everyone_is_summed_up_and_again_after_ite(table, ana, ben):
    anas, bens = table.gm("call_for_roll", using="STR", difficulty=10).created
    table.gm("roll_task", task=bens, face=1)
    assert len(table.told()) == 1
    table.gm("roll_task", task=anas, face=8)
    assert table.told(table.seat(ben))[-1] == "Succeeded: Ana. Failed: Ben."
    table.by(ben, "reroll", face=10)
    assert table.told()[-1] == "Succeeded: Ana and Ben. Failed: nobody."


@pytest.mark.case("C17")
def test_the_recap_has_who_was_killed_off_and_for_the_director_who_was_told(table, ana):
    voss = table.adult(secret="Drove")
    table.by(voss, "reveal_secret", secret=table[voss].secrets[0].id, seat=table.seat(ana))
    table.by(voss, "set_fate", fate="dead")
    assert table.live.recap("gm", 0).sections == {
        "Who was there": ("Mr. Voss",),
        "Who fell": ("Mr. Voss is dead.",),
        "What came out": ("The truth about Mr. Voss: Drove", "Only Ana learns this of Mr. Voss: Drove"),
    }


@pytest.mark.case("C17")
def test_a_hidden_difficulty_stays_hidden_when_it_is_changed(table, ana):
    table.gm("set_difficulty", difficulty=1515, hidden=True)
    table.gm("set_difficulty")
    table.gm("set_difficulty", difficulty=2020)
    assert table.told(table.seat(ana)) == ["Attempts are now against a hidden number."]
    assert table.play(table.seat(ana)).attempts_against == "a hidden number"


@pytest.mark.case("C17")
def test_a_chance_does_not_say_that_someone_unseen_is_someone_known(table, ana):
    voss = table.adult()
    table.by(voss, "reveal", facet="numbers")
    table.by(voss, "move", place="backstage")
    table.by(voss, "attempt", using="STR", target=ana)
    assert table.preview(table.seat(ana), "oppose", task=table.waiting()).success is None


def encounter(table, **fields):
    act = rehearsal(table.state.story)
    act.state = table.state
    return LineUp(id="a", **fields).preview(act).encounter


def test_a_later_scene_is_forecast_without_those_who_will_have_left(table, ana):
    table.adult()
    line_up = {"foes": [{"kind": "adult", "name": "Odell"}], "with_scene": True}
    assert encounter(table, **line_up).skirmish().names == ["Ana", "Mr. Voss", "Odell"]
    assert encounter(table, **line_up, save_as="Later").skirmish().names == ["Ana", "Odell"]


def test_making_it_fair_tries_only_real_changes(table, ana):
    """Able, with the genre's first weapon and RSIL 2 for 20 STUN, is what this foe already is."""
    tried = [change.fields for change in real_changes(encounter(table, foes=[{"kind": "adult"}]))]
    as_it_is = {"calibre": "able", "weapon": "Something harmless", "stun": 20, "count": 1}
    assert [name for name, value in as_it_is.items() if {f"foes.0.{name}": value} in tried] == []
    assert len(tried) == 3 + 2 + 15 + 7


def test_the_director_is_not_told_to_ask_the_director_about_a_granted_file(table):
    text = 'game = "vitality-is-bizaare"\naspect = "Jaunt"\nangst = "Left"\n[granted]\nbonuses = { ARMV = 1 }'
    refusal = table.refused("gm", "load_character", text=text, seat=table.join("Ana"))
    assert (refusal.message, bool(refusal.confirm)) == ("Ana has more than the rules give.", True)


def test_an_alias_reads_as_part_of_the_sentence_that_says_whose_turn_it_is(table, ana):
    voss = table.adult(alias="The janitor")
    table.gm("set_order", characters=[voss, ana])
    table.send(table.seat(ana), "attempt", character=ana, using="Jock")
    assert table.prompts("awaited", table.seat(ana))[0].details[0].startswith("It is the janitor’s turn.")
    assert table.prompts("objection")[0].details[-1] == f"It is {table[voss].name}’s turn."

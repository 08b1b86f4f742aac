"""What is offered, and what offering it costs."""

from homeroom.table.views.prompts import Blocked
from tests.support.tables import GM


def test_a_student_has_an_attack_on_each_target_and_is_told_why_not(table, ana, ben):
    voss, seat = table.adult(), table.seat(ana)
    table.adult("Ms. Greer", backstage=True)
    assert [move.command["target"] for move in table.moves("attack", seat)] == [voss, ben]
    table.gm("hold_rolls")
    assert {move.why_not for move in table.moves("attack", seat)} == {"The Director is holding all rolls for a moment."}


def test_the_director_has_the_moves_of_npcs_and_of_a_student_who_is_away(table, ana, ben):
    voss = table.adult()
    table.gm("mark_away", seat=table.seat(ben), away=True)
    assert [move.command["character"] for move in table.moves("attempt")] == [ben, voss]


def test_a_roll_called_of_everyone_waits_for_each_seat_and_only_one_is_unfolded(table, ana, ben):
    table.gm("call_for_roll", characters=[ana, table.adult(), table.adult("Ms. Greer")], difficulty=10)
    assert [(roll.mine, roll.queued) for roll in table.rolls()] == [(False, False), (True, False), (True, True)]
    assert ([roll.mine for roll in table.rolls(table.seat(ana))], table.rolls(table.seat(ben))) == ([True], [])


def test_the_roll_of_someone_knocked_out_waits_for_the_director(table, ana):
    table.gm("judge", task=table.by(ana, "attempt", using="Geek").created[0], difficulty=10)
    table.harm(ana, 99)
    (own,), (directors,) = table.rolls(table.seat(ana)), table.rolls()
    assert (own.mine, directors.mine, [option.kind for option in directors.options]) == (False, True, ["cancel_task"])
    assert isinstance(table.moves("attempt", table.seat(ana))[0], Blocked)


def test_a_roll_leaves_the_views_and_moves_of_everyone_else_the_same_objects(table, ana, ben):
    table.adult()
    table.gm("set_difficulty", difficulty=10)

    def untouched():
        director, student = table.view(), table.view(table.seat(ben))
        others = (*director.play.cast[1:], *student.play.figures[1:], *student.play.characters, director.play.setting)
        return [*others, *director.moves_of("attempt", "attack", "call_for_roll"), *student.moves]

    before = untouched()
    table.by(ana, "attempt", using="Geek", face=1)
    assert all(now is then for now, then in zip(untouched(), before, strict=True))


def test_npcs_backstage_add_no_moves_and_change_only_the_cast_list(table, ana):
    def seen(seat):
        view = table.view(seat)
        drawn = (panel for panel in table.live.game.panels(view) if panel.slot in ("stage", "prompts", "status"))
        return view.moves, view.unavailable, list(drawn)

    before = seen(GM), seen(table.seat(ana))
    table.gm("add_npc", kind="student", count=12, backstage=True)
    assert (seen(GM), seen(table.seat(ana))) == before

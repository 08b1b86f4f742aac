"""What each seat is offered."""

import pytest

pytestmark = pytest.mark.case("C7")


def test_an_exchange_is_offered_with_what_the_die_and_the_purse_can_use(table):
    tiffany, vamp = table.teen(fight="d10", sosh="d4"), table.monster("vamp", alias="Pale guy")
    fight, sosh = table.view(table.seat(tiffany)).moves
    assert (fight.kind, fight.label) == ("exchange", "Fight Pale guy")
    assert fight.command == {"type": "exchange", "character": tiffany, "target": vamp, "skill": "fight"}
    # One Pop takes a d10 to the largest die.
    assert [(move.input("pops").max, move.input("money").max) for move in (fight, sosh)] == [(1, 400), (2, 400)]


def test_a_move_that_cannot_be_made_says_why(table):
    tiffany, _ = table.teen(), table.monster("dead-walker", alias="Shambler")
    seat = table.seat(tiffany)
    assert [move.why_not for move in table.view(seat).unavailable] == ["Shambler can’t use Sosh or be moved by it."]
    table.gm("pause")
    assert (table.view(seat).moves, table.view(seat).unavailable[0].why_not) == ((), "The game is paused.")


def test_the_principal_plays_the_foes_and_whoever_is_away(table):
    tiffany, chad, vamp, void = table.teen(), table.teen("Chad"), table.monster("vamp"), table.monster("void")
    table.gm("mark_away", seat=table.seat(chad))
    pairs = {(move.command["character"], move.command["target"]) for move in table.view().moves_of("exchange")}
    assert pairs == {(foe, teen) for foe in (vamp, void) for teen in (tiffany, chad)} | {
        (chad, other) for other in (tiffany, vamp, void)
    }
    first = table.view().moves_of("npc_exchange")[0]
    assert [choice.value for choice in first.input("target").choices] == [void]


def test_an_answer_that_overrules_is_drawn_for_the_principal_and_offered_to_no_program(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    table.set(vamp, mind=0)
    table.by(tiffany, "finish", target=vamp, method="a stake")
    (offer,) = table.view().model_dump()["prompts"][:1]
    assert ([option["label"] for option in offer["options"]], "drawn" in offer) == (["It doesn’t"], False)
    assert [option.label for option in table.offers()[0].drawn] == ["It doesn’t", "It works"]


def test_those_backstage_add_no_moves_and_a_roll_leaves_their_dossiers_as_they_were(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    moves = table.view().moves
    extras = table.gm("add_monster", kind="were-beast", count=5, mob=False, backstage=True).created
    before = [table.dossier(extra) for extra in extras]
    assert all(now is then for now, then in zip(table.view().moves_of("exchange"), moves, strict=False))
    assert table.view().moves == moves
    table.fight(tiffany, vamp, [6], [1])
    assert all(table.dossier(extra) is dossier for extra, dossier in zip(extras, before, strict=True))

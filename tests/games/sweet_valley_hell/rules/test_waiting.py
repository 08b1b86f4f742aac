"""Exchanges and questions that wait."""

import pytest

from homeroom.games.sweet_valley_hell.rules import offers
from homeroom.games.sweet_valley_hell.rules.exchange import pending

pytestmark = pytest.mark.case("C20")


def real_roll(table, character, target, **spending):
    return table.by(character, "exchange", target=target, skill="fight", real_dice=True, **spending).created[0]


def test_a_purse_set_while_real_dice_wait_holds_what_it_was_set_to(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    exchange = real_roll(table, tiffany, vamp, pops=1, money=200)
    table.gm("set_purse", seat=table.seat(tiffany), money=300)
    assert (table.purse(tiffany), table.told()) == ((1, 300), ["Tiffany’s purse is set to 1 Pop and $300."])
    table.gm("type_faces", exchange=exchange, side="answerer")
    assert table.purse(tiffany) == (1, 300)


def test_real_dice_wait_once_for_a_foe_and_can_be_called_off_until_they_are_in(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    seat, exchange = table.seat(tiffany), real_roll(table, tiffany, vamp, money=200)
    assert table.refused_to(tiffany, "exchange", target=vamp, skill="fight", real_dice=True).code == "already_waiting"
    table.send(seat, "cancel_exchange", exchange=exchange)
    assert table.purse(tiffany) == (2, 400)
    table.gm("use_real_dice")
    exchange = real_roll(table, tiffany, vamp)
    table.send(seat, "type_faces", exchange=exchange, side="answerer", faces=[1])
    assert table.refused(seat, "cancel_exchange", exchange=exchange).code == "not_yours"


@pytest.mark.parametrize("stop", ["pause", "hold_rolls"])
def test_typed_dice_wait_for_play_to_go_on(table, stop):
    tiffany = table.teen()
    exchange = real_roll(table, tiffany, table.monster("vamp"))
    table.gm(stop)
    refusal = table.refused(table.seat(tiffany), "type_faces", exchange=exchange, side="answerer", faces=[6])
    assert refusal.code == "rolls_held"


def test_a_monster_that_has_not_rolled_is_a_foe_and_a_bystander_is_not(table):
    tiffany, first, second = table.teen(), table.monster("vamp", body=1), table.monster("vamp")
    table.gm("add_npc")
    table.fight(tiffany, first, [6], [1])
    assert not table.play().baddies_are_down
    third = table.monster("vamp")
    assert table.view().moves_of("all_retreat")[0].command["characters"] == [second, third]
    table.gm("retreat", characters=[second, third])
    assert table.play().baddies_are_down


def test_nothing_waits_between_sessions(table):
    tiffany, vamp = table.teen(), table.monster("vamp")
    table.sosh(vamp, tiffany, [6, 6, 6], [1], money=200)
    table.by(vamp, "bite", target=tiffany)
    assert "This will be dropped: Vamp may Entrance Tiffany." in table.refused("gm", "end_session").items
    table.insist("end_session")
    assert table.state.story.offers == {}
    refusal = table.refused("gm", "face_obstacle", character=tiffany, skill="fight", pool="d6")
    assert refusal.message.startswith("No session is running")


ATTEMPTS = {
    "bite": ("vamp", "bite", {}, "bite on It", "Tiffany has bitten It, and it doesn’t take."),
    "finish": ("ghost", "finish", {"method": "salt"}, "try at finishing It", "It isn’t finished that easily."),
    "no contest": ("archon", "exchange", {"skill": "fight"}, "Fight with It", "from the Principal, aloud."),
}


@pytest.mark.parametrize(("kind", "command", "fields", "what", "answer"), ATTEMPTS.values(), ids=ATTEMPTS)
def test_whoever_asks_sees_it_wait_can_withdraw_it_and_hears_the_answer(table, kind, command, fields, what, answer):
    tiffany, chad, target = table.teen(), table.seat(table.teen("Chad")), table.monster(kind, alias="It")
    seat = table.seat(tiffany)
    table.gm("set_power", character=tiffany, power="turning")
    table.by(tiffany, command, target=target, **fields)
    (request,) = table.prompts("request", seat)
    assert (request.text, table.prompts("request", chad)) == (f"The Principal is judging Tiffany’s {what}", [])
    assert table.refused(chad, "withdraw", offer=request.id).code == "no_such_offer"
    table.send(seat, "withdraw", offer=request.id)
    assert table.offers() == table.prompts("request", seat) == []
    table.by(tiffany, command, target=target, **fields)
    table.choose(yes=False)
    assert table.told(seat)[0].endswith(answer)
    table.by(tiffany, command, target=target, **fields)
    table.gm("delete_character", character=target)
    assert f"Tiffany’s {what} is off, with no ruling." in table.told(seat)


def test_a_biter_hears_that_it_took(table):
    tiffany, chad = table.teen(), table.teen("Chad")
    table.gm("turn", character=tiffany, by=table.monster("vamp"))
    table.by(tiffany, "bite", target=chad)
    table.choose()
    assert table.told(table.seat(tiffany)) == ["Tiffany has bitten Chad, and it takes."]


@pytest.mark.parametrize("how", ["move", "retreat", "set_fate", "form_mob", "end_fight", "start_scene"])
def test_whoever_waits_on_an_npc_is_told_when_it_goes(table, how):
    tiffany, vamp = table.teen(), table.monster("vamp", alias="Pale guy")
    fields = {
        "move": {"character": vamp, "place": "backstage"},
        "retreat": {"characters": [vamp]},
        "set_fate": {"character": vamp, "fate": "dead"},
        "form_mob": {"members": [vamp, table.monster("void"), table.monster("void")]},
        "start_scene": {"scene": table.gm("prepare_scene").created[0]},
    }
    real_roll(table, tiffany, vamp)
    table.insist(how, **fields.get(how, {}))
    told = table.told(table.seat(tiffany))
    assert told.count("The Fight exchange between Pale guy and Tiffany is off. Nothing is spent.") == 1


@pytest.mark.case("C23")
def test_only_so_many_exchanges_and_questions_can_wait(table, monkeypatch):
    monkeypatch.setattr(pending, "MOST_WAITING", 1)
    monkeypatch.setattr(offers, "MOST_OFFERS", 1)
    tiffany, chad, vamp = table.teen(), table.teen("Chad"), table.monster("vamp")
    real_roll(table, tiffany, vamp)
    assert table.refused_to(vamp, "exchange", target=chad, skill="sosh").code == "too_many_exchanges"
    table.by(vamp, "bite", target=tiffany)
    assert table.refused_to(vamp, "bite", target=chad).code == "too_many_offers"


@pytest.mark.parametrize("stop", ["pause", "hold_rolls"])
def test_a_players_power_waits_for_play_to_go_on_and_can_still_be_declined(table, stop):
    tiffany, chad = table.teen(), table.teen("Chad")
    table.gm("set_power", character=tiffany, power="possession")
    table.set(chad, mind=1)
    table.sosh(tiffany, chad, [6], [1])
    table.gm(stop)
    (offer,) = table.offers(seat := table.seat(tiffany))
    assert [option.kind for option in offer.options] == ["decline"]
    assert table.refused(seat, "choose", offer=offer.id, yes=True).code == "rolls_held"
    table.choose(seat, yes=False)


@pytest.mark.parametrize("how", ["set_fate", "delete_character", "form_mob"])
def test_a_host_hears_that_the_possession_is_over_however_the_demon_goes(table, how):
    tiffany, demon = table.teen(), table.monster("demon")
    table.insist("possess", host=tiffany, by=demon)
    fields = {
        "set_fate": {"character": demon, "fate": "dead"},
        "delete_character": {"character": demon},
        "form_mob": {"members": [demon, table.monster("void"), table.monster("void")]},
    }
    table.insist(how, **fields[how])
    assert table[tiffany].possessed_by is None
    assert table.told(table.seat(tiffany)).count("Tiffany has their own body back.") == 1


def test_a_player_hears_that_the_chance_to_latch_on_went_with_the_fight(table):
    tiffany, vamp = table.teen(), table.monster("vamp", alias="It")
    table.gm("set_power", character=tiffany, power="devour")
    table.fight(tiffany, vamp, [6], [1])
    table.insist("end_fight")
    assert "The moment has passed: Tiffany may latch on to It and Devour." in table.told(table.seat(tiffany))

"""Rolls and the Valley's own moves at a stop."""

from fractions import Fraction

import pytest

from homeroom.dice.notation import parse_pool
from homeroom.games.sweet_valley_hell.episodes.powers import TRICKS, on_offer
from homeroom.games.sweet_valley_hell.episodes.rolls import POOLS
from homeroom.games.sweet_valley_hell.episodes.substitute import ValleySubstitute
from homeroom.games.sweet_valley_hell.odds.exact import odds
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.state import State
from homeroom.table.episode.beats.opening import all_problems
from homeroom.table.episode.party import party
from homeroom.table.episode.progress import advance, now
from tests.support.episodes import Evening
from tests.support.valley_evenings import ValleyEvening


def try_something(table, odds="even", skill="Fight", text="Kick the door"):
    table.take(table.seats[0], table.moves("try_something")[0], text=text, skill=skill, odds=odds)


def meet_someone(table):
    person = next(iter(table.case.people.values()))
    if person.part.at != table.progress.place:
        table.go(person.part.at)
    table.take(table.seats[0], table.moves("hear", person=person.title)[0])
    return person.title


def use(table, power):
    table.take(table.seats[0], table.moves("use_power", power=power)[0])


@pytest.mark.rule("S39")
def test_a_typical_teen_wins_a_usual_roll_a_bit_over_half_the_time():
    assert odds((6,), parse_pool(POOLS["usual"])).win == Fraction(14, 24)


@pytest.mark.rule("S39")
@pytest.mark.parametrize(
    ("likelihood", "pool", "against"),
    [("likely", "1d8 + 1d6", "1d4"), ("even", "1d8", "1d4"), ("unlikely", "1d8", "1d8")],
)
def test_a_try_is_an_obstacle_whose_odds_the_player_sees(likelihood, pool, against):
    table = ValleyEvening().begin()
    try_something(table, likelihood)
    seen = table.preview(table.seats[0], "answer", exchange=table.prompt("answer").id)
    assert (seen.pool, seen.against) == (pool, against)


@pytest.mark.rule("S39")
def test_a_look_is_paid_from_the_real_purse_and_a_standoff_is_no_win():
    table = ValleyEvening().begin()
    table.take(table.seats[0], table.moves("look")[0])
    table.roll([2], [2, 1], pops=1, money=100)
    assert table.purse(table.seats[0]) == (1, 300)
    assert (table.progress.move, table.progress.moves) == (None, 2)


@pytest.mark.rule("S39")
def test_a_failed_roll_never_takes_the_last_point_and_arriving_brings_three_back():
    table = ValleyEvening().begin()
    table.set(table.teens[0].id, body=1, mind=4)
    try_something(table)
    table.roll([4], [1])
    assert table.teens[0].body.current == 1
    assert table.moves("look")
    table.go()
    assert (table.teens[0].body.current, table.teens[0].mind.current) == (3, 4)


@pytest.mark.rule("S39")
def test_a_lean_is_a_sosh_exchange_with_the_cover_die():
    table = ValleyEvening().begin(people={"kind": "human", "sosh": "d10"})
    name = meet_someone(table)
    table.take(table.seats[0], table.moves("lean", person=name)[0])
    assert table.prompt("answer").text == f"Roll your Sosh. {name} rolls 1d10, and the highest die wins."
    advice = table.preview(table.seats[0], "answer", exchange=table.prompt("answer").id, advice=True).advice
    assert (advice.one_roll, advice.best, advice.duel) == (True, None, None)
    table.roll([1], [4])
    assert name in table.progress.opened
    assert next(npc for npc in table.foes if npc.name == name).mind.current == 4
    assert not table.play().fight_is_on


@pytest.mark.rule("S39")
@pytest.mark.parametrize(
    ("people", "chance"),
    [
        ({"kind": "human", "sosh": "d10"}, "15%"),
        ({"kind": "were-beast/raven-anthro"}, "19%"),
        ({"kind": "ghost"}, "100%"),
    ],
)
def test_a_lean_shows_its_odds_before_the_tap(people, chance):
    """A d4 beats a d10 in 6 of 40 throws, and a d8 in 6 of 32."""
    table = ValleyEvening().begin(people=people)
    name = meet_someone(table)
    (lean,) = table.moves("lean", person=name)
    assert (lean.label, lean.inputs) == (f"Lean on {name} (Sosh d4, {chance})", ())
    table.gm("show_odds", shown=False)
    assert table.moves("lean", person=name)[0].label == f"Lean on {name} (Sosh d4)"


@pytest.mark.rule("S39")
def test_a_monster_who_is_leaned_on_uses_no_power_and_a_ghost_gives_way():
    table = ValleyEvening().begin(people={"kind": "were-beast/raven-anthro"})
    table.take(table.seats[0], table.moves("lean", person=(name := meet_someone(table)))[0])
    assert table.prompt("answer").text == f"Roll your Sosh. {name} rolls 1d8, and the highest die wins."

    table = ValleyEvening().begin(people={"kind": "ghost"})
    table.take(table.seats[0], table.moves("lean", person=(name := meet_someone(table)))[0])
    assert name in table.progress.opened
    assert name in [figure.name for figure in table.play(table.seats[0]).figures]


def test_the_culprit_stands_on_stage_as_anyone_would():
    table = ValleyEvening().begin()
    culprit = table.case.culprit
    if culprit.part.at != table.progress.place:
        table.go(culprit.part.at)
    assert (table.boss.kind, table.boss.powers, table.boss.revealed) == (None, (), ("name",))
    assert (table.boss.body.maximum, table.boss.mind.maximum) == (5, 5)


@pytest.mark.case("C20")
def test_a_roll_is_called_off_with_its_free_die_when_its_player_goes():
    table = ValleyEvening(2).begin()
    try_something(table, "likely")
    table.send(table.seats[0], "mark_away", seat=table.seats[0])
    assert (table.progress.move, table.progress.moves, table.state.story.exchanges) == (None, 4, {})
    assert table.teens[0].stake.free_dice == ()


@pytest.mark.rule("S40")
@pytest.mark.parametrize(("likelihood", "money", "pops"), [("unlikely", 0, 3), ("unlikely", 100, 2), ("even", 0, 2)])
def test_beating_a_bigger_die_with_nothing_spent_earns_a_pop(likelihood, money, pops):
    table = ValleyEvening().begin()
    try_something(table, likelihood, "Sosh")
    table.roll([1], [4] * (1 + money // 100), money=money)
    assert table.purse(table.seats[0])[0] == pops
    assert ("nothing but nerve" in table.words()) == (pops == 3)


@pytest.mark.rule("S39")
@pytest.mark.parametrize("waiting", ["answer", "faces"])
def test_an_easy_try_that_is_called_off_leaves_no_free_die(waiting):
    table = ValleyEvening().begin()
    try_something(table, odds="likely")
    if waiting == "faces":
        table.send(table.seats[0], "answer", exchange=table.prompt("answer").id, pops=1, real_dice=True)
    table.take(table.seats[0], table.prompt(waiting).option("cancel_exchange"))
    assert table.purse(table.seats[0]) == (2, 400)
    assert (table.teens[0].stake.free_dice, table.progress.move) == ((), None)


@pytest.mark.rule("S44")
def test_no_lead_is_sold_or_paid_once_it_could_not_be_followed():
    state = ValleyEvening().begin().state
    act = rehearsal(state.story)
    advance(act, time=now(act.story).episode.segments, moves=0)
    late = State(state.table, act.story)
    assert "gossip" not in {move.command["power"] for move in on_offer(late, party(late)[0])}


@pytest.mark.rule("S44")
def test_gossip_buys_a_lead_once_a_stop_with_money_that_is_then_gone():
    table = ValleyEvening().begin()
    leads = len(table.episode.leads)
    use(table, "gossip")
    assert (len(table.episode.leads), table.purse(table.seats[0]), table.progress.moves) == (leads + 1, (2, 300), 4)
    assert not table.moves("use_power", power="gossip")
    table.go()
    assert table.moves("use_power", power="gossip")
    table.gm("set_purse", seat=table.seats[0], money=0)
    assert table.refused_to(table.teens[0].id, "use_power", power="gossip").message == "That takes $100."


@pytest.mark.rule("S44")
def test_shelley_trades_one_clue_about_what_it_is_once_an_episode():
    table = ValleyEvening().begin()
    assert not table.moves("use_power", power="shelley")
    while not table.progress.found:
        table.take(table.seats[0], table.moves("look")[0])
        table.roll([1], [4])
    found, moves = table.progress.found, table.progress.moves
    use(table, "shelley")
    (new,) = set(table.progress.found) - set(found)
    assert (set(table.case.clues[new].part.rules_out), table.progress.moves) == ({"what"}, moves - 1)
    is_hearsay = table.case.clues[new].part.source in set(table.case.people) - {"Shelley Winters"}
    assert ("I’m only passing it on." in table.words()) == is_hearsay
    assert "trades with Shelley Winters" in str(table.live.recap("gm", 1).account)
    table.go()
    assert not table.moves("use_power", power="shelley")


@pytest.mark.rule("S44")
def test_a_turned_players_powers_are_moves_with_no_roll():
    table = ValleyEvening().begin()
    assert {move.command["power"] for move in table.moves("use_power")} == {"gossip"}
    for power in ("entrance", "possession", "fly", "super-senses", "stealth", "speed", "transformation"):
        table.gm("set_power", character=table.teens[0].id, power=power)
    name = meet_someone(table)
    use(table, "speed")
    assert table.progress.moves == 5
    use(table, "entrance")
    assert name in table.progress.opened
    looks = len(table.moves("look"))
    use(table, "stealth")
    use(table, "transformation")
    assert len(table.moves("look")) == looks - 2
    use(table, "fly")
    time, found = table.progress.time, set(table.progress.found)
    spots = (clue for clue in table.case.clues.values() if clue.part.spot and clue.title not in found)
    table.go(place := next(clue.part.source for clue in spots if clue.part.source != table.progress.place))
    use(table, "super-senses")
    assert table.progress.time == time
    assert [table.case.clues[title].part.source for title in set(table.progress.found) - found] == [place]
    assert not table.moves("use_power", power="fly")
    assert table.state.story.exchanges == {}


def test_a_turned_player_is_offered_no_mind_control_where_that_is_kept_out():
    table = ValleyEvening().begin()
    for power in ("entrance", "possession", "speed"):
        table.gm("set_power", character=table.teens[0].id, power=power)
    meet_someone(table)
    assert table.moves("use_power", power="entrance")
    table.send(table.seats[0], "add_boundary", kind="line", text="Mind control")
    assert {move.command["power"] for move in table.moves("use_power")} - {"shelley"} == {"gossip", "speed"}


def test_a_mystery_that_the_rules_cannot_play_is_told_why():
    table = ValleyEvening().begin()
    case = table.case

    def problems(title, **changes):
        cards = [card.but(**changes) if card.title == title else card for card in case.cards]
        return "\n".join(all_problems(ValleySubstitute(), table.state.story, cards))

    liar = next(name for name, person in case.people.items() if person.part.lies)
    assert problems(liar) == ""
    assert f"In “{liar}”: a ghost can’t lie" in problems(liar, foe={"kind": "ghost"})
    assert "would stand out" in problems(case.answer("who"), foe={"kind": "vamp"})
    assert "can’t be rolled against" in problems(case.title, part=case.card.part | {"true_form": {"kind": "ghost"}})
    assert "vampp" in problems(case.title, part=case.card.part | {"muscle": [{"kind": "vampp"}]})
    assert "count" in problems(case.title, part=case.card.part | {"muscle": [{"kind": "vamp", "count": 0}]})


def test_a_roll_is_offered_first_to_the_friend_who_is_better_at_it():
    table = ValleyEvening()
    table.take(table.seats[0], table.moves("bring_friend")[0])
    table.begin()
    mine, friend = (one.id for one in table.state.story.cast.values() if not one.is_npc)
    table.set(mine, fight="d6", sosh="d6")
    table.set(friend, fight="d8", sosh="d10")
    rolled = [*table.moves("look"), *table.moves("try_something")]
    assert {move.input("character").default for move in rolled} == {friend}


def test_a_greeting_is_not_said_again_in_a_later_episode():
    evening, greetings = Evening("sweet-valley-hell"), []
    while len(set(greetings)) == len(greetings):
        case = evening.begin(adventure="new").case
        greetings += [person.part.greeting for person in case.people_at(evening.progress.place)]
        innocent = next(name for name in case.mystery.who.names if name != case.answer("who"))
        evening.agree("accuse", who=innocent, what=case.answer("what"), where=case.answer("where"))
    spoken = [line.text for entry in evening.log(evening.seats[0]) for line in entry.lines]
    assert {spoken.count(greeting) for greeting in greetings} == {1}


def test_every_power_says_whether_it_takes_a_move():
    for trick in TRICKS.values():
        assert ("1 move" if trick.takes_a_move else "no move") in trick.label


def test_a_ghost_is_met_under_its_own_name():
    table = ValleyEvening().begin(people={"kind": "ghost"})
    name = meet_someone(table)
    assert f"{name} shows up." in table.words()
    assert "turns out to be" not in table.words()
    assert not table.view(table.seats[0]).notebook.titled(name).earlier_names


def test_a_secret_power_says_that_everyone_will_see_it_used():
    table = ValleyEvening().begin()
    teen = table.teens[0].id
    table.gm("turn", character=teen, by=table.gm("add_monster", kind="vamp").created[0])
    table.gm("set_power", character=teen, power="speed")
    warned = {move.command["power"]: "Everyone will see" in move.label for move in table.moves("use_power")}
    assert (warned["speed"], warned["gossip"]) == (True, False)


def test_with_no_special_move_left_one_stays_to_say_why():
    table = ValleyEvening().begin()
    use(table, "gossip")
    act = rehearsal(table.state.story)
    advance(act, tried=(*table.progress.tried, "shelley used"))
    state = State(table.state.table, act.story)
    [move] = on_offer(state, party(state)[0])
    assert "no special move left" in move.why_not


def test_shelley_is_not_paged_when_she_is_here():
    table = ValleyEvening()
    Evening.begin(table, adventure="starter")
    while not table.progress.found:
        table.take(table.seats[0], table.moves("look")[0])
        table.roll([1], [4])
    assert table.moves("use_power", power="shelley")[0].label.startswith("Page ")
    table.agree("go", place=table.case.people["Shelley Winters"].part.at)
    assert table.moves("use_power", power="shelley")[0].label.startswith("Trade with ")
    use(table, "shelley")
    assert "takes Shelley Winters aside" in table.words()


@pytest.mark.parametrize(
    ("is_near", "words"), [(True, "go and see for yourself"), (False, "Here is what you would have found")]
)
def test_shelley_leads_up_to_a_clue_that_lies_at_a_spot(monkeypatch, is_near, words):
    table = ValleyEvening().begin()
    while not table.progress.found:
        table.take(table.seats[0], table.moves("look")[0])
        table.roll([1], [4])
    lying = (clue for clue in table.case.clues.values() if clue.part.spot and clue.title not in table.progress.found)
    clues = [clue for clue in lying if (clue.part.source == table.progress.place) == is_near]
    monkeypatch.setattr("homeroom.games.sweet_valley_hell.episodes.powers.most_useful_first", lambda *_: clues)
    use(table, "shelley")
    assert words in table.words()

"""With no GM, the players settle who gets in, the pause card, undos and who is away."""

from random import Random

import pytest

from homeroom.games import GAMES
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Unidentified
from homeroom.table.tools.seats import ClaimSeat
from tests.support.episodes import Evening


def labels(evening, seat, kind):
    return [[option.label for option in prompt.options] for prompt in evening.prompts(kind, seat)]


def tap(evening, seat, kind, label):
    offered = (option for prompt in evening.prompts(kind, seat) for option in prompt.options)
    return evening.take(seat, next(option for option in offered if option.label == label))


def undoable(evening, seat):
    return [entry.entry for entry in evening.view(seat).log if entry.can_undo]


@pytest.mark.case("C6")
@pytest.mark.parametrize(
    ("player", "yes", "told"),
    [(1, "Let them in", "Ana is on a new device, let in by Ben."), (0, "That’s me", "Ana is on a new device.")],
)
def test_another_player_or_the_old_device_lets_a_returning_seat_in(gather, player, yes, told):
    evening = gather(2)
    ana, ben = evening.seats
    holder, _ = evening.live.admit(evening.live.invite, ClaimSeat(id="again", seat=ana))
    with pytest.raises(Unidentified, match="Nobody has answered"):
        evening.view(holder)
    assert evening.prompts("claim", SCREEN) == []
    tap(evening, evening.seats[player], "claim", yes)
    assert (evening.view(holder).me.id, evening.told(ben)) == (ana, [told])
    with pytest.raises(Unidentified):
        evening.view(ana)


def test_any_player_lowers_the_pause_card_lifts_a_line_and_renews_the_invite_until_a_gm_is_back(gather):
    evening = gather(2)
    ana, ben = evening.seats
    evening.send(ana, "pause")
    assert labels(evening, SCREEN, "paused") == [[]]
    tap(evening, ben, "paused", "Play on")
    evening.send(ana, "add_boundary", kind="line", text="Spiders")
    evening.offer(ben, {"type": "lift_boundary", "kind": "line", "text": "Spiders"})
    invite = evening.live.invite
    evening.send(ben, "set_invite", renew=True)
    assert (evening.state.table.paused, evening.state.table.boundaries) == (False, ())
    assert (evening.live.invite != invite, evening.told(ana)) == (True, ["The invite is renewed."])
    assert "the Substitute is running" in evening.refused(ana, "hold_rolls").message
    evening.gm("hand_over", duty="off")
    assert {evening.refused(ana, type).code for type in ("resume", "set_invite", "renew_screen")} == {"gm_only"}


@pytest.mark.parametrize("game", GAMES)
def test_alone_a_player_takes_back_a_character_picked_by_mistake(game):
    evening = Evening(game)
    (ana,) = evening.seats
    evening.offer(ana, {"type": "ask_undo", "entry": undoable(evening, ana)[-1]})
    assert (evening.state.story.own_character(ana), bool(evening.view(ana).moves_of("build"))) == (None, True)


def test_in_company_an_undo_takes_another_players_agreement(gather):
    evening = gather(2)
    ana, ben = evening.seats
    typo = evening.send(ana, "roll", dice="d20", faces=[2]).number
    assert evening.refused(ben, "undo", entry=typo).code == "not_yours"
    assert evening.refused(ben, "ask_undo", entry=typo).code == "not_yours"
    evening.send(ana, "ask_undo", entry=typo)
    assert (labels(evening, ana, "undo"), evening.refused(ana, "undo", entry=typo).code) == (
        [["Never mind"]],
        "not_yours",
    )
    tap(evening, ben, "undo", "It stands")
    assert typo in undoable(evening, ana)
    evening.send(ana, "ask_undo", entry=typo)
    tap(evening, ben, "undo", "Undo it")
    assert (evening.told(ana), evening.prompts("undo", ben)) == (["Ana rolls 2"], [])
    assert typo not in undoable(evening, ana)


@pytest.mark.case("C19")
def test_no_undo_fishes_for_dice_answers_or_secrets_and_none_is_offered(alone):
    (ana,) = alone.seats
    asked = alone.do("ask_about", person="Coach", about="night").number
    answer = alone.view(ana).log[-1].entry
    rolled = alone.send(ana, "roll", dice="d20").number
    whispered = alone.send(ana, "say", to="gm", text="Psst").number
    said = alone.send(ana, "say", text="Hm").number
    for _ in ("as played", "as read from the log"):
        reasons = [alone.refused(ana, "ask_undo", entry=entry).message for entry in (asked, answer, rolled, whispered)]
        assert reasons == [
            "The Substitute has answered since then, so that can’t be undone.",
            "What the Substitute has said and done can’t be undone.",
            "The table rolled for that, and its dice can’t be undone.",
            "That was a secret, and a secret can’t be untold.",
        ]
        paged = [entry.entry for entry in alone.live.as_offered(ana, alone.log(ana)) if entry.can_undo]
        assert undoable(alone, ana) == paged == [said]
        alone.restart()


@pytest.mark.case("C19")
def test_no_undo_takes_a_later_secret_with_it(gather):
    evening = gather()
    (ana,) = evening.seats
    picked = undoable(evening, ana)[-1]
    evening.do("describe", field="notes", text="Afraid of horses")
    refusal = evening.refused(ana, "ask_undo", entry=picked)
    assert refusal.message == "Dice or secrets have followed from that, so it can’t be undone."


@pytest.mark.case("C20")
def test_a_request_that_the_substitute_has_overtaken_is_cleared_and_strikes_nothing(gather):
    evening = gather(2).start()
    ana, ben = evening.seats
    vote = evening.send(ana, "ask_hint").number
    evening.send(ana, "ask_undo", entry=vote)
    evening.send(ben, "ask_hint")
    told = [line.text for entry in evening.view(ana).log for line in entry.lines]
    assert told.count("The Substitute has answered since then, so that can’t be undone.") == 1
    assert (evening.prompts("undo", ben), evening.live.log.entry(vote).struck) == ([], set())


def test_marking_a_player_away_takes_a_third_and_they_come_back_with_one_tap(gather):
    evening = gather(3).start()
    ana, ben, cy = evening.seats
    for seat in (ana, cy):
        evening.send(seat, "go", place="The diner")
    for _ in range(2):
        evening.send(ana, "mark_away", seat=ben)
    assert [labels(evening, seat, "away") for seat in (ana, ben, cy, SCREEN)] == [
        [["Never mind"]],
        [["I’m here"]],
        [["They’re here", "Mark them away"]],
        [],
    ]
    tap(evening, ben, "away", "I’m here")
    assert (evening.prompts("away", cy), evening.progress.place) == ([], "The gym")
    evening.take(ana, *evening.view(ana).moves_of("mark_away"), seat=ben)
    tap(evening, cy, "away", "Mark them away")
    assert evening.progress.place == "The diner"
    assert evening.refused(ana, "mark_away", seat=ben, away=False).code == "not_yours"
    assert evening.refused(ben, "mark_away", seat=ana).code == "not_a_voter"
    evening.take(ben, *evening.view(ben).moves_of("come_back"))
    assert len(evening.state.table.present) == 3


def test_two_who_leave_together_do_not_stop_the_third(gather):
    evening = gather(3)
    ana, ben, cy = evening.seats
    evening.send(ana, "begin_episode")
    for seat in (ben, cy):
        evening.send(ana, "mark_away", seat=seat)
    tap(evening, ana, "away", "Mark them away")
    assert evening.episode.status == "playing"


def test_words_that_no_player_will_read_get_a_true_answer(gather):
    evening = gather(2).start()
    ana, ben = evening.seats
    coach = next(npc.id for npc in evening.state.story.cast.values() if npc.name == "Coach")
    for to in (coach, "gm", ben):
        evening.send(ana, "say", to=to, text="Who did it?")
    evening.send(ana, "say", to=evening.view(ana).threads[0].id, text="Well?")
    threads = [["can’t read" in message.text for message in thread.messages] for thread in evening.view(ana).threads]
    assert threads == [[False, True], [False], [False, True, False, True]]
    assert "can’t read" not in evening.everything_sent_to(ben)


def test_a_suggestion_is_taken_at_once_and_a_veteran_needs_no_gm_to_load_them(gather):
    evening = gather()
    evening.send(evening.seats[0], "suggest", kind="place", title="The quarry")
    ben = evening.join("Ben")
    assert "The quarry" in [page.title for page in evening.view(ben).notebook.pages]
    text = 'game = "sweet-valley-hell"\nname = "Buffy"\nfight = "d12"\nsosh = "d12"\n[granted]\nbody = 15\n'
    assert evening.refused(ben, "load_character", text=text).code == "more_than_the_rules"
    evening.offer(ben, {"type": "load_character", "text": text})
    assert "Buffy comes with more than the rules give a new character." in evening.told(evening.seats[0])


@pytest.mark.parametrize("game", GAMES)
def test_a_move_is_called_off_before_its_roll_and_costs_nothing(game):
    evening = Evening(game)
    evening.begin()
    (ana,) = evening.seats
    before = evening.progress
    for look in evening.view(ana).moves_of("look"):
        evening.take(ana, look)
        assert undoable(evening, ana) == []
        offered = (option for prompt in evening.view(ana).prompts for option in prompt.options)
        evening.take(ana, next(option for option in offered if option.label == "Call it off"))
        assert (evening.progress.move, evening.progress.moves, evening.progress.tried) == (
            None,
            before.moves,
            before.tried,
        )


@pytest.mark.parametrize("game", GAMES)
def test_what_a_search_has_at_stake_is_said_before_the_first_roll(game):
    evening = Evening(game)
    evening.begin()
    (ana,) = evening.seats
    evening.take(ana, evening.view(ana).moves_of("look")[0])
    told = " ".join(line.text for entry in evening.view(ana).log for line in entry.lines)
    assert "You will find whatever is there. Unless you win the roll, it takes another move." in told


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [1, 2])
def test_an_undo_is_offered_only_where_it_would_be_accepted(game, players):
    evening, chance = Evening(game, players), Random(players)
    evening.begin()
    for _ in range(60):
        evening.pick_at_random(chance, patience=0.8)
        for seat in evening.seats:
            own = [one.entry for one in evening.view(seat).log if one.can_undo and one.by == evening.view(seat).me.name]
            if own and chance.random() < 0.5:
                evening.offer(seat, {"type": "ask_undo", "entry": chance.choice(own)})

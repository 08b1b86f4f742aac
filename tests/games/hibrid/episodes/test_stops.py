"""Who is at a stop, its interludes, and coming round."""

import tomllib

import pytest
import tomli_w

from homeroom.table.core.refusal import Refusal
from homeroom.web.drawing.episode_stop import stop_dialog
from homeroom.web.drawing.painter import Painter
from tests.support.cove_case import cove_pack, pinned


@pytest.mark.rule("V33")
def test_someone_who_faints_comes_round_at_the_next_stop_and_a_break_heals(at_the_gym):
    evening = at_the_gym("Read Thoughts")
    evening.set(evening.students[0], stun=10)
    evening.tap("use_power", 5, 5, words="64% to pass out and bleed")
    assert (evening.progress.found, evening.options("look")) == (("No sulphur",), [])
    evening.agree("go", place="The diner")
    assert (evening.stun(), evening.progress.moves) == (10, 3)
    evening.tap("hang_out")
    assert evening.stun() == 30


def test_the_culprit_and_an_innocent_look_alike_on_stage(at_the_gym):
    evening = at_the_gym()
    brent, coach = (figure for figure in evening.play(evening.seats[0]).figures if figure.is_npc)
    assert brent.but(id="", name="") == coach.but(id="", name="")


def test_only_its_players_sheet_says_that_a_typed_angst_gets_no_scenes(gather):
    evening = gather()
    evening.enrol(angst="Is haunted by a heron")
    pages = [Painter(evening.live.game, ())(evening.view(seat)) for seat in evening.seats]
    assert ["That is yours to play." in page for page in pages] == [False, True]
    assert not any("Your secret" in page or "Waiting:" in page for page in pages)
    assert "heron" not in evening.everything_sent_to(evening.seats[0])
    offered = evening.play(evening.seats[0]).setting.angsts
    assert sorted(offered) == sorted(evening.live.game.episodes.stock().angsts)


def test_a_foe_that_could_not_come_on_is_refused_with_the_pack(gather):
    with pytest.raises(Refusal) as refused:
        gather(pack=cove_pack({"Walkers": {"foes": [{"kind": "adult", "weapon": "A harpoon"}]}}))
    assert "In “Walkers”" in " ".join([refused.value.message, *refused.value.items])


def with_an_interlude():
    part = {"at": 1, "angsts": ["Is the parent at home"], "friend": "Mom"}
    pack = tomllib.loads(cove_pack())
    card = {"topic": "Events", "title": "A call", "text": "{friend} rings {you}.", "part": part}
    return tomli_w.dumps(pack | {"cards": [*pack["cards"], card]})


def test_an_interlude_is_told_of_its_own_character_who_is_billed_in_the_cold_open(gather):
    evening = gather("Jaunt", pack=with_an_interlude(), angst="Peaked at thirteen, and knows it")
    evening.enrol()
    evening.agree("begin_episode", adventure=evening.options("begin_episode")[0].input("adventure").default)
    assert evening.episode.star == "Ben"
    evening.agree("go_on")
    evening.agree("go", place="The diner")
    assert "Mom rings Ben." in evening.news()
    assert evening.progress.event != "A call"


def test_an_interlude_is_not_told_of_anyone_else(at_the_gym):
    evening = at_the_gym(pack=with_an_interlude(), angst="Peaked at thirteen, and knows it")
    evening.agree("go", place="The diner")
    assert ("A call" in evening.progress.happened, "rings" in evening.news()) == (True, False)


@pytest.mark.rule("V33")
def test_the_accusation_warns_of_someone_with_half_their_stun_or_less(at_the_gym):
    evening = at_the_gym()
    evening.set(evening.students[0], stun=16)
    assert evening.episode.before_accusing == ""
    evening.set(evening.students[0], stun=15)
    assert evening.episode.before_accusing.startswith("Ana has 15 of 30 STUN, and there is no rest before the showdown")
    dialog = stop_dialog(evening.view(evening.seats[0]), evening.episode, "accusation")
    assert dialog.context["warning"] == evening.episode.before_accusing


@pytest.mark.rule("V33")
@pytest.mark.parametrize(
    ("plan", "fields", "then"),
    [
        ("go", {"place": "The diner"}, "STOP LOOKING"),
        ("ask_hint", {}, "STOP LOOKING"),
        ("accuse", {"who": "Brent", "what": "A vamp", "where": "The attic"}, "You say"),
    ],
)
def test_whoever_is_out_comes_round_before_the_story_goes_on(at_the_gym, plan, fields, then):
    evening = at_the_gym()
    evening.gm("harm", character=evening.students[0], damage="99")
    evening.agree(plan, **fields)
    told = evening.news()
    assert told.index("comes round") < told.index(then)
    assert told.count("That costs a move") == (plan != "accuse")
    assert plan == "accuse" or evening.progress.moves == 3


def test_precognition_looks_past_an_interlude(at_the_gym):
    plain, interrupted = (at_the_gym("Precognition", pack=pack) for pack in (cove_pack(), with_an_interlude()))
    for evening in (plain, interrupted):
        evening.tap("use_power")
    assert pinned(interrupted) == pinned(plain)

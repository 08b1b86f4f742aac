from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random
from unittest.mock import patch

import pytest

from homeroom.games import GAMES
from homeroom.substitute.writer.casting import cast
from homeroom.substitute.writer.episode import as_case, write_episode
from homeroom.substitute.writer.night import make_night
from homeroom.substitute.writer.stock import Plot
from homeroom.table.core.casebook import Evidence, Past, Solution
from homeroom.table.core.model import stamp
from homeroom.table.episode.beats.happenings import _friend_of
from homeroom.table.episode.hooks import Order
from homeroom.table.episode.party import party
from homeroom.table.story.case.logic import left
from tests.support.episodes import Evening

VALLEY, COVE = GAMES["sweet-valley-hell"].episodes, GAMES["vitality-is-bizaare"].episodes


def test_an_adventure_that_was_not_written_from_the_stock_skips_no_chapter():
    stock, starter = VALLEY.stock(), Past(title="Starter", plot="its-own", won=True, recalled=("It sold out.",))
    first = as_case(VALLEY.write(Order(1, past=(starter,))))
    assert first.mystery.afterwards == stock.season[0].after
    assert "It sold out." in first.card.text
    written = [Past(title=plot.key, plot=plot.key, won=True) for plot in stock.plots if not plot.finale][:5]
    last = as_case(VALLEY.write(Order(1, past=(*written, starter))))
    assert last.mystery.plot in [plot.key for plot in stock.plots if plot.finale]


@pytest.mark.parametrize(("kept_out", "comes_back"), [("Gore", True), ("Mind control", False)])
def test_nothing_comes_back_from_an_episode_with_a_topic_that_is_now_kept_out(kept_out, comes_back):
    culprit = next(person.name for person in VALLEY.stock().people if person.role == "anyone")
    past = Past(
        title="", plot="", won=False, culprit=culprit, at_large=True, recalled=("It got in.",), topics=("Mind control",)
    )
    case = as_case(VALLEY.write(Order(1, kept_out=frozenset({kept_out}), past=(past,))))
    assert ("It got in." in case.card.text, f"{culprit} is back" in case.events) == (comes_back, comes_back)


def test_being_seen_too_early_is_no_sign_of_guilt():
    seen = Counter()
    for seed in range(120):
        case = as_case(VALLEY.write(Order(seed)))
        early = (clue.part.because for clue in case.clues.values() if "too early" in clue.part.because)
        seen.update(case.answer("who") in because for because in early)
    assert seen.total() > 40
    assert seen[True] / seen.total() < 0.32


def test_each_angst_gets_an_episode_even_if_its_scene_was_played_while_hanging_out():
    scenes = [scene for scene in COVE.stock().hangouts if scene.angsts]
    assert all(len(scene.interludes) == 2 and all(way.later for way in scene.options) for scene in scenes)
    angsts, past, stars = tuple(scene.angsts[0] for scene in scenes[:3]), (), []
    for _ in range(4):
        events = as_case(COVE.write(Order(1, angsts=angsts, past=past))).events
        assert not any(event.part.angsts and title in one.happened for title, event in events.items() for one in past)
        stars += {event.part.angsts[0] for event in events.values() if event.part.is_an_interlude}
        past += (Past(title="", plot="", won=True, happened=tuple(events)),)
    assert sorted(stars) == sorted(angsts)


def test_a_reason_can_be_just_its_text():
    plot = VALLEY.stock().plots[0]
    plain = Plot.model_validate(plot.model_dump(mode="json") | {"reasons": ["{Culprit} was bored."]})
    case = as_case(write_episode(VALLEY.stock().but(plots=(plain,)), Order(1)))
    assert case.card.secret.endswith(" was bored.")


def ended(case):
    answers = {question: case.answer(question) for question in ("who", "what", "where")}
    solution = Solution(
        questions={}, answers=answers, accusation={}, truth="", proofs=(), missed=(), consequences=(), afterwards=""
    )
    past = Past(title=case.title, plot=case.mystery.plot, won=True, culprit=answers["who"], solution=solution)
    return past.but(suspects=tuple(case.mystery.who.names), clues=tuple(case.clues))


@pytest.fixture(scope="module", params=[VALLEY, COVE], ids=["valley", "cove"])
def season(request):
    cases = []
    for _ in range(6):
        cases.append(as_case(request.param.write(Order(2, past=tuple(map(ended, cases))))))
    return request.param.stock(), cases


def test_a_hiding_place_that_was_used_is_not_on_the_list_again(season):
    _, cases = season
    for number, case in enumerate(cases):
        assert {earlier.answer("where") for earlier in cases[:number]}.isdisjoint(case.mystery.where.names)


def test_nobody_says_the_same_in_two_episodes_running(season):
    stock, cases = season
    for person in stock.people:
        for last, this in pairwise(case.people.get(person.name) for case in cases):
            if last and this:
                assert last.part.greeting != this.part.greeting
                endings = (one.part.account[-12:] for one in (last, this))
                assert len(set(endings)) == 2, person.name


def test_a_witness_comes_back_only_after_the_others_and_is_known(season):
    stock, cases = season
    regulars = {person.name: person for person in stock.people if person.role == "witness"}
    heard = [next(case.people[name] for name in regulars if name in case.people) for case in cases]
    assert {one.title for one in heard[: len(regulars)]} == set(regulars)
    back = heard[len(regulars)]
    assert back.part.greeting == regulars[back.title].again.greeting
    assert back.part.account[-12:] != heard[0].part.account[-12:]
    assert f"saw in “{cases[0].title}”." in back.part.presence


@pytest.mark.parametrize(("opened", "job"), [((), "Exchange student."), (("Nils Lindqvist",), "from Fresno.")])
def test_an_introduction_keeps_up_with_what_the_party_has_heard(opened, job):
    past = Past(title="", plot="", won=True, suspects=("Nils Lindqvist",), opened=opened)
    text = as_case(VALLEY.write(Order(1, past=(past,)))).people["Nils Lindqvist"].card.text
    assert job in text
    assert "reindeer sweater" in text
    assert ("favorite Swede" in text) != bool(opened)


@pytest.mark.parametrize(("rules", "name"), [(VALLEY, "Petey"), (VALLEY, "Nils"), (COVE, "Petey")])
def test_nobody_is_brought_in_with_either_name_of_a_relative(rules, name):
    def is_named(seed, *names):
        return name in str(rules.write(Order(seed, names=frozenset(names))))

    seed = next(seed for seed in range(60) if is_named(seed))
    assert not is_named(seed, f"{name} Ruiz")
    assert not is_named(seed, f"Odile {name}")


def test_a_table_that_has_taken_every_name_still_gets_a_mystery():
    assert VALLEY.write(Order(1, names=frozenset(person.name for person in VALLEY.stock().people)))


@pytest.mark.parametrize(("seed", "names"), [(None, {"Jo", "Petey"}), (7, set())])
def test_the_writer_avoids_characters_and_their_relatives_unless_the_case_is_a_shared_one(seed, names):
    evening = Evening("sweet-valley-hell", players=0, seed=seed)
    evening.seats.append(seat := evening.join("Ana"))
    evening.take(seat, evening.view(seat).moves_of("build")[0], name="Jo", relatives=[{"name": "Petey"}])
    with patch.object(VALLEY, "write", wraps=VALLEY.write) as write:
        evening.agree("begin_episode", adventure="new")
    assert write.call_args.args[0].names == names


def test_a_hang_out_suits_someone_whom_a_player_brought():
    for seed in range(10):
        cards = VALLEY.write(Order(seed, ties=frozenset({"little brother"})))
        assert any("brother" in card.part.get("relations", ()) for card in cards if "at" not in card.part)


def test_the_writer_is_told_of_a_characters_open_ties_alone():
    evening = Evening("sweet-valley-hell", players=0, seed=None)
    evening.seats.append(seat := evening.join("Ana"))
    relatives = [{"name": "Petey", "tie": "brother", "secret": False}, {"name": "Sam", "tie": "crush"}]
    evening.take(seat, evening.view(seat).moves_of("build")[0], name="Jo", relatives=relatives)
    with patch.object(VALLEY, "write", wraps=VALLEY.write) as write:
        evening.agree("begin_episode", adventure="new")
    assert write.call_args.args[0].ties == {"brother"}


def test_a_true_account_has_other_words_in_the_next_episode():
    stock = COVE.stock()
    first = cast(stock, Order(1), Random(1))
    second = replace(first, season=(Past(title="", plot="", won=True),))
    for place in stock.places:
        one, other = ({c.one_in_turn(place.details, Random(seed)) for seed in range(9)} for c in (first, second))
        assert one.isdisjoint(other)


def test_two_true_accounts_never_name_one_place_which_would_point_to_the_culprit():
    for seed in range(30):
        casting = cast(COVE.stock(), Order(seed, "hard"), rng := Random(seed))
        innocents = [person.name for person in casting.suspects if person is not casting.culprit]
        night = make_night(casting, dict.fromkeys(innocents[1:], "lies"), rng)
        assert night[casting.culprit.name].before is not night[innocents[0]].before


def test_gossip_that_was_heard_starts_in_the_next_case_file():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    first, everyone = evening.case.title, tuple(f"Talk about {person.name}" for person in VALLEY.stock().people)
    with patch("homeroom.table.episode.beats.ending.Past", lambda **past: Past(**past | {"clues": everyone})):
        wrong = {key: evening.case.mystery.riddle(key).names for key in ("who", "what", "where")}
        evening.agree("accuse", **{key: min({*names} - {evening.case.answer(key)}) for key, names in wrong.items()})
    assert not evening.episode.clues
    evening.agree("begin_episode", adventure="new")
    clues = evening.episode.clues
    assert {clue.title for clue in clues} == {f"Talk about {name}" for name in evening.case.mystery.who.names}
    whence = f"You know this from an earlier case, “{first}”, and it still counts: “"
    assert all(clue.text.startswith(whence) for clue in clues)


def test_gossip_that_a_solution_showed_starts_in_the_next_case_file():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    wrong = {key: evening.case.mystery.riddle(key).names for key in ("who", "what", "where")}
    evening.agree("accuse", **{key: min({*names} - {evening.case.answer(key)}) for key, names in wrong.items()})
    shown = {clue.title for clue in evening.episode.solution.missed if clue.title.startswith("Talk about")}
    evening.agree("begin_episode", adventure="new")
    assert {clue.title for clue in evening.episode.clues} == shown & set(evening.case.clues) != set()
    assert all(clue.text.startswith("This came out after an earlier case") for clue in evening.episode.clues)


@pytest.mark.parametrize("rules", [VALLEY, COVE])
def test_nobody_is_cast_in_a_plot_that_has_a_longer_form_of_their_name(rules):
    stock = rules.stock()
    for plot in stock.plots:
        names = {person.called for person in stock.people if person.name not in plot.without}
        assert not [name for name in names if len(name) > 3 and f" {name}" in f" {plot.opening}" and name.isalpha()]


@pytest.mark.parametrize("rules", [VALLEY, COVE])
def test_previously_recalls_the_seasons_own_story(rules):
    stock = rules.stock()
    past = Past(title="One", plot=stock.plots[0].key, won=True, recalled=("You won.",))
    assert all(chapter.previously for chapter in stock.season[1:])
    assert f"*Previously:* You won.\n\n{stock.season[1].previously}" in rules.write(Order(1, past=(past,)))[0].text


@pytest.mark.parametrize("rules", [VALLEY, COVE])
def test_every_choice_asks_a_question(rules):
    stock = rules.stock()
    scenes = (*stock.choices, *stock.hangouts, *stock.second_victims)
    assert [scene.question for scene in scenes if not scene.question.endswith("?")] == []


@pytest.mark.parametrize("game", ["sweet-valley-hell", "vitality-is-bizaare"])
def test_only_someone_whom_the_party_has_met_greets_them_as_known(game):
    rules = GAMES[game].episodes
    people = {person.name: person for person in rules.stock().people if person.again.greeting}
    for has_met in (False, True):
        said = tuple(stamp(person.greeting) for person in people.values()) if has_met else ("other words",)
        past = Past(title="Before", plot="", won=True, suspects=tuple(people), said=said)
        cards = [card for card in rules.write(Order(1, past=(past,))) if card.title in people]
        assert {card.part["greeting"] == people[card.title].again.greeting for card in cards} == {has_met}


def solved(**answers):
    blank = {"questions": {}, "accusation": {}, "truth": "", "proofs": (), "missed": (), "consequences": ()}
    solution = Solution(answers={"who": "", "what": "", "where": "", **answers}, afterwards="", **blank)
    return Past(title="", plot="", won=True, solution=solution)


@pytest.mark.parametrize("episodes", [VALLEY, COVE])
def test_a_season_has_enough_scenes_for_hanging_out_to_repeat_none(episodes):
    past, titles = (), []
    for _ in episodes.stock().season:
        events = as_case(episodes.write(Order(1, past=past))).events
        scenes = tuple(title for title, event in events.items() if event.part.at is None)
        past, titles = (*past, Past(title="", plot="", won=True, happened=scenes)), [*titles, *scenes]
    assert len(set(titles)) == len(titles) == 12


def test_a_monster_that_is_the_answer_again_is_unmasked_in_other_words():
    def after(*past):
        return cast(VALLEY.stock(), Order(1, past=past), Random(1)).what

    first = after()
    later = [after(*[solved(what=first.name)] * times) for times in (1, 2)]
    assert {what.name for what in later} == {first.name}
    assert len({text for what in (first, *later) for text in (what.reveal, what.truth)}) == 6
    assert all(len(what.again) >= 2 for what in VALLEY.stock().whats)


def test_a_season_that_was_stored_with_an_old_spelling_does_not_repeat_that_piece():
    def places(seed, used):
        return as_case(COVE.write(Order(seed, past=(solved(where=used),)))).mystery.where.names

    seed = next(seed for seed in range(20) if "The sulfur spa" in places(seed, "Nowhere"))
    assert "The sulfur spa" not in places(seed, "The sulphur spa")


@pytest.mark.parametrize("rules", [VALLEY, COVE])
def test_old_gossip_and_the_first_stop_never_settle_who(rules):
    for seed in range(25):
        case = as_case(rules.write(Order(seed, past=(solved(),))))
        at_hand = [title for title, clue in case.clues.items() if case.place_of(clue) == case.mystery.start]
        gossip = [title for title in case.clues if title.startswith(("Talk about", "Who owns"))]
        assert len(left(case, [*at_hand, *gossip])["who"]) > 1


@pytest.mark.parametrize("rules", [VALLEY, COVE])
def test_a_token_or_a_trace_that_a_solution_showed_gives_way_to_another(rules):
    def shown(titles):
        missed = tuple(Evidence(title=title, text="", source="") for title in titles)
        return set(as_case(rules.write(Order(1, past=(past.but(solution=past.solution.but(missed=missed)),)))).clues)

    past = solved()
    first = {title for title in shown(()) if not title.startswith("Talk about")}
    assert len(first & shown(first)) < len(first) / 3
    tokens = {person.token.title for person in rules.stock().people if person.token}
    assert tokens.isdisjoint(shown(tokens))


def test_the_friend_whom_zoe_left_behind_is_in_no_scene_that_is_set_in_town():
    evening = Evening("vitality-is-bizaare").begin(adventure="new")
    evening.agree("go", place=next(name for name in evening.case.places if name != evening.progress.place))
    call = evening.case.events["The other beanbag"]
    (zoe,) = party(evening.state)
    in_town = type(call)(call.card, call.part.but(relations=("friend", "best friend")))
    assert [_friend_of(evening.state, zoe, scene) for scene in (call, in_town)] == ["Frankie", None]

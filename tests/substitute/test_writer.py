"""The episode writer, on a seeded sample. `python -m benchmarks.episodes` gives the figures for 1,000 seeds."""

import re
from functools import cache

import pytest

from benchmarks.episodes.written import shared_clues, stance_of, unfilled_blanks
from homeroom.games import GAMES
from homeroom.substitute.writer.episode import as_case
from homeroom.substitute.writer.fairness import unfairness
from homeroom.substitute.writer.misfits import misfits
from homeroom.table.core.casebook import Past
from homeroom.table.core.refusal import Refusal
from homeroom.table.episode.hooks import Order

SEEDS = 24

pytestmark = pytest.mark.parametrize("game", GAMES)


def written(game, seed, **order):
    return as_case(GAMES[game].episodes.write(Order(seed, **order)))


@cache
def sample(game):
    return [written(game, seed, level="hard" if seed % 4 == 0 else "normal") for seed in range(SEEDS)]


def ended(case, *, accused=None, at_large=False):
    mystery = case.mystery
    return Past(
        title=case.title,
        plot=mystery.plot,
        won=accused is None,
        suspects=tuple(mystery.who.names),
        culprit=mystery.who.answer,
        wronged=(accused,) if accused else (),
        at_large=at_large,
        true_form=mystery.true_form,
        happened=tuple(title for title, event in case.events.items() if event.part.at),
        clues=tuple(case.clues),
        recalled=(mystery.if_lost if accused else mystery.if_won,),
    )


def test_the_shipped_stock_fits_together_and_is_as_large_as_promised(game):
    stock = GAMES[game].episodes.stock()
    assert [*misfits(stock)] == []
    sizes = [len(pieces) for pieces in (stock.plots, stock.people, stock.places, stock.hangouts, stock.choices)]
    assert all(size >= least for size, least in zip(sizes, (9, 24, 12, 12, 12), strict=True))


def test_every_episode_can_be_solved_and_is_fair(game):
    for case in sample(game):
        assert [*GAMES[game].problems_with(GAMES[game].opening, case.cards), *unfairness(case)] == []


def test_no_blank_is_left_but_those_that_play_fills(game):
    assert [blank for case in sample(game) for blank in unfilled_blanks(case)] == []


def test_two_episodes_share_few_clues(game):
    assert shared_clues(sample(game)) < 0.15


def test_every_suspect_holds_something_back_and_is_talked_about_guilty_or_not(game):
    for case in sample(game):
        for name in case.mystery.who.names:
            assert case.clues_from(name, "secret")
            assert f"Talk about {name}" in case.clues
            assert case.people[name].part.leads


def test_the_culprit_can_lie_refuse_or_tell_the_truth_as_anyone_can(game):
    assert {stance_of(case, case.answer("who")) for case in sample(game)} == {"lied", "refused", "told the truth"}


def test_a_true_account_is_of_the_hour_before_and_leads_to_that_place_guilty_or_not(game):
    places = GAMES[game].episodes.stock().places
    for case in sample(game):
        honest = [case.people[name] for name in case.mystery.who.names if stance_of(case, name) == "told the truth"]
        assert len(honest) == len(case.mystery.who.names) - 4
        for person in honest:
            (place,) = (place for place in places if f" was {place.at}, " in person.part.night[0])
            assert place.at in person.part.account
            assert place.name in [case.clues[lead].part.source for lead in person.part.leads]


def test_every_plot_has_a_second_victim_who_is_none_of_the_people(game):
    stock = GAMES[game].episodes.stock()
    assert {scene.plot for scene in stock.second_victims} == {plot.key for plot in stock.plots}
    for scene in stock.second_victims:
        words = scene.model_dump_json()
        assert [person.name for person in stock.people if person.name.removesuffix(" III").split()[-1] in words] == []
    for case in sample(game):
        (scene,) = (scene for scene in stock.second_victims if scene.title in case.events)
        assert (scene.plot, case.events[scene.title].part.at) == (case.mystery.plot, 6)


def test_a_seed_gives_one_episode_whoever_is_in_the_party(game):
    angsts = tuple(angst for scene in GAMES[game].episodes.stock().hangouts[:3] for angst in scene.angsts)
    first, again = written(game, 7), written(game, 7, angsts=angsts)
    assert first.cards == written(game, 7).cards != written(game, 8).cards
    assert [card for card in first.cards if card.kind != "event"] == [
        card for card in again.cards if card.kind != "event"
    ]


def test_nothing_with_a_ticked_topic_is_dealt(game):
    stock = GAMES[game].episodes.stock()
    traces = [trace for limit in stock.limits for trace in limit.traces]
    whats = [what for plot in stock.plots for what in plot.whats]
    named = [*stock.people, *stock.places, *stock.whats, *stock.hideouts, *whats]
    tagged = {piece.name for piece in named if piece.topics} | {plot.key for plot in stock.plots if plot.topics}
    tagged |= {piece.title for piece in (*traces, *stock.scenes) if piece.topics}

    def parts(case):
        options = (*case.mystery.what.names, *case.mystery.where.names)
        return {case.mystery.plot, *options, *(card.title for card in case.cards)}

    assert any(tagged & parts(case) for case in sample(game))
    for seed in range(6):
        assert not tagged & parts(written(game, seed, kept_out=frozenset(stock.topics), level="hard"))


def test_a_season_keeps_its_cast_remembers_and_ends_with_its_finale(game):
    stock, past, cases = GAMES[game].episodes.stock(), (), []
    for number in range(7):
        cases.append(case := written(game, 3, past=past))
        innocent = next(name for name in case.mystery.who.names if name != case.mystery.who.answer)
        past += (ended(case, accused=innocent, at_large=True) if number == 0 else ended(case),)
    first, second = cases[:2]
    finale = next(plot.key for plot in stock.plots if plot.finale)
    assert [case.mystery.plot == finale for case in cases] == [False] * 5 + [True, False]
    assert len({case.mystery.plot for case in cases}) == 7
    assert set(first.mystery.who.names) - second.people.keys() == {first.answer("who")}
    assert first.mystery.if_lost in second.card.text
    assert [title for title in first.clues.keys() & second.clues.keys() if second.clues[title].part.spot][2:] == []
    (wronged,) = (person for person in stock.people if person.name in past[0].wronged)
    assert second.people[wronged.name].part.greeting == wronged.grudge
    assert [f"{first.answer('who')} is back" in case.events for case in cases[1:3]] == [True, False]
    for number, case in enumerate(cases[1:6], start=1):
        assert len(set(case.mystery.who.names) & {name for one in past[:number] for name in one.suspects}) == 3
        assert (case.people.keys() - set(case.mystery.who.names)) & set(past[number - 1].suspects)
        assert not case.people.keys() & {one.culprit for one in past[:number]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('returning = ["{name} says that {they} is back."]', "can’t suit he, she and they"),
        (
            '[[second_victims]]\nplot = "heist"\ntitle = "Again"\ntext = "Again."\nquestion = "Help?"\n'
            'options = [{ text = "Yes", then = "", after = "" }, { text = "No", then = "", after = "" }]',
            "In “Again”: the plot",
        ),
        ('returning = ["{nmae} is back."]', "{nmae} isn’t a blank"),
        (
            '[[hideouts]]\nname = "A shed"\nat = "in a shed"\nabout = "Damp."\narrival = "Damp."\nlimits = ["damp"]',
            "In “A shed”: the limit",
        ),
    ],
)
def test_added_stock_that_does_not_fit_is_refused_with_its_place(game, text, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        GAMES[game].episodes.check_stock(GAMES[game].opening, (text,), lambda foe: None)


def test_a_persons_card_opens_with_their_job(game):
    jobs = {person.name: person.job for person in GAMES[game].episodes.stock().people}
    assert all(person.card.text.startswith(f"{jobs[name]}. ") for name, person in sample(game)[0].people.items())


def test_the_truth_ends_with_the_plots_own_reason(game):
    stock = GAMES[game].episodes.stock()
    for case in sample(game):
        plot = next(plot for plot in stock.plots if plot.key == case.mystery.plot)
        culprit = next(person for person in stock.people if person.name == case.answer("who"))
        assert culprit.driven not in case.card.secret
        assert len(case.card.secret.split("\n\n")) == (3 if plot.reasons else 2)


def test_someone_who_comes_back_has_a_new_secret_only_if_the_party_heard_the_old_one(game):
    people = {person.name: person for person in GAMES[game].episodes.stock().people}
    assert all(person.sequel for person in people.values())
    first = written(game, 3)
    unheard = written(game, 3, past=(ended(first),))
    told, kept, _ = sorted(set(unheard.mystery.who.names) & set(first.mystery.who.names))
    heard = written(game, 3, past=(ended(first).but(opened=(told,)),))
    assert unheard.people[told].part.admits == people[told].admits
    assert heard.people[kept].part.admits == people[kept].admits
    assert heard.people[told].part.admits == people[told].sequel.admits
    assert heard.people[told].card.hides == people[told].sequel.hides
    assert heard.people[told].part.thinks == (people[told].sequel.thinks or people[told].thinks)
    assert heard.clues == unheard.clues


def test_no_confession_opens_by_taking_back_what_may_never_have_been_said(game):
    takes_back = re.compile(r"There(’s| is| are| was| were)( no|n’t)|I concede|We wish to correct|I wasn’t")
    assert [person.name for person in GAMES[game].episodes.stock(()).people if takes_back.match(person.admits)] == []


def test_what_came_of_a_choice_can_be_recalled_by_itself(game):
    lasting = (option.after for scene in GAMES[game].episodes.stock(()).scenes for option in scene.options)
    assert [text for text in lasting if re.match(r"\*|(He|She|They|His|Her) ", text)] == []


def test_a_vision_gives_no_pastime_to_someone_whose_record_has_its_own_story(game):
    marks = {person.name: person.mark for person in GAMES[game].episodes.stock(()).people}
    checked = 0
    for case in sample(game):
        for clue in (clue for clue in case.clues.values() if clue.part.spot and "which puts" in clue.part.because):
            (name,) = clue.part.rules_out["who"]
            vision = case.places[clue.part.source].part.night[1]
            assert re.search(rf"{re.escape(marks[name])}.*? here(.)", vision, re.IGNORECASE)[1] == "."
            checked += 1
    assert checked >= SEEDS

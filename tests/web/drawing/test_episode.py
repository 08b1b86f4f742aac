"""What an episode's pages are sent. The browser's tests have how they look and are paced."""

import html
import json
import re
from random import Random

import pytest

from homeroom.host.standing_in import StandIn
from homeroom.table.core.readers import SCREEN
from homeroom.web.drawing.painter import Painter
from tests.support.cove_case import CoveEvening
from tests.support.episodes import Evening

IN_THE_MENU = ("mark_away", "pass_on")
DIALOGS = ("look-around", "use-powers", "where-next", "accusation")


class Page:
    def __init__(self, evening, seat):
        self.evening, self.seat = evening, seat
        self.paint, self.panels, self.slots = Painter(evening.live.game, ()), {}, {}

    def now(self, *slots):
        """What is in those slots, or in any."""
        message = json.loads(self.paint(self.evening.view(self.seat)) or "{}")
        self.panels |= message.get("panels", {})
        self.slots |= message.get("slots", {})
        return html.unescape(
            "".join(self.panels[id] for slot in slots or self.slots for id in self.slots.get(slot, ()))
        )

    def opened(self, dialog):
        self.paint.open(dialog)
        self.now()
        return html.unescape(self.panels.get(f"panel-{dialog}", ""))


@pytest.mark.parametrize(("game", "players"), [("sweet-valley-hell", 1), ("vitality-is-bizaare", 2)])
def test_every_move_of_a_whole_episode_is_on_the_page(game, players):
    evening, chance = Evening(game, players), Random(3)
    seat = evening.seats[0]
    page, tv = Page(evening, seat), Page(evening, SCREEN)
    while evening.episode.status in ("gathering", "playing"):
        evening.pick_at_random(chance, patience=0.9)
        drawn, view = page.now(), evening.view(seat)
        for dialog in (dialog for dialog in DIALOGS if f'data-open="{dialog}"' in drawn or dialog == "accusation"):
            drawn += page.opened(dialog)
        tv.now()
        is_asked = any(prompt.mine for prompt in view.prompts) or view.episode.votes
        wanted = {move.command["type"] for move in view.moves if move.kind not in IN_THE_MENU and not is_asked}
        assert {type for type in wanted if f'"{type}"' not in drawn} == set()
    assert "What really happened" in page.now("episode")
    assert "What really happened" in tv.now("feature")


def test_the_telling_leaves_out_votes_and_what_the_stage_shows():
    evening = Evening("sweet-valley-hell", 2).begin()
    page = Page(evening, evening.seats[0])
    log, told = page.now("log"), page.now("passages")
    about = next(person.about for person in evening.episode.people if person.place == evening.episode.place)
    for words in ("Ben votes", "shows up", about[:30]):
        assert (words in log, words in told) == (True, False)


def test_a_move_and_its_answer_are_painted_together(monkeypatch):
    evening = Evening("sweet-valley-hell").begin()
    seat, page = evening.seats[0], Page(evening, evening.seats[0])
    page.now()
    with monkeypatch.context() as asleep:
        asleep.setattr(StandIn, "play", lambda *_: None)
        evening.take(seat, evening.view(seat).moves_of("hear")[0])
        assert "about the night." not in page.now("passages")
        assert "about the night." in Page(evening, seat).now("passages")
        evening.gm("report_fault")
        assert "about the night." in page.now("passages")
    evening.send(seat, "retry")
    assert next(person.account for person in evening.episode.people if person.account)[:20] in page.now("passages")


def test_a_trip_that_a_power_has_made_free_is_said_to_be():
    evening = CoveEvening("Jaunt").start()
    page = Page(evening, evening.seats[0])
    assert "A trip takes 1 tick" in page.opened("where-next")
    evening.tap("use_power")
    assert "This trip is free" in page.opened("where-next")


def test_a_fault_stays_above_the_story_with_its_ways_out():
    evening = Evening("sweet-valley-hell").begin()
    evening.gm("report_fault")
    assert "End this episode" in Page(evening, evening.seats[0]).now("prompts")


def test_prepared_scenes_are_played_through_with_no_case_file():
    evening = Evening("sweet-valley-hell")
    evening.gm("load_pack", text='game = "sweet-valley-hell"\ntitle = "Errands"\n[[scenes]]\ntitle = "The mall"\n')
    evening.agree("begin_episode", adventure="scenes")
    page = Page(evening, evening.seats[0])
    assert ("Go on" in page.now("script"), page.now("case")) == (True, "")
    evening.agree("go_on")
    assert "The end" in page.now("episode")


def test_the_notebook_sets_an_earlier_episode_apart():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    seat, title = evening.seats[0], evening.episode.title
    evening.take(seat, evening.view(seat).moves_of("hear")[0])
    account = next(person.account for person in evening.episode.people if person.account)[:30]
    page = Page(evening, seat)
    assert account in page.now("nb-people", "nb-clues")
    innocent = next(name for name in evening.case.mystery.who.names if name != evening.case.answer("who"))
    evening.agree("accuse", who=innocent, what=evening.case.answer("what"), where=evening.case.answer("where"))
    evening.agree("begin_episode", adventure="new")
    old = page.now("nb-earlier")
    assert (account in old, f"Old case: {title}" in old) == (True, True)
    assert account not in page.now("nb-people", "nb-clues")
    assert "data-entry" not in old


def test_an_earlier_episodes_solution_can_be_opened_during_the_next():
    evening = Evening("sweet-valley-hell").begin(adventure="new")
    case, page = evening.case, Page(evening, evening.seats[0])
    assert page.opened(f"old-case-{evening.state.story.casebook.episode.began}") == ""
    innocent = next(name for name in case.mystery.who.names if name != case.answer("who"))
    evening.agree("accuse", who=innocent, what=case.answer("what"), where=case.answer("where"))
    solution = evening.episode.solution
    evening.begin(adventure="new")
    assert (evening.episode.solution, evening.episode.past[0].solution) == (None, solution)
    (dialog,) = re.findall(r'data-open="(old-case-\d+)"', page.now("case-pages"))
    shown = page.opened(dialog)
    for words in (case.title, case.mystery.who.text, f"You said: {innocent}", solution.proofs[0].because):
        assert words in shown


def test_a_scene_introduces_its_friend_and_its_choice_is_told_once_and_openly():
    evening = Evening("vitality-is-bizaare").begin(adventure="new")
    seat = evening.seats[0]
    evening.take(seat, evening.view(seat).moves_of("hang_out")[0])
    (choice,) = evening.state.story.choices.values()
    evening.send(seat, "vote", choice=choice.id, option=0)
    told, part = Page(evening, seat).now("passages"), evening.case.events[evening.progress.event].part
    you, friend = evening.progress.names[evening.progress.event]
    assert f"{friend} is {you}’s {part.relations[0]}." in told
    assert (told.count(choice.options[0].text), "Private" in told, f"{choice.text}:" in told) == (1, False, False)

"""What a recap's headings and lead-ins say of the lines under them."""

from homeroom.table.core.lines import Line, public
from homeroom.table.core.readers import SCREEN
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import Played
from homeroom.table.story.plot.recaps.worth_telling import TAKEN_BACK_HEADING
from tests.support.recaps import account

RAIN = public("Rain falls on the pier.", "talk").noted("narrated")


def test_what_came_before_an_episode_is_no_part_of_how_it_came_out():
    told = account(recap("Episode 1", Played([RAIN, public("Won.").noted("outcome")]), SCREEN))
    assert told == [("How it came out", "Won."), ("Before it began", "Rain falls on the pier.")]


def test_an_opening_leaves_out_a_scene_that_was_taken_back_if_only_narration_is_left():
    def titles(*lines, stands_alone=False):
        session = Played([TAKEN_BACK_HEADING, *lines, public("The gym", "scene").noted("scene")])
        return [title for title, _ in account(recap("Session 1", session, SCREEN, stands_alone=stands_alone))]

    both = ["From a scene that was taken back", "The gym"]
    assert titles(RAIN) == ["The gym"]
    assert titles(RAIN, stands_alone=True) == titles(RAIN, public("Ben is dead.").noted("fell")) == both


def test_talk_about_someone_is_heard():
    card = Line(text="Kit can’t swim.", kind="note", label="Talk about Kit", audience=None)
    told = account(recap("Episode 1", Played([card.noted("learned", "Talk about Kit")]), SCREEN))
    assert told == [("", "You hear talk about Kit. The card says, “Kit can’t swim.”")]

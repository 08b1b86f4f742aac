"""A mystery that can't be solved or finished is refused with the reason."""

import pytest

from homeroom.table.story.case.case import Case, cards_of, mysteries
from tests.support.small_case import TITLE, small_pack

FAULTS = {
    "“Peanut shells” is nowhere": {"Peanut shells": {"source": "The moon"}},
    "In “No plug”: the spot “Kitchen” isn’t known": {"No plug": {"spot": "Kitchen"}},
    "Coach tells a lie that nothing breaks": {"Coach": {"lie": True}},
    "leave 2 answers to “who”: Brent and Coach": {"Peanut shells": {"rules_out": {}}},
    "rules out “Brent”, which is the answer": {"No plug": {"rules_out": {"who": ["Brent"]}}},
    "Once the villain has removed Coach": {"Gone": {"removes": ["Coach"]}},
    "“Talk about Dot” can’t be found": {"Talk about Dot": {"about": "Talk about Dot"}},
    "needs its “won”": {TITLE: {"won": ""}},
    "“Gone” would never happen": {"Gone": {"at": 9}},
    "needs a question and two or more options": {"A deal": {"question": ""}},
    "the skill “Juggling” isn’t known": {"The diner": {"spots": [{"label": "Jukebox", "skill": "Juggling"}]}},
    "“brokn_by” isn’t known here": {"Dot": {"brokn_by": ["No plug"]}},
}


@pytest.mark.parametrize("reason", FAULTS)
def test_a_faulty_mystery_is_refused_whole(table, reason):
    assert reason in table.refused("gm", "load_pack", text=small_pack(FAULTS[reason])).message


def test_references_are_read_as_people_type_them_and_follow_a_new_title(table):
    table.gm("load_pack", text=small_pack({"Peanut shells": {"source": "the GYM", "rules_out": {"who": "coach"}}}))
    coach = next(card for card in table.state.story.notes.values() if card.title == "Coach")
    table.gm("write_note", note=coach.id, title="Coach Pete")
    desk = table.state.story.notes.values()
    case = Case(cards_of(mysteries(desk)[0], desk))
    clue = case.clues["Peanut shells"].part
    assert (clue.source, clue.rules_out) == ("The gym", {"who": ("Coach Pete",)})
    assert table.live.game.problems_with(table.state.story, case.cards) == []

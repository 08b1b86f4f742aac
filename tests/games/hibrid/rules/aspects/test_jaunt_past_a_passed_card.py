"""A card that links to a masked man is told to Ben, who passes it on while a Jaunt to an earlier choice waits."""

from types import SimpleNamespace

import pytest

from tests.support.jaunts import start
from tests.support.recaps import next_session

pytestmark = pytest.mark.rule("V16")
MASKED, NAMED = "[[The Oilskin Man]] locks it", "[[Dean Voss]] locks it"


@pytest.fixture
def lake(table, ben):
    ana = table.student("Ana", "Temporal Jaunt")
    seats = table.seat(ana), table.seat(ben)
    table.gm("start_session")
    man = {"title": "Dean Voss", "alias": "The Oilskin Man", "text": "At [[The boathouse]]."}
    villain = table.gm("write_note", topic="NPCs", **man).created[0]
    card = table.gm("write_note", topic="Places", title="The boathouse", text="[[Dean Voss]] locks it").created[0]
    options = ["Follow him", {"text": "Go to class", "consequence": "He gets away", "session": 3}]
    choice = table.gm("pose_choice", text="He leaves", options=options).created[0]
    *_, made = (table.send(seat, "vote", choice=choice, option=0) for seat in seats)
    start(table, "The lake")
    voss = table.gm("bring_on", note=villain).created[0]
    table.gm("tell_note", note=villain)
    table.gm("tell_note", note=card, seat=seats[1])
    next_session(table)
    unmasking = table.gm("reveal", character=voss, facet="name")
    use = table.use(ana, entry=made.number)
    table.send(seats[1], "pass_on", note=card)
    rewind = {"use": use, "unhappen": [since.entry for since in table.state.story.uses[use].since]}
    return SimpleNamespace(seats=seats, card=card, choice=choice, voss=voss, unmasking=unmasking, rewind=rewind)


def held(table, lake):
    cards = (table.state.story.notebook.cards_of(seat).get(lake.card) for seat in lake.seats)
    return [card and card.text for card in cards]


def test_undoing_the_jaunt_lists_the_new_votes_their_result_and_its_consequence(table, lake):
    approval = table.insist("approve_jaunt", **lake.rewind)
    for seat in lake.seats:
        table.send(seat, "vote", choice=lake.choice, option=1)
    next_session(table)
    items = table.refused("gm", "undo", entry=approval.number).items
    assert items[: items.index("This would come back:")][-4:] == (
        "Ana picks: Go to class",
        "Ben picks: Go to class",
        "He leaves: Go to class",
        "The consequence of “Go to class”",
    )


def test_a_remembered_card_that_only_links_to_the_name_outlasts_the_unmasking(table, lake):
    approval = table.insist("approve_jaunt", **lake.rewind)
    undo = table.gm("undo", entry=lake.unmasking.number)
    assert held(table, lake) == [MASKED, None]
    assert "Voss" not in table.everything_sent_to(lake.seats[0])
    redo = table.undo(undo)
    assert held(table, lake) == [NAMED, None]
    table.undo(redo)
    table.undo(approval)
    assert held(table, lake) == [MASKED, MASKED]
    assert not any("Voss" in table.everything_sent_to(seat) for seat in lake.seats)


def test_so_does_one_that_was_told_since_and_it_gains_the_name_again(table, lake):
    table.gm("tell_note", note=lake.card)
    table.undo(lake.unmasking)
    table.restart()
    assert held(table, lake) == [MASKED, MASKED]
    for seat in lake.seats:
        assert "Voss" not in table.everything_sent_to(seat) + table.live.recap(seat, 2).model_dump_json()
    table.gm("reveal", character=lake.voss, facet="name")
    assert held(table, lake) == [NAMED, NAMED]


def test_a_card_that_spells_the_name_out_goes_with_the_unmasking(table, lake):
    card = table.gm("write_note", topic="Clues", title="Oar", text="[[Dean Voss]] carved VOSS on it").created[0]
    table.gm("tell_note", note=card)
    table.undo(lake.unmasking)
    assert card not in table.state.story.notebook.cards_of(lake.seats[0])


def test_what_goes_anyway_is_listed_and_has_no_box(table, lake):
    passing = "Ben passes on to everyone: The boathouse"
    some, all_of_it = (table.preview("gm", "approve_jaunt", **lake.rewind | ticks) for ticks in ({"unhappen": []}, {}))
    assert ([since.text for since in some.meanwhile], some.taken_back) == ([passing], ())
    assert (all_of_it.meanwhile, all_of_it.taken_back) == ((), (passing,))

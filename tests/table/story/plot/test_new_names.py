"""Someone who is renamed out of the players' sight stays one person in their notebooks."""

import pytest

from homeroom.table.core.readers import SCREEN
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C7")


@pytest.fixture
def table(either_game):
    return either_game


def people(table):
    return [(page.title, page.earlier_names) for page in table.view(SCREEN).notebook.pages]


def met_and_gone(table, **fields):
    card = table.gm("write_note", title="Bob", topic="NPCs", **fields).created[0]
    bob = table.gm("bring_on", note=card).created[0]
    table.gm("move", character=bob, place="backstage")
    return card, bob


@pytest.mark.parametrize("on_the_card", [False, True])
def test_the_new_name_is_told_when_they_next_come_on(table, on_the_card):
    ana, (card, bob) = table.join("Ana"), met_and_gone(table)
    for name in ("Rupert", "Robert"):
        if on_the_card:
            table.gm("write_note", note=card, title=name)
        else:
            table.set(bob, name=name)
    assert "Robert" not in table.everything_sent_to(ana)
    entrance = table.gm("move", character=bob, place="scene")
    assert people(table) == [("Robert", ("Bob",))]
    assert "Rupert" not in table.everything_sent_to(ana)
    table.undo(entrance)
    assert people(table) == [("Bob", ())]
    table.gm("tell_note", note=card)
    assert people(table) == [("Robert", ("Bob",))]


def test_someone_known_only_by_their_card_is_joined_up_too(table):
    card = table.gm("write_note", title="Bob", topic="NPCs").created[0]
    table.gm("tell_note", note=card)
    table.gm("write_note", note=card, title="Robert")
    table.gm("bring_on", note=card)
    assert people(table) == [("Robert", ("Bob",))]


def test_someone_masked_gives_away_neither_name(table):
    ana, (card, bob) = table.join("Ana"), met_and_gone(table, alias="The Mascot")
    table.gm("write_note", note=card, title="Robert", alias="The Otter")
    table.gm("move", character=bob, place="scene")
    assert people(table) == [("The Mascot", ()), ("The Otter", ())]
    assert [name for name in ("Bob", "Robert") if name in table.everything_sent_to(ana)] == []


def test_someone_who_comes_back_in_a_mask_is_not_given_away(table):
    ana, (_, bob) = table.join("Ana"), met_and_gone(table)
    table.set(bob, name="Robert", alias="The Otter")
    if table[bob].public_name == "Robert":
        table.gm("reveal", character=bob, facets=["name"], shown=False)
    table.gm("move", character=bob, place="scene")
    assert people(table) == [("Bob", ()), ("The Otter", ())]
    assert "Robert" not in table.everything_sent_to(ana)


def test_undoing_a_new_name_that_players_have_met_leaves_one_person(either_game):
    table = either_game
    ana, card = table.join("Ana"), table.gm("write_note", topic="NPCs", title="Mindy Park").created[0]
    mindy = table.gm("bring_on", note=card).created[0]
    table.gm("move", character=mindy, place="backstage")
    renaming = table.gm("write_note", note=card, title="Mindy Cho")
    table.gm("move", character=mindy, place="scene")
    undo = table.undo(renaming)
    assert [page.title for page in table.view(ana).notebook.pages] == ["Mindy Park"]
    assert "Mindy Cho now goes by Mindy Park." in [line.text for line in undo.lines]
    table.undo(undo)
    assert [page.title for page in table.view(ana).notebook.pages] == ["Mindy Cho"]


def test_someone_whose_card_has_spoken_for_them_was_first_met_where_they_were_first_met(table):
    card = table.gm("write_note", title="Zed", alias="Janitor", topic="NPCs").created[0]
    table.gm("set_scene", title="The beach")
    zed = table.gm("bring_on", note=card).created[0]
    table.gm("set_scene", title="The gym")
    deletion = table.insist("delete_character", character=zed)
    table.gm("say", text="Boo.", speaker=card)
    table.undo(deletion)
    table.insist("set_fate", character=zed, fate="dead")
    assert [page.gone for page in table.view(SCREEN).notebook.pages] == [True]
    facet = {"facets": ["name"]} if isinstance(table, ValleyTable) else {"facet": "name"}
    table.insist("reveal", character=zed, **facet)
    assert [(page.title, page.met_in) for page in table.view(SCREEN).notebook.pages] == [("Zed", "The beach")]

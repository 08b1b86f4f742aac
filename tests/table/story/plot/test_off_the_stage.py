"""Truths about someone who isn't on the stage."""

import pytest

from tests.support.valley import ValleyTable


@pytest.fixture
def table(either_game):
    return either_game


def reveal(table, character, facet):
    which = {"facets": [facet]} if isinstance(table, ValleyTable) else {"facet": facet}
    return table.gm("reveal", character=character, **which)


@pytest.mark.parametrize("is_finished", [False, True])
def test_players_are_told_the_truth_about_someone_whom_they_have_met(table, write, pages, is_finished):
    ana = table.join("Ana")
    orlo = table.gm("bring_on", note=write("Count Orlo", topic="NPCs", alias="Mr. Sunny")).created[0]
    if is_finished:
        table.gm("set_fate", character=orlo, fate="dead")
    table.gm("move", character=orlo, place="backstage")
    reveal(table, orlo, "weakness" if isinstance(table, ValleyTable) else "aspect")
    assert pages(ana)["Mr. Sunny"].facts[0].text.startswith("Mr. Sunny has ")
    assert "Orlo" not in table.everything_sent_to(ana)
    unmasking = reveal(table, orlo, "name")
    assert table.told(ana) == ["Mr. Sunny turns out to be Count Orlo."]
    assert [(page.title, page.gone) for page in pages(ana).values()] == [("Count Orlo", is_finished)]
    table.undo(unmasking)
    assert [*pages(ana)] == ["Mr. Sunny"]


@pytest.mark.parametrize("by_card", [False, True])
def test_the_name_of_someone_who_was_only_heard_of_is_still_asked_about(table, write, by_card):
    ana, card = table.join("Ana"), write("Count Orlo", topic="NPCs", alias="Mr. Sunny")
    if isinstance(table, ValleyTable):
        orlo = table.monster("vamp", name="Count Orlo", alias="Mr. Sunny", backstage=True)
    else:
        orlo = table.adult("Count Orlo", alias="Mr. Sunny", backstage=True)
    if by_card:
        table.gm("tell_note", note=card)
    else:
        table.gm("say", speaker=orlo, to=ana, text="Come alone.")
    reveal(table, orlo, "name")
    assert table.told() == ["Count Orlo will come on under their own name."]
    assert "Orlo" not in table.everything_sent_to(ana)
    assert table.refused("gm", "say", text="Orlo waits.").code == "names_the_masked"
    table.gm("move", character=orlo, place="scene")
    table.gm("say", text="Orlo waits.")


@pytest.mark.parametrize("either_game", [ValleyTable], indirect=True)
def test_someone_who_was_met_and_has_joined_a_mob_is_unmasked_to_all(table):
    ana, orlo = table.join("Ana"), table.monster("vamp", name="Count Orlo", alias="Mr. Sunny")
    table.insist("form_mob", members=[orlo, table.monster("vamp"), table.monster("vamp")])
    reveal(table, orlo, "name")
    assert table.told(ana) == ["Mr. Sunny turns out to be Count Orlo."]


def test_both_cards_of_one_person_follow_the_unmasking(table):
    ben = table.join("Ben")
    first, second = (
        table.gm("write_note", topic="NPCs", title="Orlo", alias="Mr. Sunny", text=text).created[0]
        for text in ("Tall.", "Pale.")
    )
    orlo = table.gm("bring_on", note=first).created[0]
    table.gm("tell_note", note=second, seat=ben)
    table.gm("tell_note", note=first)
    reveal(table, orlo, "name")
    pages = sorted((page.text, page.title, page.character, page.private) for page in table.view(ben).notebook.pages)
    assert pages == [("Pale.", "Orlo", orlo, True), ("Tall.", "Orlo", orlo, False)]

"""Tellings that are undone or go out of date, and how a recap tells of them."""

from unittest.mock import Mock

import pytest

from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.views import readings
from homeroom.web.drawing.painter import Painter
from tests.support.cove import CoveTable
from tests.support.evenings import add_picture
from tests.support.valley import ValleyTable


def chapters(table, seat):
    return [(chapter.title, chapter.text) for chapter in table.view(seat).previously.account]


@pytest.mark.case("C17")
def test_an_undone_telling_leaves_the_players_pages_and_is_not_repeated(table, ana, ben, write):
    note = write("Torn note", "Meet me at midnight.")
    table.gm("tell_note", note=note, seat=ben)
    undo = table.undo(table.gm("tell_note", note=note))
    for seat in (ana, SCREEN):
        assert "midnight" not in (sent := table.view(seat).model_dump_json())
        assert "Torn note" not in sent
    assert table.view(ben).model_dump_json(include={"log"}).count("midnight") == 1
    assert table.view().model_dump_json(include={"log"}).count("midnight") == 2
    table.undo(undo)
    assert "midnight" in table.view(ana).model_dump_json(include={"log"})


def test_an_undo_repeats_no_words_that_were_said(table, ana):
    table.undo(table.gm("say", text="Ben is the vamp"))
    assert table.view(ana).log.newest.lines[0].text == "something that was said"


def test_the_gm_is_shown_whose_card_would_now_read_differently(table, ana, ben, write):
    remy, ledger = write("Remy", "A fence.", topic="NPCs"), write("Ledger", "Payments to [[Remy]].")
    table.gm("tell_note", note=ledger, seat=ana)
    table.gm("tell_note", note=ledger, seat=ben)
    assert table.view().desk.outdated == {}
    table.gm("bring_on", note=remy)
    assert table.view().desk.outdated == {}
    table.gm("write_note", note=ledger, text="Payments from [[Remy]].")
    assert table.view().desk.outdated == {ledger: (ana, ben)}
    table.gm("tell_note", note=ledger, seat=ben)
    assert table.view().desk.outdated == {ledger: (ana,)}


def test_someone_renamed_on_the_stage_keeps_one_page(table, ana, write, pages):
    coach = write("Coach Marsh", "Shouts.", topic="NPCs")
    table.gm("bring_on", note=coach)
    table.gm("tell_note", note=coach)
    table.gm("write_note", note=coach, title="Coach Finn")
    assert [(page.title, page.earlier_names, page.text) for page in pages(ana).values()] == [
        ("Coach Finn", ("Coach Marsh",), "Shouts.")
    ]


def test_removing_a_picture_says_where_it_is_used(table, write):
    picture = add_picture(table)
    table.gm("tell_note", note=write("Photo", picture=picture))
    table.gm("prepare_scene", title="The pool", pictures=[picture])
    assert table.refused(GM, "remove_picture", picture=picture).items == (
        "It is on the card “Photo”, which has been told.",
        "It is in the scene “The pool”.",
    )


def test_undoing_a_private_telling_asks_nothing(table, ana, write):
    telling = table.gm("tell_note", note=write("Ink", "It is green."), seat=ana)
    table.gm("undo", entry=telling.number)
    assert not table.view(ana).notebook.pages


def test_the_gms_whisper_is_in_its_hearers_recap_unless_it_is_out_of_character(table, ana, ben):
    table.gm("say", text="/w Ana You know that ring.")
    table.gm("say", text="Pizza is here.", to=ana, out_of_character=True)
    table.insist("end_session")
    table.gm("start_session")
    assert (chapters(table, ana), chapters(table, ben)) == ([("", "A whisper to you: “You know that ring.”")], [])


def test_a_recap_sets_secrets_and_what_came_after_the_session_apart(table, ana, ben, write):
    table.gm("set_scene", title="The gym")
    table.gm("tell_note", note=write("Ink", "It is green."), seat=ana)
    table.insist("end_session")
    table.gm("tell_note", note=write("Key", "It is brass."), seat=ana)
    table.gm("start_session")
    assert chapters(table, ana) == [
        ("The gym", "You learn of “Ink”. The card says, “It is green.”"),
        ("Between sessions", "You learn of “Key”. The card says, “It is brass.”"),
    ]
    assert [chapter.shared for chapter in table.view(ana).previously.account] == [[], []]
    assert chapters(table, ben) == [("The gym", "")]
    assert chapters(table, GM)[0] == ("The gym", "Ana is told of “Ink”. The card says, “It is green.”")


def test_the_gms_opening_recap_follows_a_rename_and_the_players_keeps_the_name_they_knew(table, ana, write):
    table.gm("set_scene", title="The gym")
    npc = table.gm("bring_on", note=write("Theo", "Tall.", topic="NPCs")).created[0]
    table.insist("end_session")
    table.gm("start_session")
    table.set(npc, name="Teddy")
    assert [table.view(seat).previously.sections["Who was there"] for seat in (GM, ana)] == [("Teddy",), ("Theo",)]


def test_a_recap_quotes_how_a_talk_ends_and_stays_within_reach(table, ana):
    for words in ("Are you there?", "Hello?", "Please.", "It was me.", "Meet me at six."):
        table.gm("say", text=words, to=ana, unknown="Unknown number")
    table.insist("end_session")
    table.gm("start_session")
    told = " ".join(text for _, text in chapters(table, ana))
    assert [words in told for words in ("Are you there?", "Hello?", "It was me.", "Meet me at six.")] == [
        True,
        False,
        True,
        True,
    ]
    table.gm("set_scene", title="The gym")
    assert "Catch up on session 1" in Painter(table.live.game, ())(table.view(ana))


def test_saving_a_cards_words_reads_no_other_told_card_again(table, monkeypatch):
    cards = [table.gm("write_note", title=f"Card {number}", text="Old").created[0] for number in range(5)]
    for card in cards:
        table.gm("tell_note", note=card)
    table.view()
    monkeypatch.setattr(readings, "told_title", read := Mock(wraps=readings.told_title))
    table.gm("write_note", note=cards[2], text="New")
    assert ([*table.view().desk.outdated], read.call_count) == ([cards[2]], 1)


def test_a_new_name_words_no_told_card_again_that_does_not_link_to_it(table, monkeypatch):
    for title in ("The Mall", "The Pier"):
        table.gm("tell_note", note=table.gm("write_note", title=title, text="By [[The Mall]].").created[0])
    table.view()
    monkeypatch.setattr(readings, "worded", worded := Mock(wraps=readings.worded))
    table.gm("write_note", title="The Gym")
    assert (table.view().desk.outdated, worded.call_count) == ({}, 0)


@pytest.mark.case("C17")
def test_a_link_in_what_the_gm_says_gives_no_more_away_than_one_on_a_card(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    agnes = table.gm("write_note", topic="NPCs", title="Sister Agnes", alias="The Moth", text="Pale.").created[0]
    table.gm("tell_note", note=agnes, seat=ana)
    table.insist("say", text="[[Sister Agnes]] watches.")
    table.gm("say", text="[[Sister Agnes]] waits.", to=ana)
    assert table.view(ben).log[-1].lines[0].text == "Someone watches."
    assert table.view(ana).log[-1].lines[0].text == "[[The Moth]] waits."
    assert "Agnes" not in table.view(ana).model_dump_json() + table.view(ben).model_dump_json()


@pytest.mark.parametrize(("kind", "foe"), [(ValleyTable, {"kind": "human"}), (CoveTable, {"kind": "adult"})])
def test_a_scene_that_is_started_again_brings_back_all_of_a_group(kind, foe):
    table = kind(None)
    scene = table.gm("prepare_scene", title="Gym", foes=[{**foe, "name": "Goon", "count": 2}]).created[0]
    for _ in range(2):
        table.insist("start_scene", scene=scene)
    assert [npc.place for npc in table.state.story.cast.values()].count("scene") == 2


def test_deleting_the_cards_that_one_links_to_is_no_reason_to_tell_it_again(table, ana, write):
    linked = [write("Remy", topic="NPCs"), write("Pier", topic="Places"), write("Agnes", topic="NPCs", alias="Moth")]
    text = "Dropped by [[Remy]] at the [[Pier]]. [[Agnes]] saw."
    ledger = write("Ledger", text)
    for card in (linked[2], ledger):
        table.gm("tell_note", note=card)
    for card in linked:
        table.insist("delete_note", note=card)
    assert table.view().desk.outdated == {}
    table.insist("write_note", note=ledger, text=text.removesuffix(" saw.") + ".")
    assert table.view().desk.outdated == {ledger: (SCREEN,)}


def test_a_card_that_is_passed_on_is_named_on_its_hearers_other_cards(table, ana, ben, write, pages):
    pier, ledger = write("Pier", topic="Places"), write("Ledger", "Found at [[Pier]].")
    for card in (pier, ledger):
        table.gm("tell_note", note=card, seat=ana)
    table.send(ana, "pass_on", note=ledger, seat=ben)
    assert "It names “Pier”" in table.told(ana)[-1]
    assert "Pier" not in table.view(ben).model_dump_json()
    table.send(ana, "pass_on", note=pier, seat=ben)
    assert pages(ben)["Ledger"].text == "Found at [[Pier]]."


def test_what_was_found_out_goes_by_the_name_after_an_unmasking(table, ana, pages):
    (brent,) = table.gm("add_monster", kind="vamp", name="Brent", alias="Pale guy").created
    table.gm("reveal", character=brent, facets=["nature"])
    table.set(brent, alias="Tall guy")
    assert pages(ana)["Tall guy"].facts[0].text.startswith("Tall guy stands")
    unmasking = table.gm("reveal", character=brent, facets=["name"])
    assert pages(ana)["Brent"].facts[0].text.startswith("Brent stands")
    table.gm("undo", entry=unmasking.number)
    assert "Brent" not in table.view(ana).model_dump_json()
    assert table.told(ana) == ["an unmasking"]


def test_someone_back_in_a_new_disguise_is_one_person_once_unmasked(table, ana, write, pages):
    card = write("Brent", topic="NPCs", alias="Pale guy")
    for alias in ("Pale guy", "Tall guy"):
        table.insist("write_note", note=card, alias=alias)
        (brent,) = table.gm("bring_on", note=card).created
        assert alias in pages(ana)
        table.gm("reveal", character=brent, facets=["name"])
        table.insist("delete_character", character=brent)
    assert [(page.title, page.earlier_names) for page in table.view(ana).notebook.pages] == [
        ("Brent", ("Tall guy", "Pale guy"))
    ]


def test_someone_who_was_done_for_comes_back_from_their_card_only_when_the_gm_says_so(either_game):
    table = either_game
    (card,) = table.gm("write_note", topic="NPCs", title="Voss").created
    (scene,) = table.gm("prepare_scene", title="Gym", cards=[card]).created
    (voss,) = table.gm("bring_on", note=card).created
    table.gm("set_fate", character=voss, fate="dead")
    table.insist("delete_character", character=voss)
    assert table.refused(GM, "bring_on", note=card).items == ("Voss was dead.",)
    assert table.refused(GM, "start_scene", scene=scene).items == ("Voss was dead.",)
    table.insist("start_scene", scene=scene)
    assert not table[voss].finished

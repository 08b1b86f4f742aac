"""Cards: their two halves, links, who knows them, and the NPC on a person's."""

import pytest

from homeroom.table.core.readers import SCREEN
from homeroom.table.story.plot.titles import linking_to
from tests.support.evenings import add_picture


def test_a_reader_keeps_the_words_as_told_until_they_are_told_again(table, ana, ben, write, pages):
    ink = write("Green ink", "It smells of iron. %%It is blood.%%", secret="Azazel’s")
    assert pages(ana) == {}
    table.gm("tell_note", note=ink, seat=ana)
    table.gm("write_note", note=ink, text="It glows.")
    assert (pages(ana)["Green ink"].text, pages(ben)) == ("It smells of iron.", {})
    assert table.view().desk.known_to == {ink: (ana,)}
    table.gm("tell_note", note=ink)
    table.gm("delete_note", note=ink)
    table.restart()
    assert [pages(seat)["Green ink"].text for seat in (ana, ben, SCREEN)] == ["It glows."] * 3


@pytest.mark.case("C7")
@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("Ask [[Azazel]].", "Ask someone."),
        ("Find [[Azazel]]. Look for [[Deleted plan]].", "Find a certain person. Look for a certain thing."),
        ("[[Azazel]] dropped it. [[Azazel]] ran.", "Someone dropped it. Someone ran."),
        ("Meet me in the [[The crypt]].", "Meet me in a certain place."),
        ("It is his [[The crypt]], [[Azazel]]’s.", "It is his place, someone’s."),
        ("It smells like [[The crypt]], or from [[The crypt]].", "It smells like a certain place, or from somewhere."),
        ("Odd. See [[Deleted plan]].", "Odd. There is more to find out."),
        ("Odd (see [[Azazel]]). Go and see [[Azazel]].", "Odd (there is more to find out). Go and see someone."),
        ("Ask Mr. [[Azazel]], in the old [[The crypt]].", "Ask someone, in the old place."),
        ("It’s [[Azazel]], with Jo’s [[Deleted plan]].", "It’s someone, with Jo’s thing."),
        ("A boy named [[Azazel]] called [[Azazel]].", "A boy named something or other called someone."),
        ("Ask [[ azazel #Plans]].", "Ask someone."),
        ("Ask [[Azazel|the candidate]].", "Ask the candidate."),
        ("Ask ![[Azazel]] at [[The crypt]].", "Ask someone at a certain place."),
        ("At [[The mall]], or [[the mall|there]].", "At [[The mall]], or [[The mall|there]]."),
        ("A [[deleted plan]] and [[a link to nothing]].", "A certain thing and something."),
        ("Told. %% never closed\n\nAzazel", "Told."),
    ],
)
def test_a_link_leads_only_to_what_its_reader_knows_and_gives_no_name_away(table, ana, write, pages, written, told):
    write("Azazel", topic="NPCs")
    write("The crypt", topic="Places")
    table.gm("delete_note", note=write("Deleted plan"))
    table.gm("tell_note", note=write("The mall", topic="Places"), seat=ana)
    table.gm("tell_note", note=write("A note", written), seat=ana)
    assert pages(ana)["A note"].text == told


def test_renaming_keeps_links_and_backlinks_and_can_be_undone(table, ana, write, pages):
    mall, flyer = write("The mall", topic="Places"), write("A flyer", "From [[the mall|there]].", secret="[[The mall]]")
    before = table.state
    renamed = table.gm("write_note", note=mall, title="The Galleria")
    card = table.state.story.notes[flyer]
    assert (card.text, card.secret) == ("From [[The Galleria|there]].", "[[The Galleria]]")
    assert linking_to(table.state.story, "The Galleria") == [card]
    table.undo(renamed)
    assert table.state == before
    for card in (mall, flyer):
        table.gm("tell_note", note=card, seat=ana)
    assert table.view(ana).notebook.backlinks(pages(ana)["The mall"]) == [pages(ana)["A flyer"]]


def test_of_two_cards_with_one_title_a_link_follows_only_the_older(table, write):
    older, newer, flyer = write("Key", "Brass"), write("Key", "Bone"), write("A flyer", "[[Key]]")
    table.gm("write_note", note=newer, title="Bone key")
    assert table.state.story.notes[flyer].text == "[[Key]]"
    assert table.view().desk.titled("key").id == older


@pytest.mark.case("C7")
def test_a_player_passes_on_what_only_they_know_less_what_the_hearer_does_not(table, ana, ben, write, pages):
    cy, crypt, ink = table.join("Cy"), write("The crypt", topic="Places"), write("Green ink", "From [[The crypt]].")
    for card in (crypt, ink):
        table.gm("tell_note", note=card, seat=ana)
    assert table.refused(ben, "pass_on", note=ink).code == table.refused(ben, "pass_on", note="none").code
    table.send(ana, "pass_on", note=ink, seat=ben)
    assert [(page.text, page.private) for page in pages(ben).values()] == [("From somewhere.", True)]
    assert "ink" not in table.everything_sent_to(cy).replace("link", "")
    table.send(ben, "pass_on", note=ink)
    assert (pages(cy)["Green ink"].text, pages(ana)["Green ink"].text) == ("From somewhere.", "From [[The crypt]].")


@pytest.mark.case("C8")
def test_a_persons_card_is_the_npc_and_one_page_through_an_unmasking_and_a_deletion(table, ana, write, pages):
    card = write("Vassago", "He runs for mayor.", "NPCs", alias="Mr. Vee", hides="A demon", foe={"kind": "demon"})
    (npc,) = table.gm("bring_on", note=card).created
    assert (table[npc].name, table[npc].kind) == ("Vassago", "demon")
    assert table.refused("gm", "bring_on", note=card).code == "already_there"
    table.gm("tell_note", note=card)
    table.gm("say", speaker=card, text="Vote for me.")
    assert [(page.title, page.character) for page in pages(ana).values()] == [("Mr. Vee", npc)]
    assert "Vassago" not in table.everything_sent_to(ana)
    table.gm("reveal", character=npc, facets=["name", "nature"])
    table.insist("delete_character", character=npc)
    (page,) = pages(ana).values()
    assert (page.title, page.earlier_names, page.text) == ("Vassago", ("Mr. Vee",), "He runs for mayor.")
    assert [fact.text for fact in page.facts] == ["Vassago stands revealed: Demon."]


def test_a_card_and_its_npc_are_renamed_together_from_either_side(table, write):
    card = write("Shelley", topic="NPCs")
    (npc,) = table.gm("bring_on", note=card).created
    table.gm("write_note", note=card, title="Shelley Marsh")
    assert table[npc].name == "Shelley Marsh"
    table.set(npc, name="Michelle")
    assert table.state.story.notes[card].title == "Michelle"


def test_a_thread_closes_for_those_who_know_it(table, ana, ben, write, pages):
    promise = write("Lindsay’s favour", topic="Threads")
    table.gm("tell_note", note=promise, seat=ana)
    table.gm("close_thread", note=promise)
    assert pages(ana)["Lindsay’s favour"].closed
    assert table.live.recap(ana, 1).sections["Threads"] == ("Opened: Lindsay’s favour", "Closed: Lindsay’s favour")
    assert "favour" not in table.everything_sent_to(ben)


@pytest.mark.case("C7")
def test_a_suggestion_is_taken_in_one_tap_and_fishes_for_no_secret(table, ana, ben, write, pages):
    write("Vassago", topic="NPCs", alias="Mr. Vee")
    table.send(ana, "suggest", kind="person", title="Vassago", text="A friend of [[Vassago]]")
    assert table.prompts("suggestion", ben) == []
    table.gm("answer_suggestion", **table.prompts("suggestion")[0].option("take_suggestion").command)
    assert [(page.title, page.text) for page in pages(ben).values()] == [("Vassago", "A friend of Vassago")]


def test_prep_stays_out_of_the_log_of_play_and_can_still_be_undone(table):
    before, log = table.state, table.view().log
    written = table.gm("write_note", text="A plan")
    assert (table.view().log, table.log()[-1].lines[0].text) == (log, "Card written: A plan")
    table.undo(written)
    assert (table.state, list(table.view().log)) == (before, list(log))


def test_a_scene_lays_out_what_it_gathers_each_one_tap_from_being_told(table, ana, write):
    shelley, ink, gone = write("Shelley", topic="NPCs"), write("Green ink"), write("Gone")
    choice = {"text": "Tell [[Shelley]]?", "options": ["Yes", "No"]}
    scene = table.gm("prepare_scene", title="Mall", read_aloud="Neon.", cards=[shelley, ink, gone], choices=[choice])
    table.gm("delete_note", note=gone)
    table.gm("start_scene", scene=scene.created[0])
    assert (table.view(ana).scene_text, [one.name for one in table.state.story.cast.values()]) == (
        "Neon.",
        ["Ana", "Shelley"],
    )
    ready = table.view().moves_of("tell_note", "pose_choice")
    assert [move.label for move in ready] == ["Shelley", "Green ink", "Tell Shelley?"]
    for move in ready:
        table.gm(move.command["type"], **move.command)
    assert table.view().moves_of("tell_note", "pose_choice") == []
    assert table.prompts("choice", ana)[0].text == "Tell Shelley?"


def test_scenes_are_played_in_the_order_of_their_sessions(table):
    a, b, c = (
        table.gm("prepare_scene", title=title, session=session).created[0]
        for title, session in zip("ABC", (2, 0, 1), strict=True)
    )
    assert [scene.id for scene in table.view().desk.scenes] == [c, a, b]
    table.gm("move_scene", scene=b, before=c)
    assert [(scene.id, scene.session) for scene in table.view().desk.scenes] == [(b, 1), (c, 1), (a, 2)]
    assert table.view().moves_of("start_scene")[0].label == "Start B"


@pytest.mark.case("C8")
def test_a_card_of_no_kind_that_has_an_npcs_name_is_told_under_the_name_that_players_know(table, ana, write, pages):
    table.monster("vamp", name="Vassago", alias="Mr. Vee")
    write("The crypt", topic="Places")
    for card in (write("vassago", "Tall.", topic=""), write("The way to [[The crypt]]")):
        table.gm("tell_note", note=card)
    assert [(page.title, page.text) for page in pages(ana).values()] == [
        ("Mr. Vee", "Tall."),
        ("The way to somewhere", ""),
    ]


@pytest.mark.case("C7")
def test_a_cards_picture_is_told_and_passed_on_without_its_title(table, ana, ben, write):
    picture = add_picture(table, title="MARKER true form")
    table.gm("tell_note", note=write("A photo", picture=picture), seat=ana)
    assert (bool(table.live.image(ana, picture)), table.view(ben).pictures) == (True, ())
    assert table.refused(ben, "say", picture=picture).code == "no_such_picture"
    table.send(ana, "say", picture=picture, to=ben)
    table.send(ben, "say", picture=picture)
    assert [table.view(seat).on_show for seat in (ben, SCREEN)] == [picture] * 2
    assert [seat for seat in (ana, ben, SCREEN) if "MARKER" in table.everything_sent_to(seat)] == []


@pytest.mark.case("C19")
@pytest.mark.parametrize("whispered", [False, True])
def test_a_picture_that_was_passed_on_goes_when_its_showing_is_undone(table, ana, ben, whispered):
    picture = add_picture(table, title="The map")
    shown = table.gm("show_picture", picture=picture, seat=ana)
    table.send(ana, "say", picture=picture, to=ben if whispered else None)
    assert table.view(ben).pictures
    undone = table.undo(shown)
    assert [table.view(seat).pictures for seat in (ana, ben, SCREEN)] == [()] * 3
    table.undo(undone)
    assert table.view(ben).pictures


@pytest.mark.case("C8")
def test_telling_a_card_again_joins_no_alias_to_a_name(table, ana, write, pages):
    named, masked = write("Vassago", topic="NPCs"), write("Orobas", topic="NPCs")
    table.gm("tell_note", note=named)
    table.monster("vamp", name="Vassago", alias="Mr. Vee")
    gone = table.monster("vamp", name="Orobas", alias="Mr. O")
    table.gm("tell_note", note=masked)
    table.insist("delete_character", character=gone)
    for card in (named, masked):
        table.gm("tell_note", note=card, text="Ask [[Vassago]].")
    told = {title: page.text for title, page in pages(ana).items()}
    assert told == {"Vassago": "Ask [[Vassago]].", "Mr. O": "Ask [[Vassago]].", "Mr. Vee": ""}


@pytest.mark.case("C8")
def test_naming_a_relative_after_a_masked_npc_finds_nothing_out(table):
    cy = table.join("Cy")
    table.monster("vamp", name="Vassago", alias="Mr. Vee")
    table.send(cy, "build", fight="d6", sosh="d6", relatives=[{"name": "Vassago"}])
    (tie,) = table.view(cy).notebook.ties
    assert {tie.source, tie.target} == {"Cy", "Vassago"}


@pytest.mark.case("C19")
@pytest.mark.parametrize(("step", "still_known"), [(0, [False, False, False]), (1, [True, False, False])])
def test_passing_a_card_on_falls_with_the_telling_that_it_came_from(table, ana, ben, step, still_known):
    kim, (note,) = table.join("Kim"), table.gm("write_note", title="The key", text="Under the mat").created
    steps = table.gm("tell_note", note=note, seat=ana), table.send(ana, "pass_on", note=note, seat=ben)
    table.send(ben, "pass_on", note=note, seat=kim)
    assert "Ben passes on to Kim: The key" in table.refused("gm", "undo", entry=steps[step].number).items
    table.undo(steps[step])
    assert [note in table.state.story.notebook.cards_of(seat) for seat in (ana, ben, kim)] == still_known


@pytest.mark.case("C7")
@pytest.mark.parametrize("has_a_card", [False, True])
def test_the_edit_form_renames_someone_for_players_only_if_they_know_the_name(table, ana, write, pages, has_a_card):
    if has_a_card:
        write("Vassago", topic="NPCs", alias="Mr. Vee")
    vamp = table.monster("vamp", name="Vassago", alias="Mr. Vee")
    before = table.everything_sent_to(ana)
    table.set(vamp, name="Azazel")
    assert table.everything_sent_to(ana) == before
    table.gm("reveal", character=vamp, facets=["name"])
    table.set(vamp, name="Belial")
    assert {title: page.earlier_names for title, page in pages(ana).items()} == {"Belial": ("Mr. Vee", "Azazel")}


@pytest.mark.parametrize(("is_unmasked", "name"), [(True, "Vassago"), (False, "Mr. Vee")])
def test_deleting_an_npc_changes_nothing_that_players_would_be_told(table, ana, write, pages, is_unmasked, name):
    card, clue = write("Vassago", topic="NPCs", alias="Mr. Vee"), write("Ledger", "Signed by [[Vassago]].")
    (npc,) = table.gm("bring_on", note=card).created
    if is_unmasked:
        table.gm("reveal", character=npc, facets=["name"])
    table.gm("tell_note", note=clue, seat=ana)
    table.insist("delete_character", character=npc)
    assert (table.told(), table.told(ana)) == (["Vassago is deleted.", "Vassago leaves."], [f"{name} leaves."])
    desk = table.view().desk
    assert (desk.outdated, desk.aliases) == ({}, {} if is_unmasked else {card: name})
    table.gm("tell_note", note=clue)
    table.gm("tell_note", note=card)
    assert {title: page.text for title, page in pages(ana).items()} == {name: "", "Ledger": f"Signed by [[{name}]]."}


@pytest.mark.case("C8")
def test_a_new_alias_hides_someone_who_was_unmasked_and_deleted(table, ana, write):
    card = write("Vassago", topic="NPCs", alias="Mr. Vee")
    (npc,) = table.gm("bring_on", note=card).created
    table.gm("reveal", character=npc, facets=["name"])
    table.insist("delete_character", character=npc)
    table.gm("tell_note", note=card, alias="The janitor")
    assert table.state.story.notebook.cards_of(ana)[card].title == "The janitor"


def test_a_scenes_text_calls_those_who_come_on_what_the_players_will(table, ana, write):
    card, _ = write("Vassago", topic="NPCs", alias="Mr. Vee"), write("Orobas", topic="NPCs")
    scene = table.gm("prepare_scene", title="Dock", read_aloud="[[Vassago]] waits for [[Orobas]].", cards=[card])
    table.insist("start_scene", scene=scene.created[0])
    assert table.told(ana)[1:] == ["[[Mr. Vee]] waits for a certain person.", "Mr. Vee shows up."]


@pytest.mark.case("C17")
def test_only_the_gm_reads_which_cards_telling_was_undone(table, ana, write):
    table.undo(table.gm("tell_note", note=write("Ledger"), seat=ana))
    assert table.told() == ["the telling of “Ledger”"]
    assert "Ledger" not in table.told(ana)[0]


def test_a_scenes_text_has_the_alias_that_was_drawn(table, ana):
    foes = [{"kind": "vamp", "name": "Brent"}]
    (scene,) = table.gm("prepare_scene", title="Dock", read_aloud="[[Brent]] waits.", foes=foes).created
    (brent,) = table.gm("start_scene", scene=scene).created
    assert table.state.story.scene_text == f"[[{table[brent].alias}]] waits."


@pytest.mark.case("C7")
def test_a_link_to_an_npc_with_no_card_names_them_only_once_they_are_met(table, ana):
    vamp = table.monster("vamp", name="Vassago", alias="Mr. Vee", backstage=True)
    table.insist("say", text="Ask [[Vassago]].")
    assert table.told(ana) == ["Ask someone."]
    table.gm("move", character=vamp, place="scene")
    table.gm("say", text="Ask [[Vassago]].")
    assert table.told(ana) == ["Ask [[Mr. Vee]]."]


@pytest.mark.case("C8")
@pytest.mark.parametrize(("alias", "known"), [("", "Vassago"), ("Mr. Vee", "Mr. Vee")])
def test_the_gm_is_asked_before_a_new_alias_goes_on_a_card_that_someone_holds(table, ana, ben, write, alias, known):
    card = write("Vassago", topic="NPCs", alias=alias)
    table.gm("tell_note", note=card, seat=ana)
    table.gm("write_note", note=card, alias="The Moth")
    table.gm("tell_note", note=card, seat=ben)
    for whom in ({"seat": ana}, {}):
        assert list(table.refused("gm", "tell_note", note=card, **whom).items) == [f"{known} is the Moth"]


def test_vague_words_give_way_to_a_link_for_whoever_is_told_its_card(table, ana, ben, write, pages):
    jo, job, redone = write("Jo", topic="NPCs"), write("A job", "Find [[Jo]]."), write("A rumor", "[[Jo]] ran.")
    for card in (job, redone):
        table.gm("tell_note", note=card)
    table.gm("write_note", note=redone, text="[[Jo]] did it.")
    before, told = table.state, table.gm("tell_note", note=jo, seat=ana)
    assert [pages(seat)["A job"].text for seat in (ana, ben)] == ["Find [[Jo]].", "Find a certain person."]
    assert pages(ana)["A rumor"].text == "Someone ran."
    table.undo(told)
    assert table.state == before


@pytest.mark.parametrize("alias", ["Mr. Sunny", ""])
@pytest.mark.parametrize("facets", [["name", "nature"], ["nature"]])
def test_someone_deleted_comes_back_as_the_players_know_them(table, ana, write, pages, alias, facets):
    card = write("Count Vorlak", topic="NPCs", alias=alias, foe={"kind": "vamp"})
    (npc,) = table.gm("bring_on", note=card).created
    table.gm("reveal", character=npc, facets=facets)
    known_as = table[npc].public_name
    deletion = table.insist("delete_character", character=npc)
    (again,) = table.gm("bring_on", note=card).created
    assert (table.told(), table.told(ana)) == (["Count Vorlak shows up."], [f"{known_as} shows up."])
    assert sorted(table[again].revealed) == facets
    table.gm("tell_note", note=card)
    if "name" not in facets:
        table.gm("reveal", character=again, facets=["name"])
    assert [met.name for met in table.state.story.notebook.people.values()] == ["Count Vorlak"]
    table.undo(deletion)
    table.restart()
    assert [one.name for one in table.state.story.cast.values() if one.is_npc] == ["Count Vorlak"]


def test_someone_deleted_who_comes_back_in_a_new_disguise_shows_nothing(table, ana, write):
    card = write("Count Vorlak", topic="NPCs", alias="Mr. Sunny", foe={"kind": "vamp"})
    (npc,) = table.gm("bring_on", note=card).created
    table.gm("reveal", character=npc, facets=["name", "nature"])
    table.insist("delete_character", character=npc)
    table.gm("write_note", note=card, alias="Lifeguard")
    (again,) = table.gm("bring_on", note=card).created
    assert (table.told(ana), table[again].revealed) == (["Lifeguard shows up."], ())
    assert again != npc


def test_a_scenes_own_place_is_fitted_to_the_sentence(table, ana, write):
    card = write("The boiler room", topic="Places")
    scene = table.gm("prepare_scene", title="Boiler room", read_aloud="Go down to [[The boiler room]].", cards=[card])
    table.gm("start_scene", scene=scene.created[0])
    assert table.told(ana)[1] == "Go down to the boiler room."


def test_starting_a_scene_asks_about_a_link_that_would_be_vague(table):
    card = table.gm("write_note", title="The ice house", topic="place").created[0]
    scene = table.gm("prepare_scene", title="Frost", read_aloud="Kyle hangs in [[The ice house]].").created[0]
    question = table.refused("gm", "start_scene", scene=scene)
    assert (question.code, question.items) == ("reworded", ("Kyle hangs in a certain place.",))
    table.undo(table.gm("start_scene", scene=scene, read_aloud="Kyle hangs in [[The ice house|the cold]]."))
    table.insist("delete_note", note=card)
    assert table.refused("gm", "start_scene", scene=scene).items == question.items


@pytest.mark.case("C7")
def test_a_card_told_to_each_player_in_private_is_not_named_on_the_screen_by_itself(table, ana, ben, write, pages):
    ledger = write("Ledger")
    table.gm("tell_note", note=write("Boathouse", "[[Ledger]] is under the floor."))
    for seat in (ana, ben):
        table.gm("tell_note", note=ledger, seat=seat)
    assert ["Ledger" in pages(seat)["Boathouse"].text for seat in (ana, ben, SCREEN)] == [True, True, False]

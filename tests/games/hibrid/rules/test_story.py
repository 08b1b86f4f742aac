"""The Cove's people and Aspects in the story that every game shares."""

import pytest

from tests.support.cove import ZOE


def page(table, seat, title):
    return table.view(seat).notebook.titled(title)


@pytest.fixture
def card(table):
    fields = {"title": "Silas Voss", "alias": "The man in the slicker", "hides": "Set the cannery fire"}
    return table.gm("write_note", topic="NPCs", **fields).created[0]


@pytest.mark.rule("V9")
def test_family_from_the_builder_are_people_with_ties_whom_no_other_player_knows(table, ben):
    seat = table.join("Zoë")
    table.send(seat, "build", **ZOE, **{"relatives.1.name": "Pia", "relatives.1.tie": "little sister"})
    (tie,) = table.view(seat).notebook.ties
    assert (tie.source, tie.words, tie.target) == ("Zoë", "little sister", "Pia")
    assert page(table, seat, "Pia").kind == "person"
    assert "Pia" not in table.everything_sent_to(table.seat(ben))


def test_readings_and_visions_are_in_the_notebook_and_recap_of_those_who_had_them(table, ben):
    wren, indira = table.student("Wren", "Read Thoughts", RSIL=3), table.student("Indira", "Precognition")
    table.gm("start_session")
    table.gm("allow_aspect", use=table.use(wren, target=table.adult(), text="Why?"), text="Matches")
    table.gm("allow_aspect", use=table.use(indira, text="The ferry"), text="A wet coat")
    table.gm("end_session")
    table.gm("start_session")
    for character, seen in (
        (wren, ["Mr. Voss’s surface thoughts. “Why?” Matches"]),
        (indira, ["Precognition: The ferry: A wet coat"]),
        (ben, []),
    ):
        view = table.view(table.seat(character))
        assert [kept.text for kept in view.notebook.readings] == seen
        assert [*view.previously.sections.get("Readings and visions", ())] == seen


def test_someone_with_an_alias_keeps_their_name_through_all_of_play_until_it_is_revealed(table, card, ana):
    wren, seat = table.student("Wren", "Read Thoughts", RSIL=3), table.seat(ana)
    voss = table.gm("bring_on", note=card).created[0]
    (secret,) = table[voss].secrets
    assert secret.text == "Set the cannery fire"
    table.gm("say", speaker=card, text="Evening")
    table.gm("tell_note", note=card)
    table.gm("reveal_secret", character=voss, secret=secret.id, seat=seat)
    table.gm("allow_aspect", use=table.use(wren, target=voss), text="Rain")
    table.gm("set_order", characters=[voss, ana])
    assert "Voss" not in table.preview(seat, "attempt", character=ana, using="Geek", target=voss).model_dump_json()
    table.by(voss, "attempt", using="STR", target=ana, damage="1")
    table.by(ana, "attempt", using="STR", target=voss, damage="Something harmless")
    for character in (ana, wren):
        assert "Voss" not in table.everything_sent_to(table.seat(character))

    table.gm("reveal", character=voss, facet="name")
    assert table.told(seat) == ["The man in the slicker turns out to be Silas Voss."]
    known = page(table, seat, "Silas Voss")
    assert known.earlier_names == ("The man in the slicker",)
    assert [fact.text for fact in known.facts] == ["The truth about Silas Voss: Set the cannery fire"]


@pytest.mark.parametrize("way", ["written later", "typed by name", "several", "renamed"])
def test_a_cards_alias_holds_however_its_npc_comes_about(table, ana, card, way):
    if way == "written later":
        npc = table.gm("add_npc", kind="adult", name="Ida Voss", backstage=True).created[0]
        table.gm("write_note", topic="NPCs", title="Ida Voss", alias="A woman")
        table.gm("move", character=npc, place="scene")
    elif way == "renamed":
        table.set(table.adult("A stranger"), name="Silas Voss")
    else:
        table.gm("add_npc", kind="adult", name="Silas Voss", count=2 if way == "several" else 1)
    assert table.play(table.seat(ana)).figures[1:]
    assert "Voss" not in table.everything_sent_to(table.seat(ana))


def test_renaming_an_npc_renames_their_card_and_its_links(table, card):
    table.gm("write_note", topic="Clues", text="Dropped by [[Silas Voss]]")
    table.set(table.gm("bring_on", note=card).created[0], name="Silas Crane", alias="The fisherman")
    person, clue = table.view().desk.notes
    assert (person.title, person.alias, clue.text) == ("Silas Crane", "The fisherman", "Dropped by [[Silas Crane]]")


def test_an_npc_who_is_kept_is_kept_on_their_card(table, card):
    voss = table.gm("bring_on", note=card).created[0]
    table.set(voss, bonuses={"ARMV": 3})
    stats = table.sheet(voss).stats
    table.gm("keep_npc", character=voss)
    table.gm("delete_character", character=voss)
    assert table.play().people == ()
    assert table.sheet(table.gm("bring_on", note=card).created[0]).stats == stats


def test_a_ready_made_student_brings_family(table):
    cy = table.join("Cy")
    (build,) = (move.command for move in table.view(cy).moves if move.label == "Be Mateo")
    table.send(cy, "build", **{name: value for name, value in build.items() if name != "type"})
    assert [(tie.words, tie.target) for tie in table.view(cy).notebook.ties] == [("little sister", "Luz")]
    assert (table.view("screen").notebook.pages, table.view("screen").notebook.ties) == ((), ())


@pytest.mark.parametrize(
    ("text", "crowd"), [("A junior, and the coach’s son", "teen"), ("Every student fears him. %%A boy once%%", "man")]
)
def test_someone_whose_card_calls_them_a_student_comes_on_as_one(table, text, crowd):
    card = table.gm("write_note", topic="NPCs", title="Kit Marlow", text=text).created[0]
    (npc,) = table.gm("bring_on", note=card).created
    assert table.view().faces[npc].startswith(crowd)


@pytest.mark.case("C7")
def test_a_reading_is_on_its_subjects_page_for_the_reader_alone_and_through_an_unmasking(table, card, ben):
    wren, (voss,) = table.student("Wren", "Read Thoughts", RSIL=3), table.gm("bring_on", note=card).created
    table.gm("allow_aspect", use=table.use(wren, target=voss, text="Why?"), text="Matches")

    def facts(name):
        return [[fact.text for fact in page(table, table.seat(reader), name).facts] for reader in (wren, ben)]

    expected = [["The man in the slicker’s surface thoughts. “Why?” Matches"], []]
    assert facts("The man in the slicker") == expected
    table.gm("reveal", character=voss, facet="name")
    assert facts("Silas Voss") == expected


@pytest.mark.case("C7")
def test_a_rename_is_news_only_of_someone_who_stays_unmasked(table, card, ben):
    seat, voss, (masked,) = table.seat(ben), table.adult(), table.gm("bring_on", note=card).created
    table.set(voss, name="Mr. Hale")
    assert page(table, seat, "Mr. Hale").earlier_names == ("Mr. Voss",)
    table.set(masked, name="Silas Crane")
    table.gm("write_note", topic="NPCs", title="Mr. Hale", alias="The janitor")
    table.set(voss, name="Agent Crane")
    assert "Crane" not in table.everything_sent_to(seat)


def test_someone_who_was_unmasked_and_deleted_comes_back_under_their_name(table, ana):
    (card,) = table.gm("write_note", topic="NPCs", title="Voss", alias="The Man in Oilskins").created
    (voss,) = table.gm("bring_on", note=card).created
    table.gm("reveal", character=voss, facet="name")
    table.gm("delete_character", character=voss)
    table.gm("bring_on", note=card)
    assert table.told(table.seat(ana)) == ["Voss shows up."]


@pytest.mark.parametrize(("face", "outcome"), [(1, "fails"), (20, "works")])
def test_a_recap_says_how_an_aspect_that_was_rolled_for_came_out(table, face, outcome):
    wren = table.student("Wren", "Read Thoughts", RSIL=3)
    use = table.use(wren, target=table.adult("Dee"))
    table.gm("test_aspect", use=use, difficulty=20)
    table.send(table.seat(wren), "roll_task", task=use, face=face)
    told = table.live.recap(table.seat(wren), table.state.story.session).account[-1].text
    assert f"You try Read Thoughts on Dee, and it {outcome}." in told


@pytest.mark.parametrize(("then", "told"), [("", "a fight with Quill."), ("death", None), ("scene", None)])
def test_a_session_ends_in_a_fight_only_with_a_foe_who_is_still_in_it(table, ben, then, told):
    table.gm("start_session")
    quill, _ = table.adult("Quill"), table.adult("Dee")
    table.gm("roll_order")
    attack = table.gm("attempt", character=quill, using="STR", target=ben, damage="1", face=20)
    table.send(table.seat(ben), "oppose", task=attack.created[0], face=1)
    if then == "death":
        table.insist("set_fate", character=quill, fate="dead")
    if then == "scene":
        table.gm("set_scene", title="The diner")
    table.insist("end_session")
    text = table.live.recap(table.seat(ben), table.state.story.session).account[-1].text
    assert (text.partition("in the middle of ")[2] or None) == told


def told_to(table, seat):
    return " ".join(chapter.text for chapter in table.live.recap(seat, table.state.story.session).account)


def test_a_recap_does_not_leave_dead_someone_who_was_put_back(table, ben):
    for character in (ben, table.adult("Quill")):
        table.insist("set_fate", character=character, fate="dead")
        table.insist("set_fate", character=character)
    assert ["Ben is back." in told_to(table, "gm"), "Quill is back." in told_to(table, "gm")] == [True, True]


def test_a_truth_that_went_on_to_everyone_is_recapped_once_and_as_everyones(table, ben):
    quill = table.adult("Quill", secret="He sank it.")
    for seat in (table.seat(ben), None):
        table.gm("reveal_secret", character=quill, secret=table[quill].secrets[0].id, seat=seat)
    assert [told_to(table, seat).count("He sank it.") for seat in ("gm", table.seat(ben))] == [1, 1]


def test_a_fight_is_recapped_in_the_order_in_which_it_went(table, ana, ben):
    boy, porter = table.adult("Clay boy"), table.adult("The Porter")

    def roll(character, target, **fields):
        return table.insist("attempt", character=character, using="STR", target=target, difficulty=9, face=20, **fields)

    table.undo(table.undo(roll(ben, boy, damage="12")))
    roll(ana, porter, damage="1")
    roll(ben, porter)
    roll(ana, porter, what="slip past")
    assert " ".join(told_to(table, table.seat(ben)).split()).endswith(
        "You hit Clay boy, who goes down, unconscious and bleeding. Ana attacks the Porter, and hits. "
        "You take on the Porter, and succeed. Ana tries “slip past” on the Porter, and it works."
    )


def test_only_its_user_is_told_that_an_aspect_was_why_they_collapsed(table, ben):
    wren = table.student("Wren", "Read Thoughts")
    table.harm(wren, 9)
    table.insist("allow_aspect", use=table.use(wren, target=table.adult()), text="Guilt")
    assert told_to(table, table.seat(wren)).endswith("Guilt.\n\nYour collapse comes from the strain of Read Thoughts.")
    assert "Wren collapses, unconscious" in told_to(table, table.seat(ben))
    assert "strain" not in told_to(table, table.seat(ben))


@pytest.mark.parametrize("hides", ["He rang the bell.", ""])
def test_a_secret_stays_known_through_a_deletion(table, ben, hides):
    (card,) = table.gm("write_note", topic="NPCs", title="Varga", hides=hides).created
    (varga,) = table.gm("bring_on", note=card).created
    (secret,) = table[varga].secrets
    table.gm("reveal_secret", character=varga, secret=secret.id, seat=table.seat(ben))
    table.gm("delete_character", character=varga)
    (again,) = table.gm("bring_on", note=card).created
    assert [(held.text, held.known_to) for held in table[again].secrets] == [(secret.text, (table.seat(ben),))]

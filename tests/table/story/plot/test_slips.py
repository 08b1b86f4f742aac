"""A GM reads true names all evening, and types them without thinking."""

import pytest

from homeroom.table.core.refusal import Refusal
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C17")


def texts(table, seat):
    return [line.text for entry in table.view(seat).log for line in entry.lines]


def asked(table, command, **fields):
    with pytest.raises(Refusal) as refusal:
        table.gm(command, **fields)
    assert refusal.value.code == "names_the_masked"
    return list(refusal.value.items)


@pytest.fixture
def masked():
    table = ValleyTable(None)
    ana = table.join("Ana")
    return table, ana, table.gm("add_monster", kind="vamp", name="Brent", alias="Pale guy").created[0]


def test_the_gm_is_asked_before_saying_the_name_of_someone_masked(masked):
    table, ana, _ = masked
    assert len(named := asked(table, "say", text="Brent smiles.")) == 1
    assert named[0].casefold() == "brent, whom they know as pale guy"
    assert "Brent" not in table.view(ana).model_dump_json()
    table.insist("say", text="Brent smiles.")
    assert texts(table, ana)[-1] == "Brent smiles."


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("set_clock", {"title": "Brent feeds", "segments": 4, "shown": True}),
        ("pose_choice", {"text": "Follow Brent?", "options": [{"text": "Yes"}, {"text": "No"}]}),
        ("pose_choice", {"text": "Well?", "options": [{"text": "Follow Brent"}, {"text": "Stay"}]}),
        ("edit_recap", {"session": 1, "text": "Brent got away."}),
        ("jot", {"text": "Watch Brent.", "shared": True}),
    ],
)
def test_the_gm_is_asked_wherever_players_would_read_the_name_and_an_undo_takes_it_away(masked, command, fields):
    table, ana, _ = masked
    assert asked(table, command, **fields)
    table.undo(table.insist(command, **fields))
    assert "Brent" not in table.everything_sent_to(ana)


def test_the_gm_is_asked_of_a_clock_when_it_is_shown_or_renamed_and_of_a_reason_for_pops(masked):
    table, ana, _ = masked
    hidden = table.gm("set_clock", title="Brent feeds", segments=4).created[0]
    shown = table.gm("set_clock", title="Dusk", segments=4, shown=True).created[0]
    assert asked(table, "set_clock", clock=hidden, shown=True)
    assert asked(table, "set_clock", clock=shown, title="Brent wakes")
    assert asked(table, "award_pops", seat=ana, reason="Stood up to Brent")
    table.insist("set_clock", clock=hidden, shown=True)
    table.gm("tick_clock", clock=hidden)


@pytest.mark.parametrize(
    ("name", "typed"), [("Brent", "brent smiles"), ("Renée", "Renee smiles."), ("DeWitt", "Dewitt!")]
)
def test_the_gm_is_asked_of_a_name_in_small_letters_or_with_no_accent(name, typed):
    table = ValleyTable(None)
    table.gm("add_monster", kind="vamp", name=name, alias="Pale guy")
    assert asked(table, "say", text=typed) == [f"{name}, whom they know as Pale guy"]


def test_nothing_is_asked_of_an_ordinary_word_that_is_also_the_name():
    table = ValleyTable(None)
    table.gm("add_monster", kind="vamp", name="Will", alias="Pale guy")
    table.gm("say", text="It will be dark soon.")
    assert asked(table, "say", text="Will smiles.")


def test_nothing_is_asked_of_a_longer_word_a_link_or_a_player(masked):
    table, ana, _ = masked
    table.gm("say", text="[[Brent]] is from Brentwood.")
    table.send(ana, "say", text="Is that Brent?")
    assert texts(table, ana)[-2:] == ["[[Pale guy]] is from Brentwood.", "Is that Brent?"]


def test_the_gm_is_asked_before_a_scene_reads_out_the_name_of_someone_masked(masked):
    table, _, _ = masked
    assert asked(table, "start_scene", scene=table.gm("prepare_scene", read_aloud="Brent waits.").created[0])


def test_the_gm_is_asked_before_a_card_is_told_under_an_alias_with_its_true_name_in_it(table):
    ana = table.join("Ana")
    card = {"topic": "NPCs", "title": "Sister Agnes", "alias": "The Moth", "text": "Agnes keeps bees."}
    assert asked(table, "tell_note", note=table.gm("write_note", **card).created[0], seat=ana) == [
        "Sister Agnes, whom they know as the Moth"
    ]


def test_a_link_to_a_masked_npc_who_was_deleted_gives_no_name_away(masked):
    table, ana, brent = masked
    table.gm("delete_character", character=brent)
    table.insist("say", text="[[Brent]] is gone.")
    assert "Brent" not in table.view(ana).model_dump_json()


def test_deleting_a_masked_person_or_their_card_unmasks_nobody(masked):
    table, ana, vamp = masked
    card = table.gm("write_note", topic="NPCs", title="Marla Voss", alias="Nurse Kay", text="Kind.").created[0]
    table.gm("tell_note", note=card, seat=ana)
    table.insist("delete_note", note=card)
    table.insist("delete_character", character=vamp)
    assert "Nurse Kay" in asked(table, "say", text="Marla Voss waves.")[0]
    assert "Pale guy" in asked(table, "say", text="Brent waves.")[0]
    table.gm("write_note", topic="NPCs", title="Marla Voss")
    table.gm("say", text="Marla Voss waves.")


def test_a_comment_in_what_the_gm_says_is_cut_only_if_it_is_closed(table):
    ana = table.join("Ana")
    table.gm("say", text="It is red. %%It is blood.%%")
    table.gm("say", text="All 50%% off.")
    assert texts(table, ana)[-2:] == ["It is red.", "All 50%% off."]


def test_a_person_whose_title_has_a_link_is_not_brought_on_under_it(table):
    card = table.gm("write_note", topic="NPCs", title="[[Azazel]]’s driver").created[0]
    with pytest.raises(Refusal, match="can’t hold a link"):
        table.gm("bring_on", note=card)


def test_an_npc_takes_no_comment_from_their_cards_new_title(table, write):
    table.gm("bring_on", note=(card := write("Brent", topic="NPCs")))
    assert table.refused("gm", "write_note", note=card, title="Brent %%the vamp%%").code == "not_a_name"


def test_a_character_that_the_gm_builds_for_a_player_has_no_comments(either_game):
    table = either_game
    ana, fields = table.join("Ana"), dict(table.live.game.ready_made(table.state.story)[0].command)
    table.gm(fields.pop("type"), **fields | {"seat": ana, "looks": "Tall. %%Adopted%%"})
    assert table.state.story.own_character(ana).texts["looks"] == "Tall."


def test_undone_talk_leaves_every_page_but_its_speakers_and_the_gms(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    table.undo(table.send(ana, "say", text="I took the key."))
    assert texts(table, ben)[-2:] == ["This was taken back.", "something that was said"]
    assert texts(table, ana)[-2:] == ["I took the key.", "something that was said"]
    assert texts(table, "gm")[-2:] == ["I took the key.", "Ana: I took the key."]


@pytest.mark.parametrize("text", ["Varga smiles.", "Those are Varga’s keys."])
def test_a_surname_is_a_true_name_too(text):
    table = ValleyTable(None)
    table.gm("add_monster", kind="vamp", name="Coach Varga", alias="The Night Clerk")
    assert asked(table, "say", text=text) == ["Coach Varga, whom they know as the Night Clerk"]
    assert asked(table, "tell_note", note=table.gm("write_note", topic="Clues", title=text).created[0])
    assert table.gm("say", text="Coach Lee is at the night desk.").lines


def test_undoing_an_unmasking_takes_back_what_has_used_the_name_since(masked):
    table, ana, brent = masked
    letter = table.gm("write_note", topic="Clues", title="A letter", text="Signed by [[Brent]].").created[0]
    unmasking = table.gm("reveal", character=brent, facets=["name"])
    table.gm("say", speaker=brent, to=ana, text="So now you know.")
    table.gm("say", text="It rains.")
    table.gm("tell_note", note=letter)
    before = table.state
    with pytest.raises(Refusal) as refusal:
        table.gm("undo", entry=unmasking.number)
    assert list(refusal.value.items) == ["Brent to Ana: So now you know."]
    undo = table.undo(unmasking)
    assert "Brent" not in table.view(ana).model_dump_json()
    assert "It rains." in texts(table, ana)
    table.undo(undo)
    assert table.state == before


@pytest.mark.parametrize("redone", [False, True])
def test_narration_and_a_clocks_words_go_with_an_unmasking_too(table, redone):
    ana, silas = table.join("Ana"), table.gm("add_monster", kind="vamp", name="Silas Crowe", alias="Van Man").created[0]
    clock = table.gm("set_clock", title="Soon", segments=2, words=["[[Silas Crowe]] starts the van."]).created[0]
    unmasking = table.gm("reveal", character=silas, facets=["name"])
    if redone:
        unmasking = table.undo(table.undo(unmasking))
    table.gm("say", text="[[Silas Crowe]] grins.")
    table.gm("say", text="Crowe spits.")
    table.gm("tick_clock", clock=clock)
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    assert list(table.refused("gm", "undo", entry=unmasking.number).items) == [
        "Principal: Silas Crowe grins.",
        "Principal: Crowe spits.",
        "Silas Crowe starts the van.",
    ]
    table.undo(unmasking)
    assert "Crowe" not in table.everything_sent_to(ana)


@pytest.mark.parametrize("command", ["jot", "write_journal"])
def test_no_question_about_a_name_quotes_a_players_private_writing_or_depends_on_it(masked, command):
    table, ana, brent = masked
    unmasking = table.gm("reveal", character=brent, facets=["name"])
    table.send(ana, command, text="I work for Brent.")
    table.gm("undo", entry=unmasking.number)
    assert asked(table, "set_clock", title="Brent feeds", segments=4, shown=True)


def test_redoing_an_unmasking_takes_the_place_of_a_later_one(masked):
    table, ana, brent = masked
    undo = table.undo(table.gm("reveal", character=brent, facets=["name"]))
    table.gm("reveal", character=brent, facets=["name"])
    table.undo(undo)
    lines = (line for entry in table.view(ana).log for line in entry.lines if not (line.struck or line.label))
    assert [line.text for line in lines if "turns out" in line.text] == ["Pale guy turns out to be Brent."]


def test_what_an_undo_would_take_is_listed_without_a_links_brackets(table):
    table.join("Ana")
    table.gm("tell_note", note=table.gm("write_note", topic="Places", title="Skull Hill").created[0])
    clock = table.gm("set_clock", title="Soon", segments=2, words=["[[Skull Hill]] wakes."]).created[0]
    tick = table.gm("tick_clock", clock=clock)
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    assert "[[" not in (listed := " ".join(table.refused("gm", "undo", entry=tick.number).items))
    assert "Skull Hill wakes." in listed


def test_an_unmasking_stands_once_play_has_gone_on_under_the_name(masked):
    table, _, brent = masked
    unmasking = table.gm("reveal", character=brent, facets=["name"])
    table.gm("move", character=brent, place="backstage")
    entrance = table.gm("move", character=brent, place="scene")
    refusal = table.refused("gm", "undo", entry=unmasking.number)
    assert (refusal.code, refusal.confirm, "Brent" in refusal.message) == ("name_is_out", None, True)
    table.undo(entrance)
    table.undo(unmasking)
    assert table[brent].public_name != "Brent"


def test_what_the_table_wrote_goes_back_to_the_alias_with_no_question(masked):
    table, ana, brent = masked
    unmasking = table.gm("reveal", character=brent, facets=["name"])
    leaving = table.gm("move", character=brent, place="backstage")
    table.gm("undo", entry=unmasking.number)
    assert "Pale guy leaves." in texts(table, ana)
    table.undo(leaving)
    assert "Brent" not in table.view(ana).model_dump_json() + str(table.log(ana))


def test_a_scene_names_only_the_untold_place_that_is_in_its_title(table):
    ana = table.join("Ana")
    cards = [table.gm("write_note", topic="Places", title=title).created[0] for title in ("Rewind Video", "Crypt")]
    cards += table.gm("write_note", topic="NPCs", title="Kip", alias="Clerk").created
    (scene,) = table.gm("prepare_scene", title="Cryptic signs at Rewind Video", cards=cards).created
    text, before = "[[Kip]] dozes at [[Rewind Video]], over [[Crypt]].", table.state
    seen = table.preview("gm", "prepare_scene", scene=scene, read_aloud=text)
    assert (seen.vague, table.state) == (("Crypt",), before)
    table.insist("start_scene", scene=scene, read_aloud=text)
    assert table.view(ana).scene_text == seen.text == "[[Clerk]] dozes at Rewind Video, over a certain place."


def test_the_gm_sees_who_wrote_each_message_from_an_unknown_sender(table):
    ana = table.join("Ana")
    for name in ("Jenny", "Varga"):
        card = table.gm("write_note", topic="NPCs", title=name).created[0]
        table.gm("say", speaker=card, unknown="Unknown number", to=ana, text="Help.")
    (thread,) = table.view().threads
    assert [*thread.behind.values()] == ["Jenny, as Unknown number", "Varga, as Unknown number"]
    assert "Jenny" not in table.view(ana).model_dump_json()


def test_a_link_in_a_clock_or_a_consequence_follows_a_rename(table):
    ana = table.join("Ana")
    quill = table.gm("write_note", topic="NPCs", title="Father Quill", alias="The Stranger").created[0]
    table.gm("tell_note", note=quill)
    clock = table.gm("set_clock", title="Soon", segments=2, words=["[[Father Quill]] strikes."]).created[0]
    options = [{"text": "Run", "consequence": "[[Father Quill]] finds you.", "session": 2}, "Hide"]
    choice = table.gm("pose_choice", text="Well?", options=options).created[0]
    table.send(ana, "vote", choice=choice, option=0)
    table.gm("write_note", note=quill, title="Brother Pen")
    table.gm("end_session")
    table.gm("start_session")
    table.gm("tick_clock", clock=clock)
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    table.gm("settle_consequence", choice=choice, tell=True)
    assert {"[[The Stranger]] strikes.", "[[The Stranger]] finds you."} <= set(texts(table, ana))


def test_a_link_that_leads_nowhere_is_vague_unless_its_reader_has_heard_the_name(masked):
    table, ana, _ = masked
    table.insist("say", text="[[Pale guy]] has [[Brennt]].")
    assert texts(table, ana)[-1] == "[[Pale guy]] has something."


def test_nothing_is_asked_of_a_written_mysterys_own_scenes():
    table = ValleyTable(None)
    table.gm("write_episode", seed=0)
    (showdown,) = (scene for scene in table.state.story.scenes.values() if scene.title == "The showdown")
    table.gm("start_scene", scene=showdown.id)
    assert table.view().scene == "The showdown"
    culprit = next(one.name for one in table.state.story.cast.values() if one.name.startswith("The real "))
    assert asked(table, "say", text=f"{culprit} smiles.")


def test_the_gm_is_asked_of_a_name_that_someone_had_behind_the_mask(masked):
    table, _, brent = masked
    for name in "Lucian", "Orlok":
        table.gm("edit_character", character=brent, name=name)
    for name in "Brent", "Lucian":
        assert asked(table, "say", text=f"{name} smiles.")[0].startswith("Orlok, whom")


def test_the_gm_is_asked_of_a_misspelt_name_and_not_of_an_ordinary_word_or_another_name(masked):
    table, _, _ = masked
    for text in "Brnet smiles.", "You see Brant.", "Brentt!":
        assert asked(table, "say", text=text)
    table.gm("write_note", topic="NPCs", title="Brant")
    table.gm("say", text="Bent double, he pays the Rent on a bent bike. You see Brant.")


def test_an_undo_that_would_leave_the_name_out_is_refused_before_it_is_asked_about(masked):
    table, _, brent = masked
    unmasking = table.gm("reveal", character=brent, facets=["name"])
    table.gm("say", text="Brent grins.")
    table.gm("move", character=brent, place="backstage")
    table.gm("move", character=brent, place="scene")
    assert table.refused("gm", "undo", entry=unmasking.number).code == "name_is_out"


def test_undoing_an_unmasking_says_which_card_a_player_handed_over(masked):
    table, ana, brent = masked
    ben, unmasking = table.join("Ben"), table.gm("reveal", character=brent, facets=["name"])
    card = table.gm("write_note", title="A letter", text="From Brent.").created[0]
    table.gm("tell_note", note=card, seat=ana)
    table.send(ana, "pass_on", note=card, seat=ben)
    items = table.refused("gm", "undo", entry=unmasking.number).items
    assert items == ("A letter: From Brent.", "Ana passes on to Ben: A letter")

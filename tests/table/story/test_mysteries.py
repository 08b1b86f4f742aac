"""A human GM's mysteries: written for them or by them, run from scenes, saved and loaded."""

import re
import tomllib
from pathlib import Path

import pytest

from homeroom.games import GAMES
from homeroom.table.episode.duty import other_duties
from homeroom.table.story.case.case import case_with, mysteries
from homeroom.table.story.prep.packs import as_toml, desk_of
from homeroom.table.story.prep.printed_cards import handout, whole_card
from homeroom.web.drawing.painter import Painter
from tests.support.desk import desk_painter
from tests.support.episodes import Evening
from tests.support.tables import Table

MANUAL = (Path(__file__).parents[3] / "docs/episodes.md").read_text("utf-8")
TROPHY = re.search(r"^```toml\n(# trophy.toml.*?)^```", MANUAL, re.M | re.S)[1]
VALLEY = "sweet-valley-hell"


def table_of(game=VALLEY):
    return Table(game=game)


@pytest.fixture
def desk():
    table = table_of()
    table.gm("load_pack", text=TROPHY)
    return table


def cases(table):
    cards = table.state.story.notes.values()
    return [case_with(head, cards) for head in mysteries(cards)]


def problems(table):
    return [
        problem for case in cases(table) for problem in table.live.game.problems_with(table.state.story, case.cards)
    ]


def card(table, title, which=0):
    return [note for note in table.state.story.notes.values() if note.title == title][which]


def scene(table, title, which=0):
    return [scene for scene in table.state.story.scenes.values() if scene.title == title][which]


def saved(table):
    return as_toml(table.live.game.saved_pack(table.state.story, "Thursday"))


def drawn(paint, table, seat="gm"):
    return str(paint(table.view(seat)))


@pytest.mark.case("C16")
@pytest.mark.parametrize("game", [key for key, game in GAMES.items() if game.episodes])
def test_written_episodes_differ_and_go_into_a_pack_and_back_unchanged(game):
    table, other = table_of(game), table_of(game)
    empty = table.state
    first = table.gm("write_episode")
    table.undo(first)
    assert table.state == empty
    for _ in range(3):
        table.gm("write_episode")
    assert len({case.mystery.plot for case in cases(table)}) == 3
    assert problems(table) == []
    pack, before = saved(table), table.state.story
    assert "draft" not in tomllib.loads(pack)
    other.gm("load_pack", text=pack)
    assert saved(other) == pack
    table.gm("load_pack", text=pack)
    assert table.state.story == before


def test_a_written_episode_keeps_out_what_the_table_does_and_tells_players_nothing():
    table = table_of()
    ana = table.join("Ana")
    table.send(ana, "add_boundary", kind="veil", text="death")
    before = table.everything_sent_to(ana)
    for _ in range(3):
        table.gm("write_episode")
    assert not any("Death" in case.mystery.topics for case in cases(table))
    assert table.everything_sent_to(ana) == before


def test_a_pack_with_no_scenes_gets_them_once_and_only_where_there_is_a_gm(desk):
    titles = [one.title for one in desk.state.story.scenes.values()]
    assert titles == [
        *("The Trophy", "What everyone knows", "The gym", "The band room", "A note in your locker", "Something small"),
        *("The accusation", "The showdown", "The epilogue"),
    ]
    gathered = [desk.state.story.notes[id].title for id in scene(desk, "The gym").cards]
    assert gathered == ["The gym", "Dana Pike", "Chocolate thumbprints", "The long walk"]
    (choice,) = scene(desk, "A note in your locker").choices
    assert choice.options[0].scene == scene(desk, "The accusation").id
    assert [clock.title for clock in desk.state.story.clocks.values()] == ["The pep rally"]
    before = desk.state.story
    desk.gm("load_pack", text=TROPHY)
    assert desk.state.story == before
    evening = Evening(VALLEY)
    evening.gm("load_pack", text=TROPHY)
    assert not evening.state.story.scenes


@pytest.mark.case("C7")
def test_the_gm_sees_a_part_wherever_the_card_is_and_no_player_does(desk):
    ana, milo = desk.join("Ana"), card(desk, "Milo Finch")
    desk.gm("start_scene", scene=scene(desk, "The band room").id)
    for note in list(desk.state.story.notes.values()):
        desk.gm("tell_note", note=note.id)
    printed = whole_card(desk.state.story, milo).never_told
    assert printed["A lie?"] == "Yes. It is broken by *A dusty tuba*."
    for page in (
        drawn(Painter(desk.live.game, ()), desk),
        drawn(desk_painter(desk, "card", milo.id), desk),
        str(printed),
    ):
        assert "I was practising" in page
        assert "The culprit" in page
    assert (
        whole_card(desk.state.story, card(desk, "Chocolate thumbprints")).never_told["Rules out"] == "Dana Pike (who)."
    )
    for page in (desk.everything_sent_to(ana), str(handout(desk.state.story, milo))):
        assert not re.search("I was practising|The culprit|Rules out|broken by", page)


def test_two_mysteries_that_share_a_title_and_their_people_both_work(desk):
    desk.gm("load_pack", text=(second := TROPHY.replace("I was practising", "I was asleep by")))
    before = desk.state.story
    desk.gm("load_pack", text=second)
    assert desk.state.story == before
    assert [case.title for case in cases(desk)] == ["The Trophy", "The Trophy (2)"]
    assert problems(desk) == []
    for which, words in enumerate(("I was practising", "I was asleep")):
        desk.gm("start_scene", scene=scene(desk, "The band room", which).id)
        assert words in drawn(Painter(desk.live.game, ()), desk)
        assert words in drawn(desk_painter(desk, "title", f"Milo Finch\t{card(desk, 'The gym', which).id}"), desk)
    first = cases(desk)[0].cards
    desk.gm("write_note", note=card(desk, "Milo Finch", 1).id, title="Otto Finch")
    assert (cases(desk)[0].cards, cases(desk)[1].answer("who"), problems(desk)) == (first, "Otto Finch", [])
    assert ["[[Otto Finch]]" in scene(desk, "The band room", which).text for which in (0, 1)] == [False, True]
    desk.insist("delete_mystery", note=cases(desk)[1].card.id)
    assert (desk.state.story.notes, desk.state.story.clocks) == (
        {one.id: one for one in first},
        dict([*before.clocks.items()][:1]),
    )
    assert len(desk.state.story.scenes) == len(before.scenes) / 2


def test_renaming_any_card_keeps_the_mystery_whole_and_changes_no_words(desk):
    milo = card(desk, "Milo Finch")
    desk.gm("write_note", note=milo.id, part=milo.part | {"greeting": "The gym", "shrug": "Dana Pike"})
    for note in list(desk.state.story.notes.values()):
        before = desk.state
        undo = desk.undo(desk.gm("write_note", note=note.id, title=f"{note.title} II"))
        assert desk.state == before
        desk.undo(undo)
        assert problems(desk) == []
    part = card(desk, "Milo Finch II").part
    assert (part["greeting"], part["shrug"], part["at"]) == ("The gym", "Dana Pike", "The band room II")
    assert desk.refused("gm", "write_note", note=milo.id, title="the gym ii").code == "title_taken"
    assert desk.refused("gm", "write_note", note=milo.id, topic="Clues").code == "in_a_mystery"


def test_a_spot_or_an_option_that_is_renamed_is_followed(desk):
    gym, head = card(desk, "The gym"), card(desk, "The Trophy")
    desk.gm("write_note", note=gym.id, **{"part.spots.0.label": "Dust the glass", "part.spots.0.skill": "Fight"})
    where = head.part["where"] | {"options": ["The old boiler room", "The school roof"]}
    desk.gm("write_note", note=head.id, part=head.part | {"where": where})
    assert problems(desk) == []
    assert card(desk, "Chocolate thumbprints").part["spot"] == "Dust the glass"


@pytest.mark.case("C16")
def test_with_any_card_deleted_the_desk_still_draws_and_is_saved_as_a_draft_that_loses_nothing(desk):
    for note in [note for note in desk.state.story.notes.values() if note.kind != "event"][::2]:
        deletion = desk.gm("delete_note", note=note.id)
        assert problems(desk) or note.kind == "thread"
        for other in desk.state.story.notes.values():
            assert whole_card(desk.state.story, other).never_told
        assert drawn(desk_painter(desk, "card", next(iter(desk.state.story.notes))), desk)
        evening = Evening(VALLEY)
        assert evening.refused("gm", "load_pack", text=saved(desk).replace("draft = true\n", "")).items
        evening.gm("load_pack", text=saved(desk))
        assert desk_of(evening.state.story) == desk_of(desk.state.story)
        (begin,) = evening.view(evening.seats[0]).moves_of("begin_episode")
        assert "The Trophy" not in [choice.label for choice in begin.input("adventure").choices]
        desk.undo(deletion)


@pytest.mark.case("C10", "C18")
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('source = "The gym"', 'source = "The gim"', "The clue “Chocolate thumbprints” is nowhere"),
        ('broken_by = ["A dusty tuba"]', "lie = true", "Milo Finch tells a lie that nothing breaks"),
        ('rules_out.who = ["Dana Pike"]', "", "leave 2 answers to “who”: Dana Pike and Milo Finch"),
        ('rules_out.who = ["Dana Pike"]', 'rules_out.who = ["Milo Finch"]', "which is the answer"),
        ('rules_out.who = ["Dana Pike"]', 'rules_out.whom = ["Dana Pike"]', "“rules_out, whom” must be"),
        ('source = "The gym"', 'source = "The gym"\ncase = "The Trofy"', "Did you mean “The Trophy”?"),
        ('source = "The gym"', 'source = "The gym"\nabout = "night"', "is found at a place"),
        ('source = "The gym"', 'source = "The gym"\nlead = "A dusty tuba"', "Did you mean “leads”?"),
        ('source = "The gym"', 'source = "The gym"\nneeds = 3', "“Chocolate thumbprints”: “needs” must be a list"),
        ('at = "The gym"', 'at = "The gym"\npart.night = "Asleep."', "In “Dana Pike”: the night has three hours"),
        ('skill = "Fight"', 'skill = "Flight"', "In “The gym”: the skill “Flight”"),
        ('kind = "void", count', 'kind = "vod", count', "In “Something small”"),
        ('kind = "void"', 'kind = "void", cuont = 2', "Did you mean “count”?"),
        ("at = 3", "at = 9", "“Something small” would never happen"),
    ],
)
def test_a_pack_whose_mystery_is_broken_is_refused_with_the_place(old, new, reason):
    assert old in TROPHY
    refusal = table_of().refused("gm", "load_pack", text=TROPHY.replace(old, new, 1))
    assert reason in refusal.message


def test_its_scenes_can_be_made_again_from_the_cards_as_they_stand(desk):
    own = desk.gm("prepare_scene", title="My own", cards=[card(desk, "Dana Pike").id]).created[0]
    desk.gm("write_note", note=card(desk, "The gym").id, text="It has been flooded.")
    head, count = card(desk, "The Trophy").id, len(desk.state.story.scenes)
    assert desk.refused("gm", "prepare_mystery", note=head).confirm
    desk.insist("prepare_mystery", note=head)
    assert scene(desk, "The gym").read_aloud == "It has been flooded."
    assert own in desk.state.story.scenes
    assert (len(desk.state.story.scenes), len(desk.state.story.clocks)) == (count, 1)
    desk.gm("delete_note", note=card(desk, "A dusty tuba").id)
    assert "A dusty tuba" in desk.refused("gm", "prepare_mystery", note=head).message


def test_a_gm_hands_over_and_takes_back_and_then_sees_the_answers():
    evening = Evening(VALLEY)
    evening.gm("load_pack", text=TROPHY)
    evening.begin(adventure=card(evening, "The Trophy").id)
    assert not evening.view(evening.seats[0]).moves_of("hand_over", "ask_oracle")
    for duty, next_duties in (("off", ["foes", "all"]), ("foes", ["off", "all"])):
        evening.take("gm", next(way for way in other_duties(evening.view().substitute) if way.command["duty"] == duty))
        assert [way.command["duty"] for way in other_duties(evening.view().substitute)] == next_duties
    evening.agree("go", place="The band room")
    assert evening.prompts("episode")
    page = drawn(Painter(evening.live.game, ()), evening)
    assert all(words in page for words in ("The answers to “The Trophy”", "case file", "Force the trophy case"))
    assert "The answers" not in drawn(Painter(evening.live.game, ()), evening, evening.seats[0])
    evening.take("gm", *evening.view().moves_of("ask_oracle"))
    assert re.match("Yes|No", evening.told()[1])

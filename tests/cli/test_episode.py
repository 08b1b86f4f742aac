import json
import re
import subprocess
import sys

import pytest

from homeroom.games import GAMES
from tests.support.episodes import Evening
from tests.support.tables import Table
from tests.support.terminal import homeroom

VALLEY = "sweet-valley-hell"
WITH_EPISODES = [key for key, game in GAMES.items() if game.episodes]


def written(game, *arguments):
    result = homeroom("episode", game, "--json", *arguments)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("game", WITH_EPISODES)
def test_the_clues_in_the_json_leave_only_the_answers(game):
    episodes = written(game, "--seed", 5, "--count", 4)
    assert [episode["seed"] for episode in episodes] == [5, 6, 7, 8]
    assert written(game, "--seed", 7) == episodes[2:3]
    for episode in episodes:
        ids = {clue["id"] for clue in episode["clues"]}
        assert len(ids) == len(episode["clues"])
        assert all(ids >= set(clue["needs"]) for clue in episode["clues"])
        for key, question in episode["questions"].items():
            fallen = {name for clue in episode["clues"] for name in clue["rules_out"].get(key, [])}
            assert set(question["options"]) - fallen == {question["answer"]}
        assert episode["questions"]["who"]["answer"] in episode["truth"]
    assert {clue["id"] for one in episodes[1:] for clue in one["clues"]} & {clue["id"] for clue in episodes[0]["clues"]}


@pytest.mark.parametrize("game", WITH_EPISODES)
def test_a_seed_gives_what_a_table_with_that_seed_deals(game):
    table = Evening(game, seed=7)
    table.agree("begin_episode", adventure="new")
    (episode,) = written(game, "--seed", 7)
    assert episode["title"] == table.episode.title
    assert [question["options"] for question in episode["questions"].values()] == [
        [option.name for option in question.options] for question in table.episode.questions
    ]
    assert [clue["text"] for clue in episode["clues"]] == [clue.card.text for clue in table.case.clues.values()]


def test_a_long_run_gives_the_same_lines_in_the_same_order():
    short = "from homeroom.cli import app, episode; episode._A_LONG_RUN = 1; app()"
    arguments = ["episode", VALLEY, "--json", "--seed", "1", "--count", "22"]
    run = subprocess.run([sys.executable, "-c", short, *arguments], capture_output=True, check=True)
    episodes = [json.loads(line) for line in run.stdout.splitlines()]
    assert [episode["seed"] for episode in episodes] == [*range(1, 23)]
    assert episodes[-1:] == written(VALLEY, "--seed", 22)


def test_the_outline_has_every_clue_and_the_seed_that_was_picked():
    outline = homeroom("episode", "Sweet Valley Hell").stdout
    (episode,) = written(VALLEY, "--seed", re.search(r"Seed (\d+)", outline)[1])
    flat = " ".join(re.sub(r"^>", "", outline, flags=re.M).split())
    assert all(" ".join(clue["text"].split()) in flat for clue in episode["clues"])
    assert not re.search(r"\[\[|[{}]", outline)


def test_the_level_and_the_topics_shape_the_episode(tmp_path):
    assert len(written(VALLEY, "--seed", 1, "--level", "Hard")[0]["questions"]["who"]["options"]) == 6
    outlines = homeroom("episode", VALLEY, "--seed", 1, "--count", 8).stdout
    assert re.search(r"Topics:.*Death", outlines)
    assert not re.search(
        r"Topics:.*Death", homeroom("episode", VALLEY, "--seed", 1, "--count", 8, "--without", "death").stdout
    )


@pytest.mark.parametrize("game", WITH_EPISODES)
def test_a_pack_loads_and_each_of_its_scenes_starts(game, tmp_path, monkeypatch):
    assert homeroom("episode", game, "--seed", 3, "--out", tmp_path / "night.toml").exit_code == 0
    monkeypatch.setattr(Table, "game", game)
    table = Table()
    table.gm("load_pack", text=(tmp_path / "night.toml").read_text("utf-8"))
    story = table.state.story
    assert {card.id for card in story.notes.values() if card.kind != "event"} == {
        card for scene in story.scenes.values() for card in scene.cards
    }
    for scene in story.scenes.values():
        table.insist("start_scene", scene=scene.id)
        on_stage = [npc for npc in table.state.story.cast.values() if npc.place == "scene"]
        assert on_stage or scene.title != "The showdown"
    (clock,) = story.clocks.values()
    assert "The accusation" in clock.words[clock.segments - 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["valley"], "Did you mean “sweet-valley-hell”?"),
        ([VALLEY, "--out", "kept.toml"], "File exists"),
        ([VALLEY, "--out", "new.toml", "--count", 2], "one episode"),
        ([VALLEY, "--out", "new.toml", "--without", "cats"], "“cats” isn’t known"),
        ([VALLEY, "--out", "new.toml", "--add", "kept.toml"], "kept.toml can’t be added"),
        ([VALLEY, "--add", "missing.toml"], "missing.toml can't be used"),
        ([VALLEY, "--count", 0], "--count"),
        ([VALLEY, "--seed", 2**63 - 1, "--count", 2], "A seed can be at most"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.toml").write_text("my notes")
    result = homeroom("episode", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kept.toml": "my notes"}

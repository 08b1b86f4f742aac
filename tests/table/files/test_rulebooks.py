import re
import subprocess
import sys
from pathlib import Path

import pytest

from homeroom.games import GAMES

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rules_are_numbered_without_a_gap_and_each_has_a_test(game):
    numbers = [article.number for chapter in game.rulebook.chapters for article in chapter.articles if article.number]
    assert sorted(int(number[1:]) for number in numbers) == list(range(1, len(numbers) + 1))
    marks = re.findall(
        r"mark\.rule\((.+?)\)", "".join(path.read_text("utf-8") for path in ROOT.glob("tests/games/**/*.py"))
    )
    assert set(numbers) - set(re.findall(r"\w+", " ".join(marks))) == set()


def test_the_docs_show_the_rules_that_the_app_does(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/write_docs.py", tmp_path], check=True)
    written = {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()}
    assert len(written) >= len(GAMES)
    assert written == {name: (ROOT / "docs" / name).read_text("utf-8") for name in written}

"""The same stock is read to one player and to six, so its “you” has no number."""

import re
from pathlib import Path

import pytest

from homeroom.games import GAMES

TO_A_GROUP = re.compile(
    r"\b(yourselves|darlings|my (dears|dudes)|you (guys|kids|people|lot)|you (all|each) (have|wrote|turned|remember)"
    r"|you(’re| are| have| will) (all|each) (?!right|I’ve)|(one|each|all|any|none|rest|more) of you(rs)?[ ,.’](?!wit)"
    r"|your (own )?(heads|faces|names|backs|lockers|lives|mouths|hearts|minds|voices|mothers|shadows|coats)"
    r"|real names|(be|are) the ones who)",
    re.IGNORECASE,
)


@pytest.mark.parametrize("words", ["One of you wrote that.", "Pick yourselves up", "You have all drawn him"])
def test_words_for_a_group_are_recognised(words):
    assert TO_A_GROUP.search(words)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_in_an_episode_speaks_to_a_group(game):
    folder: Path = GAMES[game].episodes.folder
    files = [*folder.rglob("*.toml"), *folder.glob("*.py"), *folder.parent.glob("rules/*talk.py"), GAMES[game].starter]
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    assert [line for line in lines if TO_A_GROUP.search(line)] == []

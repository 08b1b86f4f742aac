"""Writes each game's rules into docs/, or into the folder named, from the text that the app shows."""

import sys
from collections.abc import Iterator
from pathlib import Path

from homeroom.games import GAMES
from homeroom.table.files.rulebook import ORIGINS
from homeroom.table.game import Game


def blocks(game: Game) -> Iterator[str]:
    yield "<!-- Written by scripts/write_docs.py from the game's content. -->"
    yield f"# {game.title}: the rules"
    yield game.rulebook.credit
    yield f"Chapters marked “{game.gm_title} only” are not for players, and the app doesn’t show them to players."
    for chapter in game.rulebook.chapters:
        yield f"## {chapter.title}" + ("" if chapter.for_players else f" ({game.gm_title} only)")
        for article in chapter.articles:
            yield f"### {article.number}. {article.title}" if article.number else f"### {article.title}"
            yield from (f"*{ORIGINS[passage.origin]}:* {passage.text}" for passage in article.passages)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "docs"
    for game in GAMES.values():
        text = "\n\n".join(blocks(game)).replace("$", r"\$")
        (folder / f"{game.key}.md").write_text(text + "\n", "utf-8", newline="\n")

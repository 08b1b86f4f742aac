"""A game's rules as people read them, in the app and in the docs."""

from typing import Literal

from homeroom.table.core.model import Model

Origin = Literal["written", "elsewhere", "reading", "ours"]
ORIGINS: dict[Origin, str] = {
    "written": "As written",
    "elsewhere": "From the author’s other posts",
    "reading": "Our reading",
    "ours": "Our addition",
}


class Passage(Model):
    origin: Origin
    text: str


class Article(Model):
    number: str | None = None
    title: str
    passages: tuple[Passage, ...]


class Chapter(Model):
    title: str
    for_players: bool = False
    articles: tuple[Article, ...]


class Rulebook(Model):
    credit: str
    chapters: tuple[Chapter, ...]
    summary: dict[str, str] = {}
    """For players, on one page."""

    def for_players(self) -> "Rulebook":
        return self.but(chapters=tuple(chapter for chapter in self.chapters if chapter.for_players))

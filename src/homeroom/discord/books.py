"""A player's sheet, notebook, cards, recap and rules, in words."""

from collections.abc import Callable, Iterator

from homeroom.discord import case
from homeroom.discord.messages import Choice, choice, stale
from homeroom.discord.players import Player
from homeroom.discord.text import bold, one_line, prose, quoted, section, stacked
from homeroom.table.core.model import stamp
from homeroom.table.core.wording import labelled
from homeroom.table.files.papers import Paper
from homeroom.table.views.pages import Kept, Page


def _paper(paper: Paper) -> Iterator[str]:
    yield stacked(f"## {one_line(paper.name)}", one_line(paper.subtitle))
    for numbers in (paper.skills, paper.stats):
        yield " · ".join(f"{one_line(name)} {bold(str(value))}" for name, value in numbers.items())
    yield from (stacked(bold(title), quoted(prose(text))) for title, text in paper.sections.items() if text)


def _sheet(player: Player) -> Iterator[str]:
    papers = player.table.game.papers(player.view)
    yield from map(one_line, player.chat.vitals(player.view))
    for filed in papers.values():
        yield from _paper(filed.paper)
    yield section("Worth knowing", map(one_line, player.chat.findings(player.view)))
    if not player.has_character:
        yield "You have no character. Take or build one under **Play**."


def _kept(kept: Kept) -> str:
    return ("🔒 " if kept.private else "") + one_line(kept.text)


def _notebook(player: Player) -> Iterator[str]:
    book = player.view.notebook
    if (episode := player.view.episode) and episode.status != "gathering":
        yield from case.case_file(episode)
    yield "## Notebook"
    yield section(
        "Clocks", (labelled(one_line(clock.title), f"{clock.filled} of {clock.segments}") for clock in book.clocks)
    )
    yield section("Cards", (("🔒 " if page.private else "") + one_line(_title(page)) for page in book.pages))
    yield section("Found out", map(_kept, book.findings))
    yield section("Readings", map(_kept, book.readings))
    made = ((posed.text, posed.options[posed.chosen]) for posed in book.choices if posed.chosen is not None)
    yield section("Choices", (f"{one_line(text)} → {bold(chosen)}" for text, chosen in made))
    yield section("Ties", (one_line(f"{tie.source} → {tie.words} → {tie.target}") for tie in book.ties))
    yield section("Starred", map(_kept, book.stars))
    yield section(
        "Notes", (one_line(f"{note.by}: {note.text}" if note.shared else note.text) for note in book.jottings)
    )
    yield section("Lines and veils", (one_line(f"{topic.kind}: {topic.text}") for topic in player.view.boundaries))


def _recap(player: Player) -> Iterator[str]:
    recap = player.table.recap(player.seat.id, len(player.table.log.sessions()) - 1)
    yield stacked(f"## {one_line(recap.title)}", quoted(prose(recap.text)))
    for chapter in recap.chapters:
        yield stacked(bold(chapter.title), *map(one_line, chapter.shared))
        if chapter.private:
            yield quoted(stacked(bold("Not everyone knows this"), *map(one_line, chapter.private)))
    yield from (stacked(bold(card.title), quoted(prose(card.text))) for card in recap.cards)


def _rules(player: Player) -> Iterator[str]:
    rulebook = player.table.game.rulebook_for(player.table.state, player.seat)
    yield f"## {one_line(player.table.game.title)}"
    yield from (f"{bold(title)} {prose(text)}" for title, text in rulebook.summary.items())
    for chapter in rulebook.chapters:
        yield f"## {one_line(chapter.title)}"
        for article in chapter.articles:
            yield stacked(bold(article.title), *(prose(passage.text) for passage in article.passages))
    yield rulebook.credit and f"-# {one_line(rulebook.credit)}"


BOOKS: dict[str, Callable[[Player], Iterator[str]]] = {
    "sheet": _sheet,
    "notebook": _notebook,
    "recap": _recap,
    "rules": _rules,
}


def _title(page: Page) -> str:
    return (page.title or page.text[:60] or "A card") + (" (closed)" if page.closed else "")


def card_choices(player: Player) -> Iterator[Choice]:
    latest_first = sorted(player.view.notebook.pages, key=lambda page: -page.entry)
    yield from (choice(stamp(page.id), _title(page), page.kind.capitalize()) for page in latest_first)
    handouts = (picture for picture in player.view.pictures if not picture.character)
    yield from (choice(stamp(picture.id), picture.title, "Picture") for picture in handouts)


def card(player: Player, key: str) -> tuple[str, str | None]:
    for page in player.view.notebook.pages:
        if stamp(page.id) == key:
            facts = (f"- {_kept(fact)}" for fact in page.facts)
            return stacked(f"## {one_line(_title(page))}", quoted(prose(page.text)), *facts), page.picture
    for picture in player.view.pictures:
        if stamp(picture.id) == key:
            return f"## {one_line(picture.title)}", picture.id
    raise stale()

"""What a player can look up in private: their sheet, the notebook, the log, the recap and the rules."""

from collections.abc import Callable, Iterator

from homeroom.discord import case
from homeroom.discord.lines import as_messages, drawn, private_lines
from homeroom.discord.messages import Button, Choice, Message, Row, choice, menu, stale
from homeroom.discord.players import Player
from homeroom.discord.text import LONGEST_MESSAGE, bold, length, one_line, pages, prose, quoted, section, stacked
from homeroom.host.log import END
from homeroom.table.core.model import stamp
from homeroom.table.files.papers import Paper
from homeroom.table.views.log import LineView, entry_view
from homeroom.table.views.notebook import Kept, Page

_ENTRIES_AT_ONCE = 20
_UNREAD_AT_ONCE = 4
"""In messages, or as many more as one entry takes."""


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
    yield section("Clocks", (f"{one_line(one.title)}: {one.filled} of {one.segments}" for one in book.clocks))
    yield section("Cards", (("🔒 " if page.private else "") + one_line(_title(page)) for page in book.pages))
    yield section("Found out", map(_kept, book.findings))
    yield section("Readings", map(_kept, book.readings))
    made = ((one.text, one.options[one.chosen]) for one in book.choices if one.chosen is not None)
    yield section("Choices", (f"{one_line(text)} → {bold(chosen)}" for text, chosen in made))
    yield section("Ties", (one_line(f"{tie.source} → {tie.words} → {tie.target}") for tie in book.ties))
    yield section("Starred", map(_kept, book.stars))
    yield section("Notes", (one_line(f"{one.by}: {one.text}" if one.shared else one.text) for one in book.jottings))
    yield section("Lines and veils", (one_line(f"{one.kind}: {one.text}") for one in player.view.boundaries))


def _recap(player: Player) -> Iterator[str]:
    recap = player.table.recap(player.seat.id, len(player.table.log.sessions()) - 1)
    yield stacked(f"## {one_line(recap.title)}", quoted(prose(recap.text)))
    yield from (stacked(bold(chapter.title), one_line(chapter.text)) for chapter in recap.chapters)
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


_BOOKS: dict[str, Callable[[Player], Iterator[str]]] = {
    "sheet": _sheet,
    "notebook": _notebook,
    "recap": _recap,
    "rules": _rules,
}


def _title(page: Page) -> str:
    return (page.title or page.text[:60] or "A card") + (" (closed)" if page.closed else "")


def _cards(player: Player) -> Iterator[Choice]:
    latest_first = sorted(player.view.notebook.pages, key=lambda page: -page.entry)
    yield from (choice(stamp(page.id), _title(page), page.kind.capitalize()) for page in latest_first)
    yield from (choice(stamp(one.id), one.title, "Picture") for one in player.view.pictures if not one.character)


def _card(player: Player, key: str) -> tuple[str, str | None]:
    for page in player.view.notebook.pages:
        if stamp(page.id) == key:
            facts = (f"- {_kept(fact)}" for fact in page.facts)
            return stacked(f"## {one_line(_title(page))}", quoted(prose(page.text)), *facts), page.picture
    for picture in player.view.pictures:
        if stamp(picture.id) == key:
            return f"## {one_line(picture.title)}", picture.id
    raise stale()


def _turning(player: Player, verb: str, what: str, page: int, count: int) -> list[Button]:
    before = [Button(label="Previous", route=player.route(verb, what, page - 1))] if page else []
    after = [Button(label=f"Next ({page + 2}/{count})", route=player.route(verb, what, page + 1))]
    return before + (after if page + 1 < count else [])


def _back(player: Player) -> Button:
    return Button(label="Play", route=player.route("panel"), main=True)


def read(player: Player, what: str, page: int = 0, turned: dict[str, int] | None = None) -> Message:
    """`what` is a book's name, or the key of a card. `turned` is the page that a long menu has been turned to."""
    turned = turned or {}
    text, picture = (stacked(*_BOOKS[what](player)), None) if what in _BOOKS else _card(player, what)
    every = pages(text) or ["There is nothing here yet."]
    page = min(page, len(every) - 1)
    rows: list[Row] = [(*_turning(player, "read", what, page, len(every)), _back(player))]
    if (what == "notebook" or what not in _BOOKS) and (cards := list(_cards(player))):
        rows.insert(0, menu("Open a card…", player.route("cards"), cards, turned.get("cards")))
    if what == "notebook":
        rows[:0] = case.grid(player, page, turned)
    return Message(text=every[page], rows=tuple(rows), picture=picture)


def log(player: Player, before: str = "", page: int = 0) -> Message:
    """The entries before that one, or the latest, private lines and all. Only one long entry needs pages."""
    entries = player.table.log.page_before(player.seat.id, int(before or END), _ENTRIES_AT_ONCE)
    text, shown = "", []
    for entry in reversed(entries):
        longer = stacked(*map(drawn, entry.lines), text)
        if text and length(longer) > LONGEST_MESSAGE:
            break
        text = longer
        shown.append(entry.entry)
    every = pages(text) or ["Nothing has happened yet."]
    page = min(page, len(every) - 1)
    buttons = _turning(player, "log", str(shown[0] + 1), page, len(every)) if shown else []
    if len(shown) < len(entries) or len(entries) == _ENTRIES_AT_ONCE:
        buttons.insert(0, Button(label="Earlier", route=player.route("log", shown[-1], 0)))
    return Message(text=every[page], rows=((*buttons, _back(player)),))


def unread(player: Player) -> tuple[list[Message], int | None]:
    """The next of the private lines that couldn't be sent to them, and the entry after which more may wait."""
    if player.member.unread is None:
        return [], None
    entries = (
        entry_view(one, player.seat.id) for one in player.table.log.entries(player.member.unread, backwards=False)
    )
    waiting = (entry for entry in entries if entry and entry.by != player.seat.name and private_lines(entry))
    lines: list[LineView] = []
    last = None
    for entry in waiting:
        if len(as_messages(lines)) >= _UNREAD_AT_ONCE:
            return [*as_messages(lines), Message(text="-# There is more. Press **Refresh**.")], last
        lines += private_lines(entry)
        last = entry.entry
    return as_messages(lines), None

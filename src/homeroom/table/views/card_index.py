"""Finding cards: by kind and words for the desk's list, and by title for links and pickers."""

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from homeroom.table.core.columns import column
from homeroom.table.core.memory import Notebook
from homeroom.table.core.model import remembered
from homeroom.table.core.prep import CardKind, Note
from homeroom.table.core.spelling import searchable
from homeroom.table.core.story import Story
from homeroom.table.story.plot.links import as_plain_text

KINDS: tuple[CardKind, ...] = get_args(CardKind)


class Listed(NamedTuple):
    """These sort by kind, and then by heading."""

    rank: int
    key: str
    id: str
    name: str
    kind: CardKind
    closed: bool
    has_title: bool


@remembered
def _listed(note: Note) -> Listed:
    name = as_plain_text(note.heading) or note.heading
    return Listed(KINDS.index(note.kind), searchable(name), note.id, name, note.kind, note.closed, bool(note.title))


@remembered
def _words(note: Note) -> str:
    return searchable(" ".join((note.title, note.alias, note.topic, note.writing.replace("*", ""))))


_all_listed, _all_words = column(_listed), column(_words)


@remembered
def _sorted(_: Notebook, cards: tuple[Listed, ...]) -> dict[CardKind, list[Listed]]:
    kinds: dict[CardKind, list[Listed]] = {kind: [] for kind in KINDS}
    for card in sorted(cards):
        kinds[card.kind].append(card)
    return kinds


def by_kind(story: Story[Any]) -> Mapping[CardKind, list[Listed]]:
    return _sorted(story.notebook, _all_listed(story.notebook, story.notes.values()))


def found(story: Story[Any], search: str) -> Mapping[CardKind, list[Listed]]:
    """The cards that have all those words, in either half. Those with them in the title come first."""
    if not (words := searchable(search).split()):
        return by_kind(story)
    texts = dict(zip(story.notes, _all_words(story.notebook, story.notes.values()), strict=True))
    for word in words:
        texts = {card: text for card, text in texts.items() if word in text}
    return {
        kind: sorted((card for card in cards if card.id in texts), key=lambda card: words[0] not in card.key)
        for kind, cards in by_kind(story).items()
    }


def titles_like(story: Story[Any], typed: str, most: int) -> list[Listed]:
    """Those that start with it come first."""
    key = searchable(typed).strip()
    cards = (card for cards in by_kind(story).values() for card in cards if card.has_title and key in card.key)
    return sorted(cards, key=lambda card: not card.key.startswith(key))[:most]

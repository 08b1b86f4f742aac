"""The GM's cards on paper: whole, or the told half alone to hand out."""

from typing import Any

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import Model
from homeroom.table.core.prep import CardKind, Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.story import Story
from homeroom.table.story.case.case import mysteries
from homeroom.table.story.case.in_words import words_for
from homeroom.table.story.plot.links import COMMENT, as_plain_text, as_told, emphasised, told_title

_NEVER_TOLD = {"": "secret", "Wants": "wants", "Knows": "knows", "Hides": "hides", "Voice": "voice"}


class PrintedCard(Model):
    kind: CardKind
    told_title: str
    text: str
    picture: str | None
    title: str = ""
    never_told: dict[str, str] = {}
    """By label."""

    is_wide: bool = False
    """A mystery's own card has too much on it for one column."""

    @property
    def is_renamed(self) -> bool:
        return self.title not in ("", self.told_title)


def handout(story: Story[Any], card: Note) -> PrintedCard:
    """In the words that everyone would be told."""
    return PrintedCard(
        kind=card.kind,
        told_title=told_title(story, card),
        text=unlinked(as_told(story, card.text, SCREEN, ())),
        picture=card.picture if card.picture in story.pictures else None,
    )


def whole_card(story: Story[Any], card: Note) -> PrintedCard:
    """The top half can be read out as it stands. Its comments, and the names behind its links, are in the other."""
    told = handout(story, card)
    comments = "\n\n".join(comment[0].strip("%") for comment in COMMENT.finditer(card.text))
    in_full = as_plain_text(card.text)
    numbers = ", ".join(f"{field} {value}" for field, value in card.foe.items() if not isinstance(value, dict | list))
    never_told = {label: unlinked(getattr(card, field)) for label, field in _NEVER_TOLD.items()} | {
        "With its names": in_full if in_full != told.text else "",
        "Comments": unlinked(comments),
        "Numbers": numbers,
    }
    never_told |= {detail.label: emphasised(detail.text) for detail in words_for(card, story.notes.values())}
    never_told = {label: text for label, text in never_told.items() if text}
    return told.but(title=card.title, never_told=never_told, is_wide=bool(mysteries([card])))

"""A mystery's words as the party may read them, with no comment and no unfound title."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import JsonValue

from homeroom.table.core.casebook import Question
from homeroom.table.core.link_text import LINK
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.spelling import loosely
from homeroom.table.core.state import Seat
from homeroom.table.core.story import Story
from homeroom.table.episode.progress import now
from homeroom.table.story.case.case import Case
from homeroom.table.story.plot.links import COMMENT, IN_A_SENTENCE, subject_of, worded
from homeroom.table.story.plot.titles import link_key, title_key


def without_outside_secrets(story: Story[Any], cards: Sequence[Note], players: Sequence[Seat]) -> tuple[Note, ...]:
    """A link to anything but these cards is worded as the party knows it now, since a case file names all the rest."""
    own = set(map(title_key, cards))

    def follow(link: re.Match[str]) -> str:
        return link[0] if link_key(link["name"]) in own else worded(link, *subject_of(story, link, SCREEN, players))

    def told(value: JsonValue) -> JsonValue:
        if isinstance(value, dict):
            return {key: told(item) for key, item in value.items()}
        if isinstance(value, list):
            return [*map(told, value)]
        return IN_A_SENTENCE.sub(follow, value) if isinstance(value, str) and "[[" in value else value

    head, *rest = (card.but(text=told(card.text), hides=told(card.hides), part=told(card.part)) for card in cards)
    # Only the mystery's own secret is ever told, as the solution.
    return head.but(secret=told(head.secret)), *rest


def as_known(story: Story[Any], text: str) -> str:
    _, case, progress = now(story)
    return _having_found(case, progress.found, text)


def as_asked(case: Case, question: Question) -> str:
    """It reads the same all evening."""
    return _having_found(case, (), case.mystery.riddle(question).text)


def _having_found(case: Case, found: Iterable[str], text: str) -> str:
    """People and places are known from the start."""
    if "[[" not in text and "%%" not in text:
        return text
    unknown = {loosely(title) for title in (*case.clues, *case.events)} - set(map(loosely, found))

    def shown(link: re.Match[str]) -> str:
        return link["words"] or ("something" if loosely(link["name"]) in unknown else link["name"])

    return LINK.sub(shown, COMMENT.sub("", text)).strip()

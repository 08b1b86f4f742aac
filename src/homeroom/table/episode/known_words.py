"""A mystery's words as the party may read them, with no comment and no unfound title."""

import re
from collections.abc import Iterable
from typing import Any

from homeroom.table.core.casebook import Question
from homeroom.table.core.link_text import LINK
from homeroom.table.core.spelling import loosely
from homeroom.table.core.story import Story
from homeroom.table.episode.progress import now
from homeroom.table.story.case.case import Case
from homeroom.table.story.plot.links import COMMENT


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

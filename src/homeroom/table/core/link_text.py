"""How a `[[link]]` is written, and how it reads where it can't be followed."""

import re

from homeroom.table.core.wording import mid_sentence

LINK = re.compile(
    r"!?\[\[(?P<name>[^\[\]|#\n]{1,200}?)(?P<part>#[^\[\]|\n]{0,200}?)?(?:\\?\|(?P<words>[^\[\]\n]{0,500}))?\]\]"
)
_AFTER_AN_ARTICLE = re.compile(r"\b(the|an?) [*_]*\Z", re.IGNORECASE)
_AFTER_A_WORD = re.compile(r"[^\W_][*_]*,? [*_]*\Z|\]\],? \Z")


def title_in_place(link: re.Match[str], title: str = "") -> str:
    """A title that starts with “The” is fitted to the words before it."""
    title, before = title or link["name"], link.string[max(0, link.start() - 12) : link.start()]
    if (fitted := mid_sentence(title)) != title and _AFTER_AN_ARTICLE.search(before):
        return fitted.partition(" ")[2]
    return fitted if _AFTER_A_WORD.search(before) else title


def unlinked(text: str) -> str:
    return LINK.sub(lambda link: link["words"] or title_in_place(link), text)

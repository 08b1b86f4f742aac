"""Cutting what someone wrote down to whole sentences that a recap can quote."""

import re
from itertools import takewhile

from homeroom.table.core.link_text import unlinked

LONGEST_QUOTE, LONGEST_PASSAGE, LONGEST_WHOLE, LONGEST_CARD = 160, 320, 640, 1600
SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?…][”’]?(?= |$)")
_NOT_PROSE = re.compile(r"^ *([-+*] |\d+[.)] |[#>|]|```)|~~|\]\(", re.MULTILINE)
_WRITTEN = re.compile(r"(?:(?<=[:,] )|(?<=written )|(?<=says )|(?<=saying )|(?<=reads ))\*([^*“”]*[^*“”:])\*(?!\*)")


def _quoting(markdown: str) -> str:
    """A recap has no italics, which are all that marks off the words of a note or a letter.

    >>> _quoting("It says: *Come home.* Ask *Mr. Voss*, **now**. “It says *no*.”")
    'It says: “Come home.” Ask *Mr. Voss*, **now**. “It says ‘no’.”'
    """
    return _WRITTEN.sub(
        lambda words: f"‘{words[1]}’" if is_in_a_quotation(markdown, words.start()) else f"“{words[1]}”", markdown
    )


def opening_of(markdown: str, length: int) -> str:
    """As many whole sentences as fit, up to the first list, table or heading.

    >>> opening_of("Ask *Mr. Voss*. He knows. Nobody else does.", 30), opening_of("1. Gym", 30)
    ('Ask Mr. Voss. He knows.', '')
    """
    paragraphs = takewhile(lambda paragraph: not _NOT_PROSE.search(paragraph), unlinked(markdown).split("\n\n"))
    text = " ".join(re.sub(r"[*`]|\b_|_\b", "", " ".join(map(_quoting, paragraphs))).split())
    if len(text) > length:
        ends = [end.end() for end in SENTENCE_END.finditer(text[: length + 1]) if end.end() <= length]
        text = text[: ends[-1]] if ends else text[:length].rsplit(" ", 1)[0] + "…"
    return text + "”" * (text.count("“") > text.count("”"))


def whole_or_nothing(markdown: str) -> str:
    """A card's point is often its last sentence, so half of one would mislead."""
    text = opening_of(markdown, len(markdown))
    return text if len(text) <= LONGEST_CARD else ""


def is_in_a_quotation(text: str, place: int) -> bool:
    before = text[:place]
    return before.count("“") > before.count("”") or before.count('"') % 2 == 1


def without_echo(truth: str, nature: str) -> str:
    """A name may say already what someone is.

    >>> without_echo("Vamp mob stands revealed: Vamp.", "Vamp"), without_echo("Vampira stands revealed: Vamp.", "Vamp")
    ('Vamp mob stands revealed.', 'Vampira stands revealed: Vamp.')
    """
    start = truth.removesuffix(f": {nature}.")
    return f"{start}." if nature and start != truth and f" {nature} ".casefold() in f" {start} ".casefold() else truth


def ended(sentence: str) -> str:
    return sentence if sentence.rstrip('”’")').endswith((".", "!", "?", "…")) else f"{sentence}."

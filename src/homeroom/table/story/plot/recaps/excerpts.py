"""Cutting what someone wrote down to whole sentences that a recap can quote."""

import re
from itertools import takewhile

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.wording import a_or_an

LONGEST_QUOTE, LONGEST_PASSAGE, LONGEST_WHOLE, LONGEST_CARD = 160, 320, 640, 1600
SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?…][”’]?(?= |$)")
_NOT_PROSE = re.compile(r"^ *([-+*] |\d+[.)] |[#>|]|```)|~~|\]\(", re.MULTILINE)
_ITALICS = re.compile(r"(?<!\*)\*(?![\s*])([^*]+)\*(?!\*)")


def _is_written(before: str, words: str) -> bool:
    """Italics also stress a word or two, and set off a name or a whole passage. Those read well without them."""
    if not before.strip() or words.endswith(":") or {"“", "”"} & {*words}:
        return False
    if before.endswith((": ", ", ", "written ", "says ", "saying ", "reads ")):
        return True
    if words[0].isupper():
        return any(word.islower() for word in words.split()) or words.endswith((".", "!", "?"))
    # After a full stop it is a gesture, as in “Out! *slams the door*”.
    return len(words.split()) > 2 and not SENTENCE_END.search(before[-2:])


def _quoting(markdown: str) -> str:
    """A recap has no italics, which are all that marks off the words of a note or a letter.

    >>> _quoting("It says: *Come home.* Ask *Mr. Voss*, **now**. “It says *no*.”")
    'It says: “Come home.” Ask *Mr. Voss*, **now**. “It says ‘no’.”'
    >>> _quoting("The last entry is *Still waiting*. I *hate* the *Marie Ellen*. *slams the door*")
    'The last entry is “Still waiting”. I *hate* the *Marie Ellen*. *slams the door*'
    >>> _quoting("He keeps thinking *time to go*. Here is the label. *Left on Tuesday.*")
    'He keeps thinking “time to go”. Here is the label. “Left on Tuesday.”'
    """

    def quoted(italics: re.Match[str]) -> str:
        if not _is_written(markdown[: italics.start()], italics[1]):
            return italics[0]
        return f"‘{italics[1]}’" if is_in_a_quotation(markdown, italics.start()) else f"“{italics[1]}”"

    return _ITALICS.sub(quoted, markdown)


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


def in_single_quotes(words: str) -> str:
    """For words that go inside a quotation."""
    return words.translate(str.maketrans("“”", "‘’"))


def without_echo(truth: str, nature: str) -> str:
    """A name may say already what someone is.

    >>> without_echo("Vamp mob stands revealed: Vamp.", "Vamp"), without_echo("Vampira stands revealed: Vamp.", "Vamp")
    ('Vamp mob stands revealed.', 'Vampira stands revealed: Vamp.')
    """
    if not nature:
        return truth
    start = re.sub(rf"(?i)(: {re.escape(nature)}| as {re.escape(a_or_an(nature))}( mob)?)\.$", "", truth)
    return f"{start}." if start != truth and f" {nature} ".casefold() in f" {start} ".casefold() else truth


def without_its_time(choice: str) -> str:
    """An episode's option says on its button what it will cost."""
    return re.sub(r" \(takes \d+ ticks?\)", "", choice)


def ended(sentence: str) -> str:
    return sentence if sentence.rstrip('”’")').endswith((".", "!", "?", "…")) else f"{sentence}."

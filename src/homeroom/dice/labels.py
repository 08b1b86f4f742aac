"""Telling a roll's label from arithmetic that the table doesn't do, which must not be dropped in silence."""

import re

# Every repeat is possessive or starts at the edge of a word, so that reading takes linear time.
_AMOUNT = r"(?:d?\d|(?:one|two|three|four|five|six|seven|eight|nine|ten)\b)"
_OPERATORS = r"[*/\\×÷%^!<>=≥≤≠±&|~·⋅\u2217✖➗²³½¼¾]"
_MORE_THAN_A_SUM = re.compile(
    "|".join(
        (
            # Straight after a term, where a label has yet to begin.
            r"^(?:\w|[.,]\d)\w*+",
            rf"^[ ,]*+(?:{_OPERATORS}++|\d++(?![ -]?[^\W\d])|[a-z] \d++|(?:and|or|over) {_AMOUNT}\w*)",
            r"^[ ,(\[]*+(?:plus|minus|twice|doubled|halved|squared|adv|dis|advantage|disadvantage|explod\w+)\b",
            r"^[ ,(\[]*+(?:[kdrxe]|ro|rr|cs|cf|min|max|half|double|reroll|highest|lowest)(?=[ )\]]*+$| damage)",
            # Anywhere.
            r"[+−]|(?<!\w)-(?! [^\W\d])|(?<=\w)-(?![^\W\d])",
            rf"{_OPERATORS}(?= ?[-(]?d?\d)",
            r"\b\d*+d(?:\d++|%| \d++)",
            r"\b(?:[a-z]|[kd][hl]|r[or]|c[sf]|mi|ma|min|max)\d++\b|\b[kd][hl]\b|\b\d++x\b",
            r"\b(?:keep|drop|reroll|take)(?:ing|ping)? (?:the )?(?:(?:high|low)(?:est|er)?|best|worst|\d++s?|ones)\b",
            r"\b(?:with|at|w/) ?(?:dis)?adv(?:antage)?\b",
            rf"\b(?:plus|minus|times|add|subtract|less|mod|x|(?:divided|multiplied) by)(?= {_AMOUNT})",
        )
    ),
    re.I,
)


def more_than_a_label(words: str, next_term: str = "") -> str | None:
    """The part of the words after a term that could change the sum, if any could.

    >>> more_than_a_label(" drop lowest"), more_than_a_label(" keep calm")
    ('drop lowest', None)
    """
    if found := _MORE_THAN_A_SUM.search(words):
        return found[0].strip(" ,")
    for opening, closing in ("()", "[]") if next_term else ():
        if words.rfind(opening) > words.rfind(closing):
            return opening + next_term
    # In "7-11" or "F-16" the hyphen may or may not be a minus.
    joined = next_term.startswith("-") and re.search(r"(?:\d|(?<= )[^\W\d])$", words)
    return joined[0] + next_term if joined else None

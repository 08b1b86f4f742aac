"""Small turns of phrase for the log and for refusals."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "Pop"), counted(2, "Pop")
    ('1 Pop', '2 Pops')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["stake", "axe", "fire"], "or")
    'stake, axe or fire'
    """
    *first, final = [*items] or ["nobody"]
    return f"{', '.join(first)} {last} {final}" if first else final


def clipped(text: str, length: int = 120) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"

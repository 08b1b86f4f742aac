"""Telling which pieces of the stock have someone with the first name or surname of a player's character or relative."""

import re
from collections.abc import Iterable

from homeroom.substitute.writer.stock import Piece

_NOT_NAMES = re.compile(
    r"The|My|Old|Big|Little|Mrs?|Ms|Miss|Dr|Coach|Mom|Mum|Dad|Mother|Father|Grand[mp]a|Aunt|Uncle|Cousin|\w"
)


def _first_and_last(names: Iterable[str]) -> set[str]:
    """
    >>> sorted(_first_and_last(["petey Ruiz", "Aunt Meera", "Mom", "Zoë’s dad", "Dr. J. Voss"]))
    ['Meera', 'Petey', 'Ruiz', 'Voss', 'Zoë']
    """
    words = ([word for word in re.findall(r"\w+", name.title()) if not _NOT_NAMES.fullmatch(word)] for name in names)
    return {word for name in words for word in (*name[:1], *name[-1:])}


def has_a_namesake(piece: Piece, names: Iterable[str]) -> bool:
    if not (taken := _first_and_last(names)):
        return False
    return not taken.isdisjoint(re.findall(r"\b[^\Wa-z]\w+", piece.model_dump_json().replace("\\n", " ")))

"""Telling which pieces of the stock have someone with the first name of a player's character or relative."""

import re
from collections.abc import Iterable

from homeroom.substitute.writer.stock import Piece

_NOT_NAMES = re.compile(
    r"The|My|Old|Big|Little|Mrs?|Ms|Miss|Dr|Coach|Mom|Mum|Dad|Mother|Father|Grand[mp]a|Aunt|Uncle|Cousin|\w"
)


def first_names(names: Iterable[str]) -> set[str]:
    """
    >>> sorted(first_names(["petey Ruiz", "Aunt Meera", "Mom", "Zoë’s dad", "Dr. J. Voss"]))
    ['Meera', 'Petey', 'Voss', 'Zoë']
    """
    words = (re.findall(r"\w+", name.title()) for name in names)
    return {next((word for word in name if not _NOT_NAMES.fullmatch(word)), "") for name in words} - {""}


def has_a_namesake(piece: Piece, names: Iterable[str]) -> bool:
    if not (taken := first_names(names)):
        return False
    return not taken.isdisjoint(re.findall(r"\b[^\Wa-z]\w+", piece.model_dump_json().replace("\\n", " ")))

"""Whether a person's card is a student's or an adult's, where its numbers don't say."""

import re

from homeroom.games.hibrid.model.person import Role
from homeroom.table.core.prep import Note

_STUDENT = (
    "student|classmate|roommate|freshman|sophomore|junior|senior|teen|teenager|kid|girl|boy|little (sister|brother)"
)
_ADULT = (
    "mr|mrs|ms|miss|dr|man|woman|lady|mom|mother|dad|father|aunt|uncle|teacher|teaches|professor|principal|dean|coach"
    "|nurse|janitor|guard|officer|sheriff|mayor|retired"
)
_EITHER = re.compile(rf"(?<!every )(?<!any )(?<!no )\b(?:(?P<student>{_STUDENT})|{_ADULT})\b(?![’']s)", re.IGNORECASE)
_PEER = re.compile(r"[\w -]*(?:brother|sister|sibling|twin|cousin|friend)\. ", re.IGNORECASE)
"""What a student's relative was brought as."""


def role_of(card: Note) -> Role:
    """By the first word that tells, in the half that can be told, so that a face follows from no secret.

    >>> [role_of(Note(id="1", topic="NPCs", title="Kit", text=text)) for text in ("A junior whose dad left", "Fishes")]
    ['student', 'adult']
    """
    if card.from_play and _PEER.match(card.text):
        return "student"
    found = _EITHER.search(re.sub(r"%%.*?(%%|$)", "", f"{card.title} {card.text}", flags=re.DOTALL))
    return "student" if found and found["student"] else "adult"

"""Who can read a line or a card, besides the players."""

GM = "gm"
"""The id of the GM's seat, at every table."""

SCREEN = "screen"
"""The id that a read-only screen has in place of a seat's. What it knows, everyone knows."""

Audience = tuple[str, ...] | None
"""The players' seats that may read something, or None for everyone. The GM reads everything."""


def reaches(audience: Audience, seat: str) -> bool:
    return audience is None or seat == GM or seat in audience


def joined(first: Audience, second: Audience) -> Audience:
    return None if first is None or second is None else tuple(dict.fromkeys((*first, *second)))

"""How much of each thing a table holds. Commands check these, and stored events never do, so any old table opens."""

from homeroom.table.core.refusal import Refusal

MOST_WAITING_ROLLS = 400
MOST_WAITING_ROLLS_EACH = 20
MOST_PINNED_EACH = 100
MOST_SECRETS_EACH = 200
MOST_COMPLICATIONS = 200
MOST_PEOPLE = 500
MOST_BOOK_BYTES = 3_000_000
"""With a full desk, it still fits in a pack."""


def check_limit(count: int, most: int, what: str, remedy: str) -> None:
    """`count` is how many there would then be."""
    if count > most:
        raise Refusal("too_many", f"There can be at most {most:,} {what}. {remedy}")

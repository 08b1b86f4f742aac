"""Edges and prices, which the party takes into the showdown."""

from homeroom.table.core.act import Act
from homeroom.table.core.lines import LineKind, public
from homeroom.table.core.story import S
from homeroom.table.core.wording import counted, listed
from homeroom.table.episode.hooks import hooks
from homeroom.table.episode.progress import advance, now


def stakes_in_words(edges: int, prices: int) -> str:
    """
    >>> stakes_in_words(2, 1), stakes_in_words(1, 0), stakes_in_words(0, 0)
    ('2 edges and 1 price', '1 edge', 'no edges or prices')
    """
    held = [counted(count, noun) for count, noun in ((edges, "edge"), (prices, "price")) if count]
    return listed(held) if held else "no edges or prices"


def _add_stake(act: Act[S], words: str, kind: LineKind, edges: int, prices: int) -> None:
    # After the accusation there is one total, once everything has been counted.
    is_running = edges + prices > 1 and now(act.story).progress.phase != "accused"
    total = f" That makes {stakes_in_words(edges, prices)}." if is_running else ""
    advance(act, public(f"{words}.{total}", kind), edges=edges, prices=prices)


def add_edge(act: Act[S]) -> None:
    progress, words = now(act.story).progress, f"You have an edge for the showdown: {hooks(act).an_edge}"
    _add_stake(act, words, "reward", progress.edges + 1, progress.prices)


def add_price(act: Act[S]) -> None:
    progress, words = now(act.story).progress, f"That has a price at the showdown: {hooks(act).a_price}"
    _add_stake(act, words, "harm", progress.edges, progress.prices + 1)

"""What is written under a roll, as under a photo."""

from homeroom.table.core.lines import Verdict, Weight

NARROW, WIDE = 1, 10

_WON: dict[Weight, str] = {
    "narrow": "Just barely.",
    "plain": "It works.",
    "big": "Picture perfect.",
    "final": "Out cold.",
}
_LOST: dict[Weight, str] = {
    "narrow": "So nearly.",
    "plain": "It slips away.",
    "big": "It all goes wrong.",
    "final": "Knocked out.",
}
# To whoever opposes, “it” is what the other side tried.
_HELD_OFF: dict[Weight, str] = _WON | {"narrow": "A close call.", "plain": "It doesn’t land.", "big": "Nowhere near."}
_BEATEN: dict[Weight, str] = _LOST | {"narrow": "It just lands.", "plain": "It lands.", "big": "No stopping it."}


def verdict(*, won: bool, margin: int | None, loser: str | None = None, opposing: bool = False) -> Verdict:
    """`margin` is None when its readers may not know what the roll had to reach."""
    weight: Weight = "plain" if margin is None or NARROW < margin < WIDE else "narrow" if margin <= NARROW else "big"
    words = (_HELD_OFF if won else _BEATEN) if opposing else _WON if won else _LOST
    return Verdict(
        words=words[weight],
        detail="" if margin is None else _by_how_much(margin, won=won, opposing=opposing),
        outcome="won" if won else "lost",
        weight=weight,
        loser=loser,
        last_words=words["final"],
    )


def _by_how_much(margin: int, *, won: bool, opposing: bool) -> str:
    if opposing:
        return f"{'Held off' if won else 'Beaten'} by {margin}" if margin else "Beaten on a tie"
    return f"{'Made it' if won else 'Missed'} by {margin}" if margin else "On the number"


def of_an_npc(*, success: bool, target: str | None) -> Verdict:
    """For a roll that no player's character made or opposed."""
    words, last_words = "They manage it." if success else "They falter.", _LOST["final"]
    return Verdict(words=words, outcome="lost" if success else "won", loser=target, last_words=last_words)

"""Comparing two rolls (S13, S14, S32)."""

from collections.abc import Sequence
from dataclasses import dataclass

from homeroom.games.sweet_valley_hell.model.state import TieRule


@dataclass(frozen=True)
class Contest:
    winner: int | None
    """0 for the first roll, 1 for the second, None for a standoff."""
    set_aside: int = 0
    """How many top dice each side set aside to break a tie."""
    to_beat: int = 0
    """The loser's best die."""
    hits: int = 0


def compare(first: Sequence[int], second: Sequence[int], ties: TieRule = "standoff") -> Contest:
    """The highest die wins, and each of the winner's dice that beats the loser's best is a hit.

    >>> compare([6, 8, 3, 3], [4, 5, 3, 2])
    Contest(winner=0, set_aside=0, to_beat=5, hits=2)
    """
    rolls = sorted(first, reverse=True), sorted(second, reverse=True)
    for set_aside, tops in enumerate(zip(*rolls, strict=False)):
        if tops[0] != tops[1]:
            winner, to_beat = tops.index(max(tops)), min(tops)
            return Contest(winner, set_aside, to_beat, sum(face > to_beat for face in rolls[winner][set_aside:]))
        if ties == "standoff":
            break
    return Contest(winner=None)


def ranks(faces: Sequence[int]) -> list[int]:
    """The places of the dice, highest first. Among equals a bonus die, being last in its pool, comes last."""
    return sorted(range(len(faces)), key=lambda place: -faces[place])


def hitting(faces: Sequence[int], contest: Contest) -> frozenset[int]:
    """The places of the winner's dice that are hits."""
    return frozenset(ranks(faces)[contest.set_aside :][: contest.hits])

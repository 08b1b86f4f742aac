"""What several actions cost, when a roll succeeds, and what armour stops."""

from homeroom.games.hibrid.model.ruleset import MultiActionRule

D20 = range(1, 21)


def penalty(actions: int, rule: MultiActionRule) -> int:
    """V19.

    >>> [penalty(actions, "per-action") for actions in (1, 2, 3)]
    [0, 4, 6]
    """
    return 0 if actions == 1 else 2 * (actions if rule == "per-action" else actions - 1)


def succeeds(total: int, bar: int) -> bool:
    """Meeting the difficulty succeeds (V18), and the initiator wins a tie (V20)."""
    return total >= bar


def through_armour(damage: int, armv: int) -> int:
    return max(0, damage - max(0, armv))

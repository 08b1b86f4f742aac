"""Which of a table's snapshots are worth their space.

The latest few keep opening the table and a recent undo quick. Older ones only shorten an old undo, so they are kept
further apart the older they are, and take at most about a tenth of the space that the log does.
"""

from collections.abc import Sequence
from itertools import pairwise

SNAPSHOT_EVERY = 100
RECENT_PERIODS = 2
"""Of `SNAPSHOT_EVERY` entries each. The first snapshot in each of the latest is kept, whatever its size."""
_BYTES_FOR_AN_ENTRY = 40
"""What each entry allows the older snapshots. With its indexes, the smallest entry takes about ten times this."""


def spare(positions: Sequence[int], size: int) -> list[int]:
    """Those to delete, of snapshots at these ascending positions in the log. `size` is the newest one's.

    >>> spare([100, 200, 300, 310, 320], size=1_000_000)
    [100, 310]
    """
    first_in_period = {position // SNAPSHOT_EVERY: position for position in reversed(positions)}
    recent = sorted(first_in_period.values())[-RECENT_PERIODS:]
    unwanted, last_kept = [], 0
    for position, following in pairwise(positions):
        too_costly = (position - last_kept) * _BYTES_FOR_AN_ENTRY < size
        # An undo refolds all that follows its entry anyway, so a gap no longer than that at most doubles its work.
        saves_little = following - last_kept <= max(positions[-1] - following, SNAPSHOT_EVERY)
        if position not in recent and (too_costly or saves_little):
            unwanted.append(position)
        else:
            last_kept = position
    return unwanted

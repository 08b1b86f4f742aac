"""A text that can be edited, with the stamp that an edit names it by."""

from functools import lru_cache

from homeroom.table.core.model import Model, stamp


class Writing(Model):
    text: str
    stamp: str
    """Sent back as `seen` with an edit."""

    @staticmethod
    @lru_cache(maxsize=256)
    def of(text: str) -> "Writing":
        return Writing(text=text, stamp=stamp(text))

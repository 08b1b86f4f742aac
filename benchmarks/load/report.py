"""The Markdown table."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

GAME_NAMES = {"sweet-valley-hell": "Valley", "vitality-is-bizaare": "Cove"}


@dataclass(frozen=True)
class Row:
    what: str
    unit: str
    ours: float
    against: str
    theirs: float
    target: float | None
    more_is_better: bool = False

    def markdown(self):
        ratio = self.ours / self.theirs
        cells = (
            self.what,
            self._figure(self.ours),
            f"{self._figure(self.theirs)} ({self.against})",
            f"{ratio:.2f} ×",
            *self._verdict(ratio),
        )
        return f"| {' | '.join(cells)} |"

    def _verdict(self, ratio):
        if self.target is None:
            return "none", ""
        met = ratio >= self.target if self.more_is_better else ratio <= self.target
        return f"at {'least' if self.more_is_better else 'most'} {self.target:g} ×", "met" if met else "**missed**"

    def _figure(self, value):
        return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {self.unit}".strip()


def heading(seconds):
    named = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return (
        f"{len(os.sched_getaffinity(0))} cores of {named[1] if named else platform.machine()}, shared with the load "
        f"generator; {seconds:g} s a timed scenario. The peer is boardgame.io with its file store.\n\n"
        "| Measure | Homeroom | Against | Ratio | Target | Result |\n|---|--:|--:|--:|---|---|"
    )

"""Python's garbage collector."""

import gc


def collect_seldom() -> None:
    """Once a process has loaded. Views and forecasts are many small objects, on which it spends too long."""
    gc.freeze()
    gc.set_threshold(20_000)

"""The processor time of a roll, with every page and stream kept up, at a small table and at a large one.

Run it from the top of the repository: python -m benchmarks.large_table
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time

from homeroom.table.views.changes import patch
from homeroom.web.drawing.drawings import Drawings
from homeroom.web.drawing.painter import Painter
from tests.support.valley import ValleyTable

ROLLS = 200
STEPS = ("views", "pages", "patches")


def milliseconds(folder: Path, extras: int) -> list[float]:
    """For each step, for a GM and four players."""
    table = ValleyTable(folder)
    teens, vamp = [table.teen(name) for name in ("Ana", "Ben", "Cy", "Di")], table.monster("vamp")
    for number in range(extras):
        table.gm("add_npc", name=f"Extra {number}", backstage=True)
        table.gm("write_note", text=f"Card **{number}**")
    seats, drawings = ["gm", *map(table.seat, teens)], Drawings()
    painters = [Painter(table.live.game, (), drawings) for _ in seats]
    views, taken = [table.view(seat) for seat in seats], []
    for roll in range(ROLLS):
        if roll % 20 == 0:
            for character in (*teens, vamp):
                table.set(character, max_body=99, body=99)
        table.by(teens[roll % len(teens)], "exchange", target=vamp, skill="fight")
        start = thread_time()
        before, views = views, [table.view(seat) for seat in seats]
        viewed = thread_time()
        for paint, view in zip(painters, views, strict=True):
            paint(view)
        painted = thread_time()
        list(map(patch, before, views))
        taken.append((viewed - start, painted - viewed, thread_time() - painted))
    table.host.close()
    return [1000 * median(step) for step in zip(*taken, strict=True)]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        small, large = (milliseconds(Path(folder) / str(extras), extras) for extras in (0, 200))
    print(f"{'ms a roll':10}{'small':>8}{'200 NPCs backstage, 200 cards':>32}{'ratio':>8}")
    for step, few, many in zip(STEPS, small, large, strict=True):
        print(f"{step:10}{few:8.2f}{many:32.2f}{many / few:8.2f}")

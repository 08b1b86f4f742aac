"""What saving a card and opening the desk cost, in processor time and bytes, with few cards and with many.

Run it from the top of the repository: python -m benchmarks.large_desk
"""

from statistics import median
from time import process_time

import tomli_w

from homeroom.web.drawing.painter import Painter
from tests.support.desk import desk_painter
from tests.support.valley import ValleyTable

SIZES = (5, 500, 1_500)
ROUNDS = 150
TOPICS = ("NPCs", "Places", "Clues", "Threads", "Events")
TEXT = "Seen near [[Card {}]] on the night of the **sale**, and has kept quiet since. " * 6


class Desk:
    """A GM with a person's card open at the desk and the table in another tab, and four players."""

    def __init__(self, size: int) -> None:
        self.table = table = ValleyTable(None)
        self.seats = ["gm", *(table.seat(table.teen(name)) for name in ("Ana", "Ben", "Cy", "Di"))]
        cards = [
            {"topic": TOPICS[number % 5], "title": f"Card {number}", "text": TEXT.format(*[(number + 1) % size] * 6)}
            for number in range(size)
        ]
        table.gm("load_pack", text=tomli_w.dumps({"game": table.game, "cards": cards}))
        self.card = next(iter(table.state.story.notes))
        self.pages = [(seat, Painter(table.live.game, ())) for seat in self.seats]
        self.pages.append(("gm", desk_painter(table, "card", self.card)))
        self.save(-1)

    def save(self, round: int) -> int:
        self.table.gm("write_note", note=self.card, secret=f"Version {round}")
        return sum(len(paint(self.table.view(seat)) or "") for seat, paint in self.pages)

    def open(self, _: int) -> int:
        return len(desk_painter(self.table, "scenes")(self.table.view()))


def measure(desks: list[Desk], step: str) -> list[tuple[float, float]]:
    """Median milliseconds and kilobytes for each desk. They take turns, so that other load falls on all alike."""
    taken: list[list[tuple[float, float]]] = [[] for _ in desks]
    for round in range(ROUNDS):
        for desk, own in zip(desks, taken, strict=True):
            start = process_time()
            sent = getattr(desk, step)(round)
            own.append((1000 * (process_time() - start), sent / 1000))
    return [(median(time for time, _ in own), median(size for _, size in own)) for own in taken]


if __name__ == "__main__":
    desks = [Desk(size) for size in SIZES]
    print(f"{'':6}{'cards':>7}{'ms':>8}{'ratio':>7}{'KB':>8}{'ratio':>7}")
    for step in ("save", "open"):
        figures = measure(desks, step)
        for size, (time, sent) in zip(SIZES, figures, strict=True):
            print(f"{step:6}{size:7}{time:8.2f}{time / figures[0][0]:7.2f}{sent:8.1f}{sent / figures[0][1]:7.2f}")
    for desk in desks:
        desk.table.host.close()

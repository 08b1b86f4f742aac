"""Save tables as this version stores them, for later versions to open. See tests/fixtures/README.md.

From the repository's root: .venv/bin/python -m scripts.save_tables NAME
"""

import json
import lzma
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import patch

from homeroom.games import GAMES
from homeroom.host.holders import looking_as
from homeroom.table.story.prep.packs import as_toml
from tests.games.hibrid.test_random_play import Cove
from tests.games.sweet_valley_hell.test_random_play import Valley
from tests.support.episodes import Evening
from tests.support.tables import Table

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
SEED = 3


def with_a_gm(game: str, work: Path) -> Table:
    kind = next(kind for kind in (Valley, Cove) if kind.table_type.game == game)
    players = kind(work, SEED, Counter())
    # The checks take most of the time, and are the tests' job.
    with patch.object(players, "check"):
        players.play(800)
    return players.table


def with_no_gm(game: str, work: Path) -> Table:
    """Two episodes, and the start of a third."""
    evening, chance = Evening(game, 2, SEED, work), Random(SEED)
    for _ in range(2):
        evening.play_at_random(chance, patience=0.95)
    evening.begin()
    while not all(evening.view(seat).moves_of("go") for seat in evening.seats):
        evening.pick_at_random(chance, patience=1)
    return evening


def seen_by(table: Table, seat: str) -> dict[str, object]:
    view = table.view(table.state.table.seats[seat].holder or looking_as(seat))
    log = table.live.shown_log.page_after(seat, 0, 10_000)
    return {"view": view.model_dump(mode="json"), "log": [entry.model_dump(mode="json") for entry in log]}


def save(table: Table, folder: Path) -> None:
    live, story = table.live, table.state.story
    seen = {seat: seen_by(table, seat) for seat in table.state.table.seats}
    (folder / f"{table.game}.seen.json.xz").write_bytes(lzma.compress(json.dumps(seen).encode()))
    images = {picture: live.stored_image(picture) for picture in story.pictures}
    (folder / f"{table.game}.pack.toml").write_text(as_toml(live.game.saved_pack(story, "Thursday", images)), "utf-8")
    with (folder / f"{table.game}.homeroom.zip").open("wb") as file:
        table.host.export_to(live.id, file)
    table.move_to_disk()
    table.host.close()
    (folder / f"{table.game}.sqlite3.xz").write_bytes(lzma.compress(table.path.read_bytes()))


def main(name: str) -> None:
    for kind, play in {"random": with_a_gm, "season": with_no_gm}.items():
        (folder := FIXTURES / f"{name}-{kind}").mkdir()
        for game in GAMES:
            with tempfile.TemporaryDirectory() as work:
                save(play(game, Path(work)), folder)


if __name__ == "__main__":
    main(*sys.argv[1:])

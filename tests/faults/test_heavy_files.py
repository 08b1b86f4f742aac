"""Pictures and imports at their limits, at a server with little memory, while another table plays on."""

import io
import json
import os
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from PIL import Image

from homeroom.host.files.heavy import MOST_MEMORY, in_own_process
from homeroom.host.files.turns import Turns
from homeroom.table.core.refusal import Refusal
from tests.support.processes import eventually, program
from tests.support.tables import HOST_KEY, bearer

pytestmark = pytest.mark.case("C23")
MB = 1024 * 1024


@pytest.fixture
def server(launch):
    server = launch(under=[program("prlimit"), f"--data={MOST_MEMORY}", "--cpu=120"]).ready()
    yield server
    peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{server.process.pid}/status").read_text())
    assert int(peak[1]) * 1024 < 250 * MB
    assert "Traceback" not in server.output


def while_another_table_plays(server, requests):
    other, lines = server.new_table("Other"), count()

    def are_answered():
        other.say(f"Line {next(lines)}").raise_for_status()
        return all(answer.done() for answer in answers)

    with ThreadPoolExecutor(len(requests)) as threads:
        answers = [threads.submit(request) for request in requests]
        eventually(are_answered)
    assert next(lines) > 5
    return [answer.result() for answer in answers]


def test_six_pictures_of_sixty_megapixels_at_once(server):
    Image.new("RGBA", (10_000, 6000), (200, 0, 0, 128)).save(file := io.BytesIO(), "PNG", compress_level=1)
    gm = server.new_table()
    address, player = f"/api/tables/{gm.table}/images", gm.invites("Ana")
    uploads = [
        partial(server.http.post, address, params={"id": id}, headers=bearer(seat.key), content=file.getvalue())
        for id, seat in enumerate([gm] * 2 + [player] * 4)
    ]
    answers = while_another_table_plays(server, uploads)
    assert [answer.status_code for answer in answers] == [200] * 2 + [403] * 4
    assert Image.open(io.BytesIO(gm.get(f"images/{answers[0].json()['created'][0]}").content)).size == (1600, 960)


def export_of(entry, times):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("log.jsonl", "w") as log:
            for number in range(1, times + 1):
                log.write(b'{"number":%d,%s\n' % (number, entry))
        contents = {"format": 1, "game": "sweet-valley-hell", "name": "Long", "entries": times}
        archive.writestr("table.json", json.dumps(contents))
    return file.getvalue()


def test_an_import_of_five_hundred_megabytes_and_one_of_a_little_more(server):
    told = {"event": "told", "version": 1, "data": {}, "lines": [{"text": "x" * 100_000, "audience": None}]}
    entry = json.dumps({"seat": "gm", "by": "The GM", "facts": [told]})[1:].encode()
    times = 499 * MB // (len(entry) + 20)
    imports = [
        partial(server.http.post, "/api/tables/import", headers=bearer(HOST_KEY), content=export_of(entry, length))
        for length in (times + 50, times)
    ]
    (refused,), (taken,) = (while_another_table_plays(server, [one]) for one in imports)
    assert refused.json()["code"] == "too_large"
    view = server.http.get(f"/api/tables/{taken.json()['table']}/view", headers=bearer(taken.json()["key"]))
    assert view.json()["log"][-1]["entry"] == times


@pytest.mark.parametrize(
    ("work", "seconds"), [(partial(bytearray, MOST_MEMORY), 60), (partial(sum, range(10**12)), 1), (os.abort, 60)]
)
def test_work_that_takes_too_much_memory_or_time_or_crashes_is_refused(work, seconds, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match="Too much"):
        in_own_process(work, seconds, Refusal("too_much", "Too much."))


@pytest.mark.parametrize("places", [1, 2])
def test_one_has_its_turn_and_the_next_is_refused_at_once_or_after_waiting(places, monkeypatch):
    monkeypatch.setattr("homeroom.host.files.turns.LONGEST_WAIT_SECONDS", 0)
    turns = Turns(places, "Busy.")
    for _ in range(3):
        with turns.turn(), pytest.raises(Refusal, match="Busy"), turns.turn():
            pass

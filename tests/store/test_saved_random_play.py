"""Long random games that an earlier Homeroom saved open with the logs and numbers that each seat saw then."""

import io
import json
import lzma
import tomllib
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from homeroom.cli.opening import open_host
from homeroom.cli.settings import DATABASE_FILE
from homeroom.games import GAMES
from homeroom.host.holders import looking_as
from homeroom.host.log import END
from homeroom.table.core.events import fold
from homeroom.table.episode import progress
from homeroom.table.story.plot.recaps.recap import recap
from homeroom.table.story.plot.recaps.session import Played
from homeroom.table.story.plot.recaps.worth_telling import lines_to_recap
from homeroom.table.story.prep.packs import as_toml
from homeroom.table.tools.undo import Undo
from homeroom.web.drawing.painter import Painter
from tests.support.cove import CoveTable
from tests.support.valley import ValleyTable

FIXTURES = Path(__file__).parents[1] / "fixtures"
TABLES = {kind.game: kind for kind in (ValleyTable, CoveTable)}

NOT_STORED = {"table", "invite", "screen", "can_undo", "stamp"}
"""A table's id and keys are new after an import, and stamps and what can be undone follow today's rules."""
WHAT_MAY_BE_DONE = {"waiting", "offers", "moves", "rolls", "uses", "questions", "ready_made", "baddies_are_down"}
WHAT_MAY_BE_DONE |= {"undo_requests", "claims", "pinned", "openings", "dying", "requests", "unavailable"}
"""These follow today's rules too."""
MENDED = {"met_in"}
"""A page that is shared by two of one name used to have the scene of the later one."""
REWORDED = {
    "at 0 Body, a headshot, fire or a woodchipper": (
        "destroyed at 0 Body, by a headshot, by fire, or by a woodchipper"
    ),
    "at 0 Body, a silver-cross sword to the heart": (
        "once at 0 Body, can be finished by a silver-cross sword to the heart"
    ),
    "at 0 Body, a stake to the heart, beheading or cremation": (
        "once at 0 Body, can be finished by a stake to the heart, by beheading, or by cremation"
    ),
    "at 0 Body, fire, a silver bullet to heart or brain or beheading with the parts kept apart": (
        "once at 0 Body, can be finished by fire, by a silver bullet to heart or brain, "
        "or by beheading with the parts kept apart"
    ),
    "at 0 Body, it is dead": "ordinary blows, which kill at 0 Body",
    "at 0 Mind, an incantation and a vessel": "once at 0 Mind, can be finished by an incantation and a vessel",
    "at 0 Mind, it is convinced": "convinced at 0 Mind",
}
"""A sheet puts a stored weakness in today's words."""

pytestmark = [pytest.mark.case("C16"), pytest.mark.parametrize("game", TABLES)]


def differences(then, now, path=""):
    """Where the view of today lacks or changes what the old one had. It may have more, and hides undone talk."""
    if isinstance(then, dict) and isinstance(now, dict):
        if (then.get("kind"), then.get("struck"), now.get("text")) == ("talk", True, "This was taken back."):
            return
        for key in then.keys() - NOT_STORED - WHAT_MAY_BE_DONE - MENDED:
            yield from differences(then[key], now.get(key, "(missing)"), f"{path}/{key}")
    elif path.endswith("/details") and isinstance(then, list):
        yield from (f"{path}: {detail!r:.200} is missing" for detail in then if detail not in now)
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{place}")
    elif (REWORDED.get(then, then) if isinstance(then, str) else then) != now:
        yield f"{path}: {then!r:.200} is now {now!r:.200}"


@pytest.fixture(params=["0001-random", "0003-random", "0003-season"])
def folder(request):
    return FIXTURES / request.param


@pytest.fixture(params=["database", "export"])
def saved(request, folder, game, tmp_path):
    if request.param == "database":
        (tmp_path / DATABASE_FILE).write_bytes(lzma.decompress((folder / f"{game}.sqlite3.xz").read_bytes()))
    with closing(open_host(tmp_path, None)) as host:
        if request.param == "export":
            host.import_from(io.BytesIO((folder / f"{game}.homeroom.zip").read_bytes()))
        (row,) = host.tables()
        yield host.table(row.id)


def recaps_from_heading_to_heading(table, seat):
    """As sessions were cut then. Today, play before a session was started moves into its recap."""
    starts, log = [session.entry for session in table.log.sessions()], list(table.log.entries(0, backwards=False))
    for session, (start, end) in enumerate(pairwise([*starts, END])):
        lines = lines_to_recap(table.state.story, (entry for entry in log if start <= entry.number < end))
        today = table.recap(seat, session)
        yield recap(today.title, Played(lines, today.text), seat)


def test_each_seat_sees_what_it_saw(saved, folder, game):
    for seat, then in json.loads(lzma.decompress((folder / f"{game}.seen.json.xz").read_bytes())).items():
        view = saved.view(saved.table.seats[seat].holder or looking_as(seat))
        if not saved.table.seats[seat].holder:
            del then["view"]["journal"]
        now = {
            "view": view.model_dump(mode="json"),
            "log": [entry.model_dump(mode="json") for entry in saved.shown_log.page_after(seat, 0, 10_000)],
        }
        if "recaps" in then:
            now["recaps"] = [one.model_dump(mode="json") for one in recaps_from_heading_to_heading(saved, seat)]
        assert list(differences(then, now)) == []
        assert Painter(saved.game, ())(view)
    state, entries = saved.log.since(0)
    assert fold(state, entries) == saved.state


def is_only_words(entry):
    return [fact.event.stored_as for fact in entry.facts] == ["told"]


@pytest.mark.parametrize("folder", ["0001-random", "0003-random"], indirect=True)
def test_what_was_said_can_be_undone_and_restored(saved):
    before, (_, entries) = saved.state, saved.log.since(0)
    last = next(entry for entry in reversed(entries) if entry.can_undo and is_only_words(entry))
    saved.run("gm", Undo(id="redo", entry=saved.run("gm", Undo(id="undo", entry=last.number)).number))
    # An undo tells the last session again, in today's words.
    assert (saved.state.table, saved.state.story.but(previously=before.story.previously)) == (
        before.table,
        before.story,
    )


@pytest.mark.parametrize("folder", ["0003-season"], indirect=True)
def test_an_episode_that_was_under_way_goes_on(saved):
    for seat in saved.table.players:
        command = saved.view(seat.holder).moves_of("go")[0].command
        saved.run(seat.holder, saved.game.read_command(json.dumps({**command, "id": seat.id})))
    assert not saved.table.fault
    assert progress.now(saved.state.story).progress.place == command["place"]


def test_the_pack_loads_whole(folder, game, tmp_path):
    text, table = (folder / f"{game}.pack.toml").read_text("utf-8"), TABLES[game](tmp_path)
    with closing(table.host):
        table.gm("load_pack", text=text)
        images = {picture: table.live.stored_image(picture) for picture in table.state.story.pictures}
        again = as_toml(GAMES[game].saved_pack(table.state.story, "Thursday", images))
    assert list(differences(tomllib.loads(text), tomllib.loads(again))) == []


@pytest.mark.parametrize("folder", ["0001-random"], indirect=True)
def test_its_whispers_are_in_threads_and_its_cards_are_known_to_nobody(saved):
    for seat in (seat for seat in saved.table.seats.values() if seat.holder):
        lines = [
            line for entry in saved.shown_log.page_after(seat.id, 0, 10_000) for line in entry.lines if not line.struck
        ]
        in_threads = [message.text for thread in saved.view(seat.holder).threads for message in thread.messages]
        assert sorted(in_threads) == sorted(line.text for line in lines if " whispers to " in line.label)
    assert saved.view("gm").desk.known_to == {}

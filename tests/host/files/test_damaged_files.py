"""However a file is damaged, reading it gives a result or a refusal in words, never a crash."""

import copy
import datetime
import io
import json
import random
import tomllib
import zipfile
from pathlib import Path

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from homeroom.dice.notation import DiceError
from homeroom.games import GAMES, game_of
from homeroom.host.files import importing
from homeroom.host.files.images import cleaned
from homeroom.table.core.refusal import Refusal
from homeroom.table.forecast.forecasting import Forecasting
from homeroom.web.drawing.painter import Painter
from tests.support.cove import CoveTable
from tests.support.evenings import EVENINGS, photo
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[3] / "examples"
SEEDED = settings(
    derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
CHANCE = st.integers(0, 2**32).map(random.Random)
ODD = [
    0,
    -1,
    1,
    7,
    2**62,
    1.5,
    True,
    "",
    " ",
    "x",
    "d6",
    "0d6",
    "gm",
    "柔" * 81,
    "a\nb",
    [],
    [[]],
    [1],
    ["x"],
    {},
    {"x": 1},
]
ODD_IN_TOML = [*ODD, float("nan"), float("inf"), datetime.date(1994, 9, 1), [{}]]


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def damaged(data, chance, odd):
    """With one value dropped, repeated, renamed, or replaced by an odd one or by another from the file."""
    data = copy.deepcopy(data)
    everywhere = list(places(data))
    (holder, key), (other, other_key) = chance.choices(everywhere, k=2)
    match chance.choice(["drop", "move", "borrow", "odd", "odd"]):
        case "drop":
            del holder[key]
        case "move" if isinstance(holder, list):
            holder.append(holder[key])
        case "move":
            holder[chance.choice(["", "x", key.upper(), str(other_key)])] = holder.pop(key)
        case "borrow":
            holder[key] = copy.deepcopy(other[other_key])
        case _:
            holder[key] = chance.choice(odd)
    return data


def scratched(content, chance):
    at = chance.randrange(len(content))
    return content[:at] + chance.choice([b"", chance.randbytes(chance.choice([1, 4])) + content[at + 1 :]])


def scratched_in_place(content, chance, start=0, end=None):
    at = chance.randrange(start, end or len(content))
    return content[:at] + chance.randbytes(1) + content[at + 1 :]


def try_out(read):
    """Gives `read` many chances to damage its file, and checks that it meets refusals and nothing worse."""
    refusals = []

    @SEEDED
    @given(CHANCE)
    def attempt(chance):
        try:
            read(chance)
        except (Refusal, DiceError) as refusal:
            refusals.append(str(refusal))

    attempt()
    assert refusals
    assert [message for message in refusals if not message.rstrip("”").endswith((".", "?"))] == []


def damaged_toml(path, chance):
    if chance.random() < 0.15:
        return scratched(path.read_bytes(), chance).decode(errors="replace")
    return tomli_w.dumps(damaged(tomllib.loads(path.read_text("utf-8")), chance, ODD_IN_TOML))


@pytest.mark.parametrize("name", ["tiffany", "zoe"])
def test_a_character(name):
    def read(chance):
        text = damaged_toml(EXAMPLES / f"{name}.toml", chance)
        game_of(text).read_character(text)

    try_out(read)


@pytest.mark.parametrize("name", ["boathouse", "food-court-ambush"])
def test_a_fight(name):
    def read(chance):
        text = damaged_toml(EXAMPLES / f"{name}.toml", chance)
        Forecasting(game_of(text).read_encounter(text), 100, 1, None)()

    try_out(read)


@pytest.mark.parametrize(
    ("kind", "type", "path"),
    [
        (ValleyTable, "load_pack", GAMES[ValleyTable.game].starter),
        (CoveTable, "load_pack", GAMES[CoveTable.game].starter),
        (CoveTable, "load_genre", EXAMPLES / "night-shift.toml"),
    ],
    ids=["valley pack", "cove pack", "genre"],
)
def test_a_pack_or_genre_and_the_page_that_comes_of_it(tmp_path, kind, type, path):
    table = kind(tmp_path)
    paint = Painter(table.live.game, ())
    paint.open("desk")

    def read(chance):
        entry = table.gm(type, text=damaged_toml(path, chance))
        paint(table.view())
        table.undo(entry)

    try_out(read)
    table.host.close()


@pytest.fixture(params=EVENINGS)
def export(request, tmp_path):
    table = EVENINGS[request.param](tmp_path)
    table.host.export_to(table.live.id, file := io.BytesIO())
    table.host.close()
    return file.getvalue()


def check(file):
    with importing.checked(file) as imported:
        list(imported.parts)


def test_an_export_with_damaged_bytes(export, monkeypatch):
    # A process of its own would take seconds to start, and would pass a crash off as a refusal.
    monkeypatch.setattr(importing, "in_own_process", lambda work, *_: work())
    directory = export.index(b"PK\x01\x02")

    def read(chance):
        damage = chance.choice([scratched(export, chance), *[scratched_in_place(export, chance, directory)] * 3])
        check(io.BytesIO(damage))

    try_out(read)


def test_an_export_with_an_edited_log(export):
    with zipfile.ZipFile(io.BytesIO(export)) as old:
        members = {name: old.read(name) for name in old.namelist()}
    entries = list(map(json.loads, members["log.jsonl"].splitlines()))

    def read(chance):
        log = "".join(f"{json.dumps(entry)}\n" for entry in damaged(entries, chance, [*ODD, None]))
        with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
            for name, content in (members | {"log.jsonl": log}).items():
                new.writestr(name, content)
        check(file)

    try_out(read)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
def test_an_image():
    jpeg = photo(40, 30)
    try_out(lambda chance: cleaned(scratched_in_place(chance.choice([jpeg, cleaned(jpeg)]), chance, 0, 100)))


def test_a_photo_with_a_tag_of_the_wrong_kind_still_comes_out_upright():
    description_as_text, width_as_text = b"\x01\x0e\x00\x02", b"\x01\x00\x00\x02"
    odd = photo(40, 30).replace(description_as_text, width_as_text)
    assert odd != photo(40, 30)
    assert cleaned(odd) == cleaned(photo(40, 30))

"""A backup, an export or a sheet is there whole, or not at all."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.terminal import homeroom

pytestmark = [pytest.mark.case("C16"), pytest.mark.on_disk]
CHARACTER = Path(__file__).parents[2] / "examples" / "tiffany.toml"

# Past the limit on a file's size, a write fails or, if its signal isn't ignored, the process is killed.
CUT_SHORT = """
import resource, signal, sys
from homeroom.cli import app, sheet, tables
from homeroom.store import database

def cut_short(*arguments, whole_file=tables.whole_file, **options):
    signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
    return whole_file(*arguments, **options)

tables.whole_file = sheet.whole_file = database.whole_file = cut_short
app(sys.argv[2:])
"""


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("command", ["backup", "export", "sheet"])
def test_one_that_is_cut_short_leaves_no_file_and_can_be_tried_again(table, tmp_path, command, killed):
    (folder := tmp_path / "out").mkdir()
    file, data = folder / "copy", ["--data", table.path.parent]
    arguments = {"backup": [file, *data], "export": ["Thursday", file, *data], "sheet": [CHARACTER, "--html", file]}
    program = [sys.executable, "-B", "-c", CUT_SHORT, "SIG_DFL" if killed else "SIG_IGN"]
    ended = subprocess.run([*program, command, *arguments[command]], capture_output=True, text=True)
    if killed:
        assert (ended.returncode, file.exists()) == (-signal.SIGXFSZ, False)
    else:
        assert (ended.returncode in (1, 2), list(folder.iterdir())) == (True, [])
        assert ended.stderr.startswith(f"{file} c")
    assert homeroom(command, *arguments[command]).exit_code == 0
    assert list(folder.iterdir()) == [file]


def test_an_empty_file_that_was_left_behind_is_written_over(table, tmp_path):
    (tmp_path / "copy").touch()
    assert [homeroom("backup", tmp_path / "copy", "--data", tmp_path).exit_code for _ in range(2)] == [0, 2]

import json
import re
import socket
import subprocess
import sys

import pytest

from tests.support.terminal import homeroom


@pytest.mark.case("C14")
def test_roll_prints_its_faces_total_and_label():
    rolled = json.loads(homeroom("roll", "2d10+3 for the locker", "--json").stdout)
    assert (rolled["total"], len(rolled["faces"]), rolled["label"]) == (sum(rolled["faces"]) + 3, 2, "for the locker")


def test_bad_input_is_one_sentence_and_status_2():
    result = homeroom("roll", "d0")
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", "A die has from 2 to 1,000 sides.\n")


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = homeroom("--host", "127.0.0.1", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert (result.exit_code, "Is it running already?" in result.stderr) == (1, True)


@pytest.mark.parametrize("command", ["odds 1d6 1d8", "duel --die d6 --foe-die d8", "chance --difficulty 9", "link"])
def test_a_quick_command_loads_no_whole_game_and_no_database(command, tmp_path):
    (tmp_path / "address").write_text("http://localhost")
    program = "import sys; from homeroom.cli import app; app(standalone_mode=False); print(*sys.modules)"
    arguments = [*command.split(), *(["--data", tmp_path] if command == "link" else [])]
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True)
    assert ({"homeroom.table.game", "sqlalchemy", "numpy"} & set(done.stdout.split()), done.stderr) == (set(), "")


def test_the_list_of_commands_has_the_games_own_and_loads_no_game():
    program = "import sys; from homeroom.cli import app; app(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert re.search(r"odds +Sweet Valley Hell: the exact odds", printed)
    assert re.search(r"import +Add a table from its export", printed)
    assert "homeroom.games" not in printed

"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from homeroom.games import GAMES, game_of
from homeroom.host.host import Host
from homeroom.store.database import open_database
from homeroom.store.store import Store
from homeroom.table.core.readers import GM
from homeroom.table.files import toml
from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.browsers import Server
from tests.support.tables import HOST_KEY, commands_of
from tests.support.terminal import homeroom

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(language, *names):
    return [block for name in names for block in re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)]


def first_line(text):
    return text.partition("\n")[0]


FILES = {first_line(block).removeprefix("# "): block for block in blocks("toml", "homebrew.md", "episodes.md")}
"""Each is named by the comment on its first line."""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A reader's folder, with the examples and the manual's files in it."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOMEROOM_DATA", str(tmp_path))
    monkeypatch.delenv("HOMEROOM_DATABASE", raising=False)
    return tmp_path


@pytest.fixture
def host(folder):
    host = Host(Store(open_database(folder / "homeroom.sqlite3")), HOST_KEY)
    yield host
    host.close()


def output_of(command):
    result = homeroom(*shlex.split(command)[1:])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("block", blocks("console", "odds.md", "homebrew.md"), ids=first_line)
def test_a_command_prints_what_is_shown(folder, block):
    command, *shown = block.removeprefix("$ ").splitlines()
    pattern = "".join(r"(?:.*\n)+" if line == "…" else re.escape(line) + r" *\n" for line in shown)
    assert re.fullmatch(pattern, output := output_of(command)), output


@pytest.mark.parametrize("name", FILES)
def test_a_file_loads(host, name):
    text = FILES[name]
    if "party" in toml.parse(text):
        assert "the party wins" in output_of(f"homeroom forecast {name} --fights 500")
    elif "limits" in toml.parse(text):
        assert output_of(f"homeroom episode {game_of(text).key} --add {name}")
    elif toml.parse(text).keys() & {"scenes", "cards"}:
        table, _ = host.create(game_of(text).key, "Thursday night")
        commands = commands_of(table.game)
        table.run(GM, commands["load_pack"](id="pack", text=text))
        for scene in table.state.story.scenes:
            table.run(GM, commands["start_scene"](id=scene, scene=scene))
        assert table.state.story.cast
    else:
        assert output_of(f"homeroom sheet {name}")


def test_a_table_is_exported_imported_and_backed_up(host):
    host.create(next(iter(GAMES)), "Thursday night")
    commands = re.findall(r"`(homeroom (?:export|import|backup) .+?)`", page("homebrew.md") + page("running-a-game.md"))
    assert len(commands) == 3
    for command in commands:
        output_of(command)
    assert sorted(row.name for row in host.tables()) == ["Thursday night", "Thursday night (copy)"]


def test_the_ways_to_write_an_episode_run(folder):
    commands = re.findall(r"^\| `(homeroom episode .+?)`", page("episodes.md"), re.M)
    assert len(commands) == 5
    assert all(map(output_of, commands))


def test_the_api_example_runs(tmp_path):
    (example,) = blocks("python", "api.md")
    server = Server(tmp_path)
    try:
        settings = {"HOMEROOM_PORT": str(server.port), "HOMEROOM_HOST_KEY": HOST_KEY, "no_proxy": "127.0.0.1"}
        run = subprocess.run(
            [sys.executable, "-c", example], env=os.environ | settings, capture_output=True, text=True, timeout=30
        )
    finally:
        server.kill()
    assert run.returncode == 0, run.stderr
    assert "2d10" in run.stdout


def test_the_api_page_lists_every_call(host):
    paths = create_app(Site(host)).openapi()["paths"]
    calls = {f"{method.upper()} {path.removesuffix('.md')}" for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"^\| `((?!WS)[A-Z]+ /api[^`?]*)", page("api.md"), re.M)) == calls - {"GET /healthz"}


def anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_relative_links_resolve(path):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", path.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [path.name for path in ROOT.glob("docs/*.md") if f"(docs/{path.name})" not in readme] == []

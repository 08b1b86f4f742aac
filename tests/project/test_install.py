"""The package, installed as a user would and run from outside the checkout."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def repository(tmp_path):
    """A git repository of the files as they are now, with nothing that was built here."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    for step in (
        ["init", "-q"],
        ["add", "."],
        ["-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Test"],
    ):
        run("git", *step, cwd=copy)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_serves_a_table_with_all_its_files(repository, tmp_path, source):
    pip, python = [sys.executable, "-m", "pip", "--quiet"], tmp_path / "venv/bin/python"
    wanted = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        (wanted,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    run(*pip, "--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt", wanted)
    shutil.rmtree(repository)

    settings = {"HOMEROOM_HOST": "127.0.0.1", "HOMEROOM_PORT": "0", "HOMEROOM_DATA": "data", "HOMEROOM_NO_BROWSER": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(
        [python.with_name("homeroom")], cwd=tmp_path, env={**os.environ, **settings}, **pipes
    ) as server:
        try:
            printed = ""
            while "/host/" not in printed:
                printed += (line := server.stdout.readline())
                assert line, server.stderr.read()
            assert "█" in printed
            origin, key = re.search(r"(http://\S+)/host/(\S+)", printed).groups()
            with httpx2.Client(
                base_url=origin, headers={"Origin": origin}, follow_redirects=True, trust_env=False, timeout=60
            ) as browser:
                games = re.findall(r'name="game" value="(.+?)"', browser.get(f"/host/{key}").text)
                pages = "".join(browser.post("/tables", data={"game": game}).text for game in games)
                files = {
                    *re.findall(r'(?:href|src)="(/(?:static|games)/[^"#]+)', pages),
                    "/static/vendor/htmx.js",
                    "/static/vendor/nunito.woff2",
                }
                assert "Winning and hits" in pages
                assert {browser.get(file).status_code for file in files} == {200}
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(30), server.stderr.read()) == (0, "")
    assert (tmp_path / "data/host-key").stat().st_mode & 0o077 == 0

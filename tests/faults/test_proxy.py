"""The nginx configuration in docs/hosting.md, run by a real nginx."""

import re
import socket
import ssl
import subprocess
from pathlib import Path

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.processes import PATIENCE, eventually, free_port, program

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
ELSEWHERE = "https://elsewhere.example"


def configuration(folder, port, upstream):
    (block,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8994": f"127.0.0.1:{upstream}",
        "/etc/letsencrypt/live/table.example.org": str(folder),
    }.items():
        assert theirs in block
        block = block.replace(theirs, ours)
    spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    return f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {spools}\n{block} }}"


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxied(launch, tmp_path):
    """The server, its public address, and TLS settings that trust its certificate."""
    nginx, port = program("nginx", "/usr/sbin"), free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([program("openssl"), *request.split(), *files], cwd=tmp_path, check=True)
    server = launch().ready()
    (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, server.port))
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: accepts(port))
            yield server, f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        finally:
            process.kill()


def test_a_player_joins_and_plays_over_tls_and_other_sites_are_refused(proxied):
    server, site, tls = proxied
    gm = server.new_table()
    here = f"/t/{gm.table}"
    with httpx2.Client(base_url=site, verify=tls, follow_redirects=True, trust_env=False, timeout=PATIENCE) as phone:

        def post(path, origin=site, **body):
            return phone.post(path, headers={"Origin": origin}, **body)

        def panels(origin):
            headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in phone.cookies.items())}
            headers["Cookie"] += f"; another-app={'x' * 20_000}"
            address = f"{site.replace('https', 'wss')}{here}/panels"
            return connect(address, ssl=tls, origin=origin, additional_headers=headers, proxy=None)

        assert "Thursday" in phone.get(f"/join/{gm.table}/{gm.invite}").text
        page = post(f"{here}/join", data={"id": "unguessable", "name": "Zoë"})
        assert (page.status_code, page.url) == (200, site + here)
        assert {cookie.secure for cookie in phone.cookies.jar} == {True}

        commands, hello = f"/api/tables/{gm.table}/commands", {"id": "1", "type": "say", "text": "Hello from afar"}
        assert post(commands, ELSEWHERE, json=hello).json()["code"] == "wrong_origin"
        with pytest.raises(ConnectionClosed, match="4401"), panels(ELSEWHERE) as foreign:
            foreign.recv(PATIENCE)
        with panels(site) as own:
            post(commands, json=hello).raise_for_status()
            eventually(lambda: "Hello from afar" in own.recv(PATIENCE))
    assert gm.heard() == ["Hello from afar"]

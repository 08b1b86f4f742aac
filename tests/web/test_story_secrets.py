"""A marker in each of the story's secrets reaches no wrong seat by any way out."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from starlette.testclient import TestClient

from homeroom.web.app import create_app
from tests.support.cove import CoveTable
from tests.support.evenings import photo
from tests.support.tables import bearer, unhurried
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C7")


@pytest.fixture(params=[ValleyTable, CoveTable], ids=lambda kind: kind.game)
def kind(request):
    return request.param


def in_the_open(table):
    """Returns the characters of Ana, who is to know nothing, and of Ben and Cy."""
    build = table.teen if isinstance(table, ValleyTable) else lambda name: table.student(name, "Precognition")
    if not table.state.story.in_session:
        table.gm("start_session")
    people = [build(name) for name in ("Ana", "Ben", "Cy")]
    options = ["Stay", {"text": "Go", "consequence": "MARKER consequence"}]
    card = table.gm(
        "write_note", topic="Clues", title="A flyer", text="By [[MARKER name]]. %%MARKER%%", secret="MARKER"
    )
    table.gm("tell_note", note=card.created[0])
    table.gm("set_clock", title="The election", segments=4, shown=True, words=["MARKER first"])
    table.gm("pose_choice", text="Well?", options=options, secret=True)
    return people


def with_a_masked_person(table):
    hidden = dict.fromkeys(("secret", "wants", "knows", "hides", "voice"), "MARKER half")
    return table.gm("write_note", topic="NPCs", title="MARKER name", alias="Mr. Vee", text="Tall.", **hidden).created[0]


def in_secret(table, client, person, ana, ben, cy):
    his, hers = table.seat(ben), table.seat(cy)
    clue = table.gm("write_note", topic="Threads", title="MARKER clue", text="MARKER about [[A flyer]]").created[0]
    table.insist("tell_note", note=clue, seat=his)
    table.send(his, "pass_on", note=clue, seat=hers)
    table.gm("close_thread", note=clue)
    table.gm("set_tie", source=person, words="MARKER father", target=ana, secret=True)
    table.send(his, "set_tie", source=ben, words="MARKER crush", target=ana, secret=True)
    clock = table.gm("set_clock", title="MARKER clock", segments=2, words=["MARKER words"]).created[0]
    table.gm("tick_clock", clock=clock)
    table.send(his, "vote", choice=next(iter(table.state.story.choices)), option=1)
    own = table.insist("pose_choice", text="MARKER choice", options=["MARKER a", "MARKER b"], seat=his).created[0]
    table.send(his, "vote", choice=own, option=0)
    table.insist("say", unknown="MARKER number", speaker=person, to=his, text="MARKER text")
    table.send(his, "star", entry=table.send(his, "say", speaker=ben, to=cy, text="MARKER reply").number)
    table.send(his, "jot", text="MARKER note")
    table.send(his, "suggest", kind="place", title="MARKER pier")
    table.gm("prepare_scene", title="MARKER scene", cards=[clue], choices=[{"text": "MARKER", "options": ["a", "b"]}])
    address = f"/api/tables/{table.live.id}/images?id=photo&to={cy}&text=MARKER"
    return client.post(address, headers=bearer(table.keys[his]), content=photo(40, 30)).json()["created"][0]


def ways_out(client, table, key, **parts):
    """What every address of the table answers, and what its sockets send first."""
    got, headers = {}, bearer(key)
    paths = [route.path for route in iter_route_contexts(client.app.routes) if "GET" in (route.methods or ())]
    for path in (path for path in paths if "{table}" in path):
        address = re.sub(r"{(\w+)}", lambda part: str({"table": table.live.id, **parts}.get(part[1], "x")), path)
        for query in ("", "?secrets=true&prep=true", "?search=ARKE&q=ARKE"):
            got[address + query] = client.get(address + query, headers=headers).text
    for address in (f"/api/tables/{table.live.id}/live?changes=true", f"/t/{table.live.id}/panels"):
        with client.websocket_connect(address, headers=headers) as socket:
            got[address] = socket.receive_text()
    return got


def test_no_marker_reaches_the_player_who_was_told_nothing_or_the_tv(kind, tmp_path):
    table = kind(tmp_path)
    with TestClient(create_app(unhurried(table))) as client:
        person = with_a_masked_person(table)
        ana, ben, cy = in_the_open(table)
        table.gm("tell_note", note=person)
        table.gm("say", speaker=person, text="Vote for me.")
        readers = {"Ana": table.keys[table.seat(ana)], "the TV": table.live.screen_key}
        before = [table.everything_sent_to(seat) for seat in (table.seat(ana), "screen")]
        picture = in_secret(table, client, person, ana, ben, cy)
        # So no count of what is new, and no backlink, can differ either.
        assert [table.everything_sent_to(seat) for seat in (table.seat(ana), "screen")] == before

        table.gm("bring_on", note=person)
        table.gm("tick_clock", clock=next(iter(table.state.story.clocks)))
        table.gm("close_choice", choice=next(iter(table.state.story.choices)))
        table.insist("end_session")
        table.insist("start_session")
        parts = {"session": 1, "character": ana, "image": picture}
        for reader, key in readers.items():
            got = ways_out(client, table, key, **parts)
            assert (reader, [address for address, text in got.items() if "MARKER" in text]) == (reader, [])
            assert "Mr. Vee" in got[f"/t/{table.live.id}/panels"]
            assert "no_such_picture" in got[f"/api/tables/{table.live.id}/images/{picture}"]
        his = " ".join(ways_out(client, table, table.keys[table.seat(ben)], **parts | {"character": ben}).values())
        known = {"clue", "about", "crush", "choice", "a", "b", "number", "text", "reply", "note", "pier"}
        assert set(re.findall(r"MARKER (\w+)", his)) == known
    table.host.close()

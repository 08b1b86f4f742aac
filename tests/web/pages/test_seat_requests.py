"""Asking for a seat, and going Back to the join page."""

import re

import pytest
from starlette.testclient import TestClient

from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.evenings import EVENINGS
from tests.support.tables import bearer

pytestmark = pytest.mark.case("C20")


class Phone:
    """With the join page open. It sends that same form each time, as after Back."""

    def __init__(self, table):
        headers = {"Origin": "http://testserver", "Accept": "text/html"}
        self.http, self.here = TestClient(create_app(Site(table.host)), headers=headers), f"/t/{table.live.id}"
        form = self.http.get(f"/join/{table.live.id}/{table.live.invite}").text
        self.id = re.search(r'name="id" value="(.+?)"', form)[1]

    def sends(self, **fields):
        return self.http.post(f"{self.here}/join", data={"id": self.id, **fields})

    @property
    def page(self):
        return self.http.get(self.here).text

    @property
    def name(self):
        return self.http.get(self.here.replace("/t/", "/api/tables/") + "/view").json()["me"]["name"]


def waiting(table):
    return [prompt.options[0].command["claim"] for prompt in table.prompts("claim")]


def test_one_browser_that_asks_twice_has_one_request_and_keeps_its_seat(table):
    ana, ben, phone = table.join("Ana"), table.join("Ben"), Phone(table)
    phone.sends(seat=ben)
    phone.sends(seat=ana)
    assert "Asking for Ana’s seat" in phone.sends(seat=ana, id="from another tab").text
    (claim,) = waiting(table)
    table.gm("answer_claim", claim=claim, approve=True)
    phone.sends(seat=ana, id="and again")
    assert (phone.name, waiting(table)) == ("Ana", [])


def test_approving_one_request_ends_the_spare_one_and_no_other(table):
    ana, ben, phones = table.join("Ana"), table.join("Ben"), [Phone(table) for _ in range(3)]
    for phone, seat in zip(phones, (ana, ana, ben), strict=True):
        phone.sends(seat=seat)
    first, spare, bens = waiting(table)
    table.gm("answer_claim", claim=first, approve=True)
    table.restart()
    assert table.refused("gm", "answer_claim", claim=spare, approve=True).code == "no_such_claim"
    for phone in phones:
        phone.http.app.state.site = Site(table.host)
    assert (phones[0].name, waiting(table)) == ("Ana", [bens])
    assert "let another device or browser into that seat" in phones[1].page


def test_a_seated_player_who_goes_back_is_led_to_their_seat(table):
    ben, phone = table.join("Ben"), Phone(table)
    phone.sends(name="Ana")
    table.gm("set_invite", open=False)
    replies = [phone.http.get(f"{phone.here}/join"), phone.sends(id="new", name="Ana B"), phone.sends(seat=ben)]
    assert {(reply.status_code, reply.url.path) for reply in replies} == {(200, phone.here)}
    assert (phone.name, len(table.view().seats), waiting(table)) == ("Ana", 3, [])


def test_a_request_can_be_withdrawn_or_refused_and_made_again(table):
    ana, phone = table.join("Ana"), Phone(table)
    assert "Withdraw my request" in phone.sends(seat=ana).text
    assert "Take a seat" in phone.http.post(f"{phone.here}/withdraw").text
    assert (waiting(table), table.told()) == ([], ["A claim to be Ana was withdrawn."])
    phone.sends(seat=ana)
    table.gm("answer_claim", claim=waiting(table)[0], approve=False)
    assert "The Principal said no" in phone.page
    assert "Asking for Ana’s seat" in phone.sends(seat=ana).text


def test_a_program_hears_how_its_request_ended(table, client):
    url, ask = f"/api/tables/{table.live.id}", {"seat": table.join("Ana"), "invite": table.live.invite}
    keys = [bearer(client.post(f"{url}/claims", json=ask).json()["key"]) for _ in range(3)]
    table.gm("set_invite", open=False)
    assert [client.delete(f"{url}/claims", headers=keys[0]).status_code for _ in range(2)] == [204, 404]
    table.gm("answer_claim", claim=waiting(table)[0], approve=False)
    heard = [client.get(f"{url}/view", headers=key).json()["code"] for key in keys]
    assert heard == ["claim_withdrawn", "claim_refused", "claim_waiting"]


@pytest.mark.case("C21")
@pytest.mark.parametrize("game", EVENINGS)
def test_a_removed_player_rejoins_under_the_old_name_and_builds_again(tmp_path, game):
    table = EVENINGS[game](tmp_path)
    phone, character = (
        Phone(table),
        {**next(iter(table.live.game.ready_made(table.state.story))).command, "name": "Quentin"},
    )
    for _ in range(2):
        phone.sends(name="Quentin")
        seat = table.view().seats[-1].id
        table.send(seat, "build", **character)
        assert (phone.name, table.state.story.own_character(seat).name) == ("Quentin", "Quentin")
        table.insist("remove_seat", seat=seat)
    table.host.close()


@pytest.mark.case("C6")
@pytest.mark.parametrize("typed", ["Ana", " ana ", "Ana B", "Ana2", "Anna"])
def test_a_name_like_a_seated_players_leads_to_that_seat_first(table, typed):
    table.join("Ben"), table.join("Ana")
    page = Phone(table).sends(name=typed).text
    assert page.index("Are you Ana?") < page.index("I’m Ana") < page.index("I’m Ben") < page.index("Take a seat")
    assert len(table.view().players) == 2


def test_someone_new_with_a_like_name_says_so_once(table):
    table.join("Ana")
    phone = Phone(table)
    assert 'name="is_new"' in phone.sends(name="Anna").text
    phone.sends(name="Anna", is_new="yes")
    assert phone.name == "Anna"


@pytest.mark.case("C6")
def test_the_join_page_opens_on_the_seats_while_one_has_nobody_connected(table):
    ana, phone = table.join("Ana"), Phone(table)

    def seats_come_first():
        page = phone.http.get(f"{phone.here}/join").text
        return page.index("I’m Ana") < page.index("Take a seat")

    assert seats_come_first()
    with table.live.presence.listening(ana, lambda: None):
        assert not seats_come_first()


@pytest.mark.case("C6")
def test_one_tap_lets_in_all_who_were_shown_and_none_whose_seat_two_people_ask_for(table):
    ana, ben, cy, di, ed = map(table.join, ("Ana", "Ben", "Cy", "Di", "Ed"))
    for seat in (ana, ben, cy, cy, di):
        (phone := Phone(table)).sends(seat=seat)
        if seat == ben:
            bens = phone
    first, _, contested, *_ = table.prompts("claim")
    assert (first.options[-1].label, len(contested.options)) == ("Let all 3 in", 2)
    assert re.fullmatch(r"Also waiting: Ben \(\d\d\) and Di \(\d\d\)\.", first.details[-1])
    for seat in (di, ed):
        Phone(table).sends(seat=seat)
    command = dict(first.options[-1].command)
    table.gm(command.pop("type"), **command)
    assert (bens.name, [claim.seat for claim in table.state.table.claims.values()]) == ("Ben", [cy, cy, di, di, ed])


def test_the_page_of_a_second_seat_is_told_to_load_again_when_the_old_seat_is_returned(table, client):
    ben, benny = table.join("Ben"), table.join("Benny")
    with client.websocket_connect(f"/api/tables/{table.live.id}/live", headers=bearer(table.keys[benny])) as socket:
        socket.receive_json()
        table.insist("return_seat", seat=benny, old=ben)
        assert socket.receive()["code"] == 4401

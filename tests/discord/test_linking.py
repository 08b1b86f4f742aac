"""Only the host lets a table onto Discord, and only one channel gets it."""

import re
import time

import discord
import pytest
from starlette.testclient import TestClient

from homeroom.host.discord_links import issue_code
from homeroom.web.app import create_app
from homeroom.web.site import Site
from tests.support.discord import labels
from tests.support.tables import HOST_KEY, bearer

NOTICE = "This table is linked to Discord."


def test_the_host_links_and_unlinks_from_the_page_and_every_page_says_so(table, open_club):
    club, seat, id = open_club(table, linked=False), table.join("Ben"), table.live.id
    host = TestClient(create_app(Site(table.host)), headers=bearer(HOST_KEY))

    def pages():
        phone = TestClient(host.app)
        joining = phone.get(f"/join/{id}/{table.live.invite}").text
        return [NOTICE in page for page in (joining, phone.get(f"/t/{id}", headers=bearer(table.keys[seat])).text)]

    assert "Linking a table sends its play to Discord" in host.get("/discord").text
    assert pages() == [False, False]
    code = re.search(r'id="code" value="(.+?)"', host.post("/discord/code", data={"table": id}).text)[1]
    assert club.owner.slash("link", code=f" {code.lower()} ").text == "Linked."
    assert "Linked to #play in The club" in host.get("/discord").text
    assert (pages(), NOTICE in table.told(seat)[0], table.view(seat).log[-1].by) == ([True, True], True, None)

    ana, said = club.seated("Ana"), club.said()
    host.post("/discord/unlink", data={"table": id})
    table.gm("say", text="After", to=ana.seat)
    table.gm("say", text="After")
    assert (club.said(), ana.direct(), pages()) == (said, [], [False, False])
    assert "no longer played here" in ana.press("Log").text
    assert table.live.presence.here == set()

    club.owner.slash("link", code=issue_code(table.host, id))
    assert "Refresh" in labels(ana.slash("play").screen)


def test_a_code_works_once_and_not_for_long(table, open_club, monkeypatch):
    club = open_club(table, linked=False)
    replaced, late = issue_code(table.host, table.live.id), issue_code(table.host, table.live.id)
    too_late = time.time() + 3601
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda: too_late)
        answers = [club.owner.slash("link", code=late).text]
    answers += [club.owner.slash("link", code=code).text for code in ("", "nonsense", replaced, late, late)]
    assert ["wrong, used or too old" in answer for answer in answers] == [True, True, True, True, False, True]


def test_no_other_channel_or_server_gets_anything(club, table):
    ana = club.seated("Ana")
    elsewhere = club.call(club.env.create_guild, "Elsewhere")
    places = [(server, club.call(server.create_text_channel, "other")) for server in (club.server, elsewhere)]
    table.gm("say", text="Hello")
    before = table.last_entry()
    for server, channel in places:
        stranger = club.member("Eve", server, channel)
        for command in ("join", "play", "log", "sheet", "notebook", "recap", "rules", "pause", "unlink"):
            assert "No table is played in this channel" in stranger.slash(command).text
        assert club.run(stranger.actor.autocomplete(channel, "whisper", "to", "")) == []
        assert club.posts(channel) == []
    ana.channel = places[0][1]
    assert "No table" in ana.slash("say", text="Hi").text
    assert table.last_entry() == before


def test_someone_with_no_seat_is_offered_one_while_the_invite_is_open(club, table):
    table.join("Ana")
    twin = club.member("Ana")
    assert "don’t have a seat" in twin.slash("say", text="Hi").text
    assert "Ana is already at this table" in twin.press("Take a seat").text
    assert "at most 80" in twin.slash("join", name="A" * 81).text
    twin.slash("join", name="Ana B").slash("join", name="Ana C")
    table.gm("set_invite", open=False)
    assert "invite isn’t open" in club.seated("Kim").text
    assert [seat.name for seat in table.state.table.players] == ["Ana", "Ana B"]


def test_a_refused_link_keeps_its_code(club, table):
    code = issue_code(table.host, table.host.create(table.game, "Friday")[0].id)
    assert "has a table already" in club.owner.slash("link", code=code).text
    no_files = {club.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    shut = club.member("Ana", channel=club.call(club.server.create_text_channel, "shut", overwrites=no_files))
    assert "permissions here: Attach Files." in shut.slash("link", code=code).text

    assert "Manage Channels" in club.owner.slash("unlink").text
    managers = club.call(club.server.create_role, "Mods", permissions=discord.Permissions(manage_channels=True))
    club.member("Mod", roles=[managers]).slash("unlink").slash("link", code=code)
    assert "# Friday" in club.said()


@pytest.mark.case("C9")
def test_a_deleted_table_leaves_its_channel_free_and_nothing_behind(club, table):
    ana = club.seated("Ana").pick("Build your own")
    id = table.live.id
    table.host.delete(id)
    assert "no longer played here" in ana.press("Do it").text
    assert (table.host.discord.links(), table.host.discord.members(id)) == ([], [])


@pytest.mark.case("C20")
def test_whoever_asks_for_a_seat_sees_it_wait_can_withdraw_it_and_hears_the_answer(club, table):
    table.join("Ana")
    kim, lee = club.member("Kim"), club.member("Lee")

    def ask(member):
        member.press("My seat", club.posts()[0]).pick("I’m Ana")
        return list(table.state.table.claims)[-1]

    ask(kim)
    waiting = kim.press("Am I in?").screen
    assert "is waiting" in waiting.content
    assert "You withdrew" in kim.press("Take it back").text
    assert (table.state.table.claims, kim.direct()) == ({}, [])

    table.gm("answer_claim", claim=ask(kim), approve=False)
    assert "The Principal said no" in kim.direct()[-1].content
    assert "The Principal said no" in kim.slash("play").text
    assert "Take a seat" in labels(kim.screen)

    ask(kim)
    table.gm("answer_claim", claim=ask(lee), approve=True)
    assert "another device" in kim.direct()[-1].content
    (welcome,) = lee.direct()
    assert "You have the seat of **Ana**" in welcome.content
    assert "Refresh" in labels(lee.press("Play", welcome).screen)

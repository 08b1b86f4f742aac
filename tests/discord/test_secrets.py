"""Nothing reaches Discord but for those who may read it, and nobody's words act as anything but words."""

import io
import json
import re
import zipfile

import pytest

from homeroom.discord.text import pages, plain, prose
from homeroom.host.discord_links import issue_code
from tests.support import evenings
from tests.support.discord import MENU, controls, labels
from tests.support.tables import Table


def look_everywhere(member):
    for command in ("play", "sheet", "recap", "log"):
        member.slash(command)
    while "Earlier" in labels(member.screen):
        member.press("Earlier")
    cards = controls(member.slash("notebook").screen, MENU)
    for card in cards[0]["options"] if cards else ():
        member.select(cards[0], card)
    for menu in controls(member.slash("play").screen, MENU):
        for move in menu["options"]:
            member.slash("play").pick(move["label"])
    member.seen.append(member.club.run(member.actor.autocomplete(member.channel, "whisper", "to", "")))


@pytest.mark.case("C7", "C17")
@pytest.mark.parametrize("on_discord", [1, 2])
@pytest.mark.parametrize("game", evenings.EVENINGS)
def test_no_marker_is_in_anything_sent_to_discord_but_for_its_reader(open_club, monkeypatch, game, on_discord):
    """The evening's first player is on Discord from its start, and perhaps the second, who has secrets."""
    members, join, send = [], Table.join, Table.send

    def join_on_discord(table, name):
        if len(members) == on_discord:
            return join(table, name)
        members.append((members[0].club if members else open_club(table)).seated(name))
        return members[-1].seat

    def send_and_deliver(table, *args, **fields):
        entry = send(table, *args, **fields)
        if members:
            members[0].club.settle()
        return entry

    monkeypatch.setattr(Table, "join", join_on_discord)
    monkeypatch.setattr(Table, "send", send_and_deliver)
    evenings.EVENINGS[game](None)
    first, club = members[0], members[0].club
    for member in members:
        look_everywhere(member)

    assert "The pier" in club.said()
    for_first = [(one.content, str(one.components)) for one in (*club.posts(), *first.direct())]
    assert "MARKER" not in json.dumps([for_first, first.seen])
    assert sum(len(post.attachments) for post in (*club.posts(), *first.direct())) == 1
    if on_discord == 1:
        assert "MARKER" not in club.everything_sent()
    else:
        (letter,) = (one for one in members[1].direct() if "MARKER letter" in one.content)
        assert len(letter.attachments) == 1
        assert not re.search("MARKER (plan|scene|words|title|card|npc|kind)", club.everything_sent())


@pytest.mark.case("C17")
def test_whispers_and_secret_rolls_go_only_to_their_readers(club, table):
    ana, ben, kim = map(club.seated, ("Ana", "Ben", "Kim"))
    said = club.said()
    (found,) = club.run(ana.actor.autocomplete(club.channel, "whisper", "to", "be"))
    assert "Psst" in ana.slash("whisper", to=found["value"], text="Psst").text
    assert "Nothing was sent" in ana.slash("whisper", to="Be", text="Lost").text
    ana.slash("whisper", to="gm", text="Help").slash("say", text="/w Ben Again")
    assert "🎲" in ana.slash("roll", dice="d20", secret=True).text
    assert [re.findall("Psst|Again|Help|Lost|🎲", one.content) for one in ben.direct()] == [["Psst"], ["Again"]]
    assert (club.said(), kim.direct(), "Help" in table.everything_sent_to("gm")) == (said, [], True)


@pytest.mark.case("C7", "C20")
def test_someone_whose_messages_are_closed_is_told_only_that_something_waits(club, table):
    ana, ben = club.seated("Ana").do("Be "), club.seated("Ben")
    ana.close_direct_messages()
    before = len(club.posts())
    for words in ("MARKER one", "MARKER two"):
        table.gm("say", text=words, to=ana.seat)
        club.settle()
    club.restart()
    (notice,) = club.posts()[before:]
    assert ([user.id for user in notice.mentions], "MARKER" in notice.content) == ([ana.user.id], False)
    assert "MARKER" not in ben.press("Play", notice).text
    assert re.findall(r"MARKER (\w+)", ana.press("Play", notice).text) == ["one", "two"]
    assert "MARKER" not in ana.slash("play").text

    table.gm("pose_choice", text="MARKER choice", options=["Left", "Right"], seat=ana.seat)
    assert [post.content for post in club.posts()[before:]] == [notice.content] * 2
    assert "MARKER choice" in ana.slash("play").text


@pytest.mark.case("C6", "C17")
def test_a_seat_that_changes_hands_takes_its_secrets_and_its_buttons_along(club, table):
    ana, _ = club.seated("Ana"), club.seated("Ben")
    seat, panel = ana.seat, ana.screen
    club.call(club.env.inject_error, "POST", "/channels/*/messages", status=503)
    table.gm("say", text="MARKER on its way", to=seat)
    kim = club.member("Kim").press("My seat", club.posts()[0]).pick("I’m Ana")
    (claim,) = table.state.table.claims.values()
    assert f"**{claim.number}**" in kim.text
    assert "is waiting" in kim.slash("log").text
    table.gm("answer_claim", claim=claim.id, approve=True)
    club.wait()
    table.gm("say", text="MARKER later", to=seat)
    assert (ana.direct(), "MARKER later" in kim.direct()[-1].content) == ([], True)
    assert "MARKER on its way" in kim.slash("log").text
    assert "don’t have a seat" in ana.press("Log", panel).text
    assert "belongs to another seat" in ana.slash("join", name="Ana B").press("Log", panel).text


def test_the_pause_card_and_lines_and_veils_name_nobody(club, table):
    ana, _ = club.seated("Ana"), club.seated("Ben")
    before, rows = len(club.posts()), table.host.discord.members(table.live.id)
    ana.press("Pause").slash("pause").slash("boundary", kind="veil", text="Spiders")
    posts = club.posts()[before:]
    assert [post.content for post in posts] == ["✋ Someone raised the pause card.", "✋ A new veil: Spiders"]
    assert [(post.interaction_metadata, post.reference) for post in posts] == [(None, None)] * 2
    for row in table.store.entries_before(table.live.id, 2**53, 3):
        assert (row.command, ana.seat in row.body, "Ana" in row.body) == (None, False, False)
    assert table.host.discord.members(table.live.id) == rows


HOSTILE = "@everyone @here <@1234> <@&1234> <#1234> </play:1> [free](https://example.org/x) ||a|| ```"


@pytest.mark.case("C13")
def test_nobodys_words_mention_anyone_or_hide_a_link(club, table):
    name = "@everyone [a](http://b.c) <@1>"
    ana = club.member("Ana").slash("join", name=name).pick("Build your own").type({"Looks": HOSTILE}).press("Do it")
    table.host.change(table.live.id, name=name)
    ana.slash("say", text=HOSTILE).slash("jot", text=HOSTILE).slash("roll", dice=f"d6 for {name}")
    table.gm("start_scene", scene=table.gm("prepare_scene", title=name, read_aloud=f"**{HOSTILE}**").created[0])
    table.gm("tell_note", note=table.gm("write_note", title=name, text=HOSTILE).created[0], seat=ana.seat)
    table.gm("pose_choice", text=HOSTILE, options=[name, "No"])
    look_everywhere(ana)
    bodies = [
        request.json.get("data", request.json) for request in club.env.http_requests if isinstance(request.json, dict)
    ]
    contents = [body for body in bodies if body.get("content")]
    assert sum("free" in body["content"] for body in contents) >= 8
    for body in contents:
        content = body["content"].replace(f"<@{ana.user.id}>", "").replace(club.channel.mention, "")
        assert not re.search(r"@everyone|@here|<[@#/]|\]\(|\|\||```", content), content
        assert body["allowed_mentions"]["parse"] == []


@pytest.mark.case("C13", "C18")
@pytest.mark.parametrize(
    "text", [HOSTILE, "2*3*4 a_b_c \\* ~~x~~", "-# small\n# big\n> quote\n7. seven\n- dash", "\\" * 4001]
)
def test_escaping_and_paging_lose_no_sign(text):
    shown = "".join(re.sub(r"\\(.)|<(http\S+)>|\u200b", r"\1\2", page) for page in pages(plain(text)))
    assert shown == text


@pytest.mark.case("C18")
@pytest.mark.parametrize(
    ("card", "shown"),
    [
        ("1. Gym\n2. Pool\n\nMeet at ~~noon~~ midnight", "1\\. Gym\n2\\. Pool\n\nMeet at ~~noon~~ midnight"),
        ("~~~ The End ~~~ in ~5 or ~6 days", r"\~\~\~ The End \~\~\~ in \~5 or \~6 days"),
        ("| Who | Where |\n|:--|--:|\n| Brent | Gym | 9 |\nLater", "**Who** · **Where**\n- Brent · Gym · 9\nLater"),
        ("Run | hide\nFight | flee", "Run \\| hide\nFight \\| flee"),
        ("[Brent]: vampire", r"\[Brent\]: vampire"),
    ],
)
def test_a_card_reads_on_discord_as_it_does_on_the_page(card, shown):
    assert prose(card) == shown


def test_a_cards_markup_cant_reach_past_its_line():
    assert prose("**open\n||hidden ```\n*a* _b_") == "\\*\\*open\n\\|\\|hidden \\`\\`\\`\n*a* *b*"


def test_an_export_has_nothing_of_discord(club, table):
    ana, code = club.seated("Ana"), issue_code(table.host, table.live.id)
    table.host.export_to(table.live.id, file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        whole = b"".join(map(archive.read, archive.namelist())).decode()
    assert [
        secret for secret in (ana.user.id, club.channel.id, code, club.env.bot.http.token) if str(secret) in whole
    ] == []

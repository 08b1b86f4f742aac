"""The log reaches the channel in order, whole and once, whatever goes wrong on the way."""

import re

import aiohttp
import discord
import pytest

from homeroom.store.database import StoreError
from tests.support.evenings import add_picture

POSTING = "/channels/*/messages"


def numbers(club):
    return [int(number) for number in re.findall(r"Line (\d+)", club.said())]


def say(table, *which):
    for number in which:
        table.gm("say", text=f"Line {number}")


def test_what_came_before_the_link_stays_out_of_the_channel(table, open_club):
    say(table, 0)
    club = open_club(table)
    say(table, 1)
    assert numbers(club) == [1]


@pytest.mark.case("C16")
def test_what_is_played_while_the_bot_is_down_follows_in_order_and_in_few_messages(club, table):
    say(table, 0)
    club.stop()
    before = len(club.posts())
    say(table, *range(1, 120))
    club.start()
    club.restart()
    assert numbers(club) == list(range(120))
    assert len(club.posts()) - before <= 3


@pytest.mark.parametrize(
    ("status", "trouble"), [(503, "isn’t taking"), (429, "isn’t taking"), (403, "can’t post"), (400, "can’t post")]
)
def test_an_outage_loses_nothing_is_not_hammered_and_is_shown_to_players(club, table, status, trouble):
    ana = club.seated("Ana")
    club.call(club.env.inject_error, "POST", POSTING, status=status, times=None)
    before = len(club.env.http_requests)
    for number in range(5):
        say(table, number)
        club.settle()
    assert (numbers(club), len(club.env.http_requests) - before) == ([], 1)
    assert trouble in ana.slash("play").text
    club.env.backend.faults.clear()
    club.wait()
    assert numbers(club) == list(range(5))
    assert trouble not in ana.slash("play").text


@pytest.mark.case("C4")
@pytest.mark.parametrize("fault", ["the answer is lost", "the position can't be stored"])
@pytest.mark.parametrize("then", ["wait", "restart"])
def test_a_message_that_landed_without_our_knowing_is_not_sent_again(club, table, monkeypatch, fault, then):
    """simcord ignores nonces, as Discord does after a few minutes. The same words said again are still sent."""
    say(table, 1)
    club.settle()
    send = discord.abc.Messageable.send

    def broken(*_, **__):
        raise StoreError("The disk is full.")

    async def send_then_fail(*args, **options):
        sent = await send(*args, **options)
        if fault == "the answer is lost":
            raise aiohttp.ClientConnectionError
        patched.setattr(table.host.discord, "change_link", broken)
        return sent

    with monkeypatch.context() as patched:
        patched.setattr(discord.abc.Messageable, "send", send_then_fail)
        say(table, 1)
        club.settle()
    getattr(club, then)()
    club.call(club.env.inject_error, "POST", POSTING, status=502)
    say(table, 1)
    club.settle()
    getattr(club, then)()
    assert numbers(club) == [1, 1, 1]


def test_a_message_or_a_picture_that_discord_refuses_holds_nothing_up_and_is_owned_up_to(club, table):
    club.call(club.env.inject_error, "POST", POSTING, status=400, code=200000)
    say(table, 1)
    assert "Discord refused a message" in club.said()
    club.call(club.env.inject_error, "POST", POSTING, status=413, code=40005)
    table.gm("show_picture", picture=add_picture(table, title="The map"))
    assert re.search("The map.*\n.*Discord refused the picture", club.said())
    say(table, 2)
    assert numbers(club) == [2]


@pytest.mark.case("C13")
@pytest.mark.parametrize("word", ["word ", "*_", "🧛"])
def test_the_longest_text_arrives_whole_in_the_channel_the_notebook_and_the_log(club, table, word):
    ana, text = club.seated("Ana"), word * (20_000 // len(word))
    before = len(club.posts())
    table.gm("tell_note", note=table.gm("write_note", title="Long", text=text).created[0])

    def count(messages):
        assert all(len(content.encode("utf-16-le")) <= 4000 for content in messages)
        return re.sub(r"[\\\n> ]", "", "".join(messages).replace("**Long**", "")).count(word.strip())

    def every_page():
        found = [ana.text]
        while any(button.label.startswith("Next") for button in ana.screen.components[-1].children):
            found.append(ana.press("Next").text)
        return found

    wanted = text.count(word)
    assert count([post.content for post in club.posts()[before:]]) == wanted
    ana.slash("notebook").pick("Long")
    assert count(every_page()) == wanted
    ana.slash("log")
    assert count(every_page()) == wanted
    assert "Ana takes a seat" in ana.press("Earlier").text


def test_a_panel_that_is_too_long_has_the_rest_in_a_file(club, table):
    ana = club.seated("Ana")
    table.send(ana.seat, "suggest", kind="place", title="The pier", text="A long pier. " * 150 + "THE END")
    (file,) = ana.slash("play").screen.attachments
    assert b"THE END" in club.run(file.read())

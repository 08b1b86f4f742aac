"""Tables that a server starts for itself, with the Substitute as their GM."""

import json
import re
from random import Random

import pytest
from sqlalchemy import select

from homeroom.discord import channels
from homeroom.discord.text import prose
from homeroom.games import GAMES
from homeroom.host.discord_links import issue_code
from homeroom.store.schema import discord_forms
from homeroom.table.episode.progress import now
from tests.support.discord import MENU, controls, labels

NOT_PLAY = ("Run for it", "Make the accusation", "Hang out", "Try something else", "Ask for luck", "Tiffany", "Chad")


@pytest.fixture
def club(table, open_club):
    club = open_club(table, linked=False)
    club.owner.slash("link", code=issue_code(table.host, None))
    return club


def start(club, game, **options):
    club.owner.slash("start", game=game, **options)
    table = club.table
    table.live = table.host.table(table.host.discord.link_at(club.channel.id).table_id)
    return table


def whole_notebook(member):
    pages = [member.slash("notebook").text]
    while any(label.startswith("Next") for label in labels(member.screen)):
        pages.append(member.press("Next").text)
    return "\n".join(pages)


def take_a_turn(member, chance, *, accusing):
    """By what the panel shows, and nothing else. Returns whether there was anything to do."""
    ways = member.slash("play").offered()
    wanted = [way for way in ways if way[0].startswith(("Make the accusation", "Accuse"))] if accusing else []
    if "❓" in member.text:
        first_row = member.screen.components[0].to_dict()["components"]
        asked = [choice["label"] for one in first_row for choice in one.get("options", [one])]
        wanted = wanted or [way for way in ways if way[0] in asked and way[0] != "Not yet"]
    finishers = [way for way in ways if way[0].startswith("Finish")]
    if ways := wanted or finishers or [way for way in ways if not any(words in way[0] for words in NOT_PLAY)]:
        chance.choice(ways)[1]()
    return bool(ways)


@pytest.mark.case("C7", "C16")
@pytest.mark.parametrize(("game", "names"), zip(GAMES, [("Ana", "Ben"), ("Zoë",)], strict=True), ids=GAMES)
def test_a_whole_episode_is_played_from_discord_alone(club, game, names):
    """The test looks at the table only to see what must not have been sent yet, and to accuse the right person."""
    table, chance = start(club, game, seed=3), Random(1)
    members = [club.seated(name).do("Be ") for name in names]
    members[0].slash("play").do("Start the episode")
    for member in members[1:]:
        member.slash("play").take("Start").see_through(chance)
    case = now(table.state.story).case
    truth = prose(case.card.secret)[:60]

    for turn in range(200):
        episode = table.view(members[0].seat).episode
        if episode.status != "playing":
            break
        member = members[turn % len(members)]
        if turn == 6:
            club.restart()
        if turn == 12:
            book = whole_notebook(member)
            assert all(one.name in book for question in episode.questions for one in question.options)
            assert all(clue.title in book for clue in episode.clues)
            unfound = [
                clue.card.text
                for title, clue in case.clues.items()
                if title not in now(table.state.story).progress.found
            ]
            sent = json.dumps(json.loads(club.everything_sent()), ensure_ascii=False)
            assert [
                text for text in (truth, *unfound) if json.dumps(prose(text), ensure_ascii=False)[1:-1] in sent
            ] == []
        if take_a_turn(member, chance, accusing=turn > 12):
            if "Make the accusation" in member.text and "Do it" in labels(member.screen):
                for menu, question in zip(controls(member.screen, MENU), episode.questions, strict=True):
                    member.select(
                        menu, next(one for one in menu["options"] if one["label"].endswith(case.answer(question.key)))
                    )
            member.see_through(chance)

    assert episode.status in ("won", "lost")
    assert episode.solution.accusation == episode.solution.answers
    assert (club.said().count(truth), "🎲" in club.said()) == (1, True)
    assert truth in whole_notebook(members[0])
    assert "Start the next episode" in labels(members[0].slash("play").screen)


def test_a_ping_is_silent_only_for_someone_whose_own_click_led_to_it(club):
    start(club, next(iter(GAMES)))
    ana, ben = club.seated("Ana").do("Be "), club.seated("Ben").do("Be ")
    ana.slash("play").do("Start the episode")
    pings = [([user.id for user in post.mentions], post.flags.silent) for post in club.posts() if post.mentions]
    assert (pings[0], pings[-1]) == (([ana.user.id], True), ([ben.user.id], False))


def test_the_grid_is_ticked_from_the_notebook(club):
    table = start(club, next(iter(GAMES)), seed=1)
    ana = club.seated("Ana").do("Be ").do("Start the episode").slash("notebook")
    name = table.view(ana.seat).episode.questions[0].options[1].name
    for before, after in ("⬜❌", "❌⭐", "⭐⬜"):
        assert f"{after} **{name}**" in ana.pick(f"{before} {name}").text


def test_nothing_stored_says_who_keeps_a_topic_out(club):
    table = start(club, next(iter(GAMES)))
    ana = club.seated("Ana").do("Be ").take("Keep a topic out").fill_in(Random(1))
    with table.store._transaction() as database:
        (form,) = database.execute(select(discord_forms)).all()
    assert (form.holder, ana.seat in form.id + form.body) == ("", False)
    ana.press("Do it")
    assert re.search("A new line: .+", club.said())


def test_players_on_discord_lower_the_pause_card(club):
    table = start(club, next(iter(GAMES)))
    ana, ben = club.seated("Ana"), club.seated("Ben")
    ana.slash("pause")
    for member in (ben, ana):
        if table.state.table.paused:
            member.slash("play").do("Play on")
    assert not table.state.table.paused


def test_only_an_allowed_server_starts_tables_and_only_so_many(club, table, monkeypatch):
    game, elsewhere = next(iter(GAMES)), club.call(club.env.create_guild, "Elsewhere")
    stranger = club.member("Eve", elsewhere, club.call(elsewhere.create_text_channel, "play"))
    assert "can’t start tables" in stranger.slash("start", game=game).text
    assert "at most 80" in club.owner.slash("start", game=game, name="x" * 81).text
    start(club, game, name="Friday")
    assert "has a table already" in club.owner.slash("start", game=game).text

    second = club.member("Ana", channel=club.call(club.server.create_text_channel, "second"))
    monkeypatch.setattr(channels, "MOST_IN_A_SERVER", 1)
    assert "tables going" in second.slash("start", game=game).text
    table.host.discord.disallow(club.server.id)
    assert "can’t start tables" in second.slash("start", game=game).text
    assert sorted(row.name for row in table.host.tables()) == ["Friday", "Thursday"]

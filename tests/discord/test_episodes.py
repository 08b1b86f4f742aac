"""Tables that a server starts for itself, with the Substitute as their GM."""

import json
import re
from random import Random

import pytest
from sqlalchemy import select

from homeroom.discord import channels
from homeroom.discord.text import one_line, prose
from homeroom.games import GAMES
from homeroom.host.discord_links import issue_code
from homeroom.store.schema import discord_forms
from homeroom.table.episode.progress import now
from tests.support.discord import MENU, controls, labels

ACCUSE, GIVE_UP = "Make the accusation", "Run for it"
ACCUSING_TURN, GIVING_UP_TURN = 12, 50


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


def take_a_turn(member, chance, turn, accused):
    """By what the panel shows: answer what is asked, look into things, accuse, then go for the accused."""
    ways = [(label, take) for label, take in member.slash("play").offered() if "away" not in label]
    first_row = member.screen.components[0].to_dict()["components"] if "❓" in member.text else []
    asked = [choice["label"] for one in first_row for choice in one.get("options", [one])]
    for is_wanted in (
        lambda label: turn > ACCUSING_TURN and label.startswith(("Accuse", ACCUSE)),
        lambda label: label in asked and label not in ("Not yet", ACCUSE),
        lambda label: turn > GIVING_UP_TURN and label == GIVE_UP,
        lambda label: turn > ACCUSING_TURN and accused in label,
        lambda label: label not in (ACCUSE, GIVE_UP) or label in asked,
    ):
        if wanted := [take for label, take in ways if is_wanted(label)]:
            return chance.choice(wanted)()
    return member


def check_the_case_so_far(club, member, case):
    episode, book = club.table.view(member.seat).episode, whole_notebook(member)
    assert all(one.name in book for question in episode.questions for one in question.options)
    assert all(one_line(clue.title) in book for clue in episode.clues)
    found = {clue.title for clue in episode.clues}
    secrets = [case.card.secret, *(clue.card.text for title, clue in case.clues.items() if title not in found)]
    sent = club.everything_sent()
    assert [text for text in secrets if json.dumps(prose(text).split("\n")[0], ensure_ascii=False)[1:-1] in sent] == []


@pytest.mark.case("C7", "C16")
@pytest.mark.parametrize(("game", "names"), [*zip(GAMES, [("Ana", "Ben"), ("Zoë",)], strict=True)], ids=list(GAMES))
def test_a_whole_episode_is_played_from_discord_alone(club, game, names):
    """The test looks at the table only to see what must not have been sent yet, and to accuse the right person."""
    table, chance = start(club, game, seed=3), Random(1)
    members = [club.seated(name).do("Be ") for name in names]
    for member in members:
        member.slash("play").do("Start")
    case = now(table.state.story).case

    for turn in range(2 * GIVING_UP_TURN):
        episode, member = table.view(members[0].seat).episode, members[turn % len(members)]
        if episode.status != "playing":
            break
        if turn == 6:
            club.restart()
        if turn == ACCUSING_TURN and episode.phase != "showdown":
            check_the_case_so_far(club, member, case)
        if f"### {ACCUSE}" in take_a_turn(member, chance, turn, case.answer("who")).text:
            for menu, question in zip(controls(member.screen, MENU), episode.questions, strict=True):
                right = (one for one in menu["options"] if one["label"].endswith(case.answer(question.key)))
                member.select(menu, next(right))
        member.see_through(chance)

    assert episode.status in ("won", "lost")
    assert episode.solution.accusation == episode.solution.answers
    truth = prose(episode.solution.truth)[:60]
    assert (club.said().count(truth), "🎲" in club.said()) == (1, True)
    assert truth in whole_notebook(members[0])
    if table.state.table.seats[members[0].seat].away:
        members[0].slash("play").do("I’m back")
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
    with table.store._db.reading() as database:
        (form,) = database.execute(select(discord_forms)).all()
    assert (form.holder, ana.seat in form.id + form.body) == ("", False)
    ana.press("Do it")
    assert re.search("Kept out of the story: .+", club.said())


def test_players_on_discord_lower_the_pause_card_and_its_ping_doesnt_show_who_raised_it(club):
    table = start(club, next(iter(GAMES)))
    ana, _ = club.seated("Ana"), table.join("Ben")
    ana.slash("pause")
    ping = club.posts()[-1]
    assert ([user.id for user in ping.mentions], ping.flags.silent) == ([ana.user.id], False)
    ana.press("Play", ping).do("Play on")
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


@pytest.mark.case("C20")
def test_an_undo_is_said_to_wait_only_if_there_is_someone_to_agree(club):
    table = start(club, next(iter(GAMES)))
    ana = club.seated("Ana")
    assert ana.slash("say", text="Oops").slash("undo").text == "Undone."
    assert "**Undone**: something that was said" in club.said()
    club.seated("Ben")
    assert "You have asked" in ana.slash("say", text="Oops").slash("undo").text
    assert len(table.state.table.undo_requests) == 1

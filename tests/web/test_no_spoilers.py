"""Until the epilogue, nothing that a player or the TV can ask for holds a fact that the party hasn't found."""

import json
import re
import tomllib
from contextlib import ExitStack, contextmanager
from itertools import count
from random import Random

import pytest
import tomli_w
from starlette.testclient import TestClient

from homeroom.games import GAMES
from homeroom.web.app import create_app
from tests.support.bots import filled, offered
from tests.support.episodes import Evening
from tests.support.small_case import GAME, TITLE, small_pack
from tests.support.tables import bearer, unhurried

MARKER = "UNFOUND"
FOUND = ("Peanut shells", "Talk about Dot", "A threat")
"""By the end of `investigate`."""
_OF_A_PART = ("admits", "because", "wronged", "unmoved", "showdown", "won", "lost", "escaped", "question")
_API = "view log log?prep=true log?search=unfound rules reference pack export sessions sessions/1/recap"
_API += " sessions/1/recap.md?secrets=true sessions/0/recap view?as=gm"
_PAGES = "log recap/0 recap/1 desk changes desk/titles print/desk print/cards print/rules print/blank"
_DIALOGS = ("", "new-thread", "own-tie", "players", "tell", "desk-cards")


def cards_for(game, changes=None):
    cards = tomllib.loads(small_pack(changes))["cards"]
    if game != GAME:
        cards = [card for card in cards if "foes" not in card["part"]]
        for spot in (spot for card in cards for spot in card["part"].get("spots", ())):
            spot["skill"] = GAMES[game].episodes.skills(GAMES[game].opening)[0]
    return cards


def marked(cards):
    for card in cards:
        part = card["part"]
        card["secret"] = f"{MARKER} in the secret of a card"
        card["text"] += f" %%{MARKER} in a comment%%"
        if card["topic"] in ("Clues", "Events") and card["title"] not in FOUND:
            card["text"] += f" {MARKER} in {card['title']}"
        if card["topic"] == "NPCs":
            card |= {field: f"{MARKER} in {field}" for field in ("wants", "knows", "hides")}
        part |= {field: f"{MARKER} in {field}" for field in _OF_A_PART if field in part}
        if card["title"] in ("Brent", "Kimber"):
            part["account"] = f"{MARKER} in an account"
    return cards


def another_night(game):
    """Other answers, another liar, clues in other places, and more of them."""
    riddles = next(card for card in cards_for(game) if card["title"] == TITLE)["part"]
    answers = {"who": "Dot", "what": "A demon", "where": "The pool"}
    changes = {
        TITLE: {question: riddles[question] | {"answer": answer} for question, answer in answers.items()},
        "Brent": {"broken_by": []},
        "Dot": {"broken_by": ["No plug"], "admits": "I nap."},
        "Coach": {"broken_by": ["A whistle"]},
        "No plug": {"source": "The gym", "spot": "Lockers"},
        "A ladder": {"source": "The diner", "spot": "Bins", "rules_out": {"who": ["Brent"]}},
        "No sulphur": {"source": "Dot", "rules_out": {"what": ["A vamp"]}},
        "Dry straw": {"rules_out": {"where": ["The attic"]}},
        "A deal": {"at": 4},
    }
    whistle = {"topic": "Clues", "title": "A whistle", "text": "Bent.", "part": {"source": "Kimber", "about": "Coach"}}
    return [*cards_for(game, changes), whistle]


class Watched(Evening):
    def __init__(self, game, cards):
        super().__init__(game, 2)
        self.gm("load_pack", text=tomli_w.dumps({"game": game, "cards": cards}))
        # Real ids are random, and these would count the pack's cards.
        self.ids = count(0xB00000)
        self.api, self.page = f"/api/tables/{self.live.id}", f"/t/{self.live.id}"
        self.readers = [bearer(self.keys[self.seats[0]]), bearer(self.live.screen_key)]
        self.client = TestClient(create_app(unhurried(self)))

    def ask(self, person, about):
        self.by(self.state.story.own_character(self.seats[0]).id, "ask_about", person=person, about=about)

    def investigate(self):
        """It stops while a roll waits, and at the second stop."""
        self.agree("begin_episode", adventure=self.view(self.seats[0]).moves_of("begin_episode")[0].inputs[0].default)
        self.agree("go_on")
        self.ask("Coach", "night")
        self.by(self.state.story.own_character(self.seats[0]).id, "look", spot="Bleachers")
        yield
        while self.progress.move:
            self.take(self.seats[0], next(one for one in self.view(self.seats[0]).prompts if one.mine).options[0])
        self.ask("Coach", "Dot")
        self.agree("go", place="The diner")
        self.ask("Dot", "night")
        assert (*self.progress.found, *self.progress.happened) == FOUND
        yield

    def give_up(self):
        self.agree("accuse", who="Coach", what="A vamp", where="The attic")
        for seat in (seat for seat in self.seats if self.view(seat).prompts and not self.episode.solution):
            if self.view(seat).prompts[0].option("let_stand"):
                self.send(seat, "let_stand")
        return self.episode.solution

    def all_that_is_sent(self):
        """By what was asked."""
        sent, view = {}, self.view(self.seats[0]).model_dump(mode="json")
        character = self.state.story.own_character(self.seats[0]).id
        paths = [f"{self.api}/{path}" for path in (*_API.split(), f"characters/{character}")]
        paths += [self.page, *(f"{self.page}/{path}" for path in (*_PAGES.split(), f"print/sheet/{character}"))]
        for reader, headers in enumerate(self.readers):
            for path in paths:
                sent[reader, path] = self.client.get(path, headers=headers).text
            for path in (f"{self.api}/live", *(f"{self.page}/panels?dialog={dialog}" for dialog in _DIALOGS)):
                with self.client.websocket_connect(path, headers=headers) as socket:
                    sent[reader, path] = socket.receive_text()
        for _, option in offered(view):
            command = {**filled(option, Random(0), defaults=True), "id": "preview"}
            sent[option["label"]] = self.client.post(f"{self.api}/preview", json=command, headers=self.readers[0]).text
        faces = {*view["faces"].values(), *(person["face"] for person in view["episode"]["people"])}
        return sent | {face: self.client.get(f"/faces/{self.game}/{face}.svg").text for face in sorted(faces)[:2]}

    @contextmanager
    def listening(self, frames):
        paths = (f"{self.api}/live?changes=true", f"{self.page}/panels")
        with ExitStack() as held:
            connections = (self.client.websocket_connect(path, headers=key) for path in paths for key in self.readers)
            sockets = [held.enter_context(connection) for connection in connections]
            yield
            self.send(self.seats[1], "say", text="That is all")
            for socket in sockets:
                frames.append(socket.receive_text())
                while "That is all" not in frames[-1]:
                    frames.append(socket.receive_text())


def markers_in(sent):
    return set(re.findall(f"{MARKER} in [\\w ]+", json.dumps(sent)))


@pytest.mark.case("C7")
@pytest.mark.parametrize("game", GAMES)
def test_no_byte_holds_an_unfound_text_until_the_epilogue(game):
    evening, sent = Watched(game, marked(cards_for(game))), []
    with evening.client:
        with evening.listening(sent):
            list(evening.investigate())
        sent += evening.all_that_is_sent().values()
        assert (markers_in(sent), "She fears heights." in json.dumps(sent)) == (set(), True)
        assert f"{MARKER} in No plug" in markers_in(evening.give_up().model_dump())


@pytest.mark.case("C7")
@pytest.mark.parametrize("game", GAMES)
def test_two_tables_that_differ_only_in_unfound_facts_send_the_same(game):
    one, other = Watched(game, cards_for(game)), Watched(game, another_night(game))
    with one.client, other.client:
        for _ in zip(one.investigate(), other.investigate(), strict=True):
            assert [*map(one.everything_sent_to, one.seats)] == [*map(other.everything_sent_to, other.seats)]
        assert one.all_that_is_sent() == other.all_that_is_sent()
        assert [evening.give_up().answers["who"] for evening in (one, other)] == ["Brent", "Dot"]

import re

import pytest

from homeroom.games.hibrid.model.genre import VITALITY
from homeroom.table.story.plot.titles import card_of
from tests.support.cove import ZOE, CoveTable
from tests.support.machine import EXAMPLES, Players, marker_in, play_many


class Cove(Players):
    table_type = CoveTable
    favourites = (
        ("attempt", "use_aspect") * 10
        + ("approve_jaunt", "allow_aspect", "roll_task", "oppose", "judge", "next_round", "reroll") * 4
        + ("harm", "first_aid", "answer", "ask", "judge_death", "rest") * 2
    )
    private_texts = ("describe", "add_secret")
    character_file = "zoe.toml"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.table.undo(self.table.gm("load_genre", text=(EXAMPLES / "night-shift.toml").read_text("utf-8")))
        self.succeeded["load_genre"] += 1
        for name, aspect in (
            ("Zoë", "Temporal Jaunt"),
            ("Max", "Temporal Jaunt"),
            ("Wren", "Read Thoughts"),
            ("Ida", "Precognition"),
        ):
            self.table.set(self.table.student(name, aspect, RSIL=1), phys=2)
        self.table.adult()
        self.table.gm("add_npc", kind="student", aspect="Telekinetic Blast", backstage=True)
        self.seen, self.aspects = set(), set()
        self.note_what_is_known()

    def options(self, command, field):
        game, cast = self.game, list(self.game.cast)
        if command == "build" and field in ZOE:
            return [ZOE[field]]
        if (command, field) == ("use_aspect", "entry"):
            return [
                entry.number
                for entry in self.entries
                if any(fact.lines and fact.lines[0].kind in ("roll", "harm") for fact in entry.facts)
            ][-8:]
        fitting = {
            ("judge_death", "character"): game.is_dying,
            ("first_aid", "target"): game.is_bleeding,
            ("complicate", "character"): lambda one: one.negative_ite,
            ("reroll", "character"): lambda one: one.last_roll,
            ("drop_secret", "character"): lambda one: one.secrets[1:],
        }
        if (command, field) in fitting:
            return [one.id for one in game.cast.values() if fitting[command, field](one)]
        return {
            "character": cast,
            "target": cast,
            "characters": [cast, cast[:2], cast[-2:], []],
            "foes": [[{"kind": "adult", "count": 2}]],
            "person": list(game.people),
            "task": list(game.tasks),
            "use": list(game.uses),
            "insight": list(game.insights),
            "opening": list(game.openings),
            "complication": list(game.complications),
            "secret": [one.id for person in game.cast.values() for one in person.secrets]
            if "_secret" in command
            else [False] * 5 + [True] * (command != "add_npc"),
            "using": VITALITY.modifiers,
            "difficulty": [] if command == "attempt" else [5, 15],
            "hidden": [] if command == "attempt" else [True, False],
            "damage": ["9", "2d6"] if command == "harm" else list(VITALITY.weapons),
            "face": [1, 20],
            "actions": [1, 2],
            "outcome": ["reroll", "success", "failure"],
            "instead": ["hand_back", "decline"],
            "kind": ["student", "adult"],
            "facet": ["aspect", "angst", "numbers"],
            "field": ["home", "family"],
            "place": ["scene", "backstage"],
            "fate": ["dead"],
            "stun": [0, 3],
            "phys": [1, 0] if command == "edit_character" else ["flat", "RSIL"],
            "strain": ["bleeds", "faints"],
        }.get(field, super().options(command, field))

    def drop_a_secret(self):
        npcs = [one.id for one in self.game.cast.values() if one.is_npc]
        if npcs and "drop_secret" not in self.succeeded:
            self.attempt("gm", "add_secret", character=npcs[0])
            for secret in self.game.cast[npcs[0]].secrets[-1:]:
                self.attempt("gm", "drop_secret", character=npcs[0], secret=secret.id)

    def lead_up_to_something_rare(self):
        """A blow that fells someone, and then a Jaunt back to it, first aid, or bleeding to 0 PHYS."""
        if unbuilt := [seat for seat in self.players if not self.game.own_character(seat)]:
            self.attempt(unbuilt[0], "build", **ZOE)
        for seer in [one.id for one in self.game.cast.values() if one.aspect == "Precognition"][:1]:
            self.attempt("gm", "use_aspect", character=seer, text="Friday")
            for vision in [use.id for use in self.game.uses.values() if use.character == seer]:
                self.attempt("gm", "allow_aspect", use=vision)
                self.attempt("gm", "ask", insight=vision, text="Who?")
                self.attempt("gm", "answer", insight=vision, text="Voss")
        self.drop_a_secret()
        alive = [one for one in self.game.cast.values() if not one.fate and one.place == "scene"]
        jaunters = [one.id for one in alive if one.aspect == "Temporal Jaunt"]
        if not jaunters:
            return
        victim, jaunter = self.chance.choice(alive).id, self.chance.choice(jaunters)
        self.attempt("gm", "edit_character", character=victim, phys=1)
        self.attempt("gm", "harm", character=victim, damage="60")
        blow, sequel = self.entries[-1].number, self.chance.choice(["jaunt", "aid", "bleed"])
        if sequel == "aid":
            self.attempt("gm", "first_aid", character=jaunter, target=victim, face=20)
            return
        for _ in range(2):
            self.attempt("gm", "next_round")
        if sequel == "bleed":
            self.attempt("gm", "judge_death", character=victim, dies=self.chance.random() < 0.3)
            return
        self.attempt("gm", "use_aspect", character=jaunter, entry=blow)
        for use in [use.id for use in self.game.uses.values() if use.entry == blow]:
            self.attempt("gm", "approve_jaunt", use=use, text="It misses")

    def sender(self, command, fields):
        task = self.game.tasks.get(fields.get("task"))
        actor = fields.get("character") or (task and (task.target if "oppose" in repr(command).lower() else task.actor))
        seat = self.game.cast[actor].seat if actor else None
        if command.role == "seat" and (actor or "use" in fields or "insight" in fields):
            return seat if seat in self.players and self.chance.random() < 0.8 else "gm"
        return super().sender(command, fields)

    def note_what_is_known(self, name=None, fields=None):
        super().note_what_is_known(name, fields)
        for one in self.game.cast.values():
            if one.place == "scene":
                self.seen.add(one.id)
            for seat in self.players:
                told = [secret.text for secret in one.secrets if secret.known_to is None or seat in secret.known_to]
                for text in (*told, *(one.texts.values() if seat in one.players else ())):
                    self.secrets.get(marker_in(text), set()).add(seat)
                if seat in one.players or ("aspect" in one.revealed and one.place == "scene"):
                    self.aspects.add((seat, one.aspect))

    def check_sent(self, seat, sent):
        super().check_sent(seat, sent)
        if seat != "gm":
            assert [one for one in self.game.cast if one in sent and one not in self.seen] == []

    def check(self):
        super().check()
        for seat in (seat for seat in self.table.state.table.players if seat.holder):
            view = self.table.view(seat.holder)
            view = view.but(moves=tuple(move for move in view.moves if move.kind != "build"))
            sent = view.model_dump_json(exclude={"play": {"setting", "ready_made"}})
            named = set(re.findall("Temporal Jaunt|Read Thoughts|Precognition|Telekinetic Blast", sent))
            assert {(seat.id, aspect) for aspect in named} <= self.aspects
        for one in self.table.play().cast:
            assert one.stun.current <= one.stun.maximum
            assert 0 <= one.ite <= 3
            card = card_of(self.game, self.game.cast[one.id])
            assert one.role == "student" or one.secrets or (card and card.secret)


@pytest.mark.case("C7", "C16")
@pytest.mark.slow
def test_random_play_keeps_the_rules_and_the_secrets_and_every_command_succeeds(tmp_path):
    assert play_many(Cove, tmp_path, runs=4, steps=300) == set()

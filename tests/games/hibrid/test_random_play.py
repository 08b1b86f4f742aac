import re

from hypothesis.stateful import invariant

from homeroom.games.hibrid.genre import VITALITY
from tests.support.cove import ZOE, CoveTable
from tests.support.machine import SEEDED, Players


class Cove(Players):
    table_type = CoveTable
    favourites = (
        ("attempt", "use_aspect") * 10
        + ("approve_jaunt", "allow_aspect", "roll_task", "oppose", "judge", "next_round", "reroll") * 4
        + ("harm", "first_aid", "answer", "ask", "judge_death", "rest") * 2
    )
    private_texts = ("describe", "add_secret")

    def __init__(self):
        super().__init__()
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

    @property
    def game(self):
        return self.table.state.game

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
        return {
            "character": cast,
            "target": cast,
            "characters": [cast, cast[:2], cast[-2:], []],
            "foes": [[{"kind": "adult", "count": 2}]],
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

    def sender(self, command, fields, chance):
        task = self.game.tasks.get(fields.get("task"))
        actor = fields.get("character") or (task and (task.target if "oppose" in repr(command).lower() else task.actor))
        seat = self.game.cast[actor].seat if actor else None
        if command.role == "seat" and (actor or "use" in fields or "insight" in fields):
            return seat if seat in self.players and chance.random() < 0.8 else "gm"
        return super().sender(command, fields, chance)

    def note_what_is_known(self):
        for one in self.game.cast.values():
            if one.place == "scene":
                self.seen.add(one.id)
            for seat in self.players:
                told = [secret.text for secret in one.secrets if secret.known_to is None or seat in secret.known_to]
                for text in (*told, *(one.texts.values() if seat in one.players else ())):
                    self.secrets.get(text, set()).add(seat)
                if seat in one.players or ("aspect" in one.revealed and one.place == "scene"):
                    self.aspects.add((seat, one.aspect))

    def check_sent(self, seat, sent):
        super().check_sent(seat, sent)
        if seat != "gm":
            assert [one for one in self.game.cast if one in sent and one not in self.seen] == []

    @invariant()
    def nobody_learns_anothers_aspect(self):
        for seat in (seat.id for seat in self.table.state.table.players if seat.holder):
            sent = self.table.view(seat).model_dump_json(exclude={"play": {"setting", "ready_made"}})
            named = set(re.findall("Temporal Jaunt|Read Thoughts|Precognition|Telekinetic Blast", sent))
            assert {(seat, aspect) for aspect in named} <= self.aspects

    @invariant()
    def points_stay_in_bounds(self):
        for one in self.table.play().cast:
            assert one.stun.current <= one.stun.maximum
            assert 0 <= one.phys.current <= one.phys.maximum
            assert 0 <= one.ite <= 3
            assert one.negative_ite >= 0
            assert one.role == "student" or one.secrets


TestRandomPlay = Cove.TestCase
TestRandomPlay.settings = SEEDED

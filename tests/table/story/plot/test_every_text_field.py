"""A masked person's name, typed into any text field of any command, reaches no player until the GM has been asked.

The fields are read from the commands' models. A new one fails here until it has a setting in which it is accepted.
"""

from contextlib import closing, suppress
from copy import deepcopy

import pytest

from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Refusal
from tests.support.cove import ZOE, CoveTable
from tests.support.evenings import add_picture
from tests.support.tables import commands_of
from tests.support.valley import ValleyTable

NAME = "Xanthe"
SLIP = f"{NAME}’s twin"
ASKED = "names_the_masked"

PICKED = """variant finisher powers person method using opposing aspect damage weapon dice pool phys kind"""
"""Fields that take only what the rules list, or dice."""
ELSEWHERE = {
    "load_pack load_stock load_genre load_character": "A file, whose cards and scenes are told as any others are",
    "bring_friend tick_grid look ask_about show lean try_something use_power go accuse": "A player's, in an episode",
    "ask ask_opening suggest rename_seat": "A player's",
    "lift_boundary drop_homebrew": "It names what is there already",
    "add_boundary": "Nobody may learn who sent it",
}


def text_fields(schema, models, path=()):
    """The path to every string that is no id, code or one of a list."""
    if "$ref" in schema:
        schema = models[schema["$ref"].rpartition("/")[2]]
    for one in schema.get("anyOf", ()):
        yield from text_fields(one, models, path)
    for name, field in schema.get("properties", {}).items():
        if name not in ("seen", *PICKED.split()):
            yield from text_fields(field, models, (*path, name))
    if "items" in schema:
        yield from text_fields(schema["items"], models, (*path, 0))
    if (
        schema.get("type") == "string"
        and schema.get("maxLength") != 64
        and not {"enum", "const", "pattern"} & {*schema}
    ):
        yield path


def cases():
    for kind in (ValleyTable, CoveTable):
        with closing((table := kind(None)).host):
            commands = commands_of(table.live.game)
        for name, command in commands.items():
            schema = command.model_json_schema()
            is_shared = kind is CoveTable and ".games." not in command.__module__ and name != "describe"
            if not is_shared and name not in " ".join(ELSEWHERE).split():
                for path in text_fields(schema, schema.get("$defs", {})):
                    if path[-1] not in ("picture", "scene"):
                        yield pytest.param(kind, name, path, id=f"{kind.__name__}-{name}-{'.'.join(map(str, path))}")


def with_slip(fields, path):
    step, *rest = path
    if isinstance(step, int):
        fields = fields or [None]
        return [with_slip(fields[0], rest) if rest else SLIP, *fields[1:]]
    fields = deepcopy(fields or {})
    return fields | {step: with_slip(fields.get(step), rest) if rest else SLIP}


class Evening:
    def __init__(self, table):
        self.table, self.is_cove = table, isinstance(table, CoveTable)
        if self.is_cove:
            table.gm("start_session")
        self.pc = table.student("Ana", aspect="Read Thoughts") if self.is_cove else table.teen("Ana")
        self.ana = table.seat(self.pc)
        self.npc = self.made("add_npc", name="Voss", **({"kind": "adult"} if self.is_cove else {}))

    def made(self, command, **fields):
        return self.table.insist(command, **fields).created[0]

    def mask_someone(self):
        return self.made("bring_on", note=self.made("write_note", topic="NPCs", title=NAME, alias="The Moth"))

    def settings(self):
        """For each command, fields with which it is accepted."""
        table, pc, npc, made = self.table, self.pc, self.npc, self.made
        choice = {"text": "Well?", "options": [{"text": "Yes"}, {"text": "No"}]}
        foe = {"kind": "student"} if self.is_cove else {"kind": "vamp"}
        student = ZOE if self.is_cove else {"fight": "d6", "sosh": "d6"}
        return {
            "describe": lambda: {"character": npc, "field": "looks"},
            "write_note": lambda: {"title": "Jo", "topic": "NPCs"},
            "tell_note": lambda: {"note": made("write_note", title="Jo", topic="NPCs")},
            "pose_choice": lambda: choice,
            "set_clock": lambda: {"title": "Soon", "segments": 2},
            "edit_recap": lambda: {"session": 1},
            "set_tie": lambda: {"source": pc, "target": npc},
            "set_scene_choice": lambda: {"scene": made("prepare_scene", title="Dock"), **choice},
            "prepare_scene": lambda: {"title": "Dock", "choices": [choice]},
            "start_scene": lambda: {"scene": made("prepare_scene", title="Dock")},
            "jot": lambda: {"shared": True},
            "say": lambda: {"text": "Hi", "to": self.ana, "speaker": npc},
            "line_up": lambda: {"foes": [foe]},
            "face_obstacle": lambda: {"character": pc, "skill": "fight", "pool": "d6"},
            "build": lambda: {"seat": table.join("Ben"), "relatives": [{"name": "Mom"}], **student},
            "make_monster": lambda: {"name": "Blob"},
            "form_mob": lambda: {"members": [made("add_monster", kind="vamp") for _ in range(3)]},
            "add_monster": lambda: foe,
            "add_npc": lambda: foe if self.is_cove else {},
            "edit_character": lambda: {"character": npc},
            "choose": self.offer,
            "award_pops": lambda: {"seat": self.ana},
            "attempt": lambda: {"character": npc, "using": "STR", "target": pc},
            "use_aspect": lambda: {"character": made("add_npc", kind="student", aspect="Read Thoughts"), "target": pc},
            "approve_jaunt": self.jaunt,
            "allow_aspect": lambda: {"use": table.use(pc, target=npc)},
            "resist_aspect": lambda: {"use": table.use(pc, target=npc), "face": 1},
            "test_aspect": lambda: {"use": table.use(pc, target=npc), "difficulty": 10},
            "add_secret": lambda: {"character": npc},
            "answer": self.insight,
            "call_for_roll": lambda: {"characters": [pc], "using": "STR", "difficulty": 10},
            "judge_opening": lambda: {
                "opening": table.by(pc, "ask_opening", text="A door").created[0],
                "granted": True,
            },
            "complicate": self.complication,
            "answer_cue": self.cue,
            "settle_consequence": self.consequence,
        }

    def cue(self):
        self.table.gm("tick_clock", clock=self.made("set_clock", title="Soon", segments=2, words="Dusk."))
        return {"cue": next(iter(self.table.state.story.cues)), "tell": True}

    def consequence(self):
        options = [{"text": "Yes", "consequence": "Dusk.", "session": 1}, "No"]
        self.table.gm(
            "close_choice", choice=(choice := self.made("pose_choice", text="Well?", options=options)), option=0
        )
        if not self.table.state.story.session:
            self.table.insist("start_session")
        return {"choice": choice, "tell": True}

    def offer(self):
        self.table.sosh(self.table.monster("vamp"), self.pc, [6, 6, 6], [1], money=200)
        return {"offer": next(iter(self.table.state.story.offers)), "yes": True}

    def jaunt(self):
        zoe = self.table.student("Zoe", "Temporal Jaunt", RSIL=5)
        return {"use": self.table.use(zoe, text="Back a minute")}

    def insight(self):
        use = self.table.use(self.pc, target=self.npc, text="Where?")
        self.table.gm("test_aspect", use=use, difficulty=1)
        self.table.send(self.ana, "roll_task", task=use, face=15)
        return {"insight": use}

    def complication(self):
        self.table.set(self.pc, negative_ite=1)
        return {"character": self.pc}

    def try_to(self, command, **fields):
        """Says yes to every question but the one about the name."""
        confirm = []
        while True:
            try:
                return self.table.gm(command, confirm=confirm, **fields)
            except Refusal as refusal:
                if refusal.code == ASKED:
                    return None
                if not refusal.confirm:
                    raise
                confirm.append(refusal.confirm)

    def ways_to_show(self):
        """All that puts something written earlier before the players."""

        def story():
            return self.table.state.story

        for scene in story().scenes.values():
            yield "start_scene", {"scene": scene.id}
            yield from (("pose_choice", choice.model_dump(exclude_none=True)) for choice in scene.choices)
        for card in (card for card in story().notes.values() if card.title != NAME):
            yield from ((command, {"note": card.id}) for command in ("tell_note", "bring_on", "close_thread"))
        for clock in story().clocks:
            yield from (("set_clock", {"clock": clock, "shown": True}), ("tick_clock", {"clock": clock, "by": 2}))
        yield from (("answer_cue", {"cue": cue, "tell": True}) for cue in story().cues)
        yield from (("show_picture", {"picture": picture}) for picture in story().pictures)
        yield from (("close_choice", {"choice": choice, "option": 0}) for choice in story().choices)
        yield from (("tell_complication", {"complication": one}) for one in getattr(story(), "complications", ()))
        for one in (one for one in story().cast.values() if one.name != NAME):
            yield "move", {"character": one.id, "place": "scene"}
            for facet in ("name", "numbers", "aspect", "angst") if self.is_cove else ("name", "nature", "weakness"):
                yield "reveal", {"character": one.id} | ({"facet": facet} if self.is_cove else {"facets": [facet]})
            for secret in getattr(one, "secrets", ()):
                yield "reveal_secret", {"character": one.id, "secret": secret.id}
        yield from (("end_session", {}), ("start_session", {}))
        yield from (("settle_consequence", {"choice": choice, "tell": True}) for choice in story().choices)

    def check(self, done):
        for seat in (self.ana, SCREEN):
            sent = self.table.view(seat).model_dump_json()
            assert NAME not in sent, (done, sent[max(0, sent.find(NAME) - 200) :][:300])

    def show_everything(self):
        for task in getattr(self.table.state.story, "tasks", ()):
            # An answer that was written beforehand comes out with the player's roll.
            with suppress(Refusal):
                self.table.send(self.ana, "roll_task", task=task, face=19)
            self.check("roll_task")
        for command, fields in self.ways_to_show():
            with suppress(Refusal):
                self.try_to(command, **fields)
            self.check(command)


@pytest.fixture
def evening(kind):
    with closing((table := kind(None)).host):
        yield Evening(table)


@pytest.mark.case("C17")
@pytest.mark.parametrize(("kind", "command", "path"), list(cases()))
def test_the_gm_is_asked_at_once_or_when_it_is_shown(evening, command, path):
    evening.mask_someone()
    fields = evening.settings().get(command, dict)()
    if entry := evening.try_to(command, **with_slip(fields, path)):
        evening.check(command)
        evening.show_everything()
        for _ in ("undo", "redo"):
            with suppress(Refusal):
                entry = entry and evening.try_to("undo", entry=entry.number)
            evening.check("undo")


@pytest.mark.case("C17")
@pytest.mark.parametrize(("kind", "command", "path"), list(cases()))
def test_an_unmasking_is_not_undone_in_silence_with_the_name_left_behind(evening, command, path):
    masked, fields = evening.mask_someone(), evening.settings().get(command, dict)()
    name = {"facet": "name"} if evening.is_cove else {"facets": ["name"]}
    unmasking = evening.table.gm("reveal", character=masked, **name)
    evening.table.insist(command, **with_slip(fields, path))
    try:
        is_undone = evening.try_to("undo", entry=unmasking.number) is not None
    except Refusal as refusal:
        is_undone = refusal.code != "name_is_out"
    if is_undone:
        evening.check("undo")


@pytest.mark.case("C17")
@pytest.mark.parametrize("kind", [ValleyTable, CoveTable])
def test_so_too_with_what_was_written_before_anyone_was_masked(evening):
    table = evening.table
    add_picture(table, title=SLIP)
    table.gm("write_note", title="A letter", text=SLIP)
    table.gm("set_clock", title=SLIP, segments=2, words=[SLIP])
    table.gm("move", character=evening.npc, place="backstage")
    table.gm("describe", character=evening.npc, field="looks", text=SLIP)
    evening.mask_someone()
    evening.show_everything()


@pytest.mark.case("C17")
@pytest.mark.parametrize("kind", [ValleyTable])
def test_so_too_when_an_undo_would_bring_the_name_back(evening):
    evening.mask_someone()
    clock = evening.made("set_clock", title=SLIP, segments=2)
    renamed = evening.table.gm("set_clock", clock=clock, title="Dusk")
    evening.table.gm("set_clock", clock=clock, shown=True)
    evening.try_to("undo", entry=renamed.number)
    evening.check("undo")


@pytest.mark.case("C17")
@pytest.mark.parametrize("kind", [ValleyTable, CoveTable])
@pytest.mark.parametrize("how", ["spoke", "wrote", "deleted", "changed alias"])
def test_however_the_players_came_to_know_the_alias(evening, how):
    table, card = evening.table, evening.made("write_note", topic="NPCs", title=NAME, alias="The Moth")
    if how in ("spoke", "wrote"):
        table.gm("say", text="Boo", speaker=card, to=evening.ana if how == "wrote" else None)
    elif how == "deleted":
        table.insist("delete_character", character=evening.made("bring_on", note=card))
    else:
        table.gm("move", character=evening.made("bring_on", note=card), place="backstage")
        table.gm("write_note", note=card, alias="The Otter")
    assert table.refused("gm", "say", text=f"{NAME.upper()}!").code == ASKED

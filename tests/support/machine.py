"""A state machine that plays random commands from every seat, for any game.

A game's own machine says how to make a plausible value for each field of its commands, and adds its own invariants.
"""

import shutil
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from homeroom.table.events import fold
from homeroom.table.refusal import Refusal
from homeroom.table.undo import can_undo
from homeroom.web.painter import Painter
from tests.support.tables import commands_of

SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=12,
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)


class Players(RuleBasedStateMachine):
    table_type = None
    favourites = ()
    """Commands to send more often than the rest, since play is mostly made of them."""
    private_texts = ()
    """Commands whose `text` is only for its sender, the GM, and whomever `readers` names."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.table = self.table_type(self.folder)
        self.entries = []
        self.secrets = {}
        self.painters = {}

    def teardown(self):
        view, paint = self.table.view(), Painter(self.table.live.game, ())
        for dialog in self.table.live.game.dialogs(view):
            paint.open(dialog.id)
            assert f'<dialog id=\\"{dialog.id}\\"' in paint(view)
        self.table.host.close()
        shutil.rmtree(self.folder)

    @property
    def players(self):
        return [seat.id for seat in self.table.state.table.players]

    def options(self, command, field):
        """Values worth trying for a field."""
        return {
            "seat": [*self.players, "gm"],
            "to": [*self.players, "gm"],
            "entry": [entry.number for entry in self.entries[-12:]],
            "text": [f"MARKER{self.table.now}."],
            "dice": ["d20", "2d6+1"],
            "note": list(self.table.state.table.notes),
            "name": [f"Name {self.table.now}"],
            "title": ["The mall"],
            "scene": list(self.table.state.table.scenes),
            "held": [False, False, True],
            "away": [False, False, True],
        }.get(field, [])

    def sender(self, command, fields, chance):
        return "gm" if command.role == "gm" else chance.choice([*self.players, "gm"])

    def readers(self, name, fields):
        """Players besides the sender who may read a private text."""
        return {fields.get("to")}

    def is_private(self, name, fields):
        return name in (*self.private_texts, "write_note", "write_journal", "prepare_scene") or (
            name == "say" and "to" in fields
        )

    @rule(chance=st.randoms(use_true_random=True))
    def send_some_commands(self, chance):
        for _ in range(6):
            self.send_one(chance)

    def send_one(self, chance):
        commands = commands_of(self.table.live.game)
        rare = () if chance.random() < 0.1 else ("pause", "remove_seat")
        name = chance.choice(
            [name for name in commands if name not in rare] + ["undo", "undo", "resume", *self.favourites]
        )
        fields = {}
        for field, info in commands[name].model_fields.items():
            own = {"add_boundary": {"kind": ["line", "veil"]}}.get(name, {}).get(field)
            options = own or self.options(name, field) or ([True, False] if info.annotation is bool else [])
            if options and (info.is_required() or chance.random() < 0.5):
                fields[field] = chance.choice(options)
        sender = self.sender(commands[name], fields, chance)
        if chance.random() < 0.05:
            sender = chance.choice([*self.players, "gm"])
        before = self.table.state
        try:
            entry = self.table.insist(name, **fields) if sender == "gm" else self.table.send(sender, name, **fields)
        except Refusal as refusal:
            assert self.table.state is before
            self.check_sent(sender, refusal.message + "".join(refusal.items))
            return
        self.entries.append(entry)
        if "text" in fields and self.is_private(name, fields):
            self.secrets[fields["text"]] = {sender, *self.readers(name, fields)}
        self.note_what_is_known()
        if can_undo(entry) and chance.random() < 0.3:
            after = self.table.state
            undo = self.table.gm("undo", entry=entry.number)
            assert self.table.state == before
            self.table.gm("undo", entry=undo.number)
            assert self.table.state == after

    def note_what_is_known(self):
        """Called after each command, to record what each seat has been let in on."""

    def check_sent(self, seat, sent):
        if seat != "gm":
            assert [text for text, readers in self.secrets.items() if text in sent and seat not in readers] == []

    @invariant()
    def replaying_the_log_gives_the_live_state(self):
        log = self.table.live.log
        assert fold(*log.since(0)) == log.latest()[0] == self.table.state

    @invariant()
    def every_page_can_be_drawn_and_no_secret_reaches_a_wrong_seat(self):
        for seat in self.table.state.table.seats.values():
            if seat.holder:
                view = self.table.view(seat.id)
                page = self.painters.setdefault(seat.id, Painter(self.table.live.game, ()))(view)
                self.check_sent(seat.id, view.model_dump_json() + (page or ""))

"""Random commands from every seat, for any game.

A game's own subclass says how to make a plausible value for each field of its commands, and adds its own checks.
"""

import io
import random
from collections import Counter
from contextlib import closing
from pathlib import Path

from homeroom.host.sent import takes_a_file
from homeroom.table.core.events import fold
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rewind import Struck
from homeroom.table.story.prep.packs import as_toml, prepared_cards
from homeroom.table.tools.safety import LiftBoundary
from homeroom.table.tools.seats import ClaimSeat
from homeroom.web.drawing.painter import Painter
from tests.support.evenings import add_picture
from tests.support.tables import commands_with_a_gm

EXAMPLES = Path(__file__).parents[2] / "examples"


STORY_COMMANDS = """write_note bring_on pass_on close_thread suggest answer_suggestion set_clock tick_clock drop_clock
    answer_cue pose_choice vote close_choice settle_consequence set_tie drop_tie move_scene edit_recap jot
    drop_jotting set_face set_scene_foe set_scene_choice"""


UNSPOKEN = "Unspoken"
"""The title of a card that nobody is told. The GM links to it in everything that can be typed."""
TYPED = ("text", "title", "what", "reason", "words", "read_aloud", "looks", "secret")


def with_links(command, fields):
    if takes_a_file(command) or command.anonymous or issubclass(command, LiftBoundary):
        return fields
    typed = [field for field in TYPED if field in command.model_fields and isinstance(fields.get(field), str)]
    if "NPCs" in fields.values():
        typed = [field for field in typed if field != "title"]
    if command.model_fields["type"].default.endswith("_secret"):
        typed = [field for field in typed if field != "secret"]
    return fields | {field: f"{fields[field]} [[{UNSPOKEN}]] %%{UNSPOKEN}%%" for field in typed}


def marker_in(text):
    return text.partition(" ")[0]


def hidden_in(name, fields):
    """The texts in a command that no player is ever to be sent."""
    if name == "write_note":
        return [fields[field] for field in ("secret", "hides") if field in fields]
    if name == "pose_choice":
        return [branch["consequence"] for branch in fields["options"]]
    return fields.get("words", ()) if name == "set_clock" else ()


def play_many(kind, folder, runs, steps):
    """The commands that never succeeded. Later runs try those more often, and there are more runs while any is left."""
    succeeded = Counter()
    for seed in range(4 * runs):
        players = kind(folder / str(seed), seed, succeeded)
        try:
            players.play(steps)
            players.check_that_it_comes_back()
        finally:
            players.table.host.close()
        left = set(commands_with_a_gm(players.table.live.game)) - set(succeeded)
        if seed >= runs - 1 and not left:
            break
    return left


class Players:
    table_type = None
    favourites = ()
    """Commands to send more often than the rest, since play is mostly made of them."""
    private_texts = ()
    """Commands whose `text` is only for its sender, the GM, and whomever `readers` names."""
    character_file = ""

    def __init__(self, folder, seed, succeeded):
        self.table, self.chance, self.succeeded = self.table_type(folder), random.Random(seed), succeeded
        self.entries = []
        self.secrets = {}
        self.painters = {}
        self.unspoken = self.table.gm("write_note", topic="Clues", title=UNSPOKEN).created[0]

    @property
    def game(self):
        return self.table.state.story

    @property
    def players(self):
        return [seat.id for seat in self.table.state.table.players]

    def particular(self, command, field):
        """For the fields that mean something else in one of the table's own commands."""
        table = self.table.state.table
        asked = [request.entry for request in table.undo_requests]
        if command in STORY_COMMANDS.split() or (command, field) == ("say", "speaker"):
            return self.of_the_story(command, field)
        return {
            ("load_pack", "text"): [self.table.live.game.starter.read_text("utf-8")],
            ("load_character", "text"): [(EXAMPLES / self.character_file).read_text("utf-8")],
            ("add_boundary", "kind"): ["line", "veil"],
            ("lift_boundary", "kind"): [boundary.kind for boundary in table.boundaries],
            ("lift_boundary", "text"): [boundary.text for boundary in table.boundaries],
            ("decline_undo", "entry"): asked,
            ("undo", "entry"): asked if self.chance.random() < 0.5 else [],
        }.get((command, field))

    def of_the_story(self, command, field):
        story, marker = self.game, f"MARKER{self.table.now}."
        cards = {kind: [note.id for note in story.notes.values() if note.kind == kind] for kind in ("person", "thread")}
        private = [card for seat in self.players for card in story.notebook.cards.get(seat, {})]
        branches = [{"text": text, "consequence": f"{marker} {text}", "session": 1} for text in ("Left", "Right")]
        return {
            ("bring_on", "note"): cards["person"],
            ("close_thread", "note"): cards["thread"],
            ("pass_on", "note"): private,
            ("write_note", "title"): [f"Card {self.table.now}"],
            ("set_face", "face"): ["anyone-7"],
            ("set_scene_foe", "foe"): self.options("line_up", "foes")[0],
            ("set_scene_choice", "text"): ["Which way?"],
            ("pose_choice", "text"): ["Which way?"],
            ("edit_recap", "session"): [story.session],
            ("settle_consequence", "choice"): [one.id for one in story.choices.values() if one.chosen is not None],
        }.get((command, field)) or {
            "topic": ["NPCs", "Threads", "Clues"],
            "secret": [f"{marker} hidden"] if command == "write_note" else [True, False],
            "hides": [f"{marker} hides"],
            "kind": ["person", "place", "thread"],
            "suggestion": list(story.suggestions),
            "clock": list(story.clocks),
            "segments": [2, 4],
            "words": [[f"{marker} first", f"{marker} second"]] if command == "set_clock" else ["owes"],
            "by": [1, 2, -1],
            "cue": list(story.cues),
            "options": [branches],
            "choice": [one.id for one in story.choices.values() if one.chosen is None],
            "option": [0, 1],
            "drop": [False] * 4 + [True],
            "tell": [False],
            "source": [*story.cast, *cards["person"]],
            "target": [*story.cast, *cards["person"]],
            "speaker": [*story.cast, *cards["person"]],
            "tie": list(story.ties),
            "before": list(story.scenes),
            "jotting": list(story.notebook.jottings),
        }.get(field)

    def lead_up_to_the_storys_rarer_commands(self):
        if not self.players:
            return
        seat, now = self.chance.choice(self.players), self.table.now
        self.attempt("gm", "write_note", topic=self.chance.choice(["NPCs", "Threads"]), title=f"Card {now}")
        self.attempt("gm", "tell_note", note=[*self.options("tell_note", "note"), "none"][-2:][0], seat=seat)
        self.attempt("gm", "set_clock", title="Soon", segments=2, words=self.of_the_story("set_clock", "words")[0])
        self.attempt("gm", "tick_clock", clock=[*self.game.clocks, "none"][-2:][0])
        self.attempt("gm", "pose_choice", text="Which way?", options=self.of_the_story("pose_choice", "options")[0])
        ends = self.of_the_story("set_tie", "source") or ["none"]
        self.attempt("gm", "set_tie", source=ends[0], target=ends[-1], words="owes", secret=True)

    def options(self, command, field):
        """Values worth trying for a field."""
        table = self.table.state.table
        return {
            "seat": [*self.players, "gm"],
            "to": [*self.players, "gm"],
            "old": list(self.players),
            "entry": [entry.number for entry in self.entries[-12:]],
            "text": [f"MARKER{self.table.now}."],
            "dice": ["d20", "2d6+1"],
            "note": [note for note in self.game.notes if note != self.unspoken],
            "what": ["To climb"],
            "reason": ["Bravery"],
            "read_aloud": ["It rains."],
            "looks": ["Tall."],
            "name": [f"Name {self.table.now}"],
            "title": ["The mall"],
            "scene": list(self.game.scenes),
            "picture": list(self.game.pictures),
            "claim": list(table.claims),
            "held": [False, False, True],
            "away": [False, False, True],
            "open": [True],
        }.get(field, [])

    def sender(self, command, fields):
        return "gm" if command.role in ("gm", "chair") else self.chance.choice([*self.players, "gm"])

    def readers(self, name, fields):
        """Players besides the sender who may read a private text. What a character writes is on their own phone."""
        speaker = self.game.cast.get(fields.get("speaker"))
        return {fields.get("to"), speaker and speaker.seat}

    def is_private(self, name, fields):
        return name in (*self.private_texts, "write_note", "write_journal", "prepare_scene") or (
            name == "say" and "to" in fields
        )

    def play(self, steps):
        for step in range(steps):
            if step % 40 == 20:
                self.come_in_by_another_way()
            if step % 60 == 0:
                self.lead_up_to_something_rare()
            if step % 100 == 30:
                self.lead_up_to_the_storys_rarer_commands()
            self.send_one()
            if step % 6 == 0:
                self.check()

    def come_in_by_another_way(self):
        """What isn't sent as a seat's command: a claim, a picture and a file."""
        table = self.table
        if self.players and not table.state.table.claims:
            table.now += 1000
            table.live.admit(table.live.invite, ClaimSeat(id=str(table.now), seat=self.chance.choice(self.players)))
        add_picture(table, title="The map")
        if "load_character" not in self.succeeded:
            seat = table.gm("add_seat", name=f"Name {table.now}").created[0]
            self.attempt("gm", "load_character", seat=seat, text=self.particular("load_character", "text")[0])

    def lead_up_to_something_rare(self):
        """Send commands that chance alone would seldom put in a row."""

    def pick(self, commands):
        untried = [name for name in commands if name not in self.succeeded]
        if untried and self.chance.random() < 0.3:
            return self.chance.choice(untried)
        rare = () if self.chance.random() < 0.1 else ("pause", "remove_seat", "return_seat")
        return self.chance.choice(
            [name for name in commands if name not in rare] + ["undo", "resume"] * 2 + [*self.favourites]
        )

    def send_one(self):
        chance, commands = self.chance, commands_with_a_gm(self.table.live.game)
        name, fields = self.pick(commands), {}
        for field, info in commands[name].model_fields.items():
            options = (
                self.particular(name, field)
                or self.options(name, field)
                or ([True, False] if info.annotation is bool else [])
            )
            if options and (info.is_required() or chance.random() < 0.5):
                fields[field] = chance.choice(options)
        is_usual = chance.random() < 0.95
        self.attempt(
            self.sender(commands[name], fields) if is_usual else chance.choice([*self.players, "gm"]), name, **fields
        )

    def attempt(self, sender, name, /, **fields):
        before = self.table.state
        try:
            entry = self.send(sender, name, fields)
        except Refusal as refusal:
            assert self.table.state is before
            self.check_sent(sender, refusal.message + "".join(refusal.items))
            return
        self.succeeded[name] += 1
        self.entries.append(entry)
        if "text" in fields and self.is_private(name, fields):
            self.secrets[fields["text"]] = {sender, *self.readers(name, fields)}
        self.secrets |= {text: set() for text in hidden_in(name, fields)}
        self.note_what_is_known(name, fields)
        if entry.can_undo and self.chance.random() < 0.2:
            self.undo_and_redo(entry, before)

    def send(self, sender, name, fields):
        if sender == "gm":
            return self.table.insist(name, **with_links(commands_with_a_gm(self.table.live.game)[name], fields))
        return self.table.send(self.table.state.table.seats[sender].holder or f"gm:{sender}", name, **fields)

    def undo_and_redo(self, entry, before):
        after = self.table.state
        undo = self.table.undo(entry)
        strike = undo.facts[0].event
        assert isinstance(strike, Struck)
        is_whole = not any(fact.event.lasting for fact in entry.facts)
        if is_whole and {number for number, _ in strike.marks} == {entry.number}:
            # The struck lines stay in the log, where an undone unmasking's are read with the alias.
            now = self.table.state
            assert (now.story, now.table.but(masks_back=before.table.masks_back)) == (before.story, before.table)
        self.table.undo(undo)
        assert self.table.state == after

    def note_what_is_known(self, name=None, fields=None):
        """Called after each command, to record what each seat has been let in on."""
        if name == "return_seat":
            for readers in (readers for readers in self.secrets.values() if fields["seat"] in readers):
                readers.add(fields["old"])
        if name == "pass_on":
            for held in self.game.notebook.cards.values():
                if card := held.get(fields["note"]):
                    self.secrets.get(marker_in(card.text), set()).update([fields["seat"]] if "seat" in fields else [])
                    if "seat" not in fields:
                        self.secrets.pop(marker_in(card.text), None)
        if name == "tell_note":
            told = (
                fields.get("text", ""),
                *(note.text for note in self.table.state.story.notes.values() if note.id == fields["note"]),
            )
            for text in map(marker_in, told):
                self.secrets.get(text, set()).update([fields["seat"]] if "seat" in fields else [])
                if "seat" not in fields:
                    self.secrets.pop(text, None)

    def check_sent(self, seat, sent):
        if seat != "gm":
            assert UNSPOKEN not in sent, sent[max(0, sent.find(UNSPOKEN) - 300) :][:400]
            assert [text for text, readers in self.secrets.items() if text in sent and seat not in readers] == []

    def check(self):
        """Replaying the log gives the live state, every page can be drawn, and no secret reaches a wrong seat."""
        log = self.table.live.log
        assert fold(*log.since(0)) == log.latest()[0] == self.table.state
        names = Counter(member.name.casefold() for member in self.game.cast.values() if member.is_npc)
        assert [name for name, count in names.items() if count > 1] == []
        for seat in self.table.state.table.seats.values():
            if seat.holder:
                view = self.table.view(seat.holder)
                page = self.painters.setdefault(seat.id, Painter(self.table.live.game, ()))(view)
                self.check_sent(seat.id, view.model_dump_json() + (page or ""))

    def check_that_it_comes_back(self):
        """After a restart, and from an export. Every dialog can be drawn."""
        table, game = self.table, self.table.live.game
        state, logs = table.state, {seat: table.log(seat) for seat in table.state.table.seats}
        table.restart()
        table.host.export_to(table.live.id, file := io.BytesIO())
        for again in (table.live, table.host.import_from(file)[0]):
            assert again.state == state
            assert {seat: again.shown_log.page_after(seat, 0, 100_000, prep=True) for seat in logs} == logs
        self.check_that_its_pack_loads()
        view, paint = table.view(), Painter(game, ())
        games_own = (panel.id for panel in game.dialogs(view) if panel.slot == "dialogs")
        for dialog in ("invite", "seats", "tell", "pose", "bring-on", *games_own):
            paint.open(dialog)
            assert f'<dialog id=\\"{dialog}\\"' in paint(view)

    def check_that_its_pack_loads(self):
        story, other = self.game, self.table_type(None)
        images = {picture: self.table.live.stored_image(picture) for picture in story.pictures}
        with closing(other.host):
            other.insist("load_pack", text=as_toml(self.table.live.game.saved_pack(story, "Thursday", images)))
        loaded = other.state.story
        assert (len(loaded.scenes), len(loaded.clocks)) == (len(story.scenes), len(story.clocks))
        assert [card.writing for card in loaded.notes.values()] == [card.writing for card in prepared_cards(story)]

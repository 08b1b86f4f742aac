"""Packs: cards, scenes and a game's own homebrew in one TOML file. A table keeps its own copy of what it loads."""

from collections.abc import Iterator
from typing import Annotated, Any, Generic, Literal, TypeVar

import tomli_w
from pydantic import Field

from homeroom.table import files, spelling
from homeroom.table.commands import AnyAct, TableCommand
from homeroom.table.encounter import MOST_A_SIDE
from homeroom.table.files import FileText
from homeroom.table.lines import aside
from homeroom.table.model import Label, Model, Name, Prose, Text
from homeroom.table.notes import TOPICS, NoteWritten
from homeroom.table.refusal import Refusal
from homeroom.table.scenes import ScenePrepared
from homeroom.table.state import Note, Scene, Table

F = TypeVar("F", bound=Model)


class Card(Model):
    topic: Label = ""
    title: Label = ""
    text: Text


class PackedScene(Model, Generic[F]):
    title: Name
    read_aloud: Prose = ""
    text: Prose = ""
    foes: Annotated[tuple[F, ...], Field(max_length=MOST_A_SIDE)] = ()


class Pack(Model, Generic[F]):
    """Each game adds its own kinds of content."""

    game: Name
    title: Name = "A pack"
    cards: Annotated[tuple[Card, ...], Field(max_length=500)] = ()
    scenes: Annotated[tuple[PackedScene[F], ...], Field(max_length=100)] = ()


def as_toml(model: Model) -> str:
    return tomli_w.dumps(
        model.model_dump(mode="json", exclude_defaults=True, exclude_none=True), multiline_strings=True
    )


def desk_of(table: Table) -> dict[str, object]:
    """The cards and scenes of a table, as a pack has them."""
    return {
        "cards": [note.model_dump(exclude={"id"}) for note in table.notes.values()],
        "scenes": [scene.model_dump(exclude={"id", "played"}) for scene in table.scenes.values()],
    }


class LoadPack(TableCommand):
    """Add a pack's cards, scenes and homebrew to this table. What is already here, word for word, isn't added twice."""

    role = "gm"
    type: Literal["load_pack"] = "load_pack"
    text: FileText

    def decide(self, act: AnyAct) -> None:
        files.check_game(self.text, act.hooks.key)
        pack: Pack[Any] = act.hooks.read_pack(act.game, self.text)
        act.tell(aside(f"Pack loaded: {pack.title}"))
        act.hooks.take_homebrew(act, pack)
        if problems := list(_unplayable(act, pack)):
            raise files.refusal_for(problems, "That file")
        for card in pack.cards:
            note = Note(
                id="", topic=spelling.matching(card.topic, TOPICS) or card.topic, title=card.title, text=card.text
            )
            if all(one.but(id="") != note for one in act.table.notes.values()):
                act.record(NoteWritten(note=note.but(id=act.sources.new_id())))
        for packed in pack.scenes:
            scene = Scene(id="", **packed.model_dump(mode="json", exclude_defaults=True))
            if all(one.but(id="", played=False) != scene for one in act.table.scenes.values()):
                act.record(ScenePrepared(scene=scene.but(id=act.sources.new_id())))


def _unplayable(act: AnyAct, pack: Pack[Any]) -> Iterator[str]:
    for scene in pack.scenes:
        for foe in scene.foes:
            try:
                act.hooks.try_foes(act.game, [foe.model_dump(mode="json", exclude_defaults=True)])
            except Refusal as refusal:
                yield f"In the scene “{scene.title}”: {refusal.message}"

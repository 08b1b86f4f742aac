"""Packs: cards, scenes and a game's own homebrew in one TOML file. A table keeps its own copy of what it loads."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Generic, Literal, TypeVar

import tomli_w
from pydantic import Field

from homeroom.table.core import spelling
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import prep
from homeroom.table.core.model import Label, Model, Name, Prose, without
from homeroom.table.core.prep import Note, Scene
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import Story
from homeroom.table.files import toml
from homeroom.table.files.toml import PackText
from homeroom.table.forecast.encounter import MOST_A_SIDE
from homeroom.table.story.desk_limits import check_room
from homeroom.table.story.plot.cards import TOPICS, NotesAdded
from homeroom.table.story.scenes import ScenePrepared
from homeroom.table.story.staging import try_foes

F = TypeVar("F", bound=Model)


class Card(Model):
    topic: Label = ""
    title: Label = ""
    text: Prose = ""


class PackedScene(Model, Generic[F]):
    title: Name
    read_aloud: Prose = ""
    text: Prose = ""
    foes: Annotated[tuple[F, ...], Field(max_length=MOST_A_SIDE)] = ()


class Pack(Model, Generic[F]):
    """Each game adds its own kinds of content. The limits are a table's, so any table can be saved as one."""

    game: Name
    title: Name = "A pack"
    cards: tuple[Card, ...] = ()
    scenes: tuple[PackedScene[F], ...] = ()


def as_toml(model: Model) -> str:
    # A string written over several lines would lose its carriage returns.
    multiline = r"\r\n" not in model.model_dump_json()
    data = model.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    return tomli_w.dumps(data, multiline_strings=multiline)


def desk_of(story: Story[Any]) -> dict[str, object]:
    """The cards and scenes of a table, as a pack has them."""
    return {
        "cards": [note.model_dump(include=set(Card.model_fields)) for note in story.notes.values()],
        "scenes": [scene.model_dump(include=set(PackedScene.model_fields)) for scene in story.scenes.values()],
    }


class LoadPack(TableCommand):
    """Add a pack's cards, scenes and homebrew to this table. What is already here, word for word, isn't added twice."""

    role = "gm"
    type: Literal["load_pack"] = "load_pack"
    text: PackText

    def decide(self, act: AnyAct) -> None:
        toml.check_game(self.text, act.game.key)
        pack: Pack[Any] = act.game.read_pack(act.story, self.text)
        here = pack.model_validate({"game": pack.game, **desk_of(act.story)})
        cards = _not_among(map(_respelled, pack.cards), map(_respelled, here.cards))
        packed = _not_among(pack.scenes, here.scenes)
        notes = tuple(Note(id=act.sources.new_id(), **dict(card)) for card in cards)
        scenes = [
            Scene(id=act.sources.new_id(), **scene.model_dump(mode="json", exclude_defaults=True)) for scene in packed
        ]
        check_room(act.story, notes, scenes)
        act.tell(prep(f"Pack loaded: {pack.title}"))
        act.game.take_homebrew(act, pack)
        if problems := list(_unplayable(act, scenes)):
            raise toml.refusal_for(problems, "That file")
        if notes:
            act.record(NotesAdded(notes=notes))
        for scene in scenes:
            act.record(ScenePrepared(scene=scene))


def _respelled(card: Card) -> Card:
    return card.but(topic=spelling.matching(card.topic, TOPICS) or card.topic)


def _not_among(offered: Iterable[F], here: Iterable[F]) -> Iterator[F]:
    """Each one here stands for one that is offered, so a pack's two identical cards stay two."""
    spare = Counter(item.model_dump_json() for item in here)
    for item in offered:
        key = item.model_dump_json()
        spare[key] -= 1
        if spare[key] < 0:
            yield item


def _unplayable(act: AnyAct, scenes: Iterable[Scene]) -> Iterator[str]:
    for scene in scenes:
        for foe in scene.foes:
            try:
                # If one of them can come on, so can the rest.
                try_foes(act, [without(foe, "count")])
            except Refusal as refusal:
                yield f"In the scene “{scene.title}”: {refusal.message}"

"""How much a GM's desk holds. A full one fits in a pack, with room left for homebrew."""

from collections.abc import Iterable
from typing import Any

from homeroom.table.core.columns import column
from homeroom.table.core.model import Model, remembered
from homeroom.table.core.prep import Note, Scene
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import Story

MOST_CARDS = 2_000
MOST_SCENES = 500
MOST_MEGABYTES = 5


@remembered
def _size(item: Model) -> int:
    """About what it takes in a pack. TOML escapes the same characters as JSON, and DEL too."""
    return len(item.model_dump_json().replace("\x7f", r"\u007f").encode())


_card_sizes, _scene_sizes = column(_size), column(_size)


def check_room(story: Story[Any], notes: Iterable[Note] = (), scenes: Iterable[Scene] = ()) -> None:
    """Refuse to add or rewrite these if that passes a limit. A desk that is past one already may stay or shrink."""
    all_notes = story.notes | {note.id: note for note in notes}
    all_scenes = story.scenes | {scene.id: scene for scene in scenes}
    if len(all_notes) > max(MOST_CARDS, len(story.notes)):
        raise _full(f"{MOST_CARDS:,} cards")
    if len(all_scenes) > max(MOST_SCENES, len(story.scenes)):
        raise _full(f"{MOST_SCENES} scenes")
    size = sum(_card_sizes(story.notebook, all_notes.values()) + _scene_sizes(story.notebook, all_scenes.values()))
    if size > MOST_MEGABYTES * 1024 * 1024 and size > sum(map(_size, [*story.notes.values(), *story.scenes.values()])):
        raise _full(f"{MOST_MEGABYTES} MB of cards and scenes")


def _full(limit: str) -> Refusal:
    return Refusal("desk_full", f"A table holds at most {limit}. To make room, save yours as a pack and delete some.")

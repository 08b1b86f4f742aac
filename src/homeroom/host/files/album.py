"""Which of a table's stored images its log still has a use for."""

from dataclasses import dataclass, field
from typing import Any

from homeroom.table.core.events import Entry
from homeroom.table.core.story import Story
from homeroom.table.story.plot.pictures import PictureAdded, PictureRemoved

ABOUT_A_PICTURE = '"event":"picture_'
"""In the JSON of every entry that `Album` has to read."""


@dataclass
class Album:
    _story: Story[Any] = field(default_factory=Story)
    _added: set[str] = field(default_factory=set)
    undone: set[str] = field(default_factory=set)
    """Those whose upload is undone. A redo needs them."""

    def read(self, entry: Entry) -> None:
        for place, fact in enumerate(entry.facts):
            event, stands = fact.event, place not in entry.struck
            if isinstance(event, PictureAdded):
                (self._added if stands else self.undone).add(event.picture.id)
            if stands and isinstance(event, PictureAdded | PictureRemoved):
                self._story = event.apply(self._story)

    @property
    def removed(self) -> set[str]:
        """Or replaced."""
        return self._added - self._story.pictures.keys()

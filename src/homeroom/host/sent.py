"""A command on its way to the log, with all that stays the same however often it has to be decided."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Generic

from homeroom.dice.sources import Dice
from homeroom.host import keys
from homeroom.host.files.intake import Intake
from homeroom.store.store import Commit, KeyRow
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Entry
from homeroom.table.core.state import Seat
from homeroom.table.core.story import S
from homeroom.table.files.toml import LARGEST_FILE
from homeroom.table.story.plot.pictures import PictureAdded, PictureErased


@cache
def takes_a_file(kind: type[Command[Any]]) -> bool:
    """By the size that its fields allow. Even a short file can take long, as when a pack is compared with a desk."""
    limits = (limit for member in kind.model_fields.values() for limit in member.metadata)
    return any((getattr(limit, "max_length", None) or 0) >= LARGEST_FILE for limit in limits)


@dataclass(frozen=True)
class Sent(Generic[S]):
    command: Command[S]
    sender: Callable[[], Seat]
    """Asked again for each decision, since a seat or an invite can be gone by then."""
    through_eyes: bool = False
    after: int | None = None
    """It is meant only for the table as of this entry."""
    key: str | None = None
    """For the seat or the claim that the command creates."""
    image: bytes | None = None
    """For the picture that the command creates."""
    intake: Intake = field(default_factory=Intake)
    faces: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """What has been rolled for it so far, by the dice's sides."""

    def completed(self, commit: Commit, entry: Entry) -> Commit:
        """With the key and the images that are stored or erased along with the entry."""
        if self.key:
            commit = replace(commit, key=KeyRow(keys.hashed(self.key), entry.created[0]))
        if self.image:
            self.intake.keep(entry.created[0], self.image)
        if kept := self.intake.kept:
            added = (event.picture.id for event in entry.events(PictureAdded))
            commit = replace(commit, images=[(picture, kept[picture]) for picture in added])
        if erased := entry.events(PictureErased):
            commit = replace(commit, erased=[event.picture for event in erased])
        return commit


class SameDice:
    """Shows a command's earlier faces before it rolls new ones.

    Otherwise a roll that leads to reading the log, and so to a second decision, would come up too seldom.
    """

    def __init__(self, dice: Dice, faces: defaultdict[int, list[int]]) -> None:
        self._dice, self._faces = dice, faces
        self._earlier = {sides: rolled[::-1] for sides, rolled in faces.items()}

    def roll(self, sides: int) -> int:
        if earlier := self._earlier.get(sides):
            return earlier.pop()
        self._faces[sides].append(face := self._dice.roll(sides))
        return face


def identity(seat: Seat, command: Command[S]) -> tuple[str | None, str | None]:
    """What a command is known by, and a digest of its body."""
    if command.anonymous:
        return None, None
    body = command.model_dump_json(exclude_defaults=True) + command.type
    return keys.hashed(f"{seat.id} {command.id}"), keys.hashed(body)

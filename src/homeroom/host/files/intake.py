"""The images in a pack or a character's file, on their way to the store."""

from collections.abc import Callable, Iterable, Sequence

from homeroom.host import keys
from homeroom.host.files.images import all_cleaned_in_turn
from homeroom.table.core.act import Images


class NeedsCleaning(Exception):
    """Cleaning is too slow to do while the table waits, so the command is decided again afterwards."""


class Intake(Images):
    """One command's."""

    def __init__(self) -> None:
        self.kept: dict[str, bytes] = {}
        self._waiting: Sequence[tuple[str, bytes]] = ()
        self._cleaned: Sequence[bytes] | None = None
        self._stored: dict[str, list[str]] = {}

    def cleaned(self, images: Sequence[tuple[str, bytes]]) -> Sequence[bytes]:
        if images and self._cleaned is None:
            self._waiting = images
            raise NeedsCleaning
        return self._cleaned or ()

    def clean(self, pictures: Iterable[str], stored: Callable[[str], bytes | None]) -> None:
        self._cleaned = all_cleaned_in_turn(self._waiting)
        for picture in pictures:
            self._stored.setdefault(keys.digest(stored(picture) or b""), []).append(picture)

    def pictures_of(self, image: bytes, scaled_from: str) -> Sequence[str]:
        return [*self._stored.get(keys.digest(image), ()), *self._stored.get(scaled_from, ())]

    def keep(self, picture: str, image: bytes) -> None:
        self.kept[picture] = image

"""Links that sign one browser in as the host, once, so that the host key is never on a screen."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from homeroom.host import keys

_PREFIX = "link-"


@dataclass(frozen=True)
class HostLinks:
    """An unused link is an empty file, named by its token's hash.

    Using it deletes the file, which only one of several workers can do, and which takes no room on a full disk.
    """

    folder: Path

    def issue(self) -> str:
        self._file(token := keys.new_key()).touch(mode=0o600)
        return token

    def confine(self, token: str) -> None:
        """From now on, only a browser on this computer can use it."""
        with suppress(OSError):
            self._file(token).rename(self._confined(token))

    def use(self, token: str, *, on_this_computer: bool) -> bool:
        """Whether it was still good."""
        return _removed(self._file(token)) or (on_this_computer and _removed(self._confined(token)))

    def cancel(self, token: str) -> None:
        self.use(token, on_this_computer=True)

    def cancel_all(self) -> None:
        for file in self.folder.glob(f"{_PREFIX}{'[0-9a-f]' * 64}*"):
            _removed(file)

    def _file(self, token: str) -> Path:
        return self.folder / f"{_PREFIX}{keys.hashed(token)}"

    def _confined(self, token: str) -> Path:
        return self._file(token).with_suffix(".local")


def _removed(file: Path) -> bool:
    try:
        file.unlink()
    except OSError:
        return False
    return True

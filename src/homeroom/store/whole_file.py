"""Writing a file so that it is there whole or not at all, whatever stops the writing."""

import errno
import glob
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def whole_file(path: Path, *, replace: bool = False, private: bool = False) -> Iterator[Path]:
    """Gives an empty draft to write, which takes the file's name once it is on disk."""
    if replace and (path.is_char_device() or path.is_fifo()):
        yield path
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        if not replace:
            _check_unused(target)
        # A run that was killed leaves its draft behind.
        _remove_drafts(target, f".{glob.escape(target.name)}.????????.partial*")
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if not replace:
            _check_unused(target)
        draft.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        _remove_drafts(target, f"{glob.escape(draft.name)}*")


def _check_unused(path: Path) -> None:
    """An empty file holds nothing to lose."""
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))


def _remove_drafts(target: Path, pattern: str) -> None:
    with suppress(OSError):
        for draft in target.parent.glob(pattern):
            draft.unlink()


def _sync_folder(folder: Path) -> None:
    # Windows, and some network drives, can't.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)

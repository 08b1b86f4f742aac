"""Keys, invites and ids."""

import hashlib
import hmac
import os
import secrets
from pathlib import Path


def new_key() -> str:
    return secrets.token_urlsafe(24)


def new_id() -> str:
    """Random, so that an id says nothing of what else exists."""
    return secrets.token_hex(6)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def hashed(text: str) -> str:
    return digest(text.encode())


def same(given: str | None, right: str | None) -> bool:
    return bool(given and right and hmac.compare_digest(hashed(given), hashed(right)))


def derived(secret: str, purpose: str) -> str:
    """A key that can be worked out again from a table's secret, and so is never stored."""
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()


def host_key_in(folder: Path) -> str:
    """The host key, made on the first start and readable by its owner alone."""
    path = folder / "host-key"
    with open(path, "a+", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.seek(0)
        if not (key := file.read().strip()):
            file.write(key := new_key())
    return key

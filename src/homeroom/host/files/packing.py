"""Saving a table's prep as a pack that can be loaded again."""

from collections.abc import Mapping
from typing import Any

from homeroom.host import keys
from homeroom.host.files.images import all_within_in_turn
from homeroom.table.core.refusal import Malformed, Refusal
from homeroom.table.core.story import Story
from homeroom.table.files import toml
from homeroom.table.game import Game
from homeroom.table.story.prep.packs import as_toml

_SPARE = 256 * 1024
"""For the form that a pack is sent in, and for each picture's `scaled_from`."""


def pack_file(game: Game[Any], story: Story[Any], title: str, images: Mapping[str, bytes]) -> bytes:
    """The largest pictures are scaled down as far as it takes. `images` is in the order of the story's pictures."""
    words = as_toml(game.saved_pack(story, title, dict.fromkeys(images, b"-"))).encode()
    try:
        toml.check_outline(toml.text_of(words, toml.LARGEST_PACK))
    except Malformed as refusal:
        advice = "This one is more, even without pictures. Export the whole table instead."
        raise Refusal("pack_too_large", f"{refusal.message} {advice}") from None
    if not images:
        return words
    # Base64 takes four characters for three bytes.
    fitted = all_within_in_turn(images, (toml.LARGEST_PACK - _SPARE - len(words)) * 3 // 4)
    pack = game.saved_pack(story, title, fitted)
    pictures = tuple(
        packed if fitted[id] == image else packed.but(scaled_from=keys.digest(image))
        for packed, (id, image) in zip(pack.pictures, images.items(), strict=True)
    )
    return as_toml(pack.but(pictures=pictures)).encode()

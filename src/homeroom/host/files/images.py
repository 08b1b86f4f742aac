"""Making an uploaded image fit to keep: upright, scaled, in sRGB, and without its metadata.

Pillow is imported where it is used, so that a server doesn't hold it in memory.
"""

import struct
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING

from homeroom.host.files.heavy import in_own_process
from homeroom.host.files.turns import Turns
from homeroom.table.core.refusal import Malformed, Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_IMAGE = 15 * 1024 * 1024
MOST_PIXELS = 60_000_000
LONGEST_SIDE = 1600
_SECONDS = 60
_SMALLEST_SHARE = 1024
_BAND_PIXELS = 2_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "HEIF")
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, LookupError, TypeError, struct.error)

_decoding = Turns(8, "Other pictures are being taken in. Try again in a moment.")


def _too_large() -> Malformed:
    return Malformed("image_too_large", "An image can be at most 15 MB and 60 megapixels.")


def cleaned_in_turn(read: Callable[[], bytes]) -> bytes:
    """`cleaned`, for a server. The image is read only when its turn comes."""
    too_much = Malformed("image_too_large", "That image takes too much time or memory to read. Try a smaller copy.")
    with _decoding.turn():
        return in_own_process(partial(cleaned, read()), _SECONDS, too_much)


def all_cleaned_in_turn(images: Sequence[tuple[str, bytes]]) -> list[bytes]:
    """Those of one file, each with its title."""
    too_much = Malformed("image_too_large", "That file’s pictures take too much time or memory to read.")
    with _decoding.turn():
        return in_own_process(partial(_all_cleaned, images), _SECONDS, too_much)


def _all_cleaned(images: Sequence[tuple[str, bytes]]) -> list[bytes]:
    """One that is as `cleaned` leaves it is kept as it is, so that it loses nothing from table to table."""
    fit = []
    for title, image in images:
        try:
            fit.append(image if _is_only_pixels(image) and is_cleaned(image) else cleaned(image))
        except Malformed as refusal:
            raise Malformed(refusal.code, f"In the picture “{title}”: {refusal.message}") from None
    return fit


def _is_only_pixels(webp: bytes) -> bool:
    """Whether it has no chunk for metadata, a colour profile or an animation, and nothing after its last."""
    at = 12
    for kinds in ([b"VP8X"], [b"ALPH"], [b"VP8 ", b"VP8L"]):
        if webp[at : at + 4] in kinds:
            size = int.from_bytes(webp[at + 4 : at + 8], "little")
            at += 8 + size + size % 2
    return at == len(webp)


def within(image: bytes, most_bytes: int) -> bytes:
    """A cleaned image, at half the size as often as it takes."""
    from PIL import Image

    while len(image) > most_bytes:
        with Image.open(BytesIO(image), formats=["WEBP"]) as opened:
            opened.reduce(2).save(saved := BytesIO(), "WEBP", quality=85)
        image = saved.getvalue()
    return image


def all_within_in_turn(images: Mapping[str, bytes], most_bytes: int) -> Mapping[str, bytes]:
    """Cleaned images, which together take no more than that."""
    if sum(map(len, images.values())) <= most_bytes:
        return images
    too_much = Refusal("pack_too_large", "These pictures can’t be made to fit in a pack. Save it without them.")
    if most_bytes < len(images) * _SMALLEST_SHARE:
        raise too_much
    with _decoding.turn():
        return in_own_process(partial(_all_within, images, most_bytes), 5 * _SECONDS, too_much)


def _all_within(images: Mapping[str, bytes], room: int) -> dict[str, bytes]:
    """Smallest first, so that what one leaves of its share goes to the larger ones."""
    fitted: dict[str, bytes] = {}
    for id in sorted(images, key=lambda id: len(images[id])):
        fitted[id] = within(images[id], room // (len(images) - len(fitted)))
        room -= len(fitted[id])
    return fitted


def cleaned(content: bytes) -> bytes:
    """As WebP. Of an animation, the first frame."""
    import pi_heif
    from PIL import ExifTags, Image, ImageOps

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    Image.MAX_IMAGE_PIXELS = None
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as opened:
            if len(content) > LARGEST_IMAGE or opened.width * opened.height > MOST_PIXELS:
                raise _too_large()
            opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            image = _in_srgb(_scaled(opened), opened.info.get("icc_profile"))
            image.info.clear()
            image.getexif()[ExifTags.Base.Orientation] = opened.getexif().get(ExifTags.Base.Orientation, 1)
        ImageOps.exif_transpose(image, in_place=True)
        image.save(saved := BytesIO(), "WEBP", quality=85)
    except _UNREADABLE:
        raise Malformed("bad_image", "That isn’t a whole PNG, JPEG, WebP, HEIC, AVIF or GIF image.") from None
    return saved.getvalue()


def _scaled(whole: "Image") -> "Image":
    """First reduced a band at a time, so that there is never a second copy at full size."""
    from PIL import Image

    whole.load()
    colours = "CMYK" if whole.mode == "CMYK" else "L" if Image.getmodebase(whole.mode) == "L" else "RGB"
    mode = colours + "A" * whole.has_transparency_data
    factor = max(1, max(whole.size) // (2 * LONGEST_SIDE))
    rows = factor * max(1, _BAND_PIXELS // (whole.width * factor))
    image = Image.new(mode, (ceil(whole.width / factor), ceil(whole.height / factor)))
    for top in range(0, whole.height, rows):
        band = whole.crop((0, top, whole.width, min(top + rows, whole.height)))
        if band.mode.startswith("I"):
            band = band.point(lambda grey: grey / 256)
        image.paste(band.convert(mode).reduce(factor), (0, top // factor))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return image


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    """A browser takes an image with no profile for sRGB. A profile that can't be used is passed over, as there."""
    from PIL import ImageCms

    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if image.mode.endswith("A"):
        colours.putalpha(image.getchannel("A"))
    return colours


def is_cleaned(content: bytes) -> bool:
    """Whether it is a whole WebP of a size that `cleaned` makes, which takes little to decode."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None
    with suppress(*_UNREADABLE), Image.open(BytesIO(content), formats=["WEBP"]) as image:
        if len(content) <= LARGEST_IMAGE and max(image.size) <= LONGEST_SIDE:
            image.load()
            return True
    return False

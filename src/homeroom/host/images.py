"""Making an uploaded image fit to keep: upright, scaled, and without its metadata."""

import struct
from io import BytesIO

from homeroom.table.refusal import Malformed

LARGEST_IMAGE = 15 * 1024 * 1024
MOST_PIXELS = 60_000_000
LONGEST_SIDE = 1600


def cleaned(content: bytes) -> bytes:
    """As WebP."""
    # Imported here so that a server that is sent no image doesn't hold Pillow in memory.
    from PIL import ExifTags, Image, ImageOps

    too_large = Malformed("image_too_large", "An image can be at most 15 MB and 60 megapixels.")
    Image.MAX_IMAGE_PIXELS = None
    try:
        with Image.open(BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as opened:
            if len(content) > LARGEST_IMAGE or opened.width * opened.height > MOST_PIXELS:
                raise too_large
            opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            # Turning writes the other tags out again, which fails on the odd ones that some cameras leave.
            exif = opened.getexif()
            for tag in set(exif) - {ExifTags.Base.Orientation}:
                del exif[tag]
            ImageOps.exif_transpose(opened, in_place=True)
            image: Image.Image = opened
            if image.mode.startswith("I"):
                image = image.point(lambda grey: grey / 256)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except (OSError, ValueError, SyntaxError, struct.error):
        raise Malformed("bad_image", "That isn’t a whole PNG, JPEG or WebP image.") from None
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    image.save(saved := BytesIO(), "WEBP", quality=85)
    return saved.getvalue()

"""Pictures as phones and the web have them, in their own colours."""

import io
import struct
from pathlib import Path

import pytest
from PIL import Image, ImageCms

from homeroom.host.files.images import cleaned

pytestmark = pytest.mark.case("C18")


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def kept(content):
    return Image.open(io.BytesIO(cleaned(content)))


def display_p3():
    """sRGB's profile, with the primaries of Apple's Display P3 profile."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"r": (0.5151, 0.2412, -0.0011), b"g": (0.292, 0.6922, 0.0419), b"b": (0.1571, 0.0666, 0.7841)}
    for name, xyz in primaries.items():
        (place,) = struct.unpack_from(">I", profile, profile.index(name + b"XYZ") + 4)
        struct.pack_into(">3i", profile, place + 8, *(round(part * 65536) for part in xyz))
    return bytes(profile)


RED_IN_P3 = (234, 51, 35)
"""sRGB's purest red."""


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA"), ("WEBP", "RGB"), ("AVIF", "RGB")])
def test_a_display_p3_photo_keeps_its_red(kind, mode):
    image = kept(saved(Image.new(mode, (32, 32), (*RED_IN_P3, 128)[: len(mode)]), kind, icc_profile=display_p3()))
    assert image.getpixel((9, 9)) == pytest.approx((255, 0, 0, 128)[: len(mode)], abs=9)
    assert "icc_profile" not in image.info


def test_a_heic_comes_out_upright_and_in_its_own_colours():
    """It is 64 by 32 with a note to turn it, in Display P3. Once turned, its right half is red."""
    image = kept((Path(__file__).parents[1] / "saved" / "photo.heic").read_bytes())
    assert image.size == (32, 64)
    assert image.getpixel((28, 30)) == pytest.approx((255, 0, 0), abs=9)


def test_an_animated_gif_gives_its_first_frame():
    first, second = (Image.new("RGB", (20, 10), colour) for colour in ("blue", "red"))
    image = kept(saved(first, "GIF", save_all=True, append_images=[second]))
    assert image.getpixel((5, 5)) == pytest.approx((0, 0, 255), abs=3)


@pytest.mark.parametrize(
    ("mode", "colour", "kind"),
    [("L", 128, "PNG"), ("LA", (128, 255), "PNG"), ("I;16", 128 * 256, "PNG"), ("CMYK", (0, 0, 0, 127), "JPEG")],
)
def test_grey_stays_grey_in_any_mode_and_a_broken_profile_is_passed_over(mode, colour, kind):
    image = kept(saved(Image.new(mode, (6401, 701), colour), kind, icc_profile=b"broken" * 40))
    assert image.size == (1600, 175)
    for corner in ((0, 0), (1599, 174)):
        assert image.getpixel(corner)[:3] == pytest.approx((128, 128, 128), abs=3)

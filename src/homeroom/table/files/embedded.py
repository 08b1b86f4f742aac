"""An image inside a TOML file."""

import base64
import re
from typing import Annotated

from pydantic import AfterValidator


def embedded(image: bytes) -> str:
    return base64.b64encode(image).decode()


def image_in(text: str) -> bytes:
    """
    >>> image_in("data:image/png;base64,aGVs\\nbG8=")
    b'hello'
    """
    return base64.b64decode("".join(re.sub(r"\A\s*data:[\w/+.-]*;base64,", "", text).split()), validate=True)


def _readable(text: str) -> str:
    try:
        if image_in(text):
            return text
    except ValueError:
        pass
    raise ValueError("must be the whole picture in base64, not a file’s name or a link")


Embedded = Annotated[str, AfterValidator(_readable)]

"""Which modules a page's script needs, so that a browser can ask for them all at once."""

import re
from functools import cache
from os.path import normpath
from pathlib import Path

_STATIC = Path(__file__).resolve().parents[1] / "static"
_IMPORT = re.compile(r'^import (?:[^"]+ from )?"(\.[^"]+)";', re.MULTILINE)


@cache
def imported_by(script: str) -> tuple[str, ...]:
    """Their addresses, however deep the import."""
    found = [_STATIC / "js" / script]
    for module in found:
        paths = (Path(normpath(module.parent / name)) for name in _IMPORT.findall(module.read_text(encoding="utf-8")))
        found += [path for path in paths if path not in found]
    return tuple(f"/static/{path.relative_to(_STATIC).as_posix()}" for path in found[1:])

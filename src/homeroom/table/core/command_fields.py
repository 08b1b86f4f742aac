"""Reading a command's fields as forms and programs send them."""

import re

from pydantic import ValidatorFunctionWrapHandler

from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Malformed, complaint

_DOTTED = re.compile(r"(\w+)\.(?:(\d+)\.)?(.+)", re.S)


def as_sent(fields: object, read: ValidatorFunctionWrapHandler) -> object:
    command = read(fields := _nested(fields))
    _check_numbers(fields, command, "")
    return command


def _check_numbers(sent: object, read: object, name: str) -> None:
    """Pydantic reads true as 1. Its strict mode wouldn't, but would also refuse a form's "3"."""
    if isinstance(sent, bool) and type(read) is int:
        raise Malformed("malformed", f"“{name[:64]}” {complaint({'type': 'int_type'})}.")
    if isinstance(sent, dict) and isinstance(fields := vars(read) if isinstance(read, Model) else read, dict):
        for key, value in sent.items():
            if not isinstance(value, str):
                _check_numbers(value, fields.get(key), key)
    elif isinstance(sent, list) and isinstance(read, tuple):
        for value, item in zip(sent, read, strict=False):
            _check_numbers(value, item, name)


def _nested(command: object) -> object:
    """An input's name can lead into a table, or into one of its rows.

    >>> _nested({"faces.0": 3, "foes.1.kind": "vamp"})
    {'faces': {'0': 3}, 'foes': {'1': {'kind': 'vamp'}}}
    """
    if not isinstance(command, dict) or not any("." in name for name in command):
        return command
    nested = {name: value for name, value in command.items() if not _DOTTED.fullmatch(name)}
    for path in filter(None, map(_DOTTED.fullmatch, command)):
        holder = nested
        for step in filter(None, (path[1], path[2])):
            if not isinstance(holder := holder.setdefault(step, {}), dict):
                return command
        holder[path[3]] = command[path[0]]
    return nested

"""Keeping a mystery whole when something that its cards name gets a new name."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import JsonValue

from homeroom.table.core.prep import CardKind, Note
from homeroom.table.core.spelling import loosely

_NAMING: dict[str, dict[CardKind, tuple[str, ...]]] = {
    "thread": dict.fromkeys(("person", "place", "clue", "event"), ("case",)),
    "person": {
        "thread": ("who.options.name", "who.answer"),
        "clue": ("source", "about", "rules_out.who"),
        "event": ("removes",),
    },
    "place": {"thread": ("start",), "person": ("at",), "clue": ("source",), "event": ("removes",)},
    "clue": {"thread": ("leads",), "person": ("broken_by", "leads"), "clue": ("about", "needs", "leads")},
    "spot": {"clue": ("spot",)},
    "what": {"thread": ("what.answer",), "clue": ("rules_out.what",)},
    "where": {"thread": ("where.answer",), "clue": ("rules_out.where",)},
}
"""For each kind of thing: the fields that can name one, by the kind of card that has them."""


class Renaming(NamedTuple):
    kind: str
    old: str
    new: str
    place: str = ""
    """A spot's."""


def renamings(old: Note, new: Note) -> Iterator[Renaming]:
    """Its title, and then each row that has a new name where it stands."""
    if old.title and old.title != new.title:
        yield Renaming(new.kind, old.title, new.title)
    for kind, path in (("spot", "spots.label"), ("what", "what.options.name"), ("where", "where.options.name")):
        before, after = _found(old.part, path.split(".")), _found(new.part, path.split("."))
        for was, now in zip(before, after, strict=False):
            if was not in after and now not in before and len(after) >= len(before):
                yield Renaming(kind, was, now, new.title if kind == "spot" else "")


def _found(value: Any, path: Sequence[str]) -> list[str]:  # noqa: ANN401 (any JSON)
    if isinstance(value, list):
        return [name for item in value for name in _found(item, path)]
    return _found(value.get(path[0], []), path[1:]) if path else [value]


def renamed(card: Note, renaming: Renaming) -> Note:
    """With its part's references to that one thing changed, and none of its words."""

    def followed(value: Any, path: Sequence[str]) -> JsonValue:  # noqa: ANN401
        if isinstance(value, list):
            return [followed(item, path) for item in value]
        if isinstance(value, dict):
            return {key: followed(item, path[1:]) if key in path[:1] else item for key, item in value.items()}
        return renaming.new if loosely(value) == loosely(renaming.old) else str(value)

    if renaming.place and loosely(str(card.part.get("source", ""))) != loosely(renaming.place):
        return card
    for field in _NAMING.get(renaming.kind, {}).get(card.kind, ()):
        card = card.but(part=followed(card.part, field.split(".")))
    return card

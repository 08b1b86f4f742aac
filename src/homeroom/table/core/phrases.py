"""Words that refer to characters, so that each reader gets the name that they knew when it was written."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from string import Formatter

from homeroom.table.core.cast_member import CastMember, called
from homeroom.table.core.model import Model
from homeroom.table.core.readers import GM
from homeroom.table.core.wording import clipped, mid_sentence


class Mention(Model):
    id: str
    name: str
    alias: str | None = None
    """What the players called it, unless they knew its name."""
    players: tuple[str, ...] = ()
    """The seats that knew its name all the same, because they played it."""

    def name_for(self, seat: str) -> str:
        return self.name if self.alias is None or seat == GM or seat in self.players else self.alias


Phrase = str | tuple[str | Mention, ...]


def mention(character: CastMember) -> Mention:
    if (alias := called(character)) == character.name:
        return Mention(id=character.id, name=character.name)
    return Mention(id=character.id, name=character.name, alias=alias, players=character.players)


def say(template: str, /, **values: CastMember | Phrase | int) -> Phrase:
    """Fill in a template. Anything that a person typed goes in as a value, so that its braces stay text.

    >>> brent = CastMember(id="1", name="Brent", place="backstage")
    >>> bite = say("{who} bites for {hits}.", who=brent, hits=2)
    >>> read(bite, "gm"), read(bite, "ana")
    ('Brent bites for 2.', 'Something unseen bites for 2.')
    """
    return chained(piece for words, name in _pieces(template) for piece in (words, values[name] if name else ""))


@lru_cache(maxsize=1024)
def _pieces(template: str) -> tuple[tuple[str, str | None], ...]:
    return tuple((words, name) for words, name, _, _ in Formatter().parse(template))


def chained(pieces: Iterable[CastMember | Phrase | int]) -> Phrase:
    parts: list[str | Mention] = []
    for piece in pieces:
        whole = (
            (mention(piece),) if isinstance(piece, CastMember) else piece if isinstance(piece, tuple) else (str(piece),)
        )
        for part in filter(None, whole):
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            else:
                parts.append(part)
    return tuple(parts) if any(isinstance(part, Mention) for part in parts) else "".join(map(str, parts))


def series(items: Iterable[CastMember | Phrase], last: str = "and") -> Phrase:
    """
    >>> series(["stake", "axe", "fire"], "or")
    'stake, axe or fire'
    >>> series(["Wren", "Ivo", "Indira"], "then")
    'Wren, Ivo, then Indira'
    """
    *first, final = [*items] or ["nobody"]
    commas = [piece for item in first for piece in (item, ", ")][:-1]
    joint = ", then " if last == "then" else f" {last} "
    return chained([*commas, joint if first else "", final])


def parts_of(phrase: Phrase) -> tuple[str | Mention, ...]:
    return (phrase,) if isinstance(phrase, str) else phrase


def read(phrase: Phrase, seat: str) -> str:
    return phrase if isinstance(phrase, str) else with_names(phrase, lambda name: name.name_for(seat))


def with_names(phrase: Phrase, named: Callable[[Mention], str]) -> str:
    text = ""
    for part in parts_of(phrase):
        if isinstance(part, str):
            text += part
        else:
            is_under_way = text[-1:] == " " and (text[-2:-1].isalnum() or text[-2:-1] in (",", ";"))
            text += mid_sentence(named(part)) if is_under_way else named(part)
    return text


def mentions(*phrases: Phrase) -> Iterator[Mention]:
    return (part for phrase in phrases if isinstance(phrase, tuple) for part in phrase if isinstance(part, Mention))


def shortened(phrase: Phrase, length: int = 120) -> Phrase:
    """Names aren't counted, since where it is cut would tell a player how long a hidden one is."""
    kept: list[str | Mention] = []
    for part in parts_of(phrase):
        if isinstance(part, str):
            if len(part) > length:
                return chained([tuple(kept), clipped(part, max(1, length))])
            length -= len(part)
        kept.append(part)
    return phrase

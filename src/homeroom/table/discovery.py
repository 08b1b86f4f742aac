"""Finding commands and events by walking packages, so that none is listed by hand."""

import pkgutil
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


def _modules_in(package: str) -> Iterator[ModuleType]:
    """A game's `terminal` is left to the command line, which alone needs its libraries."""
    for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        if found.name != f"{package}.terminal":
            yield import_module(found.name)


def subclasses_in(packages: Iterable[str], base: type[T]) -> Iterator[type[T]]:
    for module in (module for package in packages for module in _modules_in(package)):
        for name, member in list(vars(module).items()):
            # Pydantic keeps each `Base[Argument]` in the module of its base, where every game would find it.
            is_own = isinstance(member, type) and member.__module__ == module.__name__ and name.isidentifier()
            if is_own and issubclass(member, base):
                yield member


def by_name(kinds: Iterable[type[T]], name_of: Callable[[type[T]], str | None]) -> dict[str, type[T]]:
    """Those that have a name. A game's subclass takes the place of the table's own of that name."""
    named: dict[str, type[T]] = {}
    for kind in kinds:
        if (name := name_of(kind)) is None or issubclass(other := named.get(name, object), kind):
            continue
        if not issubclass(kind, other):
            raise TypeError(f"{kind.__name__} and {other.__name__} are both called {name}")
        named[name] = kind
    return named

"""Keeping NPCs' names and aliases distinct, without letting an alias count those whom the players can't see."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count, permutations

from homeroom.dice.sources import pick
from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyEvent
from homeroom.table.core.lines import Line, aside
from homeroom.table.core.model import LONGEST_NAME
from homeroom.table.core.phrases import say
from homeroom.table.core.refusal import Refusal


class AliasGivenUp(ValleyEvent):
    """Someone out of sight makes way for a newcomer to the scene."""

    stored_as = "alias_given_up"

    character: str
    alias: str

    def apply(self, story: ValleyState) -> ValleyState:
        # It needs nothing, because it opens the newcomer's entry, which mustn't fall with this character.
        character = story.cast.get(self.character)
        return story.with_character(character.but(alias=self.alias)) if character else story


def _numbers() -> Iterator[str]:
    return (f" {number}" for number in count(2))


def _marks() -> Iterator[str]:
    marks = chain(permutations(CATALOG.marks, 1), permutations(CATALOG.marks, 2), permutations(CATALOG.marks, 3))
    return chain((" " + ", ".join(some) for some in marks), _numbers())


def _distinct(name: str, endings: Iterable[str], taken: Iterable[str]) -> str:
    used = {other.casefold() for other in taken}
    labels = (name[: LONGEST_NAME - len(ending)] + ending for ending in chain([""], endings))
    return next(label for label in labels if label.casefold() not in used)


def free_name(story: ValleyState, name: str, *, typed: bool = False) -> str:
    """That name, with a number if it is taken. The Principal may type one that a deleted NPC had."""
    names = (character.name for character in story.cast.values())
    return _distinct(name, _numbers(), chain(names, () if typed else story.former_names))


def free_alias(
    act: Play, typed: str | None, usual: Sequence[str], *, backstage: bool, besides: Collection[str] = ()
) -> str:
    """In the scene, aliases are numbered among those in sight. Backstage they get a mark, which counts nobody."""
    others = [character for character in act.story.cast.values() if character.id not in besides]
    former = () if typed else act.story.former_names
    everyones = {*former, *(other.alias for other in others)}
    seen = {*former, *(other.alias for other in others if other.place == "scene")}
    if not (alias := typed):
        looks = [look for look in usual if look not in everyones] or [look for look in usual if look not in seen]
        alias = pick(looks or usual, act.dice)
    return _distinct(alias, _marks(), everyones) if backstage else _distinct(alias, _numbers(), seen)


def _others(story: ValleyState, character: Character) -> Iterator[Character]:
    """A mob is never seen beside its own members."""
    return (other for other in story.cast.values() if other.id not in (character.id, *character.members))


def _same(first: str, second: str) -> bool:
    return bool(first) and first.casefold() == second.casefold()


def clashes(story: ValleyState, character: Character, name: str | None, alias: str | None) -> str | None:
    """Whichever of the two another character has already."""
    for other in _others(story, character):
        if name and _same(name, other.name):
            return name
        if alias and _same(alias, other.alias):
            return alias
    return None


def check_free(story: ValleyState, character: Character, name: str | None, alias: str | None = None) -> None:
    if taken := clashes(story, character, name, alias):
        raise Refusal("name_taken", f"Someone in the cast already goes by “{taken}”. Pick another name.")


def make_way_for(act: Play, newcomer: Character) -> list[Line]:
    """Change the alias of anyone unseen who has the newcomer's. Returns what to tell the Principal of that."""
    lines = []
    for other in _others(act.story, newcomer):
        if _same(other.alias, newcomer.alias):
            alias = free_alias(act, other.alias, (), backstage=True)
            act.record(AliasGivenUp(character=other.id, alias=alias))
            if other.place == "backstage" and not other.finished:
                text = say("To tell them apart, {who} now looks like “{alias}” to the players.", who=other, alias=alias)
                lines.append(aside(text))
    return lines

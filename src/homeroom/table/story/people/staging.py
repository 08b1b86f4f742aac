"""Bringing a prepared scene's NPCs on."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import JsonValue, ValidationError

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Refusal, malformed
from homeroom.table.core.rehearsal import rehearsal
from homeroom.table.core.rules import Rules
from homeroom.table.core.story import S, Story
from homeroom.table.story.people.cast import Moved
from homeroom.table.story.people.characters import entrance_line


def come_back(act: Act[S], first: CastMember, count: int = 1) -> None:
    """Those who are in the cast already come on as they are, unless they are out of the story.

    The rest of a group are known by the first one's name and a number.
    """
    names = {first.name, *(f"{first.name} {number}" for number in range(2, count + 1))}
    for known in [member for member in act.story.cast.values() if member.is_npc and member.name in names]:
        if known.place == "backstage" and not known.finished:
            act.record(Moved(character=known.id, place="scene"), entrance_line(known.but(place="scene")))


def _wanted(act: Act[S], foe: dict[str, JsonValue]) -> Model:
    try:
        return act.game.foe.model_validate(foe)
    except ValidationError as error:
        raise malformed(error) from None


def filled_in(foe: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """Without the fields that a form has emptied."""
    return {field: value for field, value in foe.items() if value != ""}


def read_foe(act: Act[S], foe: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """The same fields, with numbers in place of the texts that a form sends for them."""
    return _wanted(act, foe).model_dump(mode="json", include=set(foe))


def stage_all(act: Act[S], foes: Iterable[dict[str, JsonValue]]) -> None:
    for foe in foes:
        act.game.bring_on(act, _wanted(act, foe))


def renumber(act: Act[S], npc: CastMember, old: dict[str, JsonValue], new: dict[str, JsonValue]) -> None:
    """For an NPC whose card has gone from one `foe` to another."""
    if (was := _wanted(act, old)) != (wanted := _wanted(act, new)):
        act.game.follow_numbers(act, npc.id, was, wanted)


def try_foes(act: Act[S], foes: Iterable[dict[str, JsonValue]]) -> None:
    """Refuse now what would be refused when the scene starts."""
    stage_all(replace(rehearsal(act.story), game=act.game), foes)


def why_not_staged(game: Rules[Any, Any], story: Story[Any], foe: Mapping[str, JsonValue]) -> str | None:
    """Whoever is in the cast today has no bearing on whether a foe's numbers are right."""
    try:
        stage_all(replace(rehearsal(story.but(cast={})), game=game), [dict(foe)])
    except Refusal as refusal:
        return refusal.message
    return None

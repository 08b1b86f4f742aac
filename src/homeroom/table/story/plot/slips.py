"""What keeps a GM, who reads true names all evening, from giving one away in passing."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.lines import GM_ONLY
from homeroom.table.core.phrases import parts_of
from homeroom.table.core.story import Story
from homeroom.table.core.wording import mid_sentence
from homeroom.table.story.plot.links import as_plainly_said, has_met, mask_of, npc_of

Sent = TypeVar("Sent", bound=Command[Any])


def as_heard(story: Story[Any], command: Sent) -> Sent:
    """With the links and comments of its `spoken` fields treated as a card's are."""
    said = {field: text for field in command.spoken_in(story) if (text := getattr(command, field))}
    return command.but(**{field: as_plainly_said(story, text) for field, text in said.items()}) if said else command


def _masks(story: Story[Any]) -> Iterator[tuple[str, str]]:
    """The true name and the alias of each person whom a player knows by an alias."""
    for character in story.cast.values():
        if character.is_npc and character.public_name != character.name and has_met(story, character):
            yield character.name, character.public_name
    told = {id for held in story.notebook.cards.values() for id, card in held.items() if card.masked}
    for card in filter(None, map(story.notes.get, told)):
        npc = npc_of(story, card)
        if (alias := mask_of(story, card)) and not (npc and has_met(story, npc)):
            yield card.title, alias


def check_for_true_names(act: Act[Any]) -> None:
    """Ask before the GM's own words name someone who is still masked. It may be meant, so it is only a question."""
    written = "\n".join(
        part
        for fact in act.facts
        for line in fact.lines
        if line.kind in ("talk", "note", "scene") and line.audience != GM_ONLY and not line.unmasks
        for part in parts_of(line.text)
        if isinstance(part, str)
    )
    if not written:
        return
    named = [
        f"{name}, whom they know as {mid_sentence(alias)}"
        for name, alias in sorted(set(_masks(act.story)))
        if name in written and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", written.replace(alias, ""))
    ]
    if named:
        act.confirm("names_the_masked", "Players would read a true name in this. Send it anyway?", named)

"""What keeps a GM, who reads true names all evening, from giving one away in passing."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.lines import GM_ONLY, Line
from homeroom.table.core.phrases import parts_of
from homeroom.table.core.readers import SCREEN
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


def _names(line: Line, name: str, alias: str) -> bool:
    """On their own card, a first name is enough."""
    is_their_card = line.kind == "note" and line.label == alias
    words = [word for word in name.split() if len(word) > 3 and word.istitle() and is_their_card]
    written = "\n".join(part for part in parts_of(line.text) if isinstance(part, str)).replace(alias, "")
    return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", written) for word in (name, *words) if word in written)


def check_for_true_names(act: Act[Any]) -> None:
    """Ask before the GM's own words name someone who is still masked. It may be meant, so it is only a question."""
    lines = [
        line
        for fact in act.facts
        for line in fact.lines
        if line.kind in ("talk", "note", "scene") and line.audience != GM_ONLY and not line.unmasks
    ]
    if not lines:
        return
    # Everyone can know of someone, and not that they are the one in the mask.
    heard_of = {card.title for card in act.story.notebook.cards_of(SCREEN).values()}
    named = [
        f"{name}, whom they know as {mid_sentence(alias)}"
        for name, alias in sorted(set(_masks(act.story)))
        if name not in heard_of and any(_names(line, name, alias) for line in lines)
    ]
    if named:
        act.confirm("names_the_masked", "Players would read a true name in this. Send it anyway?", named)

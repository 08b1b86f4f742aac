"""What the GM types during play, as those who will read it get it."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.readers import Audience
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import Story
from homeroom.table.story.plot.links import as_plainly_said, left_vague

Sent = TypeVar("Sent", bound=Command[Any])


def hearers_of(table: Table, audience: Audience) -> Sequence[Seat]:
    """Words that no player reads yet may reach any of them later."""
    return [seat for seat in table.players if seat.id in audience] if audience else table.players


def as_heard(state: State[Any], command: Sent) -> Sent:
    """With the links and comments of its `spoken` fields treated as a card's are."""
    story = state.story
    said = {field: text for field in command.spoken_in(story) if (text := getattr(command, field))}
    if not said:
        return command
    hearers = hearers_of(state.table, command.heard_by(story))
    return command.but(**{field: as_plainly_said(story, text, hearers) for field, text in said.items()})


def confirm_vague_words(act: Act[Any], story: Story[Any], typed: Command[Any]) -> None:
    """These fields have no preview, and an order to go to “a certain place” can't be obeyed."""
    if texts := [text for field in typed.spoken_in(story) if (text := getattr(typed, field))]:
        confirm_if_vague(act, story, texts, hearers_of(act.table, typed.heard_by(story)))


def confirm_if_vague(act: Act[Any], story: Story[Any], texts: Iterable[str], hearers: Sequence[Seat]) -> None:
    if act.sources.is_automatic or not act.table.players:
        return
    linking = (text for text in texts if "[[" in text)
    if vague := [as_plainly_said(story, text, hearers) for text in linking if left_vague(story, text, hearers)]:
        who = f"{hearers[0].name} doesn’t know" if len(hearers) == 1 else "Not everyone knows"
        act.confirm("reworded", f"{who} what that links to, so it would read like this. Go ahead?", vague)

"""Telling the players that someone has a new name, so that their notebooks don't have two people."""

from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import Gist, Line, public
from homeroom.table.core.masks_back import Unmaskings
from homeroom.table.core.memory import person_key
from homeroom.table.core.model import without
from homeroom.table.core.phrases import Mention, mentions, read
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.story import S, Story
from homeroom.table.story.plot.recaps.previously import redo_recap
from homeroom.table.story.plot.thread_names import follow_rename, follow_unmasking, goes_by, person_of, retitle_copies
from homeroom.table.story.plot.titles import card_of

_MOST_KEPT = 5


class RenamedUnseen(StoryEvent):
    stored_as = "renamed_unseen"

    subject: str
    """An NPC, or a person's card."""
    former: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(names_last_heard=story.names_last_heard | {self.subject: self.former})


class RenamedMasked(StoryEvent):
    stored_as = "renamed_masked"

    old: str
    new: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        names = story.names_behind_masks
        earlier = (*names.get(self.old, ()), self.old)[-_MOST_KEPT:]
        return story.but(names_behind_masks=without(names, self.old) | {self.new: earlier})


class NewNameHeard(StoryEvent):
    stored_as = "new_name_heard"

    subject: str

    def holds(self, story: Story[Any]) -> bool:
        return self.subject in story.names_last_heard

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(names_last_heard=without(story.names_last_heard, self.subject))


def join_names(act: Act[S], before: CastMember) -> None:
    """At once for someone on the stage. For anyone else it waits until the players next come across them."""
    now = act.story.cast[before.id]
    if now.name == before.name:
        return
    redo_recap(act)
    if not now.is_npc:
        return
    follow_rename(act, before.name, now.name)
    if before.public_name != before.name:
        act.record(RenamedMasked(old=before.name, new=now.name))
        return
    card = card_of(act.story, now)
    # A game may go on to put the card's alias on someone whose name it hasn't revealed.
    may_be_masked = now.public_name != now.name or (card and card.alias and "name" not in now.revealed)
    if now.place != "scene":
        _keep_name(act, now.id, before.name, card)
    elif not may_be_masked:
        act.tell(_goes_by(act.story, now.id, before.name, now.name))


def join_aliases(act: Act[S], before: CastMember) -> None:
    """Only on the stage: an alias that changes out of sight may be a new disguise."""
    now = act.story.cast[before.id]
    is_masked = before.public_name != before.name and now.public_name != now.name
    if now.place == "scene" and is_masked and now.public_name != before.public_name:
        act.tell(_goes_by(act.story, now.id, before.public_name, now.public_name))


def keep_cards_name(act: Act[S], before: Note) -> None:
    """For a person who has a card and isn't in the cast."""
    follow_rename(act, before.title, act.story.notes[before.id].title)
    if before.kind == "person" and not before.alias:
        _keep_name(act, before.id, before.title, before)
    elif before.kind == "person":
        act.record(RenamedMasked(old=before.title, new=act.story.notes[before.id].title))


def _keep_name(act: Act[S], subject: str, name: str, card: Note | None) -> None:
    notebook = act.story.notebook
    told = notebook.cards_of(SCREEN).get(card.id) if card else None
    if person_key(subject, name) in notebook.people or (told and told.title == name and not told.masked):
        act.record(RenamedUnseen(subject=subject, former=name))


def tell_new_names(act: Act[S], undone: Unmaskings) -> None:
    """Of those whom this entry has put before everyone unmasked: by coming on, by speaking or by their card."""
    _go_back_to_old_names(act, undone)
    for subject, former in act.story.names_last_heard.items():
        now = _unmasked(act.story, subject)
        if now and any(_introduces(line, now) for fact in act.facts for line in fact.lines):
            lines = [_goes_by(act.story, now.id, former, now.name)] if former != now.name else []
            act.record(NewNameHeard(subject=subject), *lines)
    for line in [line for fact in act.facts for line in fact.lines if line.gist]:
        if line.unmasks:
            follow_unmasking(act)
        elif person := _introduced_by(act.story, line):
            retitle_copies(act, person.id, (seat.id for seat in act.table.players))


def _go_back_to_old_names(act: Act[S], undone: Unmaskings) -> None:
    """A new name can be undone after the players have met someone under it."""
    for _, was in undone:
        now = person_of(act.story, was.id)
        is_undone = now is not None and now.name != was.name and now.name_for(SCREEN) == was.alias
        if is_undone and was.alias and person_key(was.id, was.name) in act.story.notebook.people:
            act.tell(_goes_by(act.story, was.id, was.name, was.alias))


def _introduced_by(story: Story[Any], line: Line) -> Mention | None:
    if not (line.gist and line.gist.topic in ("met", "spoke")):
        return None
    name = next(mentions(line.gist.who, line.gist.text), None)
    person = _unmasked(story, name.id) if name else None
    return person if person and _introduces(line, person) else None


def _unmasked(story: Story[Any], subject: str) -> Mention | None:
    person = person_of(story, subject)
    return person if person and person.alias is None else None


def _introduces(line: Line, person: Mention) -> bool:
    if not (line.audience is None and line.gist and line.gist.topic in ("met", "spoke")):
        return False
    # Someone else may go by that name as an alias.
    name = line.gist.who or line.gist.text
    return read(name, SCREEN) == person.name and all(one.id == person.id for one in mentions(name))


def _goes_by(story: Story[Any], person: str, old: str, new: str) -> Line:
    line = public(goes_by(old, new)).but(unmasks=Mention(id=person, name=new, alias=old))
    return story.notebook.revealing(line.but(gist=Gist(topic="revealed", text=line.text, is_a_rename=True)))

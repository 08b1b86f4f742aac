"""What the ends of private threads are called once someone is renamed or unmasked, and telling a player alone."""

from collections.abc import Callable, Iterable
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import Line
from homeroom.table.core.memory import Party, Thread, person_key
from homeroom.table.core.phrases import Mention, mentions
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import mid_sentence
from homeroom.table.story.plot.links import told_title
from homeroom.table.story.plot.titles import card_of, npc_of


class EndRenamed(StoryEvent):
    stored_as = "end_renamed"

    thread: str
    party: Party

    def holds(self, story: Story[Any]) -> bool:
        return self.thread in story.threads

    def apply(self, story: Story[Any]) -> Story[Any]:
        thread = story.threads[self.thread]
        parties = tuple(self.party if end.id == self.party.id else end for end in thread.parties)
        return story.but(threads=story.threads | {thread.id: thread.but(parties=parties)})


class CopyRetitled(StoryEvent):
    """One player's copy of a person's card."""

    stored_as = "copy_retitled"

    seat: str
    note: str
    title: str

    def holds(self, story: Story[Any]) -> bool:
        return self.note in story.notebook.cards_of(self.seat)

    def apply(self, story: Story[Any]) -> Story[Any]:
        notebook = story.notebook
        held = notebook.cards_of(self.seat)[self.note]
        earlier = tuple(name for name in (*held.earlier_names, held.title) if name != self.title)
        own = notebook.cards.get(self.seat, {}) | {held.id: held.but(title=self.title, earlier_names=earlier)}
        return story.but(notebook=notebook.but(cards=notebook.cards | {self.seat: own}))


def voice(id: str, name: str, known_as: str) -> Mention:
    return Mention(id=id, name=name, alias=None if known_as == name else known_as)


def behind_unknown(name: str, unknown: str) -> str:
    return f"{name}, as {unknown}"


def goes_by(old: str, new: str) -> str:
    return f"{old} now goes by {mid_sentence(new)}."


def person_of(story: Story[Any], id: str) -> Mention | None:
    """Whom an NPC's or a card's id stands for today."""
    card = story.notes.get(id)
    if npc := npc_of(story, card) if card else story.cast.get(id):
        return voice(npc.id, npc.name, npc.public_name)
    return voice(card.id, card.title, told_title(story, card)) if card else None


def _are_joined(story: Story[Any], person: Mention, old: str) -> bool:
    """Whether everyone has been told that the old name is this person's."""
    met = story.notebook.people.get(person_key(person.id, person.name_for(SCREEN)))
    return met is not None and old in met.earlier


def _called(end: Party, name: str, known_as: str, *, is_former: bool = False) -> Party:
    return Party(id=end.id, name=(voice(end.id, name, known_as),), is_former=is_former and name != known_as)


def as_now_known(story: Story[Any], end: Party) -> Party:
    """The GM reads today's name, and so do players who have learned it."""
    was, now = next(mentions(end.name), None), person_of(story, end.id)
    if was is None or now is None:
        return end
    old = was.name_for(SCREEN)
    if _are_joined(story, now, old):
        return _called(end, now.name, now.name_for(SCREEN))
    return _called(end, now.name, old, is_former=end.is_former or was.alias is None)


def _rename_ends(act: Act[S], renamed: Callable[[Party], Party]) -> None:
    for thread in act.story.threads.values():
        for end in thread.parties:
            if (new := renamed(end)) != end:
                act.record(EndRenamed(thread=thread.id, party=new))


def follow_unmasking(act: Act[S]) -> None:
    _rename_ends(act, lambda end: as_now_known(act.story, end))


def follow_rename(act: Act[S], old: str, new: str) -> None:
    def renamed(end: Party) -> Party:
        was = next(mentions(end.name), None)
        if was and was.alias and was.name == behind_unknown(old, was.alias):
            return _called(end, behind_unknown(new, was.alias), was.alias)
        return as_now_known(act.story, end)

    _rename_ends(act, renamed)


def retitle_copies(act: Act[S], id: str, seats: Iterable[str]) -> list[str]:
    """Tell those who hold an unmasked person's card under a name that they have dropped. Gives the seats told."""
    story, told = act.story, []
    now = person_of(story, id)
    if now is None or now.alias:
        return []
    card = card_of(story, story.cast[now.id]) if now.id in story.cast else story.notes[now.id]
    for seat in seats:
        held = story.notebook.cards_of(seat).get(card.id) if card else None
        if held and held.title not in ("", now.name) and not (held.masked or _are_joined(story, now, held.title)):
            line = Line(text=goes_by(held.title, now.name), audience=(seat,))
            act.record(CopyRetitled(seat=seat, note=held.id, title=now.name), line)
            told.append(seat)
    return told


def introduced(act: Act[S], sender: Party, thread: Thread | None, seats: Iterable[str]) -> Party:
    """Someone who writes under a new name says so first, unless either name is a mask."""
    story, now = act.story, person_of(act.story, sender.id)
    if now is None or now.alias or not (sender.is_former or next(mentions(sender.name), now).alias is None):
        return sender
    stored = next((as_now_known(story, end) for end in thread.parties if end.id == sender.id), None) if thread else None
    former = story.names_last_heard.get(now.id)
    if stored:
        former = next(mentions(stored.name)).alias if stored.is_former else None
    for seat in seats:
        knows = any(held.title == now.name for held in story.notebook.cards_of(seat).values())
        if not retitle_copies(act, sender.id, [seat]) and former not in (None, now.name) and not knows:
            act.tell(Line(text=goes_by(str(former), now.name), audience=(seat,)))
    return _called(sender, now.name, now.name)

"""The links on held cards and shown clocks follow what their readers know, in whatever order they learn it."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import aside
from homeroom.table.core.link_text import LINK, unlinked
from homeroom.table.core.memory import Learned
from homeroom.table.core.prep import Clock
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.state import State
from homeroom.table.core.story import S, Story
from homeroom.table.story.plot.links import COMMENT, as_passed_on, names_heard, names_in, with_names

_END_OF_A_SENTENCE = re.compile(r"[.!?\n]")


class LinkFilledIn(StoryEvent):
    stored_as = "link_filled_in"

    seat: str
    note: str
    was: str
    text: str
    names: tuple[str, ...] = ()

    def _held(self, story: Story[Any]) -> Learned | None:
        return story.notebook.cards_of(self.seat).get(self.note)

    def holds(self, story: Story[Any]) -> bool:
        held = self._held(story)
        return held is not None and held.text == self.was

    def basis(self, state: State[Any]) -> object:
        """Two tellings can read alike and link to different things."""
        held = self._held(state.story)
        return held and held.written

    def apply(self, story: Story[Any]) -> Story[Any]:
        notebook, held = story.notebook, self._held(story)
        assert held
        own = notebook.cards.get(self.seat, {}) | {held.id: held.but(text=self.text, names=self.names)}
        return story.but(notebook=notebook.but(cards=notebook.cards | {self.seat: own}))


class ClockLinkFilledIn(StoryEvent):
    stored_as = "clock_link_filled_in"

    clock: str
    was: str
    title: str
    names: tuple[str, ...] = ()

    def holds(self, story: Story[Any]) -> bool:
        return self.clock in story.clocks and story.clocks[self.clock].told_as == self.was

    def basis(self, state: State[Any]) -> object:
        return self.clock in state.story.clocks and state.story.clocks[self.clock].title

    def apply(self, story: Story[Any]) -> Story[Any]:
        clock = story.clocks[self.clock].but(told_as=self.title, names=self.names)
        return story.but(clocks=story.clocks | {clock.id: clock})


def _still_meant(story: Story[Any], held: Learned) -> Iterator[bool]:
    """For each link, whether the GM's card still has the sentence that it was told in."""
    card = story.notes.get(held.id)
    text = COMMENT.sub("", card.text) if card else ""
    for link in LINK.finditer(held.written):
        before = _END_OF_A_SENTENCE.split(held.written[: link.start()])[-1]
        after = _END_OF_A_SENTENCE.split(held.written[link.end() :])[0]
        yield (before + link[0] + after).strip() in text


def _was_retitled(before: Story[Any], story: Story[Any], seat: str, old: str, new: str) -> bool:
    then, now = before.notebook.cards_of(seat), story.notebook.cards_of(seat)
    return any(card.title == old and id in now and now[id].title == new for id, card in then.items())


def _up_to_date(before: Story[Any], story: Story[Any], held: Learned, seat: str) -> Learned:
    """A name gives way to another only if this reader has seen that they are one, or it would give a disguise away.

    That every player has been told a card in private is itself a secret, so it fills in nothing that all share.
    """
    known = names_in(story, held.written, seat)
    if known == held.names:
        return held

    def name(old: str, new: str, is_meant: bool) -> str:
        if not old:
            return new if is_meant else ""
        is_one = new and (story.notebook.are_one_person(old, new) or _was_retitled(before, story, seat, old, new))
        return new if is_one else old

    names = tuple(map(name, held.names, known, _still_meant(story, held)))
    return held if names == held.names else held.but(names=names, text=with_names(story, held.written, names))


def passed_copy(story: Story[Any], card: Learned, teller: str, hearer: str) -> Learned:
    """The teller's card, with its links as the hearer knows them."""
    if not card.written:
        return card.but(text=as_passed_on(story, card.text, teller, hearer))
    heard, known = names_heard(story, hearer), names_in(story, card.written, hearer)
    names = tuple(old and (old if old in heard else new) for old, new in zip(card.names, known, strict=False))
    return _up_to_date(story, story, card.but(names=names, text=with_names(story, card.written, names)), hearer)


def _may_give_way(before: Story[Any], story: Story[Any], seat: str) -> set[str]:
    """Vague words, and the names that this reader has seen change. A card with none of them needn't be read again."""
    then, now = before.notebook.cards_of(seat), story.notebook.cards_of(seat)
    retitled = (card.title for id, card in then.items() if id in now and now[id].title != card.title)
    return {"", *retitled, *(name for met in story.notebook.people.values() for name in met.earlier)}


def _fill_in_cards(act: Act[S], before: Story[Any]) -> None:
    story = act.story
    for seat in (SCREEN, *(seat.id for seat in act.table.players)):
        changing = _may_give_way(before, story, seat)
        for held in [
            held for held in act.story.notebook.cards_of(seat).values() if not changing.isdisjoint(held.names)
        ]:
            if (now := _up_to_date(before, story, held, seat)) != held:
                act.record(LinkFilledIn(seat=seat, note=held.id, was=held.text, text=now.text, names=now.names))


def _names_on(act: Act[S], clock: Clock) -> tuple[str, ...]:
    """It is on the screen, so it gains only names that the screen knows. It keeps one for as long as all know it."""
    story, seats = act.story, [seat.id for seat in act.table.players] or [SCREEN]

    def stays(old: str, new: str) -> bool:
        return all(old in names_heard(story, seat) for seat in seats) and not story.notebook.are_one_person(old, new)

    known = names_in(story, clock.title, SCREEN)
    pairs = zip_longest(clock.names[: len(known)], known, fillvalue="")
    return tuple(old if old and stays(old, new) else new for old, new in pairs)


def _fill_in_clocks(act: Act[S]) -> None:
    for clock in act.story.clocks.values():
        if clock.shown and "[[" in clock.title and (names := _names_on(act, clock)) != clock.names:
            title = unlinked(with_names(act.story, clock.title, names)) or "…"
            act.record(ClockLinkFilledIn(clock=clock.id, was=clock.told_as, title=title, names=names))
            if title != clock.told_as:
                act.tell(aside(f"Players now read the clock “{clock.public_title}” as “{title}”."))


def fill_in_links(act: Act[S], before: Story[Any]) -> None:
    """After any command that may have changed what someone knows."""
    then, now = before.notebook, act.story.notebook
    if act.rewound or then.cards is not now.cards or then.people is not now.people:
        _fill_in_clocks(act)
        _fill_in_cards(act, before)

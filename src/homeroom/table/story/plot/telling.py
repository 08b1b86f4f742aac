"""Telling a card, passing it on, closing a thread, and the cards that players suggest."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from homeroom.table.core.act import Act
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import Gist, Line, aside
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Learned, Suggestion
from homeroom.table.core.model import Id, Name, Prose, without
from homeroom.table.core.phrases import say
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import SCREEN, Audience
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.state import Seat, State
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import listed, mid_sentence
from homeroom.table.story.plot.cards import EditingCard, add_card, edit_card, find_card
from homeroom.table.story.plot.filling_in import passed_copy
from homeroom.table.story.plot.links import as_learned, as_told, vague_to_others
from homeroom.table.story.plot.recaps.second_person import by_name

MOST_SUGGESTIONS = 10
"""From one seat at a time."""


class NoteTold(StoryEvent):
    stored_as = "note_told"

    copies: Annotated[dict[str, Learned], Field(min_length=1)]
    """By seat. The screen's is for everyone who has none of their own here."""
    by: str | None = None
    """The player who passed it on."""

    def basis(self, state: State[Any]) -> object:
        """It can't have been passed on by someone who was never told it."""
        return self.by and next(iter(self.copies.values())).id in state.story.notebook.cards_of(self.by)

    def apply(self, story: Story[Any]) -> Story[Any]:
        card, cards = next(iter(self.copies.values())), story.notebook.cards
        if SCREEN in self.copies:
            cards = {seat: without(held, card.id) for seat, held in cards.items()}
        cards = cards | {seat: cards.get(seat, {}) | {card.id: copy} for seat, copy in self.copies.items()}
        story = story.but(notebook=story.notebook.but(cards=cards))
        return story.enclosing(card.picture, None if SCREEN in self.copies else tuple(self.copies))


class NotePassed(StoryEvent):
    """Two players now know that the other has a card."""

    stored_as = "note_passed"

    note: str
    by: str
    to: str
    had_it: bool = False

    def holds(self, story: Story[Any]) -> bool:
        return all(self.note in story.notebook.cards_of(seat) for seat in (self.by, self.to))

    def apply(self, story: Story[Any]) -> Story[Any]:
        card = story.notebook.cards_of(self.by)[self.note]
        notebook = story.notebook.with_passing(self.by, card, self.to, received=False)
        return story.but(notebook=notebook.with_passing(self.to, card, self.by, received=True, had_it=self.had_it))


class ThreadClosed(StoryEvent):
    stored_as = "thread_closed"

    note: str
    closed: bool

    def holds(self, story: Story[Any]) -> bool:
        return self.note in story.notes

    def apply(self, story: Story[Any]) -> Story[Any]:
        cards = {
            seat: held | {self.note: held[self.note].but(closed=self.closed)} if self.note in held else held
            for seat, held in story.notebook.cards.items()
        }
        notes = story.notes | {self.note: story.notes[self.note].but(closed=self.closed)}
        return story.but(notes=notes, notebook=story.notebook.but(cards=cards))


def card_line(card: Learned, audience: Audience, *, again: bool = False) -> Line:
    line = Line(text=card.text, kind="note", label=card.title, picture=card.picture, audience=audience)
    if card.kind == "thread" and again:
        return line.noted("threads", f"Added to: {card.heading}", sentence=f"There is more on “{card.heading}”")
    if card.kind == "thread":
        return line.noted(
            "threads", f"Opened: {card.heading}", sentence=f"There is something to follow up: “{card.heading}”"
        )
    return line.noted("met" if card.kind == "person" else "learned", card.heading)


def _hand_out(
    act: Act[S],
    copy_for: Callable[[str], Learned],
    hearers: Audience,
    *lines: Line,
    by: str | None = None,
    found_by: str = "",
) -> None:
    """Told to all, the log has the words that anyone may read, and a notebook those that its owner may."""

    def line_for(seat: str, card: Learned) -> Line:
        is_held = card.id in act.story.notebook.cards_of(seat)
        line = card_line(card, None if seat == SCREEN else (seat,), again=is_held)
        sentence = f"A search, “{found_by}”, turns up “{card.heading}”"
        return line.noted("learned", card.heading, sentence=sentence) if found_by else line

    if hearers is None:
        common = copy_for(SCREEN)
        own = {seat.id: copy for seat in act.table.players if (copy := copy_for(seat.id)) != common}
        act.record(NoteTold(copies={SCREEN: common, **own}, by=by), *lines, line_for(SCREEN, common))
    else:
        copies = {seat: copy_for(seat) for seat in hearers}
        act.record(NoteTold(copies=copies, by=by), *lines, *(line_for(seat, copy) for seat, copy in copies.items()))


def can_be_told(story: Story[Any], card: Note) -> bool:
    return card.picture in story.pictures or any(as_told(story, part, SCREEN, ()) for part in (card.title, card.text))


def tell(act: Act[S], card: Note, hearer: Seat | None, *, found_by: str = "") -> None:
    """`found_by` names, for a recap, the search that turned the card up."""
    story = act.story
    if not can_be_told(story, card):
        raise Refusal("nothing_to_tell", "That card has no title, and nothing in the half that can be told.")
    entry, players, hearers = act.sources.number, act.table.players, (hearer.id,) if hearer else None
    _hand_out(act, lambda seat: as_learned(story, card, seat, entry, players), hearers, found_by=found_by)
    if hearer:
        told = act.story.notebook.cards_of(hearer.id)[card.id]
        masked_as = f", as {mid_sentence(told.title)}" if told.masked else ""
        line = aside(f"Told to {hearer.name}: {card.heading}{masked_as}")
        sentence = say("{who} is told of “{card}”{mask}", who=by_name(hearer, story), card=card.heading, mask=masked_as)
        act.tell(line.noted("learned", sentence=sentence))


def _confirm_new_name(act: AnyAct, before: Story[Any], card: Note) -> None:
    """A page that changes its title shows its reader that both names are one person's."""
    joined = {(old, met.name) for met in before.notebook.people.values() for old in met.earlier}
    joins = set[str]()
    for seat in (SCREEN, *before.notebook.cards):
        old, new = (story.notebook.cards_of(seat).get(card.id) for story in (before, act.story))
        if old and new and new.masked and old.title != new.title and (old.title, new.title) not in joined:
            joins.add(f"{old.title} is {mid_sentence(new.title)}")
    if joins:
        act.confirm("joins_names", "Whoever has this card already would learn this. Tell it anyway?", sorted(joins))


class TellNote(EditingCard):
    """Tell a card's title and text to one `seat`, or to everyone. Any changes given are saved first."""

    type: Literal["tell_note"] = "tell_note"
    note: Id
    seat: Id | None = None

    def decide(self, act: AnyAct) -> None:
        old, hearer = find_card(act, self.note), act.player(self.seat) if self.seat else None
        if (card := self.edited(act, old)) != old:
            edit_card(act, old, card)
        before, card = act.story, act.story.notes[card.id]
        tell(act, card, hearer)
        _confirm_new_name(act, before, card)


def private_cards(cards: Mapping[str, Mapping[str, Learned]], seat: str) -> list[Learned]:
    """Those that a player can pass on."""
    return [card for card in cards.get(seat, {}).values() if card.id not in cards.get(SCREEN, {})]


class PassOn(TableCommand):
    """Pass a card that you were told to one `seat`, or to everyone, in the words that you have."""

    role = "seat"
    type: Literal["pass_on"] = "pass_on"
    note: Id
    seat: Id | None = None

    def decide(self, act: AnyAct) -> None:
        story, teller = act.story, act.seat
        card = story.notebook.cards.get(teller.id, {}).get(self.note)
        if card is None:
            raise Missing("no_such_note", "You have no such card to pass on, or everyone has it already.")
        hearer = act.player(self.seat) if self.seat else None
        if hearer and hearer.id == teller.id:
            raise Refusal("same_seat", "Pick someone else.")

        def copy_for(seat: str) -> Learned:
            # Whoever has this version or a later one keeps their own.
            held = story.notebook.cards.get(seat, {}).get(card.id)
            if held and held.told >= card.told:
                return held
            return passed_copy(story, card, teller.id, seat).but(entry=act.sources.number)

        whom, audience = (hearer.name, (teller.id, hearer.id)) if hearer else ("everyone", None)
        line = Line(text=f"{teller.name} passes on to {whom}: {card.heading}", audience=audience)
        names = {"teller": by_name(teller, story), "whom": by_name(hearer, story) if hearer else whom}
        sentence = say("{teller} passes “{card}” on to {whom}", card=card.heading, **names)
        line = line.but(gist=Gist(topic="learned", text=line.text, sentence=sentence, passes_on=card.heading))
        _hand_out(act, copy_for, (hearer.id,) if hearer else None, line, by=teller.id)
        if hearer:
            had_it = story.notebook.cards_of(hearer.id).get(card.id) == copy_for(hearer.id)
            act.record(NotePassed(note=card.id, by=teller.id, to=hearer.id, had_it=had_it))
        # Whether the hearer does know them is the hearer's secret.
        if unknown := [f"“{name}”" for name in vague_to_others(story, card.text, teller.id)]:
            text = f"It names {listed(unknown)}. Whoever hasn’t been told of that reads vague words in its place."
            act.tell(Line(text=text, audience=(teller.id,)))


class CloseThread(TableCommand):
    """Mark a thread's card as answered or kept, or as open again. Those who know it are told."""

    role = "gm"
    type: Literal["close_thread"] = "close_thread"
    note: Id
    closed: bool = True

    def decide(self, act: AnyAct) -> None:
        card, cards = find_card(act, self.note), act.story.notebook.cards
        if card.kind != "thread" or card.closed == self.closed:
            raise Refusal("not_a_thread", f"That isn’t a thread that is {'open' if self.closed else 'closed'}.")
        readers: dict[str, list[str]] = {}
        for seat in [SCREEN] if card.id in cards.get(SCREEN, {}) else cards:
            if told := cards[seat].get(card.id):
                readers.setdefault(told.heading, []).append(seat)
        verb, now = ("Closed", "is closed") if self.closed else ("Opened again", "opens again")
        lines = (
            Line(text=f"{verb}: {title}", audience=None if SCREEN in seats else tuple(seats)).noted(
                "threads", sentence=f"The thread “{title}” {now}"
            )
            for title, seats in (readers or {card.heading: []}).items()
        )
        act.record(ThreadClosed(note=card.id, closed=self.closed), *lines)


class Suggested(StoryEvent):
    stored_as = "suggested"

    suggestion: Suggestion

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(suggestions=story.suggestions | {self.suggestion.id: self.suggestion})


class SuggestionAnswered(StoryEvent):
    stored_as = "suggestion_answered"

    suggestion: str

    def holds(self, story: Story[Any]) -> bool:
        return self.suggestion in story.suggestions

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(suggestions=without(story.suggestions, self.suggestion))


class Suggest(TableCommand):
    """Propose a person, a place or a thread for the world. If the GM takes it, or there is none, everyone is told."""

    role = "seat"
    spoken = ("title", "text")
    type: Literal["suggest"] = "suggest"
    kind: Literal["person", "place", "thread"]
    title: Name
    text: Annotated[Prose, Field(max_length=2_000)] = ""

    def decide(self, act: AnyAct) -> None:
        if sum(waiting.seat == act.seat.id for waiting in act.story.suggestions.values()) >= MOST_SUGGESTIONS:
            raise Refusal(
                "too_many_suggestions", f"You have {MOST_SUGGESTIONS} waiting for the {act.gm_title} already."
            )
        topic = {"person": "NPCs", "place": "Places", "thread": "Threads"}[self.kind]
        suggestion = Suggestion(id=act.create(), seat=act.seat.id, topic=topic, title=self.title, text=self.text)
        if act.table.has_no_gm:
            act.tell(Line(text=f"{act.seat.name} adds a {self.kind} to the world.", audience=None))
            _take(act, suggestion)
        else:
            line = Line(text=f"{act.seat.name} suggests a {self.kind}: {self.title}", audience=(act.seat.id,))
            act.record(Suggested(suggestion=suggestion), line)


class AnswerSuggestion(TableCommand):
    """The GM takes a suggestion or leaves it. Whoever made it can withdraw it, with `take` false."""

    role = "seat"
    type: Literal["answer_suggestion"] = "answer_suggestion"
    suggestion: Id
    take: bool

    def decide(self, act: AnyAct) -> None:
        found = act.story.suggestions.get(self.suggestion)
        if found is None or not (act.seat.is_gm or (found.seat == act.seat.id and not self.take)):
            raise Missing("no_such_suggestion", "That suggestion is no longer waiting for you.")
        words = f"Taken into the story: {found.title}" if self.take else f"Left out of the story: {found.title}"
        act.record(SuggestionAnswered(suggestion=found.id), Line(text=words, audience=(found.seat,)))
        if self.take:
            _take(act, found)


def _take(act: AnyAct, suggestion: Suggestion) -> None:
    # A player's links are made plain, or they would find out which cards exist.
    text = unlinked(suggestion.text)
    add_card(act, card := Note(id=act.create(), topic=suggestion.topic, title=suggestion.title, text=text))
    tell_as_written(act, card, None)


def tell_as_written(act: Act[S], card: Note, hearers: Audience, *, in_the_log: bool = True) -> None:
    """For a card in a player's own words, which must not be answered with an NPC's alias."""
    entry = act.sources.number
    told = Learned(id=card.id, kind=card.kind, title=card.title, text=card.text, entry=entry, told=entry)
    if in_the_log:
        _hand_out(act, lambda _: told, hearers)
    else:
        act.record(NoteTold(copies=dict.fromkeys((SCREEN,) if hearers is None else hearers, told)))

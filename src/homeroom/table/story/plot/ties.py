"""Ties between two people, and the family that a new character brings."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import Line, prep
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Learned
from homeroom.table.core.model import Id, Model, Name, Prose, without
from homeroom.table.core.prep import Note, Tie
from homeroom.table.core.readers import GM, reaches
from homeroom.table.core.refusal import Forbidden, Malformed, Missing, Refusal
from homeroom.table.core.state import State
from homeroom.table.core.story import S, Story
from homeroom.table.story.people.characters import plays
from homeroom.table.story.plot.cards import add_card
from homeroom.table.story.plot.kinship import is_role, names_the_role
from homeroom.table.story.plot.telling import tell_as_written
from homeroom.table.story.plot.titles import card_of, has_met, known_name, link_key

MOST_TIES = 1_000
MOST_RELATIVES = 20
LONGEST_ABOUT = 2_000


class TieSet(StoryEvent):
    stored_as = "tie_set"

    tie: Tie

    def basis(self, state: State[Any]) -> object:
        return state.story.ties.get(self.tie.id) or len(state.story.ties) >= MOST_TIES

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(ties=story.ties | {self.tie.id: self.tie})


class TieDropped(StoryEvent):
    stored_as = "tie_dropped"

    tie: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(ties=without(story.ties, self.tie))


class TiesHandedOver(StoryEvent):
    """It names no tie, so it stands whatever is undone at their other ends."""

    stored_as = "ties_handed_over"

    gone: str
    heir: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        def moved(tie: Tie) -> Tie:
            source, target = (self.heir if end == self.gone else end for end in (tie.source, tie.target))
            return tie if source == target else tie.but(source=source, target=target)

        return story.but(ties={id: moved(tie) for id, tie in story.ties.items()})


def end_name(story: Story[Any], end: str, seat: str, known: Mapping[str, Learned]) -> str | None:
    """What a seat calls one end of a tie, if it knows of them. Deleting someone takes nothing from a notebook."""
    card, character = story.notes.get(end), story.cast.get(end)
    if seat == GM and (name := card.title if card else character and character.name):
        return str(name)
    if card:
        return known_name(story, card, known)
    if character and has_met(story, character):
        return str(character.public_name)
    met = (person.name for person in story.notebook.people.values() if person.character == end)
    return known[end].title if end in known else next(met, None)


def name_at_desk(story: Story[Any], end: str) -> str | None:
    """Someone deleted stays an end of their ties for as long as any player knows of them."""
    if end in story.notes or end in story.cast:
        return end_name(story, end, GM, {})
    holder = next((held for held in story.notebook.cards.values() if end in held), {})
    name = end_name(story, end, GM, holder)
    return name and f"{name} (deleted)"


def _end(act: AnyAct, given: str) -> str:
    """An NPC is tied by their card if they have one, which outlasts them and goes in a pack."""
    story = act.story
    if end_name(story, given, act.seat.id, story.notebook.cards_of(act.seat.id)) is None:
        raise Missing("no_such_character", "That person isn’t known here.")
    if (card := story.notes.get(given)) and card.kind != "person":
        raise Refusal("not_a_person", "A tie joins two people.")
    card = card_of(story, story.cast[given]) if given in story.cast else None
    return card.id if card else given


def set_tie(act: Act[S], tie: Tie, *lines: Line) -> None:
    if tie.id not in act.story.ties and len(act.story.ties) >= MOST_TIES:
        raise Refusal("too_many_ties", f"A table holds at most {MOST_TIES:,} ties.")
    act.record(TieSet(tie=tie), *lines)


def _may_change(act: AnyAct, tie: Tie) -> bool:
    source = act.story.cast.get(tie.source)
    return act.seat.is_gm or (source is not None and plays(act.seat, source) and reaches(tie.known_to, act.seat.id))


def _find(act: AnyAct, tie: str) -> Tie:
    found = act.story.ties.get(tie)
    if found is None or not _may_change(act, found):
        raise Missing("no_such_tie", "You have no such tie.")
    return found


def _line(act: AnyAct, tie: Tie, verb: str) -> Line:
    known = act.story.notebook.cards_of(act.seat.id)
    source, target = (end_name(act.story, end, act.seat.id, known) or "Someone" for end in (tie.source, tie.target))
    words = f"{verb}: {source} · {tie.words} · {target}"
    return prep(words) if act.seat.is_gm else Line(text=words, audience=(act.seat.id,))


def _other_readers(act: AnyAct, tie: Tie) -> tuple[str, ...]:
    def knows_both(seat: str) -> bool:
        known = act.story.notebook.cards_of(seat)
        return all(end_name(act.story, end, seat, known) for end in (tie.source, tie.target))

    others = (seat.id for seat in act.table.players if seat.id != act.seat.id)
    return tuple(seat for seat in others if reaches(tie.known_to, seat) and knows_both(seat))


class SetTie(TableCommand):
    """Join two people with a few words or, naming a tie, change it. A player's `source` is their own character.

    Each is a character or a person's card. An open tie is in the notebook of everyone who knows of both. A secret one
    is the GM's, and its maker's.
    """

    role = "seat"
    spoken = ("words",)
    type: Literal["set_tie"] = "set_tie"
    tie: Id | None = None
    source: Id | None = None
    words: Name | None = None
    target: Id | None = None
    secret: bool | None = None

    def decide(self, act: AnyAct) -> None:
        old = _find(act, self.tie) if self.tie else None
        if old is None and not (self.source and self.words and self.target):
            raise Malformed("malformed", "A new tie needs a “source”, “words” and a “target”.")
        tie = old or Tie(id=act.create(), source="", words="", target="", known_to=None)
        ends = {field: _end(act, given) for field in ("source", "target") if (given := getattr(self, field))}
        tie = tie.but(words=self.words or tie.words, **ends)
        if self.secret is not None and self.secret != (tie.known_to is not None):
            tie = tie.but(known_to=(act.seat.id,) if self.secret else None)
        if not _may_change(act, tie):
            raise Forbidden("not_yours", "You can only tie your own character to someone.")
        if tie.source == tie.target:
            raise Refusal("same_character", "A tie joins two different people.")
        if tie != old:
            tie = tie.but(entry=act.sources.number, news_to=_other_readers(act, tie))
        set_tie(act, tie, _line(act, tie, "A tie"))


class DropTie(TableCommand):
    """Delete a tie."""

    role = "seat"
    type: Literal["drop_tie"] = "drop_tie"
    tie: Id

    def decide(self, act: AnyAct) -> None:
        tie = _find(act, self.tie)
        act.record(TieDropped(tie=tie.id), _line(act, tie, "No longer a tie"))


class Relative(Model):
    name: Name
    tie: Name = "family"
    """What they are to the character, such as "little sister"."""
    text: Annotated[Prose, Field(max_length=LONGEST_ABOUT)] = ""
    secret: bool = True
    """Only the character's player and the GM know."""
    introduced: bool = True
    """If the tie is open: everyone is told of them at once. Otherwise it shows to others once they know of them."""
    theirs: bool = False
    """The tie runs from them to the character, as in "Kip owes Zoë"."""


def _filled(rows: object) -> object:
    return (
        [row for row in rows.values() if not isinstance(row, dict) or row.keys() - {"secret"}]
        if isinstance(rows, dict)
        else rows
    )


Relatives = Annotated[tuple[Relative, ...], Field(max_length=MOST_RELATIVES), BeforeValidator(_filled)]


def _introduction(character: CastMember, relative: Relative) -> list[Line]:
    """For someone whose card is only a name. It is apart from the card, which can be passed on without the tie."""
    name, whose, words = relative.name, character.name, relative.tie
    if relative.text or names_the_role(name, whose, words):
        return []
    source, target = (name, whose) if relative.theirs else (whose, name)
    text = f"{target} is {source}’s {words}." if is_role(words) else f"A tie: {source} · {words} · {target}"
    return [Line(text=text, audience=character.players if relative.secret or not relative.introduced else None)]


def bring_relatives(act: Act[S], character: CastMember, relatives: Iterable[Relative]) -> None:
    """Each becomes a person with a tie. One who has the name of another player's character is that character."""
    others = (other for other in act.story.cast.values() if not other.is_npc and other.id != character.id)
    people = {link_key(other.name): other.id for other in others}
    # With no GM to bring them in, an episode's scenes do, and those are told to everyone.
    relatives = [relative.but(introduced=relative.introduced or act.table.has_no_gm) for relative in relatives]
    for relative in relatives:
        target = people.get(link_key(relative.name))
        if target is None:
            # Someone with several ties is one person, whom everyone knows of if any of the ties is open.
            same = (other for other in relatives if link_key(other.name) == link_key(relative.name))
            about = next((other for other in same if not other.secret), relative)
            card = Note(
                id=act.sources.new_id(), topic="NPCs", title=about.name, text=unlinked(about.text), from_play=True
            )
            add_card(act, card)
            hearers = character.players if about.secret or not about.introduced else None
            # A bare name would be an empty card there, and the tie's own line introduces them.
            tell_as_written(act, card, hearers, in_the_log=bool(card.text))
            target = people[link_key(relative.name)] = card.id
        known_to = character.players if relative.secret else None
        source, target = (target, character.id) if relative.theirs else (character.id, target)
        tie = Tie(id=act.sources.new_id(), source=source, words=relative.tie, target=target, known_to=known_to)
        set_tie(act, tie, *_introduction(character, relative))

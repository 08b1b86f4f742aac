"""Writing the GM's cards. They are private until told."""

from collections.abc import Sequence
from functools import reduce
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.commands import AnyAct, Preview, TableCommand
from homeroom.table.core.lines import prep
from homeroom.table.core.memory import Learned
from homeroom.table.core.model import Id, Label, Prose
from homeroom.table.core.prep import Note, Picture, Scene
from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Malformed, Missing, Refusal
from homeroom.table.core.spelling import loosely
from homeroom.table.core.state import Seat
from homeroom.table.core.story import S, Story
from homeroom.table.core.wording import listed
from homeroom.table.story.case.case import fellows, mysteries, mystery_of
from homeroom.table.story.case.reading import from_form, read_part, with_foes
from homeroom.table.story.case.references import renamed, renamings
from homeroom.table.story.desk_limits import check_room
from homeroom.table.story.people.staging import come_back, filled_in, read_foe, renumber, stage_all, try_foes
from homeroom.table.story.plot.card_events import (
    CharacterRenamed,
    LinksFollowed,
    NoteEdited,
    NoteWritten,
    is_name_taken,
    is_title_taken,
)
from homeroom.table.story.plot.links import as_learned, as_plain_text, left_vague
from homeroom.table.story.plot.new_names import join_aliases, join_names, keep_cards_name
from homeroom.table.story.plot.returning import confirm_returns
from homeroom.table.story.plot.suited_face import suit_face
from homeroom.table.story.plot.titles import (
    by_title,
    card_of,
    link_key,
    linked_from,
    linking_to,
    links_from,
    npc_of,
    title_key,
)

TOPICS = ("NPCs", "Places", "Clues", "Threads", "Events", "The setting", "Current events", "Predictions", "Index cards")


def find_card(act: Act[S], note: str) -> Note:
    if note not in act.story.notes:
        raise Missing("no_such_note", "That card has been deleted. Undo its deletion, or write a new one.")
    return act.story.notes[note]


def add_card(act: Act[S], note: Note) -> None:
    check_room(act.story, notes=[note])
    _check_title(act.story, None, note)
    before = act.story
    act.record(NoteWritten(note=note), prep(f"Card written: {note.heading}"))
    suit_face(act, None, note)
    act.game.follow_mystery(act, before, note.id)


def edit_card(act: Act[S], old: Note, new: Note) -> None:
    """Links follow a new title, and so does the NPC of a person's card."""
    check_room(act.story, notes=[new])
    _check_title(act.story, old, new)
    before, npc = act.story, npc_of(act.story, old)
    changes = {field: value for field, value in vars(new).items() if value != getattr(old, field)}
    act.record(NoteEdited(note=old.id, changes=changes), prep(f"Card changed: {new.heading}"))
    suit_face(act, old, new)
    _follow_in_parts(act, before, old, new)
    act.game.follow_mystery(act, before, old.id)
    if not new.title or new.title == old.title:
        return
    _follow_links(act, before, old, new.title)
    if npc and new.may_be_a_person:
        _check_is_a_name(new.title)
        if is_name_taken(act.story, npc, new):
            raise Refusal("name_taken", f"Someone in the cast already goes by “{new.title}”. Pick another name.")
        act.record(CharacterRenamed(character=npc.id, name=new.title))
        join_names(act, npc)
    elif not npc_of(act.story, new):
        keep_cards_name(act, old)


def _check_is_a_name(title: str) -> None:
    """An NPC's name is shown as it is written."""
    if as_plain_text(title) != title:
        raise Refusal("not_a_name", f"A name can’t hold a link or a comment. Take it out of “{title}”.")


def _check_title(story: Story[Any], old: Note | None, new: Note) -> None:
    """Parts name one another by title, so two with one title could never be told apart again."""
    if not new.part or (old and old.part and (old.title, old.part.get("case")) == (new.title, new.part.get("case"))):
        return
    if not loosely(new.title):
        raise Malformed("malformed", "A card in a mystery needs a title.")
    if is_title_taken(story, old, new):
        raise Refusal("title_taken", f"A mystery already has a card called “{new.title}”. Pick another title.")


def _follow_in_parts(act: Act[S], before: Story[Any], old: Note, new: Note) -> None:
    changes = list(renamings(old, new)) if old.part and new.part and old.kind == new.kind else []
    for card in (act.story.notes[card.id] for card in fellows(old, before.notes.values())) if changes else ():
        if (followed := reduce(renamed, changes, card)) != card:
            act.record(NoteEdited(note=card.id, changes={"part": followed.part}))


def _follow_links(act: Act[S], before: Story[Any], old: Note, title: str) -> None:
    scenes = (scene for scene in before.scenes.values() if title_key(old) in links_from(scene))
    linking: list[Note | Scene] = [*linking_to(before, old.title), *scenes]
    others = tuple(item.id for item in linking if linked_from(before, item, old.title) is not old)
    if by_title(before).get(title_key(old)) is old or len(others) < len(linking):
        act.record(LinksFollowed(old=old.title, new=title, besides=others))


def follow_name(act: Act[S], before: CastMember) -> None:
    """For a game to call once it has renamed a character, so that its card and the notebook keep up."""
    card, name = card_of(act.story, before), act.story.cast[before.id].name
    if card and name != before.name:
        edit_card(act, card, card.but(title=name))
    elif name != before.name and link_key(before.name) not in by_title(act.story):
        act.record(LinksFollowed(old=before.name, new=name))
    join_names(act, before)
    join_aliases(act, before)


class EditingCard(TableCommand):
    role = "gm"
    title: Label | None = None
    text: Prose | None = None
    """The half that can be told, in Markdown."""
    topic: Label | None = None
    """NPCs, Places, Clues, Threads or Events, or any of your own."""
    secret: Prose | None = None
    """The half that is never told. Nor are `wants`, `knows`, `hides` and `voice`, which are a person's."""
    wants: Prose | None = None
    knows: Prose | None = None
    hides: Prose | None = None
    voice: Prose | None = None
    alias: Label | None = None
    foe: Annotated[dict[str, JsonValue], Field(max_length=30)] | None = None
    """A person's numbers, as the game's `line_up` takes them."""
    part: Annotated[dict[str, JsonValue], Field(max_length=400), BeforeValidator(from_form)] | None = None
    """What it is in a mystery. It replaces the card's whole part, and `{}` takes the card out of its mystery."""
    picture: Label | None = None
    """Empty takes it off the card."""
    seen: Id | None = None
    """The card's `stamp` when its editing began."""

    def applied_to(self, note: Note) -> Note:
        note = note.but(**self.model_dump(include=set(Note.model_fields) - {"id"}, exclude_none=True))
        return note.but(picture=note.picture or None)

    def edited(self, act: AnyAct, note: Note) -> Note:
        if (new := self.applied_to(note)).writing != note.writing:
            act.check_unchanged(note.writing, self.seen)
        if not (new.title or new.writing):
            raise Malformed("malformed", "A card needs a title or some words.")
        if self.picture:
            find_picture(act, self.picture)
        if self.part:
            new = _with_part_read(act, new)
        elif new.part and new.kind != note.kind:
            raise Refusal("in_a_mystery", f"This card is a mystery’s {note.kind}. Take its part away first.")
        if not self.foe:
            return new
        return with_numbers_read(act, new)


def _with_part_read(act: AnyAct, card: Note) -> Note:
    card = card.but(part=with_foes(read_part(card), lambda foe: read_foe(act, filled_in(foe))))
    if card.kind == "thread":
        return card
    heads, named = mysteries(act.story.notes.values()), str(card.part["case"])
    if heads[1:] and not named:
        raise Malformed("malformed", "The desk has several mysteries, so a part needs a “case”: the title of one.")
    head = mystery_of(card, heads)
    return card.but(part=card.part | {"case": head.title}) if head else card


def with_numbers_read(act: AnyAct, card: Note) -> Note:
    """With its `foe` as the game reads it. Refuses now what would be refused when they come on."""
    given = filled_in(card.foe)
    read = read_foe(act, whole := act.game.foe_for(act.story, card.but(foe=given)))
    # The game takes some from the card itself, such as the name, and those stay as they were given.
    card = card.but(foe={field: read[field] if whole.get(field) == value else value for field, value in given.items()})
    try_foes(act, [act.game.foe_for(act.story, card)])
    return card


def _follow_numbers(act: AnyAct, old: Note, card: Note) -> None:
    story = act.story
    if (npc := npc_of(story, card)) and card_of(story, npc) in (card, None):
        renumber(act, npc, act.game.foe_for(story, card.but(foe=old.foe)), act.game.foe_for(story, card))


class AsTold(Preview):
    """A card as everyone would be told it."""

    template = "desk/told.html"

    card: Learned
    others: dict[str, Learned]
    """By their names, for the players who would get other words, because they know more of what it links to."""
    vague: tuple[str, ...] = ()
    """The names that it links to and leaves out."""


def as_it_would_be_told(story: Story[Any], card: Note, players: Sequence[Seat]) -> AsTold:
    common = as_learned(story, card, SCREEN, players=players)
    others: dict[str, tuple[Learned, list[str]]] = {}
    for seat in players:
        if story.notebook.cards.get(seat.id) and (copy := as_learned(story, card, seat.id, players=players)) != common:
            others.setdefault(copy.text, (copy, []))[1].append(seat.name)
    theirs = {listed(names): copy for copy, names in others.values()}
    return AsTold(card=common, others=theirs, vague=left_vague(story, card.text, players))


class WriteNote(EditingCard):
    """Write a card or, naming one, change the fields given. `[[Name]]` links to another."""

    type: Literal["write_note"] = "write_note"
    note: Id | None = None

    def decide(self, act: AnyAct) -> None:
        old = find_card(act, self.note) if self.note else None
        note = self.edited(act, old or Note(id=act.create(), topic="", text=""))
        if old:
            edit_card(act, old, note)
        else:
            add_card(act, note)
        if not old or (old.title, old.alias, old.kind) != (note.title, note.alias, note.kind):
            npc = npc_of(act.story, note)
            act.game.follow_card(act, note)
            if npc:
                join_aliases(act, npc)
        if old and old.foe != note.foe:
            _follow_numbers(act, old, act.story.notes[note.id])

    def preview(self, act: AnyAct) -> AsTold:
        card = self.applied_to(find_card(act, self.note) if self.note else Note(id="", topic="", text=""))
        return as_it_would_be_told(act.story, card, act.table.players)


def find_picture(act: Act[S], picture: str) -> Picture:
    found = act.story.pictures.get(picture)
    if found is None or not found.is_seen_by(act.seat.id):
        raise Missing("no_such_picture", "That picture has been removed.")
    return found


def bring_card_on(act: Act[S], card: Note) -> None:
    if npc := npc_of(act.story, card):
        come_back(act, npc)
        return
    _check_is_a_name(card.title)
    stage_all(act, [act.game.foe_for(act.story, card)])


class BringOn(TableCommand):
    """Put the person on a card in the scene, as an NPC."""

    role = "gm"
    type: Literal["bring_on"] = "bring_on"
    note: Id

    def decide(self, act: AnyAct) -> None:
        card = find_card(act, self.note)
        if card.kind != "person" or not card.title:
            raise Refusal("not_a_person", "Only a person’s card, with their name as its title, can come on.")
        confirm_returns(act, [card])
        bring_card_on(act, card)
        if not act.facts:
            raise Refusal("already_there", f"{card.title} is in the scene already, or out of the story.")

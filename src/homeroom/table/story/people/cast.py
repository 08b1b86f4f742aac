"""Commands for the characters of any game that has them."""

from typing import Any, Literal

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import CastMember, TextField
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id, Prose, without
from homeroom.table.core.readers import Audience
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.spelling import loosely
from homeroom.table.core.state import Seat
from homeroom.table.core.story import S, Story
from homeroom.table.story.people.characters import (
    CharacterChange,
    check_may_play,
    entrance_line,
    find_in,
    npc,
    openly,
    own,
    privately,
)
from homeroom.table.story.people.faces import FaceKept
from homeroom.table.story.people.seat_names import name_after_character

_MOST_DELETED = 100


class AnyChange(CharacterChange[Any, Any]):
    pass


class TextWritten(AnyChange):
    stored_as = "text_written"

    field: TextField
    text: str

    def change(self, character: CastMember) -> CastMember:
        return character.but(texts={**character.texts, self.field: self.text})


class Lent(AnyChange):
    stored_as = "lent"

    to: str | None

    def change(self, character: CastMember) -> CastMember:
        return character.but(lent_to=self.to)


class Given(AnyChange):
    stored_as = "character_given"

    to: str

    def holds(self, story: Story[Any]) -> bool:
        return super().holds(story) and story.own_character(self.to) is None

    def change(self, character: CastMember) -> CastMember:
        return character.but(seat=self.to, lent_to=None)


class SetAside(AnyChange):
    """Its player takes up another character, and it is left with that one's removed seat."""

    stored_as = "character_set_aside"

    seat: str

    def change(self, character: CastMember) -> CastMember:
        return character.but(seat=self.seat, lent_to=None)


class _OutsideAnyMob(AnyChange):
    def holds(self, story: Story[Any]) -> bool:
        return super().holds(story) and story.cast[self.character].place != "mob"


class Moved(_OutsideAnyMob):
    stored_as = "moved"

    place: Literal["scene", "backstage"]

    def apply(self, story: Story[Any]) -> Story[Any]:
        story = story.with_character(story.cast[self.character].but(place=self.place))
        return story.after_exit(self.character) if self.place == "backstage" else story


class CharacterRemoved(_OutsideAnyMob):
    stored_as = "character_removed"

    def apply(self, story: Story[Any]) -> Story[Any]:
        return _keeping(story, self.character).without(self.character)


def _keeping(story: Story[Any], character: str) -> Story[Any]:
    """Remembers one who has a card, or who was met under another name, so that a link can still find them."""
    one, name = story.cast[character], loosely(story.cast[character].name)
    has_card = any(not card.part and loosely(card.title) == name for card in story.notes.values())
    meetings = (met for met in story.notebook.people.values() if met.character == character)
    if not (has_card or any(met.earlier or met.name != one.name for met in meetings)):
        return story
    return story.but(deleted=dict([*without(story.deleted, character).items(), (character, one)][-_MOST_DELETED:]))


def exit_line(act: AnyAct, character: CastMember) -> Line:
    """Someone who is down, or done for, doesn't walk out. A recap tells a leaving only in or after a fight."""
    health = act.game.health(act.story).get(character.id)
    if health and health.standing != "up":
        return openly(character, "is no longer here.")
    return openly(character, "leaves.").noted("left")


def leave(act: Act[S], event: Moved | CharacterRemoved, *lines: Line) -> None:
    """Take an NPC off the stage. Whoever waits on it is told."""
    leaver = act.story.cast[event.character]
    face = act.game.own_face(act.story, leaver)
    act.record(event, *lines, *act.game.before_exit(act, event.character, isinstance(event, CharacterRemoved)))
    if leaver.place == "scene" and face != act.story.faces.get(leaver.id, ""):
        act.record(FaceKept(subject=leaver.id, face=face))


def _find(act: AnyAct, character: str) -> CastMember:
    story: Story[CastMember] = act.story
    return find_in(story, act.seat, character)


class Describe(TableCommand):
    """Write one text of a sheet. Everyone sees `looks`; only its player and the GM see the others."""

    role = "seat"
    type: Literal["describe"] = "describe"
    character: Id
    field: TextField
    text: Prose = ""
    seen: Id | None = None
    """The `stamp` of the text that was being edited."""

    def spoken_in(self, story: Story[Any]) -> tuple[str, ...]:
        character = story.cast.get(self.character)
        return ("text",) if self.field == "looks" or (character and character.players) else ()

    def heard_by(self, story: Story[Any]) -> Audience:
        character = story.cast.get(self.character)
        return character.players if character and self.field != "looks" else None

    def decide(self, act: AnyAct) -> None:
        character = own(act.seat, _find(act, self.character))
        if self.field not in character.TEXTS:
            raise Refusal("no_such_text", f"A sheet of this game has no “{self.field}”.")
        act.check_unchanged(character.texts.get(self.field, ""), self.seen)
        line = privately(character, f"has new words on the sheet, under {self.field.title()}.")
        act.record(TextWritten(character=character.id, field=self.field, text=self.text), line)


def _give(act: AnyAct, character: CastMember, seat: Seat, *, replace: bool) -> None:
    if character.is_npc or character.seat in act.table.seats or character.finished:
        raise Refusal("cannot_give", "Only a character still in the story, whose seat is gone, can be given.")
    if replace and character.seat and (present := act.story.own_character(seat.id)):
        act.record(SetAside(character=present.id, seat=character.seat), openly(present, "goes backstage."))
    others = act.story.but(cast=without(act.story.cast, character.id))
    check_may_play(act.table, others, seat, character.name)
    act.record(Given(character=character.id, to=seat.id), openly(character, f"is now played by {seat.name}."))
    name_after_character(act, seat.id, character.name)


class Lend(TableCommand):
    """Let another player play a character too, with its whole sheet. With no `seat`, end the loan."""

    role = "gm"
    type: Literal["lend"] = "lend"
    character: Id
    seat: Id | None = None
    for_good: bool = False
    """Give a character whose seat was removed to a player who has none."""
    replace: bool = False
    """With `for_good`, a character that the player has already goes backstage."""

    def decide(self, act: AnyAct) -> None:
        character = _find(act, self.character)
        if self.for_good and self.seat:
            _give(act, character, act.player(self.seat), replace=self.replace)
            return
        if character.is_npc or self.seat == character.seat:
            raise Refusal("cannot_lend", "Only a player’s character can be lent, and only to another player.")
        text = f"is lent to {act.player(self.seat).name}." if self.seat else "is no longer on loan."
        act.record(Lent(character=character.id, to=self.seat), openly(character, text))


class Move(TableCommand):
    """Bring an NPC into the scene, or send it backstage, where players know nothing of it."""

    role = "gm"
    type: Literal["move"] = "move"
    character: Id
    place: Literal["scene", "backstage"]

    def decide(self, act: AnyAct) -> None:
        one = npc(_find(act, self.character))
        if one.place == self.place:
            raise Refusal("already_there", f"{one.name} is already there.")
        line = exit_line(act, one) if one.place == "scene" else entrance_line(one.but(place="scene"))
        if self.place == "backstage":
            leave(act, Moved(character=one.id, place=self.place), line)
        else:
            act.record(Moved(character=one.id, place=self.place), line)

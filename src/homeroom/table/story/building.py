"""Adding a character to the cast, and making a player's from a form or a file."""

from typing import Any, Generic

from homeroom.table.core.act import Act
from homeroom.table.core.cast_member import C
from homeroom.table.core.commands import Command
from homeroom.table.core.events import Event
from homeroom.table.core.lines import Line, public
from homeroom.table.core.model import Id
from homeroom.table.core.refusal import Forbidden, Refusal
from homeroom.table.core.state import Seat
from homeroom.table.core.story import S, Story
from homeroom.table.files.toml import FileText
from homeroom.table.story.people.characters import check_may_play
from homeroom.table.story.people.seat_names import is_unnamed, name_after_character
from homeroom.table.story.plot.ties import Relatives

LARGEST_CAST = 300


class CharacterAdded(Event[S], Generic[S, C]):
    """A game's subclass gives it a `stored_as`."""

    character: C

    def holds(self, story: S) -> bool:
        return self.character.id not in story.cast

    def apply(self, story: S) -> S:
        return story.with_character(self.character)


def add_character(act: Act[S], event: CharacterAdded[S, Any], *lines: Line) -> None:
    check_room(act.story)
    act.record(event, *lines)
    name_after_character(act, event.character.seat, event.character.name)


def check_room(story: Story[Any]) -> None:
    if len(story.cast) >= LARGEST_CAST:
        raise Refusal("cast_full", f"A table holds at most {LARGEST_CAST} characters. Delete some that are done with.")


class Building(Command[S]):
    """A player makes their own character, and the GM anyone's."""

    role = "seat"
    seat: Id | None = None
    relatives: Relatives = ()
    """Each becomes a person in the story, with a tie."""

    def owner(self, act: Act[S], name: str | None) -> Seat:
        """The seat that a new character is for: the sender's, or the one that the GM names."""
        if not act.seat.is_gm and self.seat not in (None, act.seat.id):
            raise Forbidden("not_yours", "You can only build your own character.")
        owner = act.player(self.seat or act.seat.id)
        if not name and is_unnamed(owner) and not act.story.own_character(owner.id):
            raise Refusal("no_name", "Give your character a name.")
        check_may_play(act.table, act.story, owner, name or owner.name)
        return owner


class LoadingCharacter(Building[S]):
    text: FileText

    def check_granted(self, act: Act[S], name: str) -> None:
        """For a file that has more than building a character gives."""
        if act.table.has_no_gm and not act.seat.is_gm:
            question = f"{name} has more than the rules give. Play them anyway? Everyone is told."
            act.confirm("more_than_the_rules", question)
            act.tell(public(f"{name} comes with more than the rules give a new character."))
            return
        ending = "." if act.seat.is_gm else f", so the {act.gm_title} has to load the file."
        act.forbid(f"needs_{act.gm_title.lower()}", f"{name} has more than the rules give{ending}")

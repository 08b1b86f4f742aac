"""What a seat can ask the table to do."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Generic, Literal, Self

from pydantic import Field

from homeroom.table.core.act import Act
from homeroom.table.core.model import Id, Model
from homeroom.table.core.readers import Audience
from homeroom.table.core.refusal import Malformed
from homeroom.table.core.story import S, Story

Role = Literal["gm", "chair", "seat", "invited", "uploader", "host"]
"""Who may send a command: the GM, anyone seated, someone with only the invite, a seat with an image, or the host.

The chair is the GM or, at a table that has none, any player.
"""

EntryNumber = Annotated[int, Field(ge=0, le=2**53)]


class Preview(Model):
    """What a command would come to, shown before it is sent."""

    template: ClassVar[str]

    def without_odds(self) -> Self:
        """For a player at a table where the GM has turned odds off."""
        return self


SlowPreview = Callable[[], Preview]
"""Work that gives a preview, to be done away from the table."""


class Command(Model, Generic[S]):
    role: ClassVar[Role]
    anonymous: ClassVar[bool] = False
    """Neither its sender nor its id is stored."""
    spoken: ClassVar[tuple[str, ...]] = ()
    """Its text fields that players read as they are sent. From the GM, links and comments in them give nothing away."""
    is_heard_later: ClassVar[bool] = False
    """What it has `spoken` comes out with a player's roll, when the GM can no longer be asked about it."""

    type: str
    id: Id
    """Chosen by the sender. A command sent again with the same id happens once."""
    confirm: Annotated[tuple[Id, ...], Field(max_length=20)] = ()
    """The `confirm` values of earlier refusals of this command, to go ahead despite them."""

    def spoken_in(self, story: S) -> tuple[str, ...]:
        return self.spoken

    def heard_by(self, story: S) -> Audience:
        """Who will ever read what it has `spoken`. A link is named if they all know it."""
        return None

    def decide(self, act: Act[S]) -> None:
        """Record what happens, or raise a Refusal."""
        raise NotImplementedError

    def preview(self, act: Act[S]) -> Preview | SlowPreview:
        raise Malformed("no_preview", "That command has nothing to show beforehand.")


class TableCommand(Command[Any]):
    """A command of every game."""


AnyAct = Act[Story[Any]]

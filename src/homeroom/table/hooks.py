"""What the table's own commands need of a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from pydantic import JsonValue, ValidationError

from homeroom.table.model import Model
from homeroom.table.refusal import malformed
from homeroom.table.state import S, Seat

if TYPE_CHECKING:
    from homeroom.table.act import Act

Foes = Sequence[dict[str, JsonValue]]


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Hooks(Generic[S]):
    key: str = ""
    welcome: Callable[["Act[S]", Seat], None] = _nothing
    """Called when a player takes a seat or comes back from being away."""
    clear_stage: Callable[["Act[S]"], None] = _nothing
    """Called before a prepared scene's NPCs come on."""
    foe: type[Model] = Model
    bring_on: Callable[["Act[S]", Any], None] = _nothing
    """Puts a `foe` in the scene. Someone with a name who is in the cast already comes back."""
    rehearse: Callable[[S], "Act[S]"] | None = None
    read_pack: Callable[[S, str], Any] = _nothing
    take_homebrew: Callable[["Act[S]", Any], None] = _nothing

    def stage(self, act: "Act[S]", foes: Foes) -> None:
        for foe in foes:
            try:
                read = self.foe.model_validate(foe)
            except ValidationError as error:
                raise malformed(error) from None
            self.bring_on(act, read)

    def try_foes(self, game: S, foes: Foes) -> None:
        """Refuse now what would be refused when the scene starts."""
        if self.rehearse:
            self.stage(self.rehearse(game), foes)

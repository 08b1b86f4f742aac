"""What the table's own commands need of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from pydantic import JsonValue, ValidationError

from homeroom.table.core.lines import Line
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import malformed
from homeroom.table.core.rewind import StepOf
from homeroom.table.core.state import S, Seat

if TYPE_CHECKING:
    from homeroom.table.core.act import Act

Foes = Sequence[dict[str, JsonValue]]


def _nothing(*_: object) -> None:
    pass


class Health(NamedTuple):
    name: str
    standing: str
    """Up, down or out of the story, in words that follow "would be". It doesn't change with every hit."""
    numbers: str


@dataclass(frozen=True)
class Hooks(Generic[S]):
    key: str = ""
    set_up: Callable[["Act[S]"], None] = _nothing
    """Records, at a new table, the content and defaults that it plays by."""
    step_of: StepOf = _nothing
    health: Callable[[S], Mapping[str, Health]] = lambda _: {}
    """By character. An undo that changes someone's standing in a way that the GM wouldn't expect asks first."""
    welcome: Callable[["Act[S]", Seat], None] = _nothing
    """Called when a player takes a seat or comes back from being away."""
    clear_stage: Callable[["Act[S]"], None] = _nothing
    """Called before a prepared scene's NPCs come on."""
    before_exit: Callable[["Act[S]", str, bool], Sequence[Line]] = lambda *_: ()
    """Before an NPC goes backstage or, with True, is deleted. It may ask the GM, and gives lines for who waits."""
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

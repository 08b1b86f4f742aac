"""Taking a character out of the story, and putting them back."""

from typing import Any, Literal

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.lines import Line
from homeroom.table.core.model import Id
from homeroom.table.core.story import S
from homeroom.table.story.people.characters import CharacterChange, find_in, openly, return_line


class FateSet(CharacterChange[S, Any]):
    stored_as = "fate_set"

    fate: str | None

    def apply(self, story: S) -> S:
        story = story.with_character(story.cast[self.character].but(fate=self.fate))
        return story.after_fate(self.character) if self.fate else story


def seal(act: Act[S], fate: FateSet[S], *lines: Line) -> None:
    """Whoever waits on someone who leaves the story is told."""
    act.record(fate, *lines, *(act.game.before_exit(act, fate.character, True) if fate.fate else ()))


class SetFate(Command[S]):
    """Take a character out of the story or, with no `fate`, put them back as they were."""

    role = "gm"
    type: Literal["set_fate"] = "set_fate"
    character: Id
    fate: Literal["dead", "retired"] | None = None

    def decide(self, act: Act[S]) -> None:
        character = find_in(act.story, act.seat, self.character)
        line = openly(character, f"is {self.fate}.") if self.fate else return_line(character)
        seal(act, self.event(), line.noted_fall(for_good=True) if self.fate == "dead" else line)

    def event(self) -> FateSet[S]:
        return FateSet(character=self.character, fate=self.fate)

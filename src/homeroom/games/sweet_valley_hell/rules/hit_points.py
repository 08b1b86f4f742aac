"""The events of being hurt, healed and finished."""

from homeroom.games.sweet_valley_hell.model.character import TRACKS, Character, TrackName
from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.games.sweet_valley_hell.rules.base import CharacterEvent
from homeroom.table.core.state import State
from homeroom.table.story.people import fates


class HitsTaken(CharacterEvent):
    stored_as = "hits_taken"

    track: TrackName
    hits: int
    """Before stopping at 0, so that they count in full if an earlier blow is undone."""

    def change(self, character: Character) -> Character:
        track = character.track(self.track)
        return character.with_track(self.track, track and track.hit(self.hits))


class ReachedZero(CharacterEvent):
    """Changes nothing, since being down is derived. Its line and what follows from it fall when the hits do."""

    stored_as = "reached_zero"

    track: TrackName

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and story.cast[self.character].at_zero(self.track)


class Healed(CharacterEvent):
    stored_as = "healed"

    gets_up: bool = False
    """Then it falls if they turn out not to have been down."""

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and (not self.gets_up or any(map(story.cast[self.character].at_zero, TRACKS)))

    @property
    def in_words(self) -> str:
        return "The healing of Body and Mind"

    def change(self, character: Character) -> Character:
        return character.healed()


class FateSet(fates.FateSet[ValleyState]):
    stored_as = "fate_set"

    needs_zero: TrackName | None = None

    def holds(self, story: ValleyState) -> bool:
        return super().holds(story) and (self.needs_zero is None or story.cast[self.character].at_zero(self.needs_zero))

    def basis(self, state: State[ValleyState]) -> object:
        return self.needs_zero and state.story.cast[self.character].weaknesses

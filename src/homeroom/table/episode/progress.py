"""Reading and changing how far an episode has got."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import JsonValue

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Episode, Move, Progress
from homeroom.table.core.events import Mark, StoryEvent
from homeroom.table.core.lines import Line
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.spelling import loosely
from homeroom.table.core.story import S, Story
from homeroom.table.story.case.case import Case, Happening, case_of


class Now(NamedTuple):
    episode: Episode
    case: Case
    progress: Progress

    @property
    def time_is_up(self) -> bool:
        return self.progress.time >= self.episode.segments


def now(story: Story[Any]) -> Now:
    if (episode := story.casebook.episode) is None:
        raise Refusal("no_episode", "No mystery is being played.")
    return Now(episode, case_of(episode.dealt), episode.progress)


def to_come(story: Story[Any]) -> list[tuple[int, Happening]]:
    """The villain's moves in order, each with its segment on this episode's clock, which the level has resized."""
    episode, case, progress = now(story)
    rest = (event for event in case.events.values() if event.title not in progress.happened)
    usual = case.mystery.segments
    timed = [(max(1, round(event.part.at * episode.segments / usual)), event) for event in rest if event.part.at]
    return sorted(timed, key=lambda pair: pair[0])


def with_episode(story: Story[Any], **changes: object) -> Story[Any]:
    return story.but(casebook=story.casebook.but(episode=now(story).episode.but(**changes)))


class EpisodeAdvanced(StoryEvent):
    """Each rests on the one before, so an undo takes all later steps with it."""

    stored_as = "episode_advanced"

    episode: int
    step: int
    changes: dict[str, JsonValue]

    def holds(self, story: Story[Any]) -> bool:
        episode = story.casebook.episode
        return episode is not None and (episode.number, episode.progress.step) == (self.episode, self.step)

    def apply(self, story: Story[Any]) -> Story[Any]:
        progress = Progress.model_validate(vars(now(story).progress) | self.changes | {"step": self.step + 1})
        story = with_episode(story, progress=progress)
        # A vote was cast for the party as it stood.
        return story.but(casebook=story.casebook.but(plans={})) if "phase" in self.changes else story


def advance(act: Act[S], /, *lines: Line, cause: Mark | None = None, **changes: object) -> None:
    episode, _, progress = now(act.story)
    stored = progress.but(**changes).model_dump(mode="json", include=set(changes))
    act.record(EpisodeAdvanced(episode=episode.number, step=progress.step, changes=stored), *lines, cause=cause)


def note(act: Act[S], field: str, /, *titles: str) -> None:
    """Add to one of the lists of what has been done."""
    advance(act, **{field: tuple(dict.fromkeys((*getattr(now(act.story).progress, field), *titles)))})


def attempt_key(move: Move | Mapping[str, JsonValue]) -> str:
    """What has to differ for something to be tried again."""
    fields = dict(move)
    return " / ".join(loosely(str(fields.get(name, ""))) for name in ("kind", "power", "person", "subject", "text"))


def is_untried(story: Story[Any], **move: JsonValue) -> bool:
    return attempt_key(move) not in now(story).progress.tried


def awaits_roll_of(story: Story[Any], character: str) -> bool:
    """Their move at a stop has had no dice yet. Nothing has come of it, so they may call it off."""
    episode = story.casebook.playing
    move = episode.progress.move if episode else None
    return move is not None and move.rolling and move.won is None and move.character == character

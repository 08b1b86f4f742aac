"""The Substitute: a bot in the GM's seat. It sees the GM's view, and picks from its prompts and moves."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random

from pydantic import JsonValue

from homeroom.substitute.writer.episode import write_episode
from homeroom.substitute.writer.fairness import unfairness
from homeroom.substitute.writer.reading import check_last, read_stock
from homeroom.substitute.writer.stock import Stock
from homeroom.table.core.spelling import matching, not_known
from homeroom.table.core.story import S
from homeroom.table.episode.hooks import EpisodeRules, Order, StockFile, WhyNot
from homeroom.table.story.case.case import Case
from homeroom.table.story.prep.packs import Card
from homeroom.table.views.prompts import ChoiceInput, Input, NumberInput, Option, Prompt
from homeroom.table.views.seat import View

_THE_PLAYERS_OWN = ("paused", "claim", "undo", "session", "fault", "choice", "episode")
"""Prompts that the players settle among themselves, or that the episode does."""
_ANSWERS = {"consequence": "tell_consequence", "cue": "tell_cue"}


class Substitute(EpisodeRules[S]):
    """A game's subclass has its stock in `stock/`, beside it."""

    folder: Path

    def play_foes(self, view: View, rng: Random) -> Option | None:
        """The foes' next move, or their answer to a prompt. It is all that is asked for when a GM keeps the rest."""
        return None

    def answer(self, view: View, prompt: Prompt, rng: Random) -> Option | None:
        """For any other of the GM's prompts."""
        wanted = prompt.option(_ANSWERS.get(prompt.kind, ""))
        return wanted or next((option for option in prompt.options if option.main), prompt.options[0])

    def step(self, view: View, rng: Random) -> Option | None:
        """Once the episode itself has no next beat."""
        if view.paused or view.substitute == "off":
            return None
        if view.substitute == "foes":
            return self.play_foes(view, rng)
        if all(seat.away or not seat.has_phone for seat in view.players):
            return None
        waiting = [prompt for prompt in view.prompts if prompt.mine and prompt.options]
        answers = (self.answer(view, prompt, rng) for prompt in waiting if prompt.kind not in _THE_PLAYERS_OWN)
        return self.play_foes(view, rng) or next(filter(None, answers), None)

    @cached_property
    def _shipped(self) -> tuple[str, ...]:
        return tuple(path.read_text("utf-8") for path in sorted((self.folder / "stock").glob("**/*.toml")))

    def stock(self, added: tuple[str, ...] = ()) -> Stock:
        return read_stock(self._shipped, added).stock

    def stock_files(self, added: tuple[str, ...]) -> Sequence[StockFile]:
        return read_stock(self._shipped, added).files

    def check_stock(self, story: S, added: tuple[str, ...], why_not: WhyNot) -> None:
        check_last(self._shipped, added, self.skills(story), why_not)

    def advice(self, story: S, case: Case) -> Iterator[str]:
        yield from unfairness(case)
        known = self.topics(story.casebook.stock)
        for topic in (topic for topic in case.mystery.topics if not matching(topic, known)):
            yield f"No table can keep this out: the topic {not_known(topic, known)}"

    def topics(self, added: tuple[str, ...]) -> Sequence[str]:
        return self.stock(added).topics

    def twists(self, added: tuple[str, ...]) -> Sequence[str]:
        return self.stock(added).twists

    def write(self, order: Order) -> Sequence[Card]:
        return write_episode(self.stock(order.stock), order)


def filled_in(option: Option, rng: Random) -> dict[str, JsonValue]:
    """Its command, with each input that the command doesn't hold at its default, or else at any allowed value."""
    command = dict(option.command)
    for field in (field for field in option.inputs if field.name not in command):
        if field.default is not None:
            command[field.name] = field.default
        elif not field.optional:
            command[field.name] = _any_allowed(field, rng)
    return command


def _any_allowed(field: Input, rng: Random) -> JsonValue:
    if isinstance(field, ChoiceInput):
        return rng.choice(field.choices).value
    return field.min if isinstance(field, NumberInput) else "So it goes."

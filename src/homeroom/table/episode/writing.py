"""The episode writer at a GM's desk: a new mystery in one tap, and more stock to write them from."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal

from pydantic import JsonValue

from homeroom.table.core.casebook import Level, Past
from homeroom.table.core.commands import AnyAct, TableCommand
from homeroom.table.core.events import StoryEvent
from homeroom.table.core.lines import prep
from homeroom.table.core.model import Id, stamp
from homeroom.table.core.refusal import Missing, Refusal
from homeroom.table.core.rules import Rules
from homeroom.table.core.spelling import loosely, matching
from homeroom.table.core.state import State
from homeroom.table.core.story import Story
from homeroom.table.episode.beats.opening import add_cards, order_for
from homeroom.table.episode.duty import Seed
from homeroom.table.episode.hooks import EpisodeRules, hooks
from homeroom.table.files import toml
from homeroom.table.files.toml import FileText
from homeroom.table.story.case.case import case_with, mysteries, titles_for
from homeroom.table.story.people.staging import why_not_staged
from homeroom.table.story.prep.mysteries import prepare_scenes

MOST_STOCK_FILES, LONGEST_STOCK_FILE = 10, 200_000


def _earlier(story: Story[Any]) -> Iterator[Past]:
    """The episodes that the table has played, and then those that have only been written."""
    yield from story.casebook.past
    played = {past.title for past in story.casebook.past}
    for head in mysteries(story.notes.values()):
        case = case_with(head, story.notes.values())
        if case.mystery.plot and case.title not in played:
            who = case.mystery.who
            cast = {"suspects": who.names, "culprit": who.answer, "happened": [*case.events], "opened": [*case.people]}
            yield Past.model_validate({"title": case.title, "plot": case.mystery.plot, "won": True, **cast})


class WriteEpisode(TableCommand):
    """Put a new mystery on the desk, with its scenes and its clock. It keeps to the table's lines and veils."""

    role = "gm"
    type: Literal["write_episode"] = "write_episode"
    level: Level = "normal"
    seed: Seed | None = None

    def decide(self, act: AnyAct) -> None:
        head, *rest = hooks(act).write(replace(order_for(act, self.seed, self.level), past=(*_earlier(act.story),)))
        taken = {loosely(card.title) for card in mysteries(act.story.notes.values())}
        title = next(title for title in titles_for(head.title) if loosely(title) not in taken)
        cards = [head.but(title=title), *(card.but(part=card.part | {"case": title}) for card in rest)]
        prepare_scenes(act, add_cards(act, cards, [act.create(), *(act.sources.new_id() for _ in rest)])[0])


class _StockEvent(StoryEvent):
    def basis(self, state: State[Any]) -> object:
        """One file can name what another has."""
        return state.story.casebook.stock


class StockAdded(_StockEvent):
    stored_as = "stock_added"

    text: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(casebook=story.casebook.but(stock=(*story.casebook.stock, self.text)))


class StockDropped(_StockEvent):
    stored_as = "stock_dropped"

    stock: str

    def apply(self, story: Story[Any]) -> Story[Any]:
        return story.but(casebook=story.casebook.but(stock=_besides(story, self.stock)))


def _besides(story: Story[Any], stock: str) -> tuple[str, ...]:
    return tuple(text for text in story.casebook.stock if stamp(text) != stock)


def check_stock(game: Rules[Any, Any], rules: EpisodeRules[Any], story: Story[Any], added: tuple[str, ...]) -> None:
    """Refuses the last of those files, unless it fits with the rest."""

    def why_not(foe: Mapping[str, JsonValue]) -> str | None:
        return why_not_staged(game, story, foe)

    if len(added) > MOST_STOCK_FILES:
        raise Refusal("too_much_stock", f"At most {MOST_STOCK_FILES} files can be added. Join some, or remove one.")
    if len(added[-1]) > LONGEST_STOCK_FILE:
        raise Refusal("too_much_stock", f"A file of stock can be at most {LONGEST_STOCK_FILE:,} characters long.")
    if added[-1] in added[:-1]:
        raise Refusal("already_there", "That file has been added already.")
    if matching("game", toml.parse(added[-1])):
        toml.check_game(added[-1], game.key)
    rules.check_stock(story, added, why_not)


class LoadStock(TableCommand):
    """Add a TOML file's plots, people, places and scenes to what this table's episodes are written from."""

    role = "gm"
    type: Literal["load_stock"] = "load_stock"
    text: FileText

    def decide(self, act: AnyAct) -> None:
        check_stock(act.game, hooks(act), act.story, added := (*act.story.casebook.stock, self.text))
        file = hooks(act).stock_files(added)[-1]
        act.record(StockAdded(text=self.text), prep(f"Stock added: {file.holds}"))
        act.created.append(file.id)


class DropStock(TableCommand):
    """Remove a file of stock. Mysteries that were written from it stay."""

    role = "gm"
    type: Literal["drop_stock"] = "drop_stock"
    stock: Id
    """The id that `load_stock` gave it."""

    def decide(self, act: AnyAct) -> None:
        before = {file.id: file for file in hooks(act).stock_files(act.story.casebook.stock)}
        if self.stock not in before:
            raise Missing("no_such_stock", "That file has been removed.")
        for file in hooks(act).stock_files(_besides(act.story, self.stock)):
            if file.problems and not before[file.id].problems:
                raise Refusal("stock_needed", f"Another file needs it. First remove the one with {file.holds}.")
        act.record(StockDropped(stock=self.stock), prep(f"Stock removed: {before[self.stock].holds}"))

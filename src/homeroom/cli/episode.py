"""`homeroom episode`."""

import json
import secrets
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Annotated, Any

import typer

from homeroom.cli.outline import outline
from homeroom.cli.output import fail, read_file
from homeroom.games import GAMES
from homeroom.host.collector import collect_seldom
from homeroom.store.whole_file import whole_file
from homeroom.substitute.writer.episode import as_case
from homeroom.table.core.casebook import Level
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rehearsal import counted_ids
from homeroom.table.core.spelling import named
from homeroom.table.episode.beats.opening import LARGEST_SEED
from homeroom.table.episode.hooks import Order, rules_of
from homeroom.table.episode.writing import check_stock
from homeroom.table.game import Game
from homeroom.table.story.case.case import Case
from homeroom.table.story.case.parts import QUESTIONS
from homeroom.table.story.case.reading import read_part
from homeroom.table.story.plot.links import as_plain_text
from homeroom.table.story.prep.mystery_scenes import scenes_for
from homeroom.table.story.prep.packs import Card, as_toml

_A_LONG_RUN = 100
_SEEDS_PICKED_FROM = 10**6
"""Few enough to read out to a friend."""


def episode(
    game: Annotated[str, typer.Argument(help=" or ".join(GAMES))],
    seed: Annotated[int | None, typer.Option(min=0, max=LARGEST_SEED, help="The same seed, the same episode.")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many, with seeds counting up.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each.")] = False,
    out: Annotated[Path | None, typer.Option(help="Write it as a pack, to a new file.")] = None,
    level: Annotated[Level, typer.Option(case_sensitive=False, help="Hard has one more suspect.")] = "normal",
    without: Annotated[list[str] | None, typer.Option(metavar="TOPIC", help="Keep a topic out.")] = None,
    add: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="More plots, people or places.")] = None,
) -> None:
    """Write a new mystery: an outline to run it from, a pack, or JSON."""
    collect_seldom()
    played = GAMES[named(game, GAMES)]
    rules = rules_of(played)
    if out and count > 1:
        fail("A pack holds one episode. Leave out --count, or --out.")
    first = secrets.randbelow(_SEEDS_PICKED_FROM) if seed is None else seed
    if first + count - 1 > LARGEST_SEED:
        fail(f"A seed can be at most {LARGEST_SEED}.")
    stock = _stock(played, add or [])
    order = Order(first, level, frozenset(named(topic, rules.topics(stock)) for topic in without or []), stock=stock)
    if out:
        case = as_case(cards := rules.write(order))
        with whole_file(out) as draft:
            draft.write_text(_pack(played, case, cards), "utf-8")
        typer.echo(f"“{case.title}”, seed {first}, is in {out}.", err=as_json)
    if as_json or not out:
        for text in _each(partial(_written, played.key, order, as_json), range(first, first + count)):
            typer.echo(text)


def _written(game: str, order: Order, as_json: bool, seed: int) -> str:
    case = as_case(rules_of(GAMES[game]).write(replace(order, seed=seed)))
    if as_json:
        return json.dumps(_summary(case, seed), ensure_ascii=False)
    return outline(case, f"A mystery for {GAMES[game].title}. Seed {seed}, {order.level}.") + "\n"


def _each(write: Callable[[int], str], seeds: range) -> Iterator[str]:
    """In order. A long run is shared among the cores."""
    if not seeds[_A_LONG_RUN:]:
        yield from map(write, seeds)
        return
    with Pool(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(write, seeds, chunksize=20)


def _stock(game: Game[Any], files: Sequence[Path]) -> tuple[str, ...]:
    added: tuple[str, ...] = ()
    for file in files:
        try:
            added = (*added, read_file(file))
            check_stock(game, rules_of(game), game.opening, added)
        except Refusal as refusal:
            fail("\n".join((f"{file} can’t be added.", *(refusal.items or [refusal.message]))))
    return added


def _pack(game: Game[Any], case: Case, cards: Sequence[Card]) -> str:
    new_id = counted_ids()
    scenes, clock = scenes_for(case, lambda _: new_id())
    desk = game.opening.but(
        notes={note.id: note.but(part=read_part(note)) for note in case.cards},
        faces={note.id: card.face for note, card in zip(case.cards, cards, strict=True)},
        scenes={scene.id: scene for scene in scenes},
        clocks={clock.id: clock},
    )
    return as_toml(game.pack_of(desk, case.title))


def _clue_id(title: str) -> str:
    """A template's title is its own, in every episode that has it."""
    return "-".join(title.casefold().split())


def _summary(case: Case, seed: int) -> dict[str, object]:
    riddles = {question: case.mystery.riddle(question) for question in QUESTIONS}
    return {
        "seed": seed,
        "title": case.title,
        "plot": case.mystery.plot,
        "questions": {key: {"options": riddle.names, "answer": riddle.answer} for key, riddle in riddles.items()},
        "clues": [
            {
                "id": _clue_id(clue.title),
                "text": as_plain_text(clue.card.text),
                "source": clue.part.source,
                "needs": [*map(_clue_id, clue.part.needs)],
                "rules_out": clue.part.rules_out,
            }
            for clue in case.clues.values()
        ],
        "truth": as_plain_text(case.card.secret),
    }

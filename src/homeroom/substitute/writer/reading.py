"""Reading a stock from its files, and refusing an added one that doesn't fit."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from homeroom.substitute.writer.episode import write_episode
from homeroom.substitute.writer.misfits import against_the_game, misfits
from homeroom.substitute.writer.stock import Stock
from homeroom.table.core.model import stamp
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import clipped, listed
from homeroom.table.episode.hooks import Order, StockFile, WhyNot
from homeroom.table.files import toml

_SECTIONS = tuple(name for name in Stock.model_fields if name != "game")


class Stocked(NamedTuple):
    stock: Stock
    files: tuple[StockFile, ...] = ()


@lru_cache(maxsize=32)
def read_stock(shipped: tuple[str, ...], added: tuple[str, ...]) -> Stocked:
    """An added file that doesn't fit is passed over: a later Homeroom may ship something that clashes with it."""
    if not added:
        return Stocked(_joined([Stock.model_validate(toml.parse(text)) for text in shipped]))
    (before, files), id = read_stock(shipped, added[:-1]), stamp(added[-1])
    try:
        new = toml.read(added[-1], Stock)
    except Refusal as refusal:
        return Stocked(before, (*files, StockFile(id, "a file that can’t be read", refusal.items or (str(refusal),))))
    joined, known = _joined([before, new]), set(misfits(before))
    problems = tuple(dict.fromkeys(problem for problem in misfits(joined) if problem not in known))
    return Stocked(before if problems else joined, (*files, StockFile(id, _holds(new), problems)))


def _joined(stocks: list[Stock]) -> Stock:
    joined = Stock().but(**{key: tuple(item for stock in stocks for item in getattr(stock, key)) for key in _SECTIONS})
    return joined.but(topics=tuple(dict.fromkeys(joined.topics)))


def _holds(stock: Stock) -> str:
    names = [
        *(plot.titles[0] for plot in stock.plots),
        *(person.name for person in stock.people),
        *(place.name for place in stock.places),
        *(answer.name for answer in (*stock.whats, *stock.hideouts)),
        *(scene.title for scene in stock.scenes),
    ]
    names = names or [section for section in _SECTIONS if getattr(stock, section)]
    return clipped(listed(names), 100) if names else "nothing"


def check_last(shipped: tuple[str, ...], added: tuple[str, ...], skills: Collection[str], why_not: WhyNot) -> None:
    stock, files = read_stock(shipped, added)
    problems = list(files[-1].problems)
    new = toml.read(added[-1], Stock)
    if not any(getattr(new, section) for section in _SECTIONS):
        problems.append("It has nothing to add, such as [[plots]], [[people]] or [[places]].")
    problems += dict.fromkeys(against_the_game(new, skills, why_not))
    if problems := problems or [*_unwritable(stock, new)]:
        raise toml.refusal_for(problems, "That file")


def _unwritable(stock: Stock, new: Stock) -> Iterator[str]:
    """Each new plot is tried once, with as many suspects as it can ever need."""
    for plot in new.plots[: toml.MOST_PROBLEMS]:
        try:
            write_episode(stock.but(plots=(plot.but(finale=False),)), Order(0, "hard"))
        except Refusal as refusal:
            yield f"In “{plot.key}”: {refusal.message}"

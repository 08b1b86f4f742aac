"""Reading a stock from its files, and refusing what doesn't fit."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from homeroom.substitute.writer.stock import Person, Piece, Place, Stock
from homeroom.table.core.spelling import loosely, not_known
from homeroom.table.files import toml

_OF_A_SUSPECT = ("mark", "open_limit", "hidden_limit", "token", "account", "refusal", "errand", "wronged", "cornered")


@lru_cache(maxsize=16)
def read_stock(shipped: tuple[str, ...], added: tuple[str, ...]) -> Stock:
    """The shipped files are checked by the tests, and added ones here."""
    if not added:
        return _joined([Stock.model_validate(toml.parse(text)) for text in shipped])
    stock = _joined([read_stock(shipped, ()), *(toml.read(text, Stock) for text in added)])
    if problems := [*misfits(stock)]:
        raise toml.refusal_for(problems, "That file")
    return stock


def _joined(stocks: list[Stock]) -> Stock:
    sections = (name for name in Stock.model_fields if name != "game")
    return Stock().but(**{name: tuple(item for stock in stocks for item in getattr(stock, name)) for name in sections})


def misfits(stock: Stock) -> Iterator[str]:
    limits = {limit.key: limit for limit in stock.limits}
    answers = [*stock.whats, *stock.hideouts, *(what for plot in stock.plots for what in plot.whats)]
    titled: list[tuple[str, Piece]] = [
        *((person.name, person) for person in stock.people),
        *((place.name, place) for place in stock.places),
        *((answer.name, answer) for answer in answers),
        *((plot.key, plot) for plot in stock.plots),
        *((scene.title, scene) for scene in (*stock.choices, *stock.hangouts)),
        *((trace.title, trace) for limit in stock.limits for trace in limit.traces),
    ]
    for name, piece in titled:
        yield from (
            f"In “{name}”: the topic {not_known(t, stock.topics)}" for t in piece.topics if t not in stock.topics
        )
    names = [name for name, piece in titled if not any(piece is what for plot in stock.plots for what in plot.whats)]
    names += [clue.title for place in stock.places for clue in (*place.alibis, *place.records)]
    times = Counter(map(loosely, [*names, *(limit.key for limit in stock.limits)]))
    yield from (f"Two things are called “{name}”." for name in dict.fromkeys(names) if times[loosely(name)] > 1)
    for answer in answers:
        for key in answer.limits:
            if key not in limits:
                yield f"In “{answer.name}”: the limit {not_known(key, limits)}"
    for person in stock.people:
        yield from _of_person(person, stock)
    for place in stock.places:
        yield from _of_place(place)
    for plot in stock.plots:
        if len(plot.whats or stock.whats) < 4:
            yield f"In “{plot.key}”: the second question needs four answers, in “whats”."


def _of_person(person: Person, stock: Stock) -> Iterator[str]:
    if person.role == "witness":
        return
    limits = {limit.key: limit for limit in stock.limits}
    for field in (field for field in _OF_A_SUSPECT if not getattr(person, field)):
        yield f'In “{person.name}”: a suspect needs “{field}”. Someone who is never one has role = "witness".'
    for blank in ("{place}", "{detail}"):
        if person.account and blank not in person.account.lower():
            yield f"In “{person.name}”: the account needs the blank {blank}."
    for known in filter(None, (person.open_limit, person.hidden_limit)):
        if known.key not in limits:
            yield f"In “{person.name}”: the limit {not_known(known.key, limits)}"
        elif all(trace.said for trace in limits[known.key].traces):
            yield f"In “{person.name}”: the limit “{known.key}” needs a trace that is found, and not said."
    if person.open_limit and person.hidden_limit and person.open_limit.key == person.hidden_limit.key:
        yield f"In “{person.name}”: the open limit and the hidden one must differ."


def _of_place(place: Place) -> Iterator[str]:
    for clue in (*place.alibis, *place.records):
        if clue.spot > len(place.spots):
            yield f"In “{place.name}”: “{clue.title}” is at spot {clue.spot}, and there are {len(place.spots)}."
    kinds = [("{mark}" in record.text.lower(), "{token}" in record.text.lower()) for record in place.records]
    if set(kinds) != {(True, False), (False, True)}:
        yield f"In “{place.name}”: each record has either {{mark}} or {{token}}, and there must be one of each."

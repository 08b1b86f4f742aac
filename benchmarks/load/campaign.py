"""Tables with a past, played in this process because that is quicker than over HTTP."""

import json
from contextlib import closing
from dataclasses import dataclass, fields
from itertools import count, cycle, islice
from pathlib import Path

import tomli_w
from sqlalchemy import event

from benchmarks.load.servers import HERE, HOST_KEY
from homeroom.host.host import Host
from homeroom.store.database import open_database
from homeroom.store.store import Store
from homeroom.table.tools.seats import Join

GM = "gm"
NAMES = ("Tiffany", "Chad", "Heather", "Brent")
PLAYS = json.loads((HERE / "plays.json").read_text())
"""By game: the commands of a table that rolls all evening. The load generator reads them too."""
TOP_UP_EVERY = 80
TOPICS = ("NPCs", "Places", "Clues", "Threads", "Events")
TEXT = "Seen near [[Card {}]] on the night of the **sale**, and has kept quiet since. " * 4


@dataclass(frozen=True)
class Size:
    npcs: int = 0
    """Each has been met, and is now backstage."""
    cards: int = 0
    """A third have been told."""
    scenes: int = 0
    ties: int = 0
    threads: int = 0
    """Of five messages."""
    jottings: int = 0
    rolls: int = 0

    def times(self, factor):
        return Size(*(factor * getattr(self, field.name) for field in fields(self)))


USUAL = Size(npcs=20, cards=60, scenes=10, ties=10, threads=6, jottings=10, rolls=300)


@dataclass(frozen=True)
class Campaign:
    folder: Path
    table: str
    keys: dict[str, str]
    """By seat, the GM's first."""
    rolls: dict[str, dict[str, str]]
    """By seat: a roll that the player may send."""
    top_ups: list[dict[str, str]]
    """For the GM to send before anyone goes down."""
    card: str | None


def build(folder, game, size):
    database = open_database(folder / "homeroom.sqlite3")
    event.listen(database, "checkout", lambda connection, *_: connection.execute("PRAGMA synchronous=OFF"))
    play, ids = PLAYS[game], count()
    with closing(Host(Store(database), HOST_KEY)) as host:
        table, gm_key = host.create(game, "A long campaign")
        keys = dict(table.admit(table.invite, Join(id=name, name=name)) for name in NAMES)

        def send(sender, command, **more):
            text = json.dumps({"id": str(next(ids)), **command, **more})
            return table.run(sender, table.game.read_command(text)).created

        for command in play["start"]:
            send(GM, command)
        heroes = {seat: send(GM, play["build"], seat=seat)[0] for seat in keys}
        _prepare(send, game, size, list(keys), table)
        foe = send(GM, play["foe"])[-1]
        rolls = {seat: {**play["roll"], "character": hero, "target": foe} for seat, hero in heroes.items()}
        top_ups = [{**play["top_up"], "character": character} for character in (foe, *heroes.values())]
        for number, (seat, roll) in enumerate(islice(cycle(rolls.items()), size.rolls)):
            for top_up in top_ups if number % TOP_UP_EVERY == 0 else ():
                send(GM, top_up)
            send(seat, roll)
        for top_up in top_ups:
            send(GM, top_up)
        card = next(iter(table.state.story.notes), None)
    return Campaign(folder, table.id, {GM: gm_key, **keys}, rolls, top_ups, card)


def _prepare(send, game, size, seats, table):
    cards = [
        {"topic": TOPICS[number % 5], "title": f"Card {number}", "text": TEXT.format(*[(number + 3) % size.cards] * 4)}
        for number in range(size.cards)
    ]
    scenes = [{"title": f"Scene {number}", "cards": [f"Card {number}"]} for number in range(size.scenes)]
    ties = [
        {"source": f"Card {5 * number}", "words": "owes", "target": f"Card {5 * number + 5}"}
        for number in range(size.ties)
    ]
    if cards:
        pack = {"game": game, "cards": cards, "scenes": scenes, "ties": ties}
        send(GM, {"type": "load_pack", "text": tomli_w.dumps(pack)})
    for card in list(table.state.story.notes)[::3]:
        send(GM, {"type": "tell_note", "note": card})
    npcs = []
    for number in range(size.npcs):
        npcs.append(send(GM, PLAYS[game]["extra"], name=f"Extra {number}")[0])
        send(GM, {"type": "move", "character": npcs[-1], "place": "backstage"})
    for npc, seat in zip(npcs[: size.threads], cycle(seats)):
        for number in range(5):
            send(GM, {"type": "say", "speaker": npc, "to": seat, "text": f"Meet me behind the gym at {number + 1}."})
    for number, seat in zip(range(size.jottings), cycle(seats)):
        send(seat, {"type": "jot", "text": f"Ask about locker {number}.", "shared": number % 2 == 0})

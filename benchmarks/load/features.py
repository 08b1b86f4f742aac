"""What each feature costs through each way in, at the usual size of campaign and at ten times it, as Markdown.

    .venv/bin/python -m benchmarks.load.features

A command's figure is the server's processor time with five seats listening, and any other is the wait for it.
"""

import subprocess
from collections import defaultdict
from contextlib import ExitStack
from statistics import median
from time import perf_counter

from benchmarks.load import campaign, servers
from benchmarks.load.campaign import GM, PLAYS, USUAL
from benchmarks.load.listeners import CHANGES, PAGES, Listeners
from benchmarks.load.report import GAME_NAMES

TIMES = 5
PAGE, API, TERMINAL = "page", "API", "terminal"
READS = {
    "Searching the log": {PAGE: "log?search=locker+key", API: "log?search=locker+key"},
    "A recap": {PAGE: "recap/1", API: "sessions/1/recap"},
    "The whole view": {API: "view"},
    "Printing the desk": {PAGE: "print/desk"},
    "Saving a pack": {API: "pack"},
    "An export": {API: "export"},
}


def main():
    figures = defaultdict(list)
    for game in GAME_NAMES:
        for size in (USUAL, USUAL.times(10)):
            with servers.data_folder() as folder:
                for what, way, times in _timings(game, campaign.build(folder, game, size)):
                    figures[what, way].append(median(times))
    print("| ms | Through | " + " | ".join(f"{name} | at 10 ×" for name in GAME_NAMES.values()) + " |")
    print("|---|---|" + "--:|--:|" * len(GAME_NAMES))
    features = list(dict.fromkeys(what for what, _ in figures))
    for (what, way), row in sorted(figures.items(), key=lambda item: features.index(item[0][0])):
        print(f"| {what} | {way} | " + " | ".join(f"{ms:,.{0 if ms >= 10 else 1}f}" for ms in row) + " |")


def _timings(game, played):
    with servers.homeroom(played.folder) as server:
        for way, to in ((PAGE, PAGES), (API, CHANGES)):
            with ExitStack() as stack:
                seats, costs = Listeners(stack, server, played, to, at_desk=True), defaultdict(list)
                for number in range(TIMES):
                    for what, seat, command in _commands(game, seats, f"{way} {number}"):
                        costs[what].append(seats.send(seat, command)["CPU"])
            yield from ((what, way, times) for what, times in costs.items())
        for what, paths in READS.items():
            for way, path in paths.items():
                address = f"/{'t' if way == PAGE else 'api/tables'}/{played.table}/{path}"
                yield what, way, [_waited(_fetch, server, address, played.keys[GM]) for _ in range(TIMES)]
    export, copy = played.folder / "export.zip", played.folder / "copy.sqlite3"
    for what, *words in (("An export", "export", played.table, export), ("An import", "import", export)):
        yield what, TERMINAL, [_waited(_run, played.folder, *words)]
    yield "A backup", TERMINAL, [_waited(_run, played.folder, "backup", copy)]


def _commands(game, seats, mark):
    """Each is sent before the next is made."""
    player = next(iter(seats.played.rolls))

    def view():
        return seats.read(GM, "view")

    yield "A line of talk", player, {"type": "say", "text": f"Did you hear that, {mark}?"}
    yield "An undo", GM, {"type": "undo", "entry": view()["log"][-1]["entry"]}
    yield "A shared note", player, {"type": "jot", "text": f"Ask about {mark}.", "shared": True}
    yield "A new card", GM, {"type": "write_note", "topic": "Clues", "title": mark, "text": "Near [[Card 0]]."}
    card = view()["desk"]["notes"][-1]["id"]
    yield "Renaming a card", GM, {"type": "write_note", "note": card, "title": f"Key {mark}"}
    yield "Telling a card", GM, {"type": "tell_note", "note": card}
    yield "A new NPC", GM, {**PLAYS[game]["extra"], "name": f"Extra {mark}"}
    npc = view()["play"]["cast"][-1]["id"]
    yield "An NPC leaves", GM, {"type": "move", "character": npc, "place": "backstage"}
    yield "A private message", GM, {"type": "say", "speaker": npc, "to": player, "text": "Behind the gym."}


def _fetch(server, address, key):
    with server.connect() as connection:
        connection.request("GET", address, headers={"Authorization": f"Bearer {key}"})
        reply = connection.getresponse()
        if not (reply.read() and reply.status == 200):
            raise SystemExit(f"{address} answered {reply.status}.")


def _run(folder, *words):
    command = [*servers.HOMEROOM, *words, "--data", folder]
    subprocess.run(command, env=servers.plain_environment(), check=True, capture_output=True)


def _waited(action, *arguments):
    start = perf_counter()
    action(*arguments)
    return 1000 * (perf_counter() - start)


if __name__ == "__main__":
    main()

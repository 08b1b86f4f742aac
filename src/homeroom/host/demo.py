"""A table that is ready to try: four characters, and a short adventure on the GM's desk."""

import json
from typing import Any

from homeroom.games import GAMES
from homeroom.host import keys
from homeroom.host.host import AnyTable, Host
from homeroom.table.core import spelling
from homeroom.table.core.readers import GM
from homeroom.table.core.refusal import Missing
from homeroom.table.files import toml
from homeroom.table.game import Game


def _adventure(game: Game[Any]) -> str:
    if game.starter is None:
        raise Missing("not_in_this_game", f"{game.title} has no adventure to try.")
    return game.starter.read_text("utf-8")


def demo_title(game: str) -> str:
    return str(toml.parse(_adventure(GAMES[game]))["title"])


def create_demo(host: Host, game: str) -> tuple[AnyTable, str]:
    """Returns the table and its GM's key."""
    rules = GAMES[spelling.named(game, GAMES)]
    adventure = _adventure(rules)
    table, key = host.create(rules.key, demo_title(rules.key))

    def send(command: str, /, **fields: object) -> tuple[str, ...]:
        return table.run(GM, rules.read_command(json.dumps({"id": keys.new_id(), "type": command, **fields}))).created

    for build in rules.ready_made(table.state.story):
        (seat,) = send("add_seat", name=build.command["name"])
        send(build.kind, seat=seat, **build.command)
    send("load_pack", text=adventure)
    send("start_session")
    return table, key

"""A table that is ready to try: four characters, and a short adventure on the GM's desk."""

import json

from homeroom.games import GAMES
from homeroom.host import keys
from homeroom.host.host import AnyTable, Host
from homeroom.table.core import spelling
from homeroom.table.core.state import GM
from homeroom.table.files import toml


def demo_title(game: str) -> str:
    return str(toml.parse(GAMES[game].starter.read_text("utf-8"))["title"])


def create_demo(host: Host, game: str) -> tuple[AnyTable, str]:
    """Returns the table and its GM's key."""
    rules = GAMES[spelling.named(game, GAMES)]
    adventure = rules.starter.read_text("utf-8")
    table, key = host.create(rules.key, demo_title(rules.key))

    def send(command: str, /, **fields: object) -> tuple[str, ...]:
        return table.run(GM, rules.read_command(json.dumps({"id": keys.new_id(), "type": command, **fields}))).created

    for character in rules.ready_made:
        (seat,) = send("add_seat", name=character["name"])
        send("build", seat=seat, **character)
    send("load_pack", text=adventure)
    send("start_session")
    return table, key

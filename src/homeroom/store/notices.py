"""Word between servers that share a PostgreSQL database. A notice is only a hint: any of them may be missed."""

import threading
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection, Engine, func, select

CHANNEL = "homeroom"


def send(db: Connection, word: str) -> None:
    """It goes out when the transaction is committed."""
    db.execute(select(func.pg_notify(CHANNEL, word)))


def listen(engine: Engine, hear: Callable[[str], None], stop: threading.Event) -> None:
    """Until stopped, through any loss of the connection."""
    import psycopg

    address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while not stop.is_set():
        with (
            suppress(psycopg.Error),
            psycopg.connect(address, autocommit=True, connect_timeout=5, client_encoding="utf8") as connection,
        ):
            connection.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for notice in connection.notifies(timeout=0.5):
                    hear(notice.payload)
        stop.wait(0.5)

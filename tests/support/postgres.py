"""A PostgreSQL of the tests' own, on loopback and in a temporary folder."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.support.processes import PATIENCE, eventually, free_port, program

# PostgreSQL refuses to run as root.
_USER = "nobody" if os.name == "posix" and os.geteuid() == 0 else None


class Postgres:
    def __init__(self, folder, durable=False):
        self._durable = durable
        self._programs = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).resolve().parent
        self._folder, self._port, self._names = folder, free_port(), count()
        if _USER:
            shutil.chown(folder, _USER)
        options = ["--username=homeroom", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([self._programs / "initdb", *options, folder], user=_USER, cwd=folder, check=True)

    def start(self):
        options = ["-D", self._folder, "-h", "127.0.0.1", "-p", str(self._port), "-k", ""]
        # The machine stays up, so a crash loses nothing unsynced, and recovery needn't sync every file first.
        options += ["-c", f"fsync={'on' if self._durable else 'off'}"]
        self._process = subprocess.Popen([self._programs / "postgres", *options], user=_USER, cwd=self._folder)
        eventually(self._answers)

    def crash(self):
        """With no checkpoint, so that the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(PATIENCE)

    def new_database(self, encoding="UTF8"):
        name = f"test{next(self._names)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING {encoding}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://homeroom@127.0.0.1:{self._port}/{name}"

    def _answers(self):
        assert self._process.poll() is None, "PostgreSQL stopped"
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres(durable=False):
    # Not under pytest's folder, which no other user may enter.
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder), durable)
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.crash()

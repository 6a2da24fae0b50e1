"""The SQLite file that holds every world."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from gearwear_server import backups, formats
from gearwear_server.busy import BusyDatabase
from gearwear_server.database import Database
from gearwear_server.errors import FolderInUseError, StartError
from gearwear_server.formats import FILE_NAME
from gearwear_server.journal import Journal

STAGED = "restoring " + "." * 500
"""Starts the name of a world that is being restored, which makes it too long for a hello."""


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        path = folder / FILE_NAME
        with ExitStack() as opened:
            opened.enter_context(closing(_lock(folder)))
            try:
                if not path.exists():
                    path.touch(mode=0o600)  # It holds secrets. SQLite gives its other files the same mode.
                connection = sqlite3.connect(path, check_same_thread=False, cached_statements=256)
                opened.callback(connection.close)
                _prepare(connection, path)
                spare = opened.enter_context(closing(sqlite3.connect(path)))
                self.database = opened.enter_context(closing(BusyDatabase(connection, spare)))
            except (sqlite3.DatabaseError, OSError) as error:
                raise StartError(
                    f"{path} cannot be read ({error}). It was left as it is. "
                    f"Put a backup from {folder / 'backups'} in its place, or move it away to start afresh."
                ) from error
            self._opened = opened.pop_all()

    def journal(self, world: str) -> Journal:
        return Journal(self.database, world)

    @contextmanager
    def snapshot(self, world: str) -> Iterator[Journal]:
        """What is committed, for a thread to read."""
        with closing(sqlite3.connect(self._folder / FILE_NAME)) as connection:
            yield Journal(Database(connection), world)

    def close(self) -> None:
        self._opened.close()


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    found = formats.format_of(connection, path)
    if found:
        # The states, and not the journal, which may be vast. `gearwear check` reads that.
        if (verdict := connection.execute("PRAGMA quick_check(cells)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        if found < len(formats.STEPS):
            backups.copy(connection, backups.path_for(path.parent, f"format-{found}"))
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # Without it, macOS leaves a commit in the drive's cache.
    connection.execute("PRAGMA cache_size = -32768")
    connection.execute("PRAGMA wal_autocheckpoint = 4000")
    if found < len(formats.STEPS):
        formats.migrate(connection, found)


def worlds_in(database: Database) -> list[str]:
    """Those that anything has happened in. A mistyped name in a hello leaves an empty one."""
    rows = database.run(
        "SELECT world FROM worlds w WHERE EXISTS (SELECT 1 FROM cells WHERE world = w.world) ORDER BY world"
    )
    return [name for [name] in rows if not name.startswith(STAGED)]


def _lock(folder: Path) -> sqlite3.Connection:
    """Keep other servers out. SQLite's lock works on every platform, and ends with the process."""
    try:
        lock = sqlite3.connect(folder / "gearwear.lock", timeout=0)
    except sqlite3.Error as error:
        raise StartError(
            f"Gearwear cannot write in {folder} ({error}). Choose another with --data."
        ) from error
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        raise FolderInUseError(
            f"Another Gearwear is already using {folder}. Use that one, or stop it first."
        ) from error
    return lock

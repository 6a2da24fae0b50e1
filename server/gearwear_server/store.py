"""The SQLite file that holds every world."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from gearwear_server.errors import FolderInUseError, StartError
from gearwear_server.journal import Journal

FORMAT = 1
FILE_NAME = "gearwear.sqlite3"
STAGED = "restoring " + "." * 500
"""Starts the name of a world that is being restored, which makes it too long for a hello."""

_SCHEMA = f"""
BEGIN;
CREATE TABLE worlds (
    world TEXT PRIMARY KEY, ledger TEXT NOT NULL, seen INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE TABLE cells (
    world TEXT, name TEXT, revision INTEGER NOT NULL, value BLOB NOT NULL, PRIMARY KEY (world, name)
) WITHOUT ROWID;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, world TEXT NOT NULL, id TEXT NOT NULL, type TEXT NOT NULL,
    fingerprint BLOB NOT NULL, notable INTEGER NOT NULL DEFAULT 0, undone INTEGER NOT NULL DEFAULT 0,
    body BLOB NOT NULL, UNIQUE (world, id)
);
CREATE INDEX notable_entries ON entries (world, seq) WHERE notable;
CREATE TABLE edits (
    world TEXT, cell TEXT, seq INTEGER, before BLOB NOT NULL, after BLOB NOT NULL, note BLOB NOT NULL,
    PRIMARY KEY (world, cell, seq)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Store:
    """The first write opens a transaction, which stays open until `commit` or `rollback`."""

    def __init__(self, folder: Path) -> None:
        with ExitStack() as opened:
            opened.enter_context(closing(_lock(folder)))
            try:
                self.database = opened.enter_context(closing(sqlite3.connect(folder / FILE_NAME)))
                self._prepare(folder / FILE_NAME)
            except sqlite3.DatabaseError as error:
                raise StartError(
                    f"{folder / FILE_NAME} cannot be read ({error}). It was left as it is. "
                    "Put a backup in its place, or move it away to start afresh."
                ) from error
            self._opened = opened.pop_all()

    def _prepare(self, path: Path) -> None:
        found = require_known_format(self.database, path)
        self.database.execute("PRAGMA journal_mode = WAL")
        self.database.execute("PRAGMA synchronous = FULL")
        if found == 0:
            self.database.executescript(_SCHEMA)

    def journal(self, world: str) -> Journal:
        return Journal(self.database, world)

    def worlds(self) -> list[str]:
        return worlds_in(self.database)

    @property
    def unsaved(self) -> bool:
        return self.database.in_transaction

    def commit(self) -> None:
        self.database.commit()

    def rollback(self) -> None:
        self.database.rollback()

    def close(self) -> None:
        self._opened.close()


def require_known_format(database: sqlite3.Connection, path: Path) -> int:
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise StartError(
            f"{path} is from a newer Gearwear (format {found}; this one reads up to {FORMAT}). "
            "Update Gearwear to open it."
        )
    return found


def worlds_in(database: sqlite3.Connection) -> list[str]:
    """Those that anything has happened in. A mistyped name in a hello leaves an empty one."""
    rows = database.execute(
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

"""The store's file: its layout, and how an older one is brought up to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gearwear_server.errors import StartError

FILE_NAME = "gearwear.sqlite3"

STEPS = [
    """
    CREATE TABLE worlds (
        world TEXT PRIMARY KEY, ledger TEXT NOT NULL, seen INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE TABLE cells (
        world TEXT, name TEXT, revision INTEGER NOT NULL, value BLOB NOT NULL, PRIMARY KEY (world, name)
    ) WITHOUT ROWID;
    CREATE TABLE entries (
        seq INTEGER PRIMARY KEY, world TEXT NOT NULL, id TEXT NOT NULL, type TEXT NOT NULL,
        fingerprint BLOB NOT NULL, notable INTEGER NOT NULL DEFAULT 0, undone INTEGER NOT NULL DEFAULT 0,
        cells BLOB NOT NULL, reply BLOB NOT NULL, UNIQUE (world, id)
    );
    CREATE INDEX notable_entries ON entries (world, seq) WHERE notable;
    CREATE TABLE edits (
        world TEXT, cell TEXT, seq INTEGER, before BLOB NOT NULL, after BLOB NOT NULL, note BLOB NOT NULL,
        PRIMARY KEY (world, cell, seq)
    );
    CREATE TABLE tokens (
        digest BLOB PRIMARY KEY, id TEXT NOT NULL, world TEXT NOT NULL, label TEXT NOT NULL,
        created REAL NOT NULL
    ) WITHOUT ROWID;
    """,
]
"""Step n leads from format n to n + 1, and the first makes a new store. A released step never changes.

A BLOB holds JSON, unless it is a hash.
"""


def format_of(database: sqlite3.Connection, path: Path) -> int:
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > len(STEPS):
        raise StartError(
            f"{path} is from a newer Gearwear (format {found}; this one reads up to {len(STEPS)}). "
            "Update Gearwear to open it."
        )
    if found <= 0 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is some other program's database")
    return found


def migrate(database: sqlite3.Connection, found: int) -> None:
    """All steps, or none."""
    database.executescript(f"BEGIN; {''.join(STEPS[found:])} PRAGMA user_version = {len(STEPS)}; COMMIT;")


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot of a store, so that a running server neither waits nor is waited for."""
    path = folder / FILE_NAME
    if not path.exists():
        raise StartError(f"{folder} holds no campaigns. Is --data right?")
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA query_only = ON")
            database.execute("BEGIN")
            format_of(database, path)
            yield database
    except sqlite3.Error as error:
        raise StartError(f"{path} cannot be read ({error}).") from error

"""The store's file: its layout, and how an older one is brought up to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gearwear_server.protocol.errors import StartError
from gearwear_server.storage import store_file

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
    """
    -- The tables stay. Cells gain fields and kinds that a reader of format 1 would refuse.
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
    """One snapshot of a data folder's store, in the present format."""
    with reading_file(store_in(folder)) as database:
        yield database


@contextmanager
def reading_file(path: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot of a store or backup, in the present format. An older file itself stays as it is."""
    with store_file.snapshot(path) as database:
        found = format_of(database, path)
        if found == len(STEPS):
            yield database
            return
        # A database with no name is private and temporary. It goes to disk only if it outgrows its cache.
        with closing(sqlite3.connect("")) as converted:
            converted.execute("PRAGMA cache_size = -524288")
            database.backup(converted)
            migrate(converted, found)
            yield converted


def store_in(folder: Path) -> Path:
    """The store's file, which must exist."""
    path = folder / FILE_NAME
    with store_file.explaining(path):
        if not path.exists():
            raise StartError(f"{folder} holds no campaigns. Is --data right?")
    return path

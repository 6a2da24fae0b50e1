"""The store's file: its layout, and how an older one is brought up to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gearwear_server.engine.journal import STAGED
from gearwear_server.storage import format_1, store_file
from gearwear_server.storage.errors import StartError
from gearwear_server.storage.progress import Progress, unwatched

FILE_NAME = "gearwear.sqlite3"

FORMAT = 2

_LAYOUT = """
    CREATE TABLE worlds (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, ledger TEXT NOT NULL,
        seen INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE cells (
        id INTEGER PRIMARY KEY, world INTEGER NOT NULL, name TEXT NOT NULL, revision INTEGER NOT NULL,
        value BLOB NOT NULL, UNIQUE (world, name)
    );
    CREATE TABLE entries (
        seq INTEGER PRIMARY KEY, world INTEGER NOT NULL, id TEXT NOT NULL, type TEXT NOT NULL,
        fingerprint BLOB NOT NULL, at REAL NOT NULL, clock REAL NOT NULL, notable INTEGER NOT NULL,
        undone INTEGER NOT NULL, report BLOB NOT NULL, quiet BLOB, UNIQUE (world, id)
    );
    CREATE INDEX entries_notable ON entries (world, seq) WHERE notable;
    CREATE INDEX entries_quiet ON entries (world, seq) WHERE quiet NOT NULL;
    CREATE TABLE edits (
        seq INTEGER, position INTEGER, cell INTEGER NOT NULL, secret INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (seq, position)
    ) WITHOUT ROWID;
    CREATE INDEX edits_by_cell ON edits (cell, seq);
    CREATE TABLE IF NOT EXISTS tokens (
        digest BLOB PRIMARY KEY, id TEXT NOT NULL, world TEXT NOT NULL, label TEXT NOT NULL,
        created REAL NOT NULL
    ) WITHOUT ROWID;
"""
"""The tables. A BLOB is MessagePack, unless it is a hash.

An entry's `report` is its report and the keys that it shows. An edit's `body` is its patch and its note.
Quiet edits have no rows: the entry's `quiet` lists each one's cell, patch and note, compressed with zlib.
"""


def format_of(database: sqlite3.Connection, path: Path) -> int:
    """A store's format, or 0 if it is new. Raises if this Gearwear cannot read it."""
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise StartError(
            f"{path} is from a newer Gearwear (format {found}; this one reads up to {FORMAT}). "
            "Update Gearwear to open it."
        )
    if found <= 0 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is some other program's database")
    return found


def migrate(database: sqlite3.Connection, found: int, progress: Progress = unwatched) -> None:
    """Bring a new or older store to the present format, wholly or not at all."""
    old_tables = format_1.TABLES if found else ()
    renaming = "".join(f"ALTER TABLE {table} RENAME TO old_{table};" for table in old_tables)
    with database:
        database.executescript(f"BEGIN; {renaming} {_LAYOUT} PRAGMA user_version = {FORMAT};")
        if found:
            try:
                format_1.convert(database, progress)
            except (LookupError, TypeError, AttributeError, ValueError) as error:
                raise sqlite3.DatabaseError(f"it is damaged: {error!r:.200}") from error
        for table in old_tables:
            database.execute(f"DROP TABLE old_{table}")
    if found:
        with suppress(
            sqlite3.OperationalError
        ):  # With no room to shrink the file, its free pages are reused.
            database.execute("VACUUM")


def changes_by_world(database: sqlite3.Connection, found: int = FORMAT) -> dict[str, int]:
    """How many entries each world in use has. This reads an older format without converting it."""
    name, key = ("world", "world") if found == 1 else ("name", "id")
    rows = database.execute(f"""
        SELECT {name}, (SELECT count(*) FROM entries WHERE world = worlds.{key}) FROM worlds
        WHERE EXISTS (SELECT 1 FROM cells WHERE world = worlds.{key}) ORDER BY 1
    """)
    return {world: changes for world, changes in rows if not world.startswith(STAGED)}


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
        if found == FORMAT:
            yield database
            return
        # A database with no name is private and temporary. It goes to disk only if it outgrows its cache.
        with closing(sqlite3.connect("")) as converted:
            converted.execute("PRAGMA cache_size = -65536")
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

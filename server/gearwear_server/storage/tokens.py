"""The list of worlds' tokens, which is a file beside the store so that no backup can bring an old list back.

The store has a copy of the list, and so has each backup. It is read only in a data folder that has no list
yet, as after an upgrade or a move to another computer.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from gearwear_server.storage import writing
from gearwear_server.storage.errors import StartError

FILE_NAME = "tokens.sqlite3"
VALID = "access.valid_tokens"
COPY = "main.tokens"
TABLES = (VALID, COPY)
COLUMNS = "digest, id, world, label, created"

_LAYOUT = """
    CREATE TABLE valid_tokens (
        digest BLOB PRIMARY KEY, id TEXT NOT NULL, world TEXT NOT NULL, label TEXT NOT NULL,
        created REAL NOT NULL
    ) WITHOUT ROWID;
    PRAGMA user_version = 1;
"""


def copied_in(store: sqlite3.Connection) -> set[Sequence[object]]:
    """The rows of a store's own copy of the list."""
    return set(store.execute(f"SELECT {COLUMNS} FROM {COPY}"))


def start_list(folder: Path, rows: Iterable[Sequence[object]]) -> None:
    """Give a data folder a list with these rows, unless it has one."""
    if (folder / FILE_NAME).exists():
        return
    with (
        writing.draft_file(folder / FILE_NAME, private=True) as draft,
        closing(sqlite3.connect(draft)) as database,
        database,
    ):
        database.executescript(_LAYOUT)
        database.executemany("INSERT INTO valid_tokens VALUES (?, ?, ?, ?, ?)", rows)


def attach(store: sqlite3.Connection, folder: Path) -> int:
    """Open the folder's list on a store's connection, and bring the store's copy into line with it.

    Returns how many tokens the store had that are not valid.
    """
    file = folder / FILE_NAME
    writing.make_private(file)
    writing.require_writable(file)
    try:
        store.execute("ATTACH ? AS access", [str(file)])
        valid = set(store.execute(f"SELECT {COLUMNS} FROM {VALID}"))
    except sqlite3.Error as error:
        raise StartError(
            f'{file} cannot be read ({error}). Delete it, and then look over "gearwear token list".'
        ) from error
    copied = copied_in(store)
    if copied != valid:
        with store:
            store.execute(f"DELETE FROM {COPY}")
            store.execute(f"INSERT INTO {COPY} ({COLUMNS}) SELECT {COLUMNS} FROM {VALID}")
    return len(copied - valid)

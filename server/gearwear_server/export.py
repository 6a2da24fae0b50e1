"""A whole world as readable JSON, history and secrets included, and a whole store as a backup.

Both read the file themselves, in one snapshot, so a running server neither waits nor is waited for.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

import orjson

from gearwear_server.errors import StartError
from gearwear_server.frames import Message
from gearwear_server.journal import Entry, Journal
from gearwear_server.store import FILE_NAME, require_known_format

FORMAT = 1
MARK = "gearwear_export"

Progress = Callable[[int, int], object]
"""Is told how much is done, and of how much."""


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    if not path.exists():
        raise StartError(f"{folder} holds no campaigns. Is --data right?")
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            database.execute("BEGIN")
            require_known_format(database, path)
            yield database
    except sqlite3.Error as error:
        raise StartError(f"{path} cannot be read ({error}).") from error


def back_up(database: sqlite3.Connection, target: Path, progress: Progress = lambda *_: None) -> None:
    with closing(sqlite3.connect(target)) as copy:
        database.backup(copy, pages=2048, progress=lambda _, left, total: progress(total - left, total))
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, to carry about.


def write(journal: Journal, stream: BinaryIO, progress: Progress) -> None:
    """The state first, indented, and then one entry to a line."""
    cells = {name: {"revision": cell.revision, "value": cell.value} for name, cell in journal.cells().items()}
    head = {MARK: FORMAT, "world": journal.world, "ledger": journal.ledger(), "seen": journal.seen_entry()}
    stream.write(orjson.dumps({**head, "cells": cells}, option=orjson.OPT_INDENT_2).removesuffix(b"\n}"))
    stream.write(b',\n  "entries": [')
    total = journal.length()
    for done, entry in enumerate(journal.entries()):
        stream.write((b",\n    " if done else b"\n    ") + orjson.dumps(_entry(journal, entry)))
        if not done % 500:
            progress(done, total)
    stream.write(b"\n  ]\n}\n")


def _entry(journal: Journal, entry: Entry) -> Message:
    edits = {cell: journal.edit(entry, cell) for cell in entry.cells}
    return {
        "id": entry.id,
        "type": entry.type,
        "fingerprint": entry.fingerprint.hex(),
        "undone": entry.undone,
        "reply": entry.reply,
        "edits": {
            cell: {"before": each.before, "after": each.after, "note": each.note}
            for cell, each in edits.items()
        },
    }

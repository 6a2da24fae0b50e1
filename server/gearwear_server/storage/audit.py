"""Verifies a store: the file, and every world against its journal."""

import sqlite3
from collections.abc import Iterator

from gearwear_server.engine import audit
from gearwear_server.storage.progress import Progress
from gearwear_server.storage.reader import Reader

_MOST_PAGE_FAULTS = 10


def faults(database: sqlite3.Connection, progress: Progress) -> Iterator[str]:
    """What is wrong with a store."""
    damage = [line for [line] in database.execute(f"PRAGMA integrity_check({_MOST_PAGE_FAULTS})")]
    if damage != ["ok"]:
        yield from (f"The file is damaged: {line}" for line in damage)
        return
    for [seq] in database.execute("SELECT DISTINCT seq FROM edits EXCEPT SELECT seq FROM entries").fetchall():
        yield f"Entry {seq} is missing, though its edits are there."
    for [cell] in database.execute("SELECT DISTINCT cell FROM edits EXCEPT SELECT id FROM cells").fetchall():
        yield f"Cell {cell} is missing, though its edits are there."

    reader = Reader(database)
    worlds = reader.worlds()
    for done, world in enumerate(worlds):
        progress(done, len(worlds))
        journal = reader.journal(world)
        yield from (
            f"{world}: {fault}" for fault in audit.faults(journal.cells, map(journal.full, journal.entries()))
        )

"""The step from format 1, which kept every reply and each edit's whole values as JSON."""

import json
import sqlite3

from gearwear_server.engine.cells import Cell
from gearwear_server.engine.exports import from_format_1
from gearwear_server.engine.journal import STAGED
from gearwear_server.engine.writes import Append, CreateWorld, MarkSeen
from gearwear_server.protocol.exports import Format1Edit, Format1Entry
from gearwear_server.storage.progress import Progress
from gearwear_server.storage.writer import Writer

TABLES = ("worlds", "cells", "entries", "edits")


def convert(database: sqlite3.Connection, progress: Progress) -> None:
    """Fill the present tables from those of format 1, whose names now start with `old_`."""
    writer, run = Writer(database), database.execute
    worlds = run("SELECT world, ledger, seen FROM old_worlds").fetchall()
    worlds = [row for row in worlds if not row[0].startswith(STAGED)]
    for world, ledger, _ in worlds:
        rows = run("SELECT name, value, revision FROM old_cells WHERE world = ?", [world])
        cells = {name: Cell(json.loads(value), revision) for name, value, revision in rows}
        writer.write([CreateWorld(world, ledger), Append(world, [], cells)])

    seen = {world: seq for world, _, seq in worlds}
    [[total]] = run("SELECT count(*) FROM old_entries")
    rows = run("SELECT seq, world, id, type, fingerprint, undone, cells, reply FROM old_entries ORDER BY seq")
    for done, (seq, world, entry_id, kind, fingerprint, undone, edited, reply) in enumerate(rows):
        if world not in seen:
            continue
        old: Format1Entry = {
            "id": entry_id,
            "type": kind,
            "fingerprint": fingerprint.hex(),
            "undone": bool(undone),
            "reply": json.loads(reply),
            "edits": {cell: _edit(database, world, cell, seq) for cell in json.loads(edited)},
        }
        writer.write([Append(world, [from_format_1(old)], {})])
        if seq == seen[world]:
            writer.write([MarkSeen(world, entry_id)])
        progress(done + 1, total)


def _edit(database: sqlite3.Connection, world: str, cell: str, seq: int) -> Format1Edit:
    query = "SELECT before, after, note FROM old_edits WHERE world = ? AND cell = ? AND seq = ?"
    [row] = database.execute(query, (world, cell, seq))
    before, after, note = map(json.loads, row)
    return {"before": before, "after": after, "note": note}

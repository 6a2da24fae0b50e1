"""One world's rows in the store: its cells, and the entries that made them what they are."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from secrets import token_hex
from typing import Any

from orjson import loads

from gearwear_server.engine.records import Cell
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.database import Database, Draft

REVERSALS = ("undo", "retrace", "retract")
NEVER = 2**63 - 1

_TABLES = ("worlds", "cells", "entries", "edits")
_ENTRY = "SELECT seq, id, type, fingerprint, notable, undone, cells, reply FROM entries WHERE world = ?"
_FIND = f"{_ENTRY} AND id = ?"
_EDIT = """
    SELECT seq, id, type, undone, before, after, note FROM edits JOIN entries USING (world, seq)
    WHERE world = ? AND cell = ? AND seq BETWEEN ? AND ? ORDER BY seq DESC
"""


@dataclass(frozen=True)
class Entry:
    """One change, as it was answered. It may be of any size, so it is unpacked only on demand."""

    seq: int
    id: str
    type: str
    fingerprint: bytes
    notable: bool
    undone: bool
    _cells: bytes
    _reply: bytes

    @cached_property
    def cells(self) -> list[str]:
        return list(loads(self._cells))

    @cached_property
    def reply(self) -> Message:
        return dict(loads(self._reply))

    @property
    def was_answered(self) -> bool:
        """A discarded id was not, nor what stands for a history that was left out."""
        return self._reply != b"{}"


@dataclass(frozen=True, slots=True)
class Edit:
    """What one entry did to one cell."""

    seq: int
    entry: str
    type: str
    undone: bool
    before: Any
    after: Any
    note: Message

    @property
    def stands(self) -> bool:
        """It still has an effect: it is neither undone nor an undoing."""
        return not self.undone and self.type not in REVERSALS


class Journal:
    """Writes go into the store's open transaction, and reads see them."""

    def __init__(self, database: Database, world: str) -> None:
        self._database = database
        self.world = world

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._database.run(sql, (self.world, *values))

    def create(self, ledger: str | None = None) -> None:
        self._run("INSERT OR IGNORE INTO worlds (world, ledger) VALUES (?, ?)", ledger or token_hex(8))

    def exists(self) -> bool:
        return self._run("SELECT 1 FROM worlds WHERE world = ?").fetchone() is not None

    def is_empty(self) -> bool:
        return self._run("SELECT 1 FROM cells WHERE world = ? LIMIT 1").fetchone() is None

    def erase(self) -> None:
        for table in _TABLES:
            self._run(f"DELETE FROM {table} WHERE world = ?")

    def rename(self, name: str) -> None:
        for table in _TABLES:
            self._database.run(f"UPDATE {table} SET world = ? WHERE world = ?", (name, self.world))

    def ledger(self) -> str:
        """Tells this world from one of the same name in another store."""
        return str(self._run("SELECT ledger FROM worlds WHERE world = ?").fetchone()[0])

    def seen(self) -> int:
        """The latest entry that the tabletop is known to have stored a checkpoint for."""
        return int(self._run("SELECT seen FROM worlds WHERE world = ?").fetchone()[0])

    def seen_entry(self) -> str | None:
        return next(
            (entry.id for entry in map(_entry, self._run(f"{_ENTRY} AND seq = ?", self.seen()))), None
        )

    def mark_seen(self, seq: int) -> None:
        self._database.run("UPDATE worlds SET seen = max(seen, ?) WHERE world = ?", (seq, self.world))

    def cells(self) -> dict[str, Cell]:
        rows = self._run("SELECT name, value, revision FROM cells WHERE world = ?")
        return {name: Cell(loads(value), revision) for name, value, revision in rows}

    def find(self, entry_id: str) -> Entry | None:
        row = self._database.look_up(_FIND, (self.world, entry_id))
        return _entry(row) if row else None

    def length(self) -> int:
        return int(self._run("SELECT count(*) FROM entries WHERE world = ?").fetchone()[0])

    def entries(self) -> Iterator[Entry]:
        """Oldest first."""
        for [seq] in self._run("SELECT seq FROM entries WHERE world = ? ORDER BY seq"):
            yield _entry(self._run(f"{_ENTRY} AND seq = ?", seq).fetchone())

    def notable_since(self, seq: int, most: int) -> list[Entry]:
        rows = self._run(f"{_ENTRY} AND notable AND seq > ? ORDER BY seq DESC LIMIT ?", seq, most)
        return [*map(_entry, rows)][::-1]

    def edits(self, cell: str, *, first: int = 0, last: int = NEVER) -> Iterator[Edit]:
        """Newest first."""
        for seq, entry, kind, undone, *packed in self._run(_EDIT, cell, first, last):
            yield Edit(seq, entry, kind, bool(undone), *map(loads, packed))

    def edit(self, entry: Entry, cell: str) -> Edit:
        [edit] = self.edits(cell, first=entry.seq, last=entry.seq)
        return edit

    def put(self, cells: Mapping[str, Cell]) -> None:
        self._database.put(self.world, cells)

    def append(self, draft: Draft) -> None:
        self._database.append(self.world, draft)

    def mark_undone(self, entry_ids: Iterable[str]) -> None:
        for entry_id in entry_ids:
            self._run("UPDATE entries SET undone = 1 WHERE world = ? AND id = ?", entry_id)

    def burn(self, entry_ids: Iterable[str]) -> None:
        """Take ids that are still free, with a fingerprint that no request has."""
        for entry_id in entry_ids:
            if not self.find(entry_id):
                self.append(Draft(entry_id, "discarded", b"", {}, {}))


def _entry(row: tuple[int, str, str, bytes, int, int, bytes, bytes]) -> Entry:
    seq, entry_id, kind, fingerprint, notable, undone, cells, reply = row
    return Entry(seq, entry_id, kind, fingerprint, bool(notable), bool(undone), cells, reply)

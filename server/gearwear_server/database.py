"""The store's connection. It gathers new entries, and writes them together."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from gearwear_server.frames import Message, pack
from gearwear_server.records import Cell

_ENTRIES = (
    "INSERT INTO entries (seq, world, id, type, fingerprint, notable, undone, body) VALUES (?,?,?,?,?,?,?,?)"
)
_EDITS = "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?)"
_CELLS = """
    INSERT INTO cells VALUES (?, ?, ?, ?)
    ON CONFLICT (world, name) DO UPDATE SET revision = excluded.revision, value = excluded.value
"""


def _blob(value: object) -> bytearray:
    return bytearray(pack(value))  # sqlite3 binds this at once, but looks for an adapter for bytes.


class Draft:
    """An entry, packed for the store. An edit is a cell's value before and after, and a note on it."""

    __slots__ = ("edits", "entry")

    def __init__(
        self,
        entry_id: str,
        kind: str,
        fingerprint: bytes,
        reply: Message,
        edits: Mapping[str, tuple[Any, Any, Message]],
        cells: Mapping[str, Cell] | None = None,
        *,
        undone: bool = False,
    ) -> None:
        """Given `cells`, the edits also become the present state."""
        notable = 1 if reply.get("notable") else 0
        self.entry = entry_id, kind, bytearray(fingerprint), notable, int(undone), _blob([list(edits), reply])
        self.edits = [
            (name, _blob(before), _blob(after), _blob(note), cells[name].revision if cells else None)
            for name, (before, after, note) in edits.items()
        ]


class Database:
    """The first write opens a transaction, which stays open until `commit` or `rollback`. Reads see it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._seq: int = connection.execute("SELECT coalesce(max(seq), 0) FROM entries").fetchone()[0]
        self._entries: dict[tuple[str, str], Sequence[object]] = {}
        self._edits: list[Sequence[object]] = []
        self._cells: list[Sequence[object]] = []

    def run(self, sql: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        self._flush()
        return self.connection.execute(sql, values)

    def look_up(self, sql: str, key: tuple[str, str]) -> Any:
        """One row, about the entry with this world and id. Each shot asks, so it leaves the rest gathered."""
        if key in self._entries:
            self._flush()
        return self.connection.execute(sql, key).fetchone()

    def append(self, world: str, draft: Draft) -> None:
        self._seq = seq = self._seq + 1
        self._entries[world, draft.entry[0]] = (seq, world, *draft.entry)
        for cell, before, after, note, revision in draft.edits:
            self._edits.append((world, cell, seq, before, after, note))
            if revision is not None:
                self._cells.append((world, cell, revision, after))

    def put(self, world: str, cells: Mapping[str, Cell]) -> None:
        self._cells += [(world, name, cell.revision, _blob(cell.value)) for name, cell in cells.items()]

    @property
    def unsaved(self) -> bool:
        return bool(self._entries or self._cells) or self.connection.in_transaction

    def commit(self) -> None:
        self._flush()
        self.connection.commit()

    def rollback(self) -> None:
        self._entries, self._edits, self._cells = {}, [], []
        self.connection.rollback()

    def _flush(self) -> None:
        if self._entries or self._cells:
            batches = (_ENTRIES, self._entries.values()), (_EDITS, self._edits), (_CELLS, self._cells)
            self._entries, self._edits, self._cells = {}, [], []
            for sql, rows in batches:
                self.connection.executemany(sql, rows)

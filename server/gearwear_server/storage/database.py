"""The store's connection. It gathers new entries, and writes them together."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from orjson import dumps

from gearwear_server.engine.records import Cell
from gearwear_server.protocol.frames import Message

_ROWS_AT_ONCE = 100
"""Older SQLites bind at most 999 values, and an entry has nine."""
_INSERTS = (
    "INSERT INTO entries VALUES {}",
    "INSERT INTO edits VALUES {}",
    "INSERT INTO cells VALUES {} "
    "ON CONFLICT (world, name) DO UPDATE SET revision = excluded.revision, value = excluded.value",
)

Key = tuple[str, str]
"""An entry's world and id."""


class _Rows(NamedTuple):
    entries: list[Sequence[object]]
    edits: list[Sequence[object]]
    cells: list[Sequence[object]]


def _blob(value: object) -> bytearray:
    return bytearray(dumps(value))  # sqlite3 binds this at once, but looks for an adapter for bytes.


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
        self.entry = (
            entry_id,
            kind,
            bytearray(fingerprint),
            notable,
            int(undone),
            _blob([*edits]),
            _blob(reply),
        )
        self.edits = [
            (name, _blob(before), _blob(after), _blob(note), cells[name].revision if cells else None)
            for name, (before, after, note) in edits.items()
        ]


class Database:
    """The first write opens a transaction, which stays open until `commit` or `rollback`. Reads see it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._seq: int = connection.execute("SELECT coalesce(max(seq), 0) FROM entries").fetchone()[0]
        self._gathered = _Rows([], [], [])
        self._ids: set[Key] = set()
        """Of the entries since the last commit."""

    def run(self, sql: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        self._insert(self._take())
        return self.connection.execute(sql, values)

    def look_up(self, sql: str, key: Key) -> Any:
        """One row, about the entry with this key. Each shot asks, so it leaves the rest gathered."""
        if key in self._ids:
            return self.run(sql, key).fetchone()
        if not self.connection.in_transaction:
            self.connection.execute("BEGIN")  # Or each look would lock and unlock the file.
        return self.connection.execute(sql, key).fetchone()

    def append(self, world: str, draft: Draft) -> None:
        self._seq = seq = self._seq + 1
        self._ids.add((world, draft.entry[0]))
        entries, edits, cells = self._gathered
        entries.append((seq, world, *draft.entry))
        for cell, before, after, note, revision in draft.edits:
            edits.append((world, cell, seq, before, after, note))
            if revision is not None:
                cells.append((world, cell, revision, after))

    def put(self, world: str, cells: Mapping[str, Cell]) -> None:
        self._gathered.cells.extend(
            (world, name, cell.revision, _blob(cell.value)) for name, cell in cells.items()
        )

    @property
    def unsaved(self) -> bool:
        return any(self._gathered) or self.connection.in_transaction

    def commit(self) -> None:
        self._save(self._take())
        self._ids.clear()

    def rollback(self) -> None:
        self._take()
        self._ids.clear()
        self.connection.rollback()

    def _take(self) -> _Rows:
        taken, self._gathered = self._gathered, _Rows([], [], [])
        return taken

    def _save(self, rows: _Rows) -> None:
        self._insert(rows)
        self.connection.commit()

    def _insert(self, gathered: _Rows) -> None:
        for insert, rows in zip(_INSERTS, gathered, strict=True):
            for sql, values in in_bulk(insert, rows):
                self.connection.execute(sql, values)


def in_bulk(sql: str, rows: Sequence[Sequence[object]]) -> Iterator[tuple[str, list[object]]]:
    """Not `executemany`, which gives up the interpreter's lock for each row and must then wait for it."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        yield _for_rows(sql, len(some), len(some[0])), [*chain.from_iterable(some)]


@cache
def _for_rows(sql: str, rows: int, columns: int) -> str:
    return sql.format(", ".join([f"({', '.join('?' * columns)})"] * rows))

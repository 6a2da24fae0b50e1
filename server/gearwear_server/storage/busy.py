"""The running server's connection, which can commit on a thread while the next entries are gathered."""

import sqlite3
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from gearwear_server.storage.database import Database, Key, in_bulk

_TAKEN = "SELECT world, id FROM (VALUES {}) CROSS JOIN entries ON world = column1 AND id = column2"


class BusyDatabase(Database):
    def __init__(self, connection: sqlite3.Connection, spare: sqlite3.Connection) -> None:
        """`spare` reads during a commit."""
        super().__init__(connection)
        self._spare = spare
        self._thread = ThreadPoolExecutor(1)
        self._commit: Future[None] | None = None
        """While this lasts, `connection` is the thread's."""
        self._committing: set[Key] = set()

    @property
    def gathered(self) -> int:
        return len(self._gathered.edits)

    @property
    def is_committing(self) -> bool:
        return self._commit is not None

    def commit_aside(self) -> Future[None]:
        self._committing, self._ids = self._ids, set()
        self._commit = self._thread.submit(self._save, self._take())
        return self._commit

    def settle(self) -> None:
        """Wait for the thread. If its commit failed, this raises until `rollback`."""
        if self._commit:
            self._commit.result()
            self._commit = None

    def run(self, sql: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        self.settle()
        return super().run(sql, values)

    def look_up(self, sql: str, key: Key) -> Any:
        self.settle()
        return super().look_up(sql, key)

    def taken(self, keys: Sequence[Key]) -> set[Key]:
        """Those that have an entry, or are about to. It does not wait for the thread."""
        found = {key for key in keys if key in self._ids or key in self._committing}
        for sql, values in in_bulk(_TAKEN, keys):
            found.update(self._spare.execute(sql, values))
        return found

    @property
    def unsaved(self) -> bool:
        return any(self._gathered) if self._commit else super().unsaved

    def rollback(self) -> None:
        if self._commit:
            self._commit.exception()
            self._commit = None
        super().rollback()

    def close(self) -> None:
        self._thread.shutdown()

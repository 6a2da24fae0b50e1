"""The running server's connection, which can commit on a thread while the next entries are gathered."""

import sqlite3
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from gearwear_server.database import Database, Key


class BusyDatabase(Database):
    def __init__(self, connection: sqlite3.Connection, spare: sqlite3.Connection) -> None:
        """`spare` answers look-ups during a commit."""
        super().__init__(connection)
        self._spare = spare
        self._thread = ThreadPoolExecutor(1)
        self._commit: Future[None] | None = None
        """While this lasts, `connection` is the thread's."""
        self._committing: set[Key] = set()

    @property
    def gathered(self) -> int:
        return len(self._gathered.edits)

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
        if self._commit:
            if key not in self._committing and key not in self._ids:
                return self._spare.execute(sql, key).fetchone()
            self.settle()
        return super().look_up(sql, key)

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

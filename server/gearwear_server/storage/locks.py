"""Locks between processes. They are SQLite's, which work on every platform and end with their process."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from urllib.parse import quote


@contextmanager
def holding(file: Path, *, wait_seconds: float = 0) -> Iterator[None]:
    """Hold the lock that `file` stands for. Raises `sqlite3.Error` if it cannot be had."""
    with closing(sqlite3.connect(file, timeout=wait_seconds)) as lock:
        lock.execute("PRAGMA journal_mode = MEMORY")  # So that a lock takes no room on the disk.
        lock.execute("BEGIN EXCLUSIVE")
        yield


def is_held(file: Path) -> bool:
    """Whether anyone holds the lock. This writes nothing, so it works in a read-only folder."""
    try:
        with opened(file, "mode=ro", wait_seconds=0) as lock:
            lock.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def opened(
    file: Path, options: str, *, wait_seconds: float = 5
) -> AbstractContextManager[sqlite3.Connection]:
    """Open a database with the options of an SQLite URI, which say how it is to be locked and shared."""
    # Not `as_uri`: it makes the server of a Windows share the URI's host, which SQLite refuses.
    path = quote(os.fsencode(file.absolute()), safe="")
    return closing(sqlite3.connect(f"file:{path}?{options}", uri=True, timeout=wait_seconds))

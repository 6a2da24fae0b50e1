"""A store or backup as files on a disk: the database, and the write-ahead log (`-wal`) beside it.

The log holds the latest changes. SQLite applies it to whatever database has the matching name, so it would
overwrite a backup that was copied into the store's place. A store in use is in WAL mode and a backup never
is, which is how such a stray log is recognized.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from gearwear_server.storage import folder, locks
from gearwear_server.storage.errors import StartError

MAGIC = b"SQLite format 3\0"
_WAL_MODE = slice(18, 20), b"\2\2"
"""Where a header says that its database is in WAL mode, and how. See sqlite.org/fileformat.html, 1.3.3."""
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


def log_of(path: Path) -> Path:
    """The write-ahead log that goes with a database."""
    return path.with_name(f"{path.name}-wal")


def companions(path: Path) -> list[Path]:
    """All the files that SQLite may keep beside a database."""
    return [path.with_name(path.name + suffix) for suffix in ("-wal", "-shm", "-journal")]


def is_database(path: Path) -> bool:
    """Whether a file is SQLite's."""
    return _header(path).startswith(MAGIC)


def has_log(path: Path) -> bool:
    """Whether a log with anything in it lies beside a database."""
    return _stamp(log_of(path))[0] > 0


def has_stray_log(path: Path) -> bool:
    """Whether the log beside a database was left by another that used to be in its place.

    The database must not be open in this process: on POSIX, closing any handle on it drops SQLite's locks.
    """
    if not has_log(path):
        return False
    header, (place, mark) = _header(path), _WAL_MODE
    return not header or (header.startswith(MAGIC) and header[place] != mark)


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """Read a database as it is now. This needs no right to write and no room, and never holds up a server."""
    with explaining(path), ExitStack() as stack:
        if folder.is_in_use(path.parent):
            yield stack.enter_context(_shared(path, "ro"))
            return
        database = None
        if os.access(path, os.W_OK) and not has_stray_log(path):
            with suppress(sqlite3.OperationalError):  # To share it, SQLite must write files beside it.
                database = stack.enter_context(_shared(path, "rw"))  # "ro" would leave them there.
        yield database or stack.enter_context(_unshared(path))


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn a failure to read a database into an error that names it."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StartError(f"{path} cannot be read ({cause}).") from error


@contextmanager
def _shared(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    """Read in one transaction, which a server may write alongside."""
    with locks.opened(path, f"mode={mode}") as database:
        database.execute("PRAGMA query_only = ON")
        database.execute("BEGIN")
        database.execute("PRAGMA schema_version")
        yield database


@contextmanager
def _unshared(path: Path) -> Iterator[sqlite3.Connection]:
    """Read with no locks and no `-shm` file. Nothing keeps a writer out, so one is noticed afterwards."""
    before = _stamp(path), _stamp(log_of(path))
    path.open("rb").close()  # SQLite would not say why it cannot.
    options = f"mode=ro&vfs={_NO_LOCKS}" if has_log(path) and not has_stray_log(path) else "immutable=1"
    with locks.opened(path, options) as database:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")  # This keeps the log's index in memory.
        yield database
        if (_stamp(path), _stamp(log_of(path))) != before:
            raise StartError(f"{path} changed while it was being read. Try again.")


def _header(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(100)
    except FileNotFoundError:
        return b""


def _stamp(path: Path) -> tuple[int, int]:
    """A file's size and the time of its last change, or zeros if it is absent."""
    try:
        stat = path.stat()
    except FileNotFoundError:
        return 0, 0
    return stat.st_size, stat.st_mtime_ns

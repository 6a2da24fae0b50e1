"""The SQLite file that holds every world."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from gearwear_rules.words import counted
from gearwear_server.protocol.errors import StartError
from gearwear_server.storage import backups, folder, formats, store_file, tokens, writing
from gearwear_server.storage.busy import BusyDatabase
from gearwear_server.storage.database import Database
from gearwear_server.storage.formats import FILE_NAME
from gearwear_server.storage.journal import Journal

STAGED = "restoring " + "." * 500
"""Starts the name of a world that is being restored, which makes it too long for a hello."""

_BUSY_MILLISECONDS = 5000
_WRITE_FAILURES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR_SHMSIZE)

logger = logging.getLogger(__name__)


class Store:
    """A data folder's store, open for writing. Only one process at a time has it."""

    def __init__(self, data: Path) -> None:
        self._path = path = data / FILE_NAME
        backups.clear_leftovers(data)  # First, since they may be what fills the disk.
        with ExitStack() as opened:
            opened.enter_context(folder.using(data))
            try:
                _prepare_files(path)
                connection = sqlite3.connect(path, check_same_thread=False, cached_statements=256)
                opened.callback(connection.close)
                _prepare(connection, path)
                _attach_tokens(connection, data)
                spare = opened.enter_context(closing(sqlite3.connect(path)))
                self.database = opened.enter_context(closing(BusyDatabase(connection, spare)))
                self._drop_unfinished_restores()
            except (sqlite3.DatabaseError, OSError) as error:
                raise _refusal(path, error) from error
            self._opened = opened.pop_all()

    def journal(self, world: str) -> Journal:
        return Journal(self.database, world)

    @contextmanager
    def snapshot(self, world: str) -> Iterator[Journal]:
        """What is committed, for a thread to read."""
        with closing(sqlite3.connect(self._path)) as connection:
            yield Journal(Database(connection), world)

    def staged(self) -> list[Journal]:
        """The worlds whose restore has begun and not finished."""
        names = self.database.run("SELECT world FROM worlds").fetchall()
        return [self.journal(name) for [name] in names if name.startswith(STAGED)]

    def empty_log(self) -> None:
        """Move the write-ahead log into the store's own file, unless that would have to wait for anyone."""
        if self.database.is_committing or self.database.unsaved:
            return
        connection = self.database.connection
        connection.execute("PRAGMA busy_timeout = 0")
        with suppress(sqlite3.Error, OSError):  # As on a full disk. The changes stay safe in the log.
            if store_file.has_log(self._path):
                connection.execute("PRAGMA main.wal_checkpoint(TRUNCATE)")
        connection.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")

    def close(self) -> None:
        self._opened.close()

    def _drop_unfinished_restores(self) -> None:
        try:
            for journal in self.staged():
                journal.erase()
            self.database.commit()
        except sqlite3.Error:  # Even deleting takes room, and play must not wait for that.
            self.database.rollback()


def worlds_in(database: Database) -> list[str]:
    """Those that anything has happened in. A mistyped name in a hello leaves an empty one."""
    rows = database.run(
        "SELECT world FROM worlds w WHERE EXISTS (SELECT 1 FROM cells WHERE world = w.world) ORDER BY world"
    )
    return [name for [name] in rows if not name.startswith(STAGED)]


def changes_by_world(database: Database) -> dict[str, int]:
    """How many entries each world's journal has."""
    return {world: Journal(database, world).length() for world in worlds_in(database)}


def _prepare_files(path: Path) -> None:
    """Make a new store's file, or see to one that may have been copied in by hand."""
    for file in (path, *store_file.companions(path)):
        writing.make_private(file)
        writing.require_writable(file)
    backups.set_stray_log_aside(path.parent)
    if not path.exists():
        writing.write_file(path, b"", private=True)  # SQLite gives its other files the same mode.


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    found = formats.format_of(connection, path)
    if found:
        # The states, and not the journal, which may be vast. `gearwear check` reads that.
        if (verdict := connection.execute("PRAGMA quick_check(cells)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        if found < len(formats.STEPS):
            backups.copy(connection, backups.path_for(path.parent, f"format-{found}"))
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # Without it, macOS leaves a commit in the drive's cache.
    connection.execute("PRAGMA cache_size = -32768")
    connection.execute("PRAGMA wal_autocheckpoint = 4000")
    if found < len(formats.STEPS):
        formats.migrate(connection, found)


def _attach_tokens(connection: sqlite3.Connection, data: Path) -> None:
    tokens.start_list(data, tokens.copied_in(connection))
    if dropped := tokens.attach(connection, data):
        logger.warning(
            "Ignored %s in the store that had been revoked, or made for another data folder.",
            counted(dropped, "token"),
        )


def _refusal(path: Path, error: Exception) -> StartError:
    """Why the store cannot be opened, and what to do about it."""
    if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode in _WRITE_FAILURES:
        return backups.write_error(path, error)
    return StartError(
        f"{path} cannot be read ({error}). It was left as it is. "
        'Run "gearwear rollback" to go back to a backup, or move it away to start afresh.'
    )

"""Copies of the whole store: by hand, by the clock, before a migration and before a rollback."""

import logging
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from time import time

from gearwear_server.storage import folder, store_file, writing
from gearwear_server.storage.errors import StartError, WriteError
from gearwear_server.storage.formats import FILE_NAME
from gearwear_server.storage.progress import Progress, unwatched

FOLDER = "backups"
SUFFIX = ".sqlite3"
KEPT = 14
HOURS_APART = 6

_STAMP = "%Y%m%d-%H%M%S"

logger = logging.getLogger(__name__)


def new_path(place: Path, why: str, suffix: str = SUFFIX) -> Path:
    """A free name in `place`, which says why and when the backup was made."""
    moment = datetime.now()
    while (path := place / f"{why}-{moment:{_STAMP}}{suffix}").exists():
        moment += timedelta(seconds=1)
    return path


def path_for(data: Path, why: str, suffix: str = SUFFIX) -> Path:
    """A free name among a data folder's backups."""
    return new_path(folder.prepare(data / FOLDER), why, suffix)


def made_at(backup: Path) -> datetime:
    """When a backup was made. Its name is asked first, since copying a file may change its date."""
    try:
        return datetime.strptime("-".join(backup.stem.split("-")[-2:]), _STAMP)
    except ValueError:
        return datetime.fromtimestamp(backup.stat().st_mtime)


def in_folder(data: Path) -> list[Path]:
    """A data folder's backups, the newest first."""
    return sorted(filter(Path.is_file, (data / FOLDER).glob(f"*{SUFFIX}")), key=made_at, reverse=True)


def copy(database: sqlite3.Connection, target: Path, progress: Progress = unwatched) -> None:
    """Write a backup of an open store."""
    with writing.draft_file(target, private=True) as draft:
        fill(draft, database, target, progress)


def fill(draft: Path, database: sqlite3.Connection, target: Path, progress: Progress) -> None:
    """Copy an open store into the draft of `target`.

    The copy is checked, so that a damaged store never takes the place of a sound one.
    """
    try:
        with closing(sqlite3.connect(draft)) as twin:
            database.backup(twin, pages=2048, progress=lambda _, left, total: progress(total - left, total))
            # That makes it one file, which `has_stray_log` knows for a backup.
            twin.execute("PRAGMA journal_mode = DELETE")
            if (verdict := twin.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
    except sqlite3.OperationalError as error:
        raise write_error(target, error) from error
    except sqlite3.Error as error:
        raise StartError(f"{target} could not be made, because its source is damaged ({error}).") from error


def write_error(target: Path, error: sqlite3.OperationalError) -> WriteError:
    """Why SQLite could not write `target`. It reports some full disks as a mere I/O error."""
    is_full = error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
    return WriteError(f"Cannot write {target}: {writing.DISK_FULL if is_full else error}.")


def rotate(data: Path) -> Path | None:
    """Make a backup, if the last is old and anything has been written since."""
    clear_leftovers(data)
    store = data / FILE_NAME
    kept = sorted((data / FOLDER).glob(f"auto-*{SUFFIX}"))
    last = kept[-1].stat().st_mtime if kept else 0
    stats = (path.stat() for path in (store, store_file.log_of(store)) if path.exists())
    written = max((stat.st_mtime for stat in stats if stat.st_size), default=0)
    if written <= last or time() - last < HOURS_APART * 3600:
        return None
    with store_file.snapshot(store) as database:
        copy(database, target := path_for(data, "auto"))
    for old in kept[: max(0, len(kept) + 1 - KEPT)]:
        old.unlink()
    return target


def set_stray_log_aside(data: Path) -> None:
    """Keep an earlier store's log from overwriting one that was copied in by hand. Hold the folder's lock."""
    store = data / FILE_NAME
    if store_file.has_stray_log(store):
        with writing.explaining(data / FOLDER):
            # It is kept, since the store that it belongs to may only have been moved away.
            kept = store_file.log_of(store).rename(path_for(data, "stray", f"{SUFFIX}-wal"))
        logger.warning("%s was replaced. The log of the store that was there is now %s.", store, kept)


def clear_leftovers(data: Path) -> None:
    """Delete the drafts of backups that were killed."""
    writing.clear_leftovers(data / FOLDER)
    for why in ("auto", "manual", "format"):  # Gearwear 0.1 named its drafts so.
        for draft in (data / FOLDER).glob(f"{why}-*{SUFFIX}.part*"):
            with suppress(OSError):
                draft.unlink()

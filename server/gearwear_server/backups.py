"""Copies of the whole store: by hand, by the clock, and before a migration."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from time import time

from gearwear_server import folder
from gearwear_server.errors import StartError
from gearwear_server.formats import FILE_NAME, reading

KEPT = 14
HOURS_APART = 6
FIRST_LOOK_SECONDS = 60
"""A GM who has just started the server is waiting for it."""

Progress = Callable[[int, int], object]
"""Is told how much is done, and of how much."""

logger = logging.getLogger(__name__)


def path_for(data: Path, why: str) -> Path:
    return folder.prepare(data / "backups") / f"{why}-{datetime.now():%Y%m%d-%H%M%S}.sqlite3"


def copy(database: sqlite3.Connection, target: Path, progress: Progress = lambda *_: None) -> None:
    """It is checked, so that a damaged store never pushes a sound backup out."""
    draft = target.with_name(f"{target.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as twin:
            database.backup(twin, pages=2048, progress=lambda _, left, total: progress(total - left, total))
            twin.execute("PRAGMA journal_mode = DELETE")  # One file, to carry about.
            if (verdict := twin.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StartError(f"The backup {target} could not be made ({error}).") from error
    finally:
        if draft.is_file():
            draft.unlink()


def rotate(data: Path) -> Path | None:
    """Make a backup, if the last is old and anything has been written since."""
    kept = sorted((data / "backups").glob("auto-*.sqlite3"))
    last = kept[-1].stat().st_mtime if kept else 0
    stores = (path.stat() for path in (data / FILE_NAME, data / f"{FILE_NAME}-wal") if path.exists())
    written = max((stat.st_mtime for stat in stores if stat.st_size), default=0)
    if written <= last or time() - last < HOURS_APART * 3600:
        return None
    with reading(data) as database:
        copy(database, target := path_for(data, "auto"))
    for old in kept[: max(0, len(kept) + 1 - KEPT)]:
        old.unlink()
    return target


async def keep_rotating(data: Path) -> None:
    await asyncio.sleep(FIRST_LOOK_SECONDS)
    while True:
        try:
            await asyncio.to_thread(rotate, data)
        except (StartError, OSError) as error:
            logger.warning("%s Play goes on.", error)
        await asyncio.sleep(15 * 60)

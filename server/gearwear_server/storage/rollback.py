"""Going back to a backup.

The store is replaced by one rename, and only once what it held is safe among the backups. So a rollback that
is killed has either happened or not. If it leaves the old store's log behind, that is known for a stray.
"""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from gearwear_server.storage import backups, folder, formats, store_file, tokens, writing
from gearwear_server.storage.errors import StartError
from gearwear_server.storage.progress import Progress

DAMAGED = ".damaged"
"""Ends the name of a store that was kept though it could not be read."""


@dataclass(frozen=True)
class Outcome:
    """What a rollback did besides replacing the store."""

    kept: Path | None
    """The backup of what was replaced, if there was a store."""
    dropped_tokens: int
    """How many of the backup's tokens stay invalid."""


def contents(path: Path) -> dict[str, int]:
    """How many changes each world in a store or backup has."""
    with store_file.snapshot(path) as database:
        found = formats.format_of(database, path)
        return formats.changes_by_world(database, found) if found else {}


def roll_back(data: Path, backup: Path, progress: Progress) -> Outcome:
    """Make a backup the data folder's store. It keeps its format, until a server converts it."""
    store = data / formats.FILE_NAME
    backups.clear_leftovers(data)
    with folder.using(data):
        backups.set_stray_log_aside(data)
        with writing.draft_file(store, private=True) as draft:
            tokens.start_list(data, _tokens_in(store))
            with store_file.snapshot(backup) as source:
                backups.fill(draft, source, store, progress)
            with store_file.explaining(backup), closing(sqlite3.connect(draft)) as copied:
                dropped_tokens = tokens.attach(copied, data)
            kept = _keep(store, progress) if store.exists() else None
        for file in store_file.companions(store):
            with suppress(OSError):  # If it is there at all, the next start deals with it.
                file.unlink()
    return Outcome(kept, dropped_tokens)


def _tokens_in(store: Path) -> set[Sequence[object]]:
    """The store's tokens. If it cannot tell which are valid, none is."""
    with suppress(StartError), store_file.snapshot(store) as database:
        return tokens.copied_in(database)
    return set()


def _keep(store: Path, progress: Progress) -> Path:
    """Put the present store among the backups: a sound one as a backup, and any other byte for byte."""
    kept = backups.path_for(store.parent, "replaced")
    with suppress(StartError), store_file.snapshot(store) as database:
        backups.copy(database, kept, progress)
        return kept
    kept = backups.path_for(store.parent, "replaced", DAMAGED)
    for source, target in ((store_file.log_of(store), store_file.log_of(kept)), (store, kept)):
        if source == store or store_file.has_log(store):
            with writing.draft_file(target, private=True) as draft:
                shutil.copyfile(source, draft)
    return kept

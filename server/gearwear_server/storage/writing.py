"""The one way that Gearwear writes a file: whole or not at all, and private if it holds secrets.

A draft is written in a scratch folder beside its target, flushed to the disk, and renamed into place. The
scratch folder has a random name, so no neighbour is touched. It is locked while in use, so one that a killed
process left can be told from one that is still being written, and cleared away.
"""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from time import time

from gearwear_server.storage import locks
from gearwear_server.storage.errors import WriteError

DISK_FULL = "the disk is full"

_SCRATCH = ".gearwear-{}.part"
_SECONDS_TO_LOCK = 60
_CAUSES = {
    errno.ENOSPC: DISK_FULL,
    errno.EDQUOT: "your share of the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "it is read-only, or "
    + ("open in another program" if os.name == "nt" else "you lack permission"),
    errno.ENOENT: "its folder does not exist",
}


def write_file(target: Path, content: bytes, *, private: bool) -> None:
    """Make or replace a file."""
    with draft_file(target, private=private) as draft:
        draft.write_bytes(content)


@contextmanager
def draft_file(target: Path, *, private: bool) -> Iterator[Path]:
    """Yield an empty file, which takes the place of `target` if the block succeeds.

    A private file is its owner's alone. Any other keeps the permissions of the file that it replaces.
    """
    with explaining(target):
        file = Path(os.path.realpath(target))  # A link stays a link. `resolve` would raise for a loop.
        if file.exists() and not file.is_file():
            raise WriteError(f"Cannot write {target}: it is {'a folder' if file.is_dir() else 'not a file'}.")
        require_writable(file)
        with scratch(file.parent, private=private) as work:
            draft = work / "new"
            draft.touch(0o600 if private else 0o666)
            yield draft
            _flush_file(draft)
            if not private:
                with suppress(OSError):  # There is no such file yet, or its drive has no permissions.
                    shutil.copymode(file, draft)
            draft.replace(file)
            _flush_folder(file.parent)


@contextmanager
def draft_folder(target: Path, *, private: bool) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `target` and all in it if the block succeeds."""
    with explaining(target), scratch(target.parent, private=private) as work:
        draft, old = work / "new", work / "old"
        draft.mkdir(0o700 if private else 0o777)
        yield draft
        for file in filter(Path.is_file, draft.rglob("*")):
            _flush_file(file)
        try:
            if target.exists():
                target.rename(old)
            draft.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
        _flush_folder(target.parent)


@contextmanager
def scratch(parent: Path, *, private: bool) -> Iterator[Path]:
    """Yield an empty folder under `parent`, which is deleted when the block ends."""
    clear_leftovers(parent)
    folder = parent / _SCRATCH.format(token_hex(6))
    # On Windows this mode is what makes a draft private: it takes its folder's rights along when it moves.
    folder.mkdir(0o700 if private else 0o777)
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        with suppress(sqlite3.Error):  # Some network drives have no locks. Nothing is cleared away there.
            stack.enter_context(locks.holding(folder / "lock"))
        (folder / "work").mkdir()
        yield folder / "work"


def clear_leftovers(parent: Path) -> None:
    """Delete the scratch folders that killed processes left under `parent`."""
    for folder in parent.glob(_SCRATCH.format("[0-9a-f]" * 12)):
        with suppress(OSError, sqlite3.Error):  # It is in use, or another user's.
            # One with no work in it yet may be about to be locked.
            is_starting = (
                not (folder / "work").exists() and time() - folder.stat().st_mtime < _SECONDS_TO_LOCK
            )
            if not is_starting and not folder.is_symlink():
                with locks.holding(folder / "lock"):
                    shutil.rmtree(folder / "work", ignore_errors=True)
                shutil.rmtree(folder)


def require_writable(file: Path) -> None:
    """Raise if `file` exists and is read-only. A rename would not notice, nor would SQLite until too late."""
    if file.exists() and not os.access(file, os.W_OK):
        raise WriteError(f"Cannot write {file}: it is read-only.")


def make_private(file: Path) -> None:
    """Take away others' rights to a file that Gearwear did not write, such as one copied in by hand."""
    with suppress(OSError):  # It is absent, or its drive has no permissions.
        if (mode := file.stat().st_mode) & 0o077:
            file.chmod(mode & 0o700)


@contextmanager
def explaining(target: Path | str) -> Iterator[None]:
    """Turn the system's failure to write `target` into an error that names the cause."""
    try:
        yield
    except OSError as error:
        raise WriteError(f"Cannot write {target}: {cause_of(error)}.") from error


def cause_of(error: OSError) -> str:
    """Why a write failed, in a GM's words."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def _flush_file(file: Path) -> None:
    with file.open("r+b") as stream:
        os.fsync(stream.fileno())


def _flush_folder(folder: Path) -> None:
    """Make a rename survive a power cut."""
    with suppress(OSError):  # Windows cannot open a folder, and some drives cannot flush one.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

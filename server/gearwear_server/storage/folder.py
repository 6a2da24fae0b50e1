"""The data folder: where it is, who is using it, and the small files that are kept in it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from secrets import token_urlsafe

from platformdirs import user_data_path

from gearwear_server.storage import locks, writing
from gearwear_server.storage.errors import FolderInUseError, StartError, WriteError

LOCK = "gearwear.lock"
TOKEN = "token"
ADDRESS = "address"

_ROOM_TO_START = 128 * 1024
"""Bytes. SQLite needs about this much for the files that it keeps beside an open store."""


def locate(folder: Path | None) -> Path:
    """The chosen folder, or the usual one for this system."""
    # Windows shells leave a ~ as it is. Path.expanduser would raise for an unknown ~user.
    return Path(os.path.expanduser(folder or user_data_path("gearwear", appauthor=False))).absolute()  # noqa: PTH111


def prepare(folder: Path | None) -> Path:
    """Locate it, and make it if need be."""
    folder = locate(folder)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError as error:
        raise StartError(f"{folder} is a file, where Gearwear needs a folder.") from error
    except OSError as error:
        raise WriteError(f"Cannot make the folder {folder}: {writing.cause_of(error)}.") from error
    return folder


def require_room(folder: Path) -> None:
    """Raise, with the cause, unless files can be written in the folder. On Windows only a trial tells."""
    try:
        with writing.scratch(folder, private=True) as work:
            (work / "trial").write_bytes(os.urandom(_ROOM_TO_START))
    except OSError as error:
        raise WriteError(f"Cannot write in {folder}: {writing.cause_of(error)}.") from error


def is_in_use(folder: Path) -> bool:
    """Whether a server or a command has the folder."""
    return locks.is_held(folder / LOCK)


@contextmanager
def using(folder: Path) -> Iterator[None]:
    """Have the folder to write in, and keep other servers and commands from doing so."""
    in_use = FolderInUseError(f"Another Gearwear is already using {folder}. Use that one, or stop it first.")
    if is_in_use(folder):
        raise in_use
    require_room(folder)
    writing.require_writable(folder / LOCK)
    with ExitStack() as stack:
        try:
            # The wait outlasts another process's `is_in_use`.
            stack.enter_context(locks.holding(folder / LOCK, wait_seconds=1))
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise in_use from error
            raise StartError(
                f"{folder / LOCK} cannot be locked ({error}). Delete it, and try again."
            ) from error
        yield


def admin_token(folder: Path) -> str:
    """The server's own token, which is made if there is none."""
    if not (token := existing_token(folder)):
        token = token_urlsafe(24)
        writing.write_file(folder / TOKEN, token.encode(), private=True)
    return token


def existing_token(folder: Path) -> str:
    """The server's own token, or an empty string if there is none."""
    if preset := os.environ.get("GEARWEAR_TOKEN", "").strip():
        return preset
    file = folder / TOKEN
    writing.make_private(file)
    try:
        return file.read_text("utf-8-sig").strip()
    except FileNotFoundError:
        return ""
    except (OSError, UnicodeError) as error:
        raise StartError(f"{file} cannot be read ({error}). Delete it to get a new token.") from error


def note_address(folder: Path, url: str) -> None:
    """Leave word for the commands of where the folder's server listens."""
    writing.write_file(folder / ADDRESS, url.encode(), private=False)


def address(folder: Path) -> str:
    """Where the folder's server last listened."""
    try:
        return (folder / ADDRESS).read_text("utf-8")
    except (OSError, UnicodeError) as error:
        raise StartError(f"Another Gearwear command is using {folder}. Try again when it is done.") from error

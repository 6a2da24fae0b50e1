"""The data folder, and the admin token that is kept in it."""

import os
from contextlib import suppress
from pathlib import Path
from secrets import token_urlsafe

from platformdirs import user_data_path

from gearwear_server.errors import StartError


def locate(folder: Path | None) -> Path:
    """The chosen folder, or the usual one for this system."""
    # Windows shells leave a ~ as it is. Path.expanduser would raise for an unknown ~user.
    return Path(os.path.expanduser(folder or user_data_path("gearwear", appauthor=False))).absolute()  # noqa: PTH111


def prepare(folder: Path | None) -> Path:
    """Locate it, and make it if need be."""
    folder = locate(folder)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StartError(f"{folder} cannot be the data folder: {error.strerror}.") from error
    return folder


def admin_token(folder: Path) -> str:
    if preset := os.environ.get("GEARWEAR_TOKEN", "").strip():
        return preset
    file = folder / "token"
    try:
        file.touch(mode=0o600)
        if file.stat().st_mode & 0o077:  # As when it was copied from another computer.
            with suppress(OSError):  # Some drives have no permissions to set.
                file.chmod(0o600)
        token = file.read_text("utf-8-sig").strip()
        if not token:
            token = token_urlsafe(24)
            file.write_text(token, "utf-8")
    except (OSError, UnicodeError) as error:
        raise StartError(f"{file} cannot be used ({error}). Delete it to get a new token.") from error
    return token


def note_address(folder: Path, url: str) -> None:
    """Leave word for the commands of where the folder's server listens."""
    try:
        (folder / "address").write_text(url, "utf-8")
    except OSError as error:
        raise StartError(f"Gearwear cannot write in {folder} ({error.strerror}).") from error


def address(folder: Path) -> str:
    try:
        return (folder / "address").read_text("utf-8")
    except (OSError, UnicodeError) as error:
        raise StartError(f"Another Gearwear command is using {folder}. Try again when it is done.") from error

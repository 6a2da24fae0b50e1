"""Where the files that ship with the server are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def foundry_module() -> Path:
    """The folder that holds the Foundry module's module.json."""
    bundled = _PACKAGE / "bundled" / "foundry-module"
    # Only a wheel has the bundled copy. A checkout uses its own, so that edits show at once.
    return bundled if bundled.is_dir() else _PACKAGE.parent.parent / "foundry-module"

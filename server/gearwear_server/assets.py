"""Where the files that ship with the server are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def foundry_module() -> Path:
    """The folder that holds the Foundry module's module.json."""
    return _shipped("foundry-module")


def roll20_bridge() -> Path:
    """The folder that holds the source of the Mod script and the extension."""
    return _shipped("adapters/roll20-bridge")


def _shipped(folder: str) -> Path:
    bundled = _PACKAGE / "bundled" / folder
    # Only a wheel has the bundled copy. A checkout uses its own, so that edits show at once.
    return bundled if bundled.is_dir() else _PACKAGE.parent.parent / folder

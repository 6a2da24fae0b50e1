"""Where the files that ship with the server are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def foundry_module() -> Path:
    """The folder of the built Foundry module, with its module.json."""
    return _shipped("build/foundry-module")


def workshop_page() -> Path:
    """The folder of the built Workshop page, with its index.html."""
    return _shipped("build/workshop")


def roll20_bridge() -> Path:
    """The folder that holds the source of the Mod script and the extension."""
    return _shipped("adapters/roll20-bridge")


def _shipped(folder: str) -> Path:
    bundled = _PACKAGE / "bundled" / folder
    # Only a wheel has the bundled copy. A checkout uses its own files, which `make` builds.
    return bundled if bundled.is_dir() else _PACKAGE.parent.parent / folder

"""What each request does, by subject. Importing a module here registers its handlers."""

from gearwear_server.engine.handlers import (
    clock,
    copies,
    downtime,
    files,
    gear,
    history,
    identity,
    mirrors,
    play,
    rules,
    setup,
    undo,
)
from gearwear_server.engine.handlers.registry import CHANGERS, READERS

__all__ = [
    "CHANGERS",
    "READERS",
    "clock",
    "copies",
    "downtime",
    "files",
    "gear",
    "history",
    "identity",
    "mirrors",
    "play",
    "rules",
    "setup",
    "undo",
]

"""What each request does, by subject. Importing a module here registers its handlers."""

from gearwear_server.engine.handlers import (  # noqa: F401
    clock,
    copies,
    downtime,
    files,
    gear,
    history,
    identity,
    mirrors,
    play,
    restore,
    rules,
    session,
    setup,
    undo,
)

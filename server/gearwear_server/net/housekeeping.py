"""What a running server does by the clock."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from gearwear_server.net.service import Service
from gearwear_server.protocol.errors import InternalError, StartError
from gearwear_server.storage import backups
from gearwear_server.storage.store import Store

QUIET_SECONDS = 1
FIRST_ROUND_SECONDS = 60
"""A GM who has just started the server is waiting for it."""
ROUND_SECONDS = 15 * 60

logger = logging.getLogger(__name__)


async def run(store: Store, service: Service, data: Path) -> None:
    """Look after a data folder until cancelled."""
    await asyncio.gather(_empty_log_when_quiet(store), _make_rounds(store, service, data))


async def _empty_log_when_quiet(store: Store) -> None:
    """Keep the store whole in its one file, which is all that a GM who copies it by hand may take."""
    earlier = None
    while True:
        changes = store.database.connection.total_changes
        if changes == earlier:
            store.empty_log()
        earlier = changes
        await asyncio.sleep(QUIET_SECONDS)


async def _make_rounds(store: Store, service: Service, data: Path) -> None:
    restores = StalledRestores(store)
    await asyncio.sleep(FIRST_ROUND_SECONDS)
    while True:
        with suppress(InternalError):  # It has been logged, and the next round tries again.
            await service.durably(restores.drop)
        try:
            await asyncio.to_thread(backups.rotate, data)
        except (StartError, OSError) as error:
            logger.warning("No backup was made. %s Play goes on.", error)
        await asyncio.sleep(ROUND_SECONDS)


class StalledRestores:
    """Finds restores whose client has gone, by their having got no further since the last look."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._progress: dict[str, tuple[int, int]] = {}

    def drop(self) -> None:
        """Erase the parts of each that has stalled."""
        earlier, self._progress = self._progress, {}
        for journal in self._store.staged():
            progress = len(journal.cells()), journal.length()
            if earlier.get(journal.world) == progress:
                journal.erase()
            else:
                self._progress[journal.world] = progress

"""What a running server does by the clock."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from pathlib import Path

from gearwear_server.net.host import Host
from gearwear_server.storage import backups
from gearwear_server.storage.errors import StartError
from gearwear_server.storage.store import Store

QUIET_SECONDS = 1
FIRST_ROUND_SECONDS = 60
"""A GM who has just started the server is waiting for it."""
ROUND_SECONDS = 15 * 60

logger = logging.getLogger(__name__)


async def run(host: Host, data: Path) -> None:
    """Look after a data folder until cancelled."""
    await asyncio.gather(_empty_log_when_quiet(host.store), _make_rounds(host, data))


async def _empty_log_when_quiet(store: Store) -> None:
    """Keep the store whole in its one file, which is all that a GM who copies it by hand may take."""
    earlier = None
    while True:
        changes = store.connection.total_changes
        if changes == earlier:
            store.empty_log()
        earlier = changes
        await asyncio.sleep(QUIET_SECONDS)


async def _make_rounds(host: Host, data: Path) -> None:
    restores = StalledRestores(host)
    await asyncio.sleep(FIRST_ROUND_SECONDS)
    while True:
        with suppress(sqlite3.Error):  # As on a full disk. The next round tries again.
            await restores.drop()
        try:
            await asyncio.to_thread(backups.rotate, data)
        except (StartError, OSError) as error:
            logger.warning("No backup was made. %s Play goes on.", error)
        await asyncio.sleep(ROUND_SECONDS)


class StalledRestores:
    """Finds restores whose client has gone, by their having got no further since the last look."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._sizes: dict[str, tuple[int, int]] = {}

    async def drop(self) -> None:
        """Erase the parts of each that has stalled."""
        reader, earlier = self._host.store.reader, self._sizes
        self._sizes = {name: reader.journal(name).size() for name in reader.staged()}
        for name, size in self._sizes.items():
            if earlier.get(name) == size:
                await self._host.drop_restore(name)

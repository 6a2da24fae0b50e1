"""Spots resent requests while a commit is under way. One query answers a whole turn of the event loop."""

import asyncio
import sqlite3

from gearwear_server.storage.busy import BusyDatabase
from gearwear_server.storage.database import Key


class Repeats:
    def __init__(self, database: BusyDatabase) -> None:
        self._database = database
        self._asked: dict[Key, asyncio.Future[bool]] = {}

    async def rules_out(self, key: Key) -> bool:
        """Whether this id is surely new. If not, the journal must be asked. Hold the world's turn."""
        if not self._database.is_committing:
            return False
        loop = asyncio.get_running_loop()
        if not self._asked:
            loop.call_soon(self._answer)
        self._asked[key] = loop.create_future()
        return await self._asked[key]

    def _answer(self) -> None:
        asked, self._asked = self._asked, {}
        try:
            taken = self._database.taken([*asked])
        except sqlite3.Error:
            taken = set(asked)  # Each will meet the fault in the journal, and report it.
        for key, answer in asked.items():
            if not answer.cancelled():
                answer.set_result(key not in taken)

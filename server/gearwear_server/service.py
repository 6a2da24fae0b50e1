"""Runs requests against worlds, and lets no answer out before the store has committed.

A change is applied in memory and written at once, so the next can build on it. All that is written
in one turn of the event loop shares a commit. If that fails, memory is thrown away and read again.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from gearwear_server import roll20  # noqa: F401  (It registers its requests.)
from gearwear_server.audience import Audience, Listener
from gearwear_server.change import Change
from gearwear_server.errors import ConflictError, InternalError
from gearwear_server.frames import Message
from gearwear_server.handlers import CHANGERS, READERS
from gearwear_server.handlers.registry import Deferred
from gearwear_server.handlers.setup import list_items
from gearwear_server.journal import Journal
from gearwear_server.protocol import List, Request, Restore, Subscribe
from gearwear_server.restoring import restore
from gearwear_server.store import Store
from gearwear_server.world import World

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Table:
    """A world that someone is connected to."""

    name: str
    journal: Journal
    audience: Audience = field(default_factory=Audience)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    seated: int = 0
    loaded: World | None = None

    @property
    def world(self) -> World:
        if self.loaded is None:
            self.loaded = World(self.journal.cells())
        return self.loaded


@dataclass
class _Batch:
    failure: asyncio.Future[str | None]
    announcements: list[Callable[[], None]] = field(default_factory=list)


class Service:
    def __init__(self, store: Store, random: Random) -> None:
        self._store = store
        self._random = random
        self._tables: dict[str, Table] = {}
        self._batch: _Batch | None = None

    def worlds(self) -> list[str]:
        return self._store.worlds()

    async def sit(self, world: str) -> Table:
        journal = self._store.journal(world)
        if world not in self._tables:
            try:
                journal.create()
            except sqlite3.Error as error:
                raise self._abandon(error) from error
            await self._committed()
        table = self._tables.setdefault(world, Table(world, journal))
        table.seated += 1
        return table

    def leave(self, table: Table, listener: Listener) -> None:
        table.audience.leave(listener)
        table.seated -= 1
        if not table.seated:
            del self._tables[table.name]

    async def subscribe(self, table: Table, listener: Listener, request: Subscribe) -> Message:
        # Joining takes its place among the announcements, so each change is in the list or is pushed.
        reply = list_items(table.world, table.journal, List(id=request.id))
        await self._committed(lambda: table.audience.join(listener, lease=request.lease))
        return {**reply, "lease": table.audience.holder is listener}

    async def execute(self, table: Table, request: Request, fingerprint: bytes) -> Message:
        announce: Callable[[], None] | None = None
        answer: Message | Deferred
        try:
            async with table.turn:
                if isinstance(request, Restore):
                    answer = restore(self._store, table.name, request)
                    if request.last:
                        table.loaded, announce = None, table.audience.dismiss
                elif reader := READERS.get(type(request)):
                    answer = reader(table.world, table.journal, request)
                else:
                    reply, news = await self._change(table, request, fingerprint)
                    answer = reply
                    if news:
                        announce = lambda: table.audience.tell({"type": "changed", **reply})  # noqa: E731
        except sqlite3.Error as error:
            raise self._abandon(error) from error
        finally:
            # A refusal, too, tells of a state.
            await self._committed(announce)
        return await asyncio.to_thread(answer) if callable(answer) else answer

    async def _change(self, table: Table, request: Request, fingerprint: bytes) -> tuple[Message, bool]:
        """The reply, and whether the world is any different."""
        if earlier := table.journal.find(request.id):
            if earlier.fingerprint != fingerprint:
                raise ConflictError(f"The id {request.id!r} was used for another request.", repeated=True)
            return earlier.reply, False

        handler, world = CHANGERS[type(request)], table.world
        change = Change(world, table.journal, request, self._random)

        def work() -> Message:
            handler.run(change, request)
            return change.reply()

        reply = await asyncio.to_thread(work) if handler.slow else work()
        if world is not table.loaded:
            raise InternalError("An earlier change could not be saved, so nor was this one.", retry=True)
        if change.cells or handler.remember_idle:
            try:
                change.record(fingerprint, reply)
            except Exception as error:  # Whatever it was, half an entry may have been written.
                raise self._abandon(error) from error
        return reply, bool(change.cells)

    async def _committed(self, announce: Callable[[], None] | None = None) -> None:
        if self._batch is None:
            if not self._store.unsaved:
                return announce() if announce else None
            loop = asyncio.get_running_loop()
            self._batch = _Batch(loop.create_future())
            loop.call_soon(self._commit, self._batch)
        if announce:
            self._batch.announcements.append(announce)
        if failure := await asyncio.shield(self._batch.failure):
            raise InternalError(failure, retry=True)
        return None

    def _commit(self, batch: _Batch) -> None:
        if batch is not self._batch:
            return
        try:
            self._store.commit()
        except sqlite3.Error as error:
            self._abandon(error)
            return
        self._batch = None
        batch.failure.set_result(None)
        for announce in batch.announcements:
            announce()

    def _abandon(self, error: Exception) -> InternalError:
        """Give up all that is not committed, and fail everyone who waits for it."""
        logger.error("The store could not be written: %s", error)
        failure = f"Gearwear could not save ({error}), so nothing was changed. Is its disk full?"
        for table in self._tables.values():
            table.loaded = None
        if self._batch:
            self._batch.failure.set_result(failure)
            self._batch = None
        self._store.rollback()
        return InternalError(failure, retry=True)

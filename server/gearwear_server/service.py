"""Runs requests against worlds, and lets no answer out before the store has committed.

A change is applied in memory and written at once, so the next can build on it. All that is written
within a few turns of the event loop shares a commit. If that fails, memory is thrown away and read again.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import TypeVar

from gearwear_server import roll20  # noqa: F401  (It registers its requests.)
from gearwear_server.audience import Audience, Listener
from gearwear_server.change import Change
from gearwear_server.database import Draft
from gearwear_server.errors import ConflictError, InternalError, TooLargeError
from gearwear_server.frames import Message
from gearwear_server.handlers import CHANGERS, READERS
from gearwear_server.handlers.registry import Deferred
from gearwear_server.journal import Journal, unpacked
from gearwear_server.protocol import List, Request, Restore, Subscribe
from gearwear_server.restoring import restore
from gearwear_server.store import Store, worlds_in
from gearwear_server.world import World

MOST_CELLS = 300_000
_GATHERING_TURNS = 3

ResultT = TypeVar("ResultT")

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


@dataclass
class _Batch:
    waiting: list[asyncio.Future[str | None]] = field(default_factory=list)
    announcements: list[Callable[[], None]] = field(default_factory=list)

    def release(self, failure: str | None) -> None:
        for waiter in self.waiting:
            if not waiter.cancelled():
                waiter.set_result(failure)


class Service:
    def __init__(self, store: Store, random: Random) -> None:
        self._store = store
        self.database = store.database
        self._random = random
        self._tables: dict[str, Table] = {}
        self._batch: _Batch | None = None

    def worlds(self) -> list[str]:
        return worlds_in(self.database.connection)

    async def sit(self, world: str) -> Table:
        journal = self._store.journal(world)
        if world not in self._tables:
            await self.durably(lambda: None if journal.exists() else journal.create())
        table = self._tables.setdefault(world, Table(world, journal))
        table.seated += 1
        return table

    def leave(self, table: Table, listener: Listener) -> None:
        table.audience.leave(listener)
        table.seated -= 1
        if not table.seated:
            del self._tables[table.name]

    async def durably(self, work: Callable[[], ResultT]) -> ResultT:
        """Do something to the store that is no world's change, and wait until it is saved."""
        try:
            return work()
        except sqlite3.Error as error:
            raise self._abandon(error) from error
        finally:
            await self._committed()

    async def subscribe(self, table: Table, listener: Listener, request: Subscribe) -> Message:
        holds_lease = False

        def join() -> None:
            nonlocal holds_lease
            table.audience.join(listener, lease=request.lease)
            holds_lease = table.audience.holder is listener

        # Joining takes its place among the announcements, so each change is in the list or is pushed.
        listing = await self.execute(table, List(id=request.id), b"", join)
        return {**listing, "lease": holds_lease}

    async def execute(
        self, table: Table, request: Request, fingerprint: bytes, announce: Callable[[], None] | None = None
    ) -> Message:
        answer: Message | Deferred
        try:
            async with table.turn:
                if isinstance(request, Restore):
                    answer = restore(self._store, table.name, request)
                    if request.last:
                        table.loaded, announce = None, table.audience.dismiss
                elif reader := READERS.get(type(request)):
                    answer = reader(table.loaded or await self._load(table), table.journal, request)
                else:
                    answer, news = await self._change(table, request, fingerprint)
                    if news and table.audience:
                        announce = partial(table.audience.tell, {"type": "changed", **answer})
        except sqlite3.Error as error:
            raise self._abandon(error) from error
        finally:
            # A refusal, too, tells of a state.
            await self._committed(announce)
        return await asyncio.to_thread(answer) if callable(answer) else answer

    async def _load(self, table: Table) -> World:
        await self._committed()  # So that what is read here cannot be rolled back meanwhile.
        rows = table.journal.packed_cells()
        table.loaded = await asyncio.to_thread(lambda: World(unpacked(rows)))
        return table.loaded

    async def _change(self, table: Table, request: Request, fingerprint: bytes) -> tuple[Message, bool]:
        """The reply, and whether the world is any different."""
        world = table.loaded or await self._load(table)
        if earlier := table.journal.find(request.id):
            if earlier.fingerprint != fingerprint:
                raise ConflictError(f"The id {request.id!r} was used for another request.", repeated=True)
            return earlier.reply, False

        handler = CHANGERS[type(request)]
        change = Change(world, table.journal, request, self._random)

        def work() -> tuple[Message, Draft]:
            handler.run(change, request)
            reply = change.reply()
            return reply, change.draft(fingerprint, reply)

        reply, draft = await asyncio.to_thread(work) if handler.is_slow(request) else work()
        if (
            len(world.cells) + len(change.cells) > MOST_CELLS
            and len(world.cells.keys() | change.cells) > MOST_CELLS
        ):
            raise TooLargeError(f"A world may hold about {MOST_CELLS // 3:,} items, archived ones included.")
        if world is not table.loaded:
            raise InternalError("An earlier change could not be saved, so nor was this one.", retry=True)
        if change.cells or handler.remember_idle:
            try:
                change.record(draft)
            except Exception as error:  # Whatever it was, half an entry may have been written.
                raise self._abandon(error) from error
        return reply, bool(change.cells)

    async def _committed(self, announce: Callable[[], None] | None = None) -> None:
        if self._batch is None:
            if not self.database.unsaved:
                return announce() if announce else None
            self._batch = _Batch()
            asyncio.get_running_loop().call_soon(self._commit, self._batch)
        if announce:
            self._batch.announcements.append(announce)
        outcome: asyncio.Future[str | None] = asyncio.Future()
        self._batch.waiting.append(outcome)
        if failure := await outcome:
            raise InternalError(failure, retry=True)
        return None

    def _commit(self, batch: _Batch, turns: int = _GATHERING_TURNS) -> None:
        if batch is not self._batch:
            return
        if turns and len(batch.waiting) > 1:  # Under load, more are on their way, and may as well share.
            asyncio.get_running_loop().call_soon(self._commit, batch, turns - 1)
            return
        try:
            self.database.commit()
        except sqlite3.Error as error:
            self._abandon(error)
            return
        self._batch = None
        batch.release(None)
        for announce in batch.announcements:
            announce()

    def _abandon(self, error: Exception) -> InternalError:
        """Give up all that is not committed, and fail everyone who waits for it."""
        logger.error("The store could not be written: %s", error)
        is_damaged = type(error) is sqlite3.DatabaseError
        advice = 'Run "gearwear check".' if is_damaged else "Is its disk full?"
        failure = f"Gearwear could not save ({error}), so nothing was changed. {advice}"
        for table in self._tables.values():
            table.loaded = None
        if self._batch:
            self._batch.release(failure)
            self._batch = None
        self.database.rollback()
        return InternalError(failure, retry=True)

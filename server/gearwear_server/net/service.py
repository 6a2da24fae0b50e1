"""Runs requests against worlds, and lets no answer out before the store has committed.

A change is applied in memory and written at once, so the next can build on it. If the commit then fails,
memory is thrown away and read again.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import TypeVar

from gearwear_server.engine import roll20  # noqa: F401  (It registers its requests.)
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers import CHANGERS, READERS
from gearwear_server.engine.handlers.registry import Deferred
from gearwear_server.engine.world import World
from gearwear_server.net.audience import Audience, Listener
from gearwear_server.net.repeats import Repeats
from gearwear_server.net.saver import Saver
from gearwear_server.protocol import List, Request, Restore, Subscribe
from gearwear_server.protocol.errors import ConflictError, InternalError, TooLargeError
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.database import Draft
from gearwear_server.storage.journal import Journal
from gearwear_server.storage.restoring import restore
from gearwear_server.storage.store import Store, worlds_in

MOST_CELLS = 300_000

ResultT = TypeVar("ResultT")


@dataclass(eq=False)
class Table:
    """A world that someone is connected to."""

    name: str
    journal: Journal
    audience: Audience = field(default_factory=Audience)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    seated: int = 0
    loaded: World | None = None


class Service:
    def __init__(self, store: Store, random: Random) -> None:
        self._store = store
        self.database = store.database
        self._random = random
        self._tables: dict[str, Table] = {}
        self._saver = Saver(store.database, self._forget)
        self._repeats = Repeats(store.database)

    def worlds(self) -> list[str]:
        return worlds_in(self.database)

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
            raise self._saver.abandon(error) from error
        finally:
            await self._saver.saved()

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
            raise self._saver.abandon(error) from error
        finally:
            # A refusal, too, tells of a state.
            await self._saver.saved(announce)
        return await asyncio.to_thread(answer) if callable(answer) else answer

    async def _load(self, table: Table) -> World:
        table.loaded = await self._aside(table, lambda journal: World(journal.cells()))
        return table.loaded

    async def _aside(self, table: Table, work: Callable[[Journal], ResultT]) -> ResultT:
        """On a thread, while other tables play on. This one's turn is held, so its journal stands still."""
        await self._saver.saved()

        def run() -> ResultT:
            with self._store.snapshot(table.name) as journal:
                return work(journal)

        return await asyncio.to_thread(run)

    async def _change(self, table: Table, request: Request, fingerprint: bytes) -> tuple[Message, bool]:
        """The reply, and whether the world is any different."""
        world = table.loaded or await self._load(table)
        is_new = await self._repeats.rules_out((table.name, request.id))
        if not is_new and (earlier := table.journal.find(request.id)):
            if earlier.fingerprint != fingerprint:
                raise ConflictError(f"The id {request.id!r} was used for another request.", repeated=True)
            return earlier.reply, False

        handler = CHANGERS[type(request)]

        def work(journal: Journal) -> tuple[Change, Message, Draft]:
            change = Change(world, journal, request, self._random)
            handler.run(change, request)
            reply = change.reply()
            return change, reply, change.draft(fingerprint, reply)

        change, reply, draft = (
            await self._aside(table, work) if handler.is_slow(request) else work(table.journal)
        )
        if (
            len(world.cells) + len(change.cells) > MOST_CELLS
            and len(world.cells.keys() | change.cells) > MOST_CELLS
        ):
            raise TooLargeError(f"A world may hold about {MOST_CELLS // 3:,} items, archived ones included.")
        if world is not table.loaded:
            raise InternalError("An earlier change could not be saved, so nor was this one.", retry=True)
        if change.cells or handler.remember_idle:
            try:
                change.record(table.journal, draft)
            except Exception as error:  # Whatever it was, half an entry may have been written.
                raise self._saver.abandon(error) from error
        return reply, bool(change.cells)

    def _forget(self) -> None:
        for table in self._tables.values():
            table.loaded = None

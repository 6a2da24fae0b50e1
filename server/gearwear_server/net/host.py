"""The server as the engine's host: it runs each world's requests in order, and saves before it tells."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from time import time
from typing import Any

from gearwear_server.engine.context import NeedsTimeError, Result, Session
from gearwear_server.engine.core import Engine
from gearwear_server.engine.handlers.session import digest
from gearwear_server.engine.journal import STAGED
from gearwear_server.engine.writes import EraseWorld, RemoveToken, RenameWorld
from gearwear_server.net.group_commit import GroupCommit
from gearwear_server.net.limits import RateLimit, Strangers
from gearwear_server.net.subscribers import Client, Subscribers
from gearwear_server.protocol.base import Request
from gearwear_server.protocol.errors import InternalError
from gearwear_server.protocol.messages import Say
from gearwear_server.storage.store import Store

Reply = Mapping[str, Any]

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class _OpenWorld:
    """A world that someone is connected to."""

    clients: set[Client] = field(default_factory=set)
    subscribers: Subscribers = field(default_factory=Subscribers)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held until a request's writes are on disk, so that the next one reads only what is durable."""


class Host:
    """Serves the requests of any number of clients from one store."""

    def __init__(self, store: Store, admin_token: str, random: Random) -> None:
        self.store = store
        self._admin_digest = digest(admin_token)
        self._engine = Engine(random)
        self._commits = GroupCommit(store)
        self._clients: set[Client] = set()
        self._strangers = Strangers()
        self._worlds: dict[str | None, _OpenWorld] = {}
        self._rates: dict[str, RateLimit] = defaultdict(RateLimit)
        # One thread, since more would finish no sooner and each would take the interpreter from every shot.
        self._calculator = ThreadPoolExecutor(1)

    def connect(self, client: Client) -> Session:
        """Take in a new client. Returns its session."""
        self._clients.add(client)
        self._strangers.add(client)
        return Session(self._admin_digest)

    def disconnect(self, client: Client) -> None:
        """Forget a client, and its world if nobody else is in it."""
        self._clients.discard(client)
        self._strangers.discard(client)
        name = client.session.world
        if name and (world := self._worlds.get(name)):
            world.subscribers.remove(client)
            world.clients.discard(client)
            if not world.clients:
                del self._worlds[name]
                self._engine.unload(name)

    async def serve(self, client: Client, request: Request, fingerprint: bytes) -> Reply:
        """Run a request to its end. Returns its reply, or raises `RefusedError`."""
        session = client.session
        if session.login and session.login.token:
            self._rates[session.login.token.id].spend()
        world = self._worlds.get(session.world) or _OpenWorld()
        async with world.lock:
            try:
                result = await self._answer(session, request, fingerprint)
                if result.writes:
                    await self._commits.save(result.writes)
            except sqlite3.Error as error:
                raise _not_saved(error) from error
            self._engine.apply(session, result)
            reply: Reply | Callable[[], Reply] = self._announce(client, world, result)
        if callable(reply):
            reply = await asyncio.get_running_loop().run_in_executor(self._calculator, reply)
        return reply

    async def drop_restore(self, staged: str) -> None:
        """Erase the parts of a restore, unless a request in its world is running."""
        world = self._worlds.get(staged.removeprefix(STAGED)) or _OpenWorld()
        if not world.lock.locked():
            async with world.lock:
                await self._commits.save([EraseWorld(staged)])

    async def _answer(self, session: Session, request: Request, fingerprint: bytes) -> Result[Any]:
        """Ask the engine at once or, if that would hold up other tables, on a thread."""
        try:
            return self._engine.answer(self.store.reader, session, request, fingerprint, time(), at_once=True)
        except NeedsTimeError:
            pass

        def answer() -> Result[Any]:
            with self.store.reading() as reader:
                return self._engine.answer(reader, session, request, fingerprint, time())

        return await asyncio.to_thread(answer)

    def _announce(self, client: Client, world: _OpenWorld, result: Result[Any]) -> Any:
        """Let a stored result take effect on the connections. Returns its reply."""
        if result.login:
            self._strangers.discard(client)
            if result.login.world:
                self._worlds.setdefault(result.login.world, world).clients.add(client)
        if result.news:
            world.subscribers.tell(result.news)
        for write in result.writes:
            if isinstance(write, RenameWorld):  # Another world has taken this one's place.
                world.subscribers.drop_all()
            elif isinstance(write, RemoveToken):
                self._drop_holders(write)
        if result.subscription:
            holds_lease = world.subscribers.add(client, wants_lease=result.subscription.lease)
            return {**result.reply, "lease": holds_lease}  # type: ignore[dict-item]
        return result.reply

    def _drop_holders(self, revoked: RemoveToken) -> None:
        self._rates.pop(revoked.token.id, None)
        for client in self._clients:
            if client.session.login and client.session.login.token == revoked.token:
                client.drop()


def _not_saved(error: sqlite3.Error) -> InternalError:
    logger.error("The store could not be written: %s", error)
    is_damaged = type(error) is sqlite3.DatabaseError
    message = Say.store_damaged if is_damaged else Say.not_saved
    return InternalError(message(cause=str(error)), retry=True)

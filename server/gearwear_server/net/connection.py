"""One client: its frames in, in order, and its replies and pushes out."""

import asyncio
import logging
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from gearwear_rules.errors import InvalidError, RefusedError
from gearwear_server import protocol
from gearwear_server.net import access
from gearwear_server.net.access import Gate, Key
from gearwear_server.net.service import Service, Table
from gearwear_server.protocol import (
    AdminRequest,
    Fragment,
    Grant,
    Grants,
    Hello,
    Request,
    Revoke,
    Subscribe,
    frames,
)
from gearwear_server.protocol.errors import DetailedError, InternalError, TooLargeError, UnauthorizedError
from gearwear_server.protocol.frames import Message

MOST_UNREAD = 1000
MOST_UNREAD_ITEMS = 50_000
MOST_JOINED_BYTES = 1024**3
_LARGE = 100_000

logger = logging.getLogger(__name__)


class Connection:
    def __init__(self, socket: ServerConnection, service: Service, gate: Gate) -> None:
        self._socket = socket
        self._service = service
        self._gate = gate
        self._key: Key | None = None
        self._table: Table | None = None
        self._fragments: list[str] = []
        self._push_binary = False
        self._pushes: asyncio.Queue[Message] = asyncio.Queue()
        self._unread_items = 0
        self._pusher: asyncio.Task[None] | None = None

    async def run(self) -> None:
        self._gate.arrive(self)
        try:
            with suppress(ConnectionClosed, TimeoutError):
                async with asyncio.timeout(access.HELLO_SECONDS):
                    for _ in range(access.MOST_WRONG_HELLOS):
                        await self._serve(await self._socket.recv())
                        if self._key:
                            break
                while self._key:
                    await self._serve(await self._socket.recv())
        finally:
            self._gate.forget(self)
            if self._pusher:
                self._pusher.cancel()
            if self._table:
                self._service.leave(self._table, self)

    def push(self, message: Message) -> None:
        if self._pushes.qsize() >= MOST_UNREAD or self._unread_items > MOST_UNREAD_ITEMS:
            self.drop()  # It has stopped reading.
        else:
            self._unread_items += len(message.get("items", ()))
            self._pushes.put_nowait(message)

    def drop(self) -> None:
        self._key = None  # What it has sent already must not be served either.
        self._socket.transport.abort()

    async def _serve(self, frame: str | bytes) -> None:
        binary = isinstance(frame, bytes)
        request_id = None
        try:
            message = frames.decode(frame)
            if isinstance(message.get("id"), str):
                request_id = message["id"][: protocol.LONGEST_ID]
            if message.get("type") != "hello" and not (self._table and self._key):
                raise UnauthorizedError("Say hello first, with the token and a world.")
            if self._key:
                self._key.spend()
            request, fingerprint = (
                await asyncio.to_thread(_read, message) if len(frame) > _LARGE else _read(message)
            )
            reply = await _encode(
                {"id": request_id, "ok": True, **await self._answer(request, fingerprint, binary)}, binary
            )
        except RefusedError as refusal:
            reply = frames.encode(_refusal(request_id, refusal), binary=binary)
        except Exception:  # A fault in one rule set or adapter fails one request.
            logger.exception("A request failed.")
            fault = InternalError("Gearwear hit a fault, and changed nothing. Its window says more.")
            reply = frames.encode(_refusal(request_id, fault), binary=binary)
        await self._socket.send(reply, text=not binary)

    async def _answer(self, request: Request, fingerprint: bytes, binary: bool) -> Message:
        if isinstance(request, Hello):
            return await self._hello(request)
        assert self._table is not None
        if isinstance(request, AdminRequest):
            return await self._administer(self._table, request, fingerprint)
        if not isinstance(request, Subscribe):
            return await self._service.execute(self._table, request, fingerprint)
        reply = await self._service.subscribe(self._table, self, request)
        self._push_binary = binary
        # The task first runs once the reply is on its way, so no push overtakes it.
        self._pusher = self._pusher or asyncio.create_task(self._deliver())
        return reply

    async def _hello(self, hello: Hello) -> Message:
        key = self._gate.open(hello.token)
        if hello.protocol != protocol.VERSION:
            raise InvalidError(f"This server speaks protocol {protocol.VERSION}, not {hello.protocol}.")
        if key.world and hello.world not in (None, key.world):
            raise UnauthorizedError("That token is for another world.")
        if self._key and self._key.world != key.world:
            raise InvalidError("A connection keeps the token that it began with. Open another for that one.")
        if self._table and hello.world not in (None, self._table.name):
            raise InvalidError("A connection serves one world. Open another for that one.")
        if self._key is None:
            self._admit(key)
        if hello.world is None:
            return {
                "protocol": protocol.VERSION,
                "worlds": [key.world] if key.world else self._service.worlds(),
            }
        self._table = self._table or await self._service.sit(hello.world)
        return {"protocol": protocol.VERSION}

    def _admit(self, key: Key) -> None:
        self._key = key
        key.holders.add(self)
        self._gate.forget(self)
        # Twice the limit, so that a request somewhat past it gets an answer and not a closed socket.
        self._socket.protocol.max_message_size = 2 * frames.MAX_BYTES

    async def _administer(self, table: Table, request: AdminRequest, fingerprint: bytes) -> Message:
        if self._key is None or self._key.world:
            raise UnauthorizedError("That takes the server's own token, and not a world's.")
        gate, durably = self._gate, self._service.durably
        match request:
            case Grant():
                return await durably(lambda: gate.grant(table.name, request.label))
            case Grants():
                return await durably(lambda: gate.grants(table.name))
            case Revoke():
                return await durably(lambda: gate.revoke(table.name, request.token_id))
            case Fragment():
                whole = await self._join(request)
                return await self._service.execute(table, *whole) if whole else {}
        return await self._service.execute(table, request, fingerprint)

    async def _join(self, fragment: Fragment) -> tuple[Request, bytes] | None:
        self._fragments.append(fragment.text)
        if sum(map(len, self._fragments)) > MOST_JOINED_BYTES:
            self._fragments.clear()
            raise TooLargeError("Fragments may add up to 1 GB at most.")
        if not fragment.last:
            return None
        text, self._fragments = "".join(self._fragments), []
        whole = await asyncio.to_thread(lambda: _read(frames.decode(text, MOST_JOINED_BYTES)))
        if whole[0].type != "restore":
            raise InvalidError("Only a restore may be sent in fragments.")
        return whole

    async def _deliver(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                message = await self._pushes.get()
                self._unread_items -= len(message.get("items", ()))
                await self._socket.send(await _encode(message, self._push_binary), text=not self._push_binary)


def _read(message: Message) -> tuple[Request, bytes]:
    fingerprint = frames.fingerprint(message)  # First, since it also refuses what JSON cannot hold.
    return protocol.parse(message), fingerprint


async def _encode(message: Message, binary: bool) -> bytes:
    if frames.is_long(message):
        return await asyncio.to_thread(frames.encode_long, message, binary=binary)
    return frames.encode(message, binary=binary)


def _refusal(request_id: str | None, refusal: RefusedError) -> Message:
    details = refusal.details if isinstance(refusal, DetailedError) else {}
    return {
        "id": request_id,
        "ok": False,
        "error": {"code": refusal.code, "message": str(refusal), **details},
    }

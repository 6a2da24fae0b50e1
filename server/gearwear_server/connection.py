"""One client: its frames in, in order, and its replies and pushes out."""

import asyncio
import logging
from contextlib import suppress
from hmac import compare_digest

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from gearwear_rules.errors import InvalidError, RefusedError
from gearwear_server import frames, protocol
from gearwear_server.errors import DetailedError, InternalError, UnauthorizedError
from gearwear_server.frames import Message
from gearwear_server.protocol import Hello, Request, Subscribe
from gearwear_server.service import Service, Table

HELLO_SECONDS = 30
MOST_UNREAD = 1000

logger = logging.getLogger(__name__)


class Connection:
    def __init__(self, socket: ServerConnection, service: Service, token: str) -> None:
        self._socket = socket
        self._service = service
        self._token = token
        self._table: Table | None = None
        self._push_binary = False
        self._pushes: asyncio.Queue[Message] = asyncio.Queue(MOST_UNREAD)
        self._pusher: asyncio.Task[None] | None = None

    async def run(self) -> None:
        try:
            with suppress(ConnectionClosed, TimeoutError):
                async with asyncio.timeout(HELLO_SECONDS) as patience:
                    async for frame in self._socket:
                        await self._serve(frame)
                        if self._table and patience.when():
                            patience.reschedule(None)
        finally:
            if self._pusher:
                self._pusher.cancel()
            if self._table:
                self._service.leave(self._table, self)

    def push(self, message: Message) -> None:
        try:
            self._pushes.put_nowait(message)
        except asyncio.QueueFull:
            self.drop()  # It has stopped reading.

    def drop(self) -> None:
        self._socket.transport.abort()

    async def _serve(self, frame: str | bytes) -> None:
        binary = isinstance(frame, bytes)
        request_id = None
        try:
            message = frames.decode(frame)
            if isinstance(message.get("id"), str):
                request_id = message["id"][: protocol.LONGEST_ID]
            if self._table is None and message.get("type") != "hello":
                raise UnauthorizedError("Say hello first, with the token and a world.")
            fingerprint = frames.fingerprint(message)
            reply = {"ok": True, **await self._answer(protocol.parse(message), fingerprint, binary)}
        except RefusedError as refusal:
            reply = _refusal(refusal)
        except Exception:  # A fault in one rule set or adapter fails one request.
            logger.exception("A request failed.")
            reply = _refusal(
                InternalError("Gearwear hit a fault, and changed nothing. Its window says more.")
            )
        await self._send({"id": request_id, **reply}, binary)

    async def _answer(self, request: Request, fingerprint: bytes, binary: bool) -> Message:
        if isinstance(request, Hello):
            return await self._hello(request)
        assert self._table is not None
        if not isinstance(request, Subscribe):
            return await self._service.execute(self._table, request, fingerprint)
        reply = await self._service.subscribe(self._table, self, request)
        self._push_binary = binary
        # The task first runs once the reply is on its way, so no push overtakes it.
        self._pusher = self._pusher or asyncio.create_task(self._deliver())
        return reply

    async def _hello(self, hello: Hello) -> Message:
        if not compare_digest(hello.token.encode(), self._token.encode()):
            raise UnauthorizedError("That is not this server's token. Copy the pairing string again.")
        if hello.protocol != protocol.VERSION:
            raise InvalidError(f"This server speaks protocol {protocol.VERSION}, not {hello.protocol}.")
        if hello.world is None:
            return {"protocol": protocol.VERSION, "worlds": self._service.worlds()}
        if self._table is None:
            self._table = await self._service.sit(hello.world)
        elif self._table.name != hello.world:
            raise InvalidError("A connection serves one world. Open another for that one.")
        return {"protocol": protocol.VERSION}

    async def _deliver(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._send(await self._pushes.get(), self._push_binary)

    async def _send(self, message: Message, binary: bool) -> None:
        await self._socket.send(frames.encode(message, binary=binary), text=not binary)


def _refusal(refusal: RefusedError) -> Message:
    details = refusal.details if isinstance(refusal, DetailedError) else {}
    return {"ok": False, "error": {"code": refusal.code, "message": str(refusal), **details}}

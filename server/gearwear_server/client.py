"""How a command reaches a data folder's worlds: through its server, or one of its own if none runs."""

import json
import ssl
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from random import Random
from secrets import token_hex
from typing import Any

import msgpack
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from gearwear_rules.validation import unknown
from gearwear_server import folder, protocol
from gearwear_server.errors import FolderInUseError, StartError
from gearwear_server.frames import MAX_BYTES, Message
from gearwear_server.server import DEFAULT_HOST, listening
from gearwear_server.service import Service
from gearwear_server.store import Store


class RequestError(Exception):
    """The server said no, or could not be reached."""


class Client:
    def __init__(self, socket: ClientConnection, token: str) -> None:
        self._socket = socket
        self._token = token
        self.world = ""

    async def ask(self, request: str, /, **fields: Any) -> Message:
        try:
            frame = msgpack.packb({"id": token_hex(12), "type": request, **fields})
        except (ValueError, OverflowError) as error:
            raise RequestError(f"That holds a value that cannot be sent ({error}).") from error
        if len(frame) > MAX_BYTES and request == "restore":  # One entry can touch every item.
            text, size = json.dumps({"id": "whole", "type": request, **fields}), MAX_BYTES // 2
            for start in range(0, len(text), size):
                await self.ask("fragment", text=text[start : start + size])
            return await self.ask("fragment", text="", last=True)
        await self._socket.send(frame)
        reply: Message = msgpack.unpackb(await self._socket.recv(decode=False))
        if not reply["ok"]:
            raise RequestError(reply["error"]["message"])
        return reply

    async def enter(self, world: str | None, *, create: bool = False) -> None:
        hello = {"protocol": protocol.VERSION, "token": self._token}
        known = (await self.ask("hello", **hello))["worlds"]
        self.world = world if world and create else choose_world(world, known)
        await self.ask("hello", world=self.world, **hello)


def choose_world(world: str | None, known: list[str]) -> str:
    """Without a name, it is the only one."""
    if not known:
        raise RequestError('There is no world yet. Run "gearwear serve", and open its link to start one.')
    if world is None and len(known) > 1:
        raise RequestError(f"Name a world with --world. There are: {', '.join(known)}.")
    if world is not None and world not in known:
        raise RequestError(unknown("world", world, known))
    return world or known[0]


@asynccontextmanager
async def connected(data: Path | None) -> AsyncIterator[Client]:
    try:
        async with AsyncExitStack() as stack:
            url, token = await _server_for(folder.prepare(data), stack)
            socket = connect(
                url, proxy=None, max_size=None, ssl=_own_certificate() if url.startswith("wss") else None
            )
            yield Client(await stack.enter_async_context(socket), token)
    except (WebSocketException, ConnectionError, TimeoutError) as error:
        raise RequestError(f"The server that uses this data folder does not answer ({error}).") from error
    except StartError as error:
        raise RequestError(str(error)) from error


def _own_certificate() -> ssl.SSLContext:
    """The address is this computer's own, from its data folder, and the certificate names another."""
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


async def _server_for(data: Path, stack: AsyncExitStack) -> tuple[str, str]:
    try:
        store = stack.enter_context(closing(Store(data)))
    except FolderInUseError:
        return folder.address(data), folder.admin_token(data)
    token = token_hex(16)
    port = await stack.enter_async_context(listening(Service(store, Random()), token, DEFAULT_HOST, 0))
    return f"ws://{DEFAULT_HOST}:{port}/", token

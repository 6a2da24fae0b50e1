"""How a command reaches a data folder's worlds: through its server, or one of its own if none runs."""

import json
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from random import Random
from secrets import token_hex
from tempfile import gettempdir
from typing import Any

import msgpack
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from gearwear_rules.phrases import in_words
from gearwear_rules.validation import unknown
from gearwear_server import protocol
from gearwear_server.cli.terminal import converting
from gearwear_server.net.host import Host
from gearwear_server.net.server import DEFAULT_HOST, listening
from gearwear_server.protocol import Message
from gearwear_server.protocol.errors import UnauthorizedError
from gearwear_server.protocol.frames import MAX_BYTES
from gearwear_server.storage import backups, folder, formats, writing
from gearwear_server.storage.errors import FolderInUseError, StartError, WriteError
from gearwear_server.storage.store import Store


class RequestError(Exception):
    """The server said no, or could not be reached."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        """The protocol's error code, if it was the server that said no."""


class Client:
    """A command's connection to a server."""

    def __init__(self, socket: ClientConnection, token: str) -> None:
        self._socket = socket
        self._token = token
        self.world = ""

    async def ask(self, request: str, /, **fields: Any) -> Message:
        """Send a request, and return its reply. A refusal raises `RequestError`."""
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
            raise RequestError(reply["error"]["message"], reply["error"]["code"])
        return reply

    async def enter(self, world: str | None, *, create: bool = False) -> None:
        """Log in to a world, which must exist unless `create` is set."""
        hello = {"protocol": protocol.VERSION, "token": self._token}
        try:
            known = (await self.ask("hello", **hello))["worlds"]
        except RequestError as error:
            if error.code != UnauthorizedError.code:
                raise
            raise RequestError(
                "The running server has another token. Give GEARWEAR_TOKEN the value that the server was "
                "started with, or stop the server."
            ) from error
        self.world = world if world and create else choose_world(world, known)
        await self.ask("hello", world=self.world, **hello)


def choose_world(world: str | None, known: list[str]) -> str:
    """The world of that name among the known ones or, without a name, the only one."""
    if not known:
        raise RequestError('There is no world yet. Run "gearwear serve", and open its link to start one.')
    if world is None and len(known) > 1:
        raise RequestError(f"Name a world with --world. There are: {', '.join(known)}.")
    if world is not None and world not in known:
        raise RequestError(in_words(unknown("world", world, known)))
    return world or known[0]


@asynccontextmanager
async def connected(data: Path | None, *, read_only: bool = False) -> AsyncIterator[Client]:
    """A client of the folder's worlds. One that is `read_only` needs no right to write there, and no room."""
    try:
        async with AsyncExitStack() as stack:
            url, token = await _server_for(folder.prepare(data), stack, read_only)
            socket = connect(
                url, proxy=None, max_size=None, ssl=_own_certificate() if url.startswith("wss") else None
            )
            yield Client(await stack.enter_async_context(socket), token)
    except (WebSocketException, ConnectionError, TimeoutError) as error:
        raise RequestError(
            f"Another Gearwear is using this data folder, and does not answer ({error}). "
            "If it is a command, try again when it is done."
        ) from error
    except StartError as error:
        raise RequestError(str(error)) from error


def _own_certificate() -> ssl.SSLContext:
    """TLS that trusts any certificate, since the address is this computer's and the name is another."""
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


async def _server_for(data: Path, stack: AsyncExitStack, read_only: bool) -> tuple[str, str]:
    """The address and token of the folder's running server, or of one that lasts as long as `stack`."""
    try:
        with converting() as progress:
            store = Store(data, progress)
    except FolderInUseError:
        return folder.address(data), folder.existing_token(data) or "none"
    except WriteError:
        if not read_only:
            raise
        store = Store(stack.enter_context(_temporary_copy(data)))
    stack.callback(store.close)
    token = token_hex(16)
    port = await stack.enter_async_context(listening(Host(store, token, Random()), DEFAULT_HOST, 0))
    return f"ws://{DEFAULT_HOST}:{port}/", token


@contextmanager
def _temporary_copy(data: Path) -> Iterator[Path]:
    """A private data folder with a copy of the store, in the system's place for temporary files."""
    with ExitStack() as stack:
        with writing.explaining("a temporary copy of the store"):
            copy = stack.enter_context(writing.scratch(Path(gettempdir()), private=True))
        with formats.reading(data) as database:
            backups.copy(database, copy / formats.FILE_NAME)
        yield copy

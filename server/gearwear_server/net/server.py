"""The listening socket: the websocket at `/`, and the Workshop beside it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus
from ssl import SSLContext

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from gearwear_server.net import page
from gearwear_server.net.connection import Connection
from gearwear_server.net.host import Host
from gearwear_server.net.limits import HELLO_SECONDS, STRANGER_BYTES
from gearwear_server.storage.errors import StartError

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 7317


@asynccontextmanager
async def listening(host: Host, address: str, port: int, tls: SSLContext | None = None) -> AsyncIterator[int]:
    """Serve until the block ends. Yields the port, which the system chooses if `port` is 0."""
    with _binding(address, port):
        server = await serve(
            lambda socket: Connection(socket, host).run(),
            address,
            port,
            process_request=_http,
            ssl=tls,
            max_size=STRANGER_BYTES,
            max_queue=4,
            open_timeout=HELLO_SECONDS,
            server_header=None,
            backlog=1024,
            compression=None,
            close_timeout=2,
        )
    async with server:
        yield next(iter(server.sockets)).getsockname()[1]


async def validate_address(host: str, port: int) -> None:
    """Fail as `listening` would, before a data folder is made or converted for nothing."""
    with _binding(host, port):
        trial = await asyncio.get_running_loop().create_server(
            asyncio.Protocol, host, port, start_serving=False
        )
    trial.close()


@contextmanager
def _binding(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        # asyncio repeats the address before the cause.
        cause = (
            str(error.strerror).rpartition(": ")[2] if isinstance(error, OSError) else "that is no host name"
        )
        raise StartError(
            f"Gearwear cannot listen on {host}, port {port}: {cause}. "
            "If it is running already, use that one. Otherwise choose another --port or --host."
        ) from error


def _http(connection: ServerConnection, request: Request) -> Response | None:
    path = request.path.partition("?")[0]
    if path == "/healthz":
        return connection.respond(HTTPStatus.OK, "ok\n")
    if path == "/" and "Upgrade" in request.headers:
        return None
    return page.respond(path) or connection.respond(HTTPStatus.NOT_FOUND, "There is nothing here.\n")

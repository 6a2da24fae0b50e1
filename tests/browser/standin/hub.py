"""Plays Foundry's server: serves the page and the module, and carries the router's messages."""

import asyncio
import json
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from email.utils import formatdate
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar
from urllib.parse import parse_qs, unquote, urlsplit

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from tests.browser.standin.router import Router
from tests.browser.standin.world import World

T = TypeVar("T")

STANDIN = Path(__file__).resolve().parent
REPOSITORY = STANDIN.parents[2]
# Not `mimetypes`: on Windows it reads the registry, which often calls JavaScript plain text.
CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}


@cache
def _bundled_standin() -> bytes:
    """The stand-in's scripts as one file. A tab takes several times as long to load them one by one."""
    # Foundry names an application's hooks after its class, so names are kept.
    options = {"entryPoints": [str(STANDIN / "main.js")], "bundle": True, "format": "esm", "keepNames": True}
    script = f"require('esbuild').buildSync({json.dumps(options)})"
    return subprocess.check_output(["node", "--eval", script], cwd=REPOSITORY)


class Hub(Router):
    """A loopback server in its own thread. Reach the world from outside only through `call`."""

    def __init__(self, world: World, *, world_id: str, sheets: str, module: Path | None) -> None:
        super().__init__(world, broadcast, world_id=world_id, sheets=sheets, module=module)
        self._mounts = {"/vendor/": REPOSITORY / "node_modules" / "pixi.js" / "dist", "/": STANDIN}
        if module:
            self._mounts = {f"/modules/{self._manifest['id']}/": module, **self._mounts}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        self.port: int = next(iter(self._server.sockets)).getsockname()[1]

    def call(self, function: Callable[[], T]) -> T:
        async def run() -> T:
            return function()

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    def close(self) -> None:
        self.call(self._server.close)
        asyncio.run_coroutine_threadsafe(self._server.wait_closed(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _listen(self) -> Server:
        return await serve(
            self._attend,
            "127.0.0.1",
            0,
            process_request=self._serve_file,
            compression=None,
            max_size=None,
            ping_interval=None,
            close_timeout=1,
        )

    def _serve_file(self, connection: ServerConnection, request: Request) -> Response | None:
        path = unquote(urlsplit(request.path).path)
        if path == "/socket":
            return None
        prefix, folder = next(mount for mount in self._mounts.items() if path.startswith(mount[0]))
        file = (folder / ("index.html" if path == "/game" else path.removeprefix(prefix))).resolve()
        if not (file.is_relative_to(folder.resolve()) and file.is_file()):
            return connection.respond(HTTPStatus.NOT_FOUND, "Not found")
        body = _bundled_standin() if file == STANDIN / "main.js" else file.read_bytes()
        headers = {
            "Content-Type": CONTENT_TYPES.get(file.suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Connection": "close",
            "Date": formatdate(usegmt=True),
        }
        return Response(HTTPStatus.OK, "OK", Headers(headers), body)

    async def _attend(self, tab: ServerConnection) -> None:
        [user_id] = parse_qs(urlsplit(tab.request.path).query)["user"]
        self.connect(tab, user_id)
        try:
            with suppress(ConnectionClosed):
                async for frame in tab:
                    self.receive(tab, json.loads(frame))
        finally:
            self.disconnect(tab)

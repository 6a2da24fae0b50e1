"""Plays Foundry's server: serves the page and the module, and orders and broadcasts changes."""

import asyncio
import json
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qs, unquote, urlsplit

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from tests.browser.standin.world import Data, Refused, World

T = TypeVar("T")

STANDIN = Path(__file__).parent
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


class Hub:
    """A loopback server in its own thread. Reach the world from outside only through `call`."""

    def __init__(self, world: World, *, world_id: str, sheets: str, module: Path | None) -> None:
        self.world = world
        self.module_enabled = True
        self._about = {"worldId": world_id, "sheets": sheets}
        self._manifest = json.loads((module / "module.json").read_text(encoding="utf-8")) if module else None
        self._mounts = {"/vendor/": REPOSITORY / "node_modules" / "pixi.js" / "dist", "/": STANDIN}
        if module:
            self._mounts = {f"/modules/{self._manifest['id']}/": module, **self._mounts}
        self._tabs: dict[ServerConnection, str] = {}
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

    def perform(self, user_id: str, request: Data, tab: ServerConnection | None = None) -> Data:
        """Carry out a request and tell every tab. The asking tab's copy doubles as its reply."""
        news = {**request, "userId": user_id}
        reply = {"replyTo": news.pop("id", None)}
        match request:
            case {"type": "modify", "action": action, "kind": kind, "parent": parent}:
                news |= self.world.modify(user_id, action, kind, parent, news.pop("batch"))
            case {"type": "setting", "key": key, "value": value, "scope": scope}:
                news["slot"] = self.world.set_setting(user_id, key, value, scope)
            case {"type": "time", "seconds": seconds}:
                news["worldTime"] = self.world.advance(user_id, seconds)
        if request["type"] != "ping":
            self._send([other for other in self._tabs if other is not tab], news)
        if tab:
            self._send([tab], news | reply)
        return news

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
        body = file.read_bytes()
        headers = {
            "Content-Type": CONTENT_TYPES.get(file.suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Connection": "close",
        }
        return Response(HTTPStatus.OK, "OK", Headers(headers), body)

    async def _attend(self, tab: ServerConnection) -> None:
        [user_id] = parse_qs(urlsplit(tab.request.path).query)["user"]
        self._send(list(self._tabs), {"type": "presence", "userId": user_id, "active": True})
        self._tabs[tab] = user_id
        self._send([tab], self._welcome(user_id))
        try:
            with suppress(ConnectionClosed):
                async for frame in tab:
                    self._receive(tab, json.loads(frame))
        finally:
            del self._tabs[tab]
            if user_id not in self._tabs.values():
                self._send(list(self._tabs), {"type": "presence", "userId": user_id, "active": False})

    def _welcome(self, user_id: str) -> Data:
        return {
            "type": "welcome",
            "userId": user_id,
            "generation": self.world.generation,
            "system": self.world.system,
            "documents": self.world.documents,
            "settings": self.world.settings,
            "worldTime": self.world.time,
            "activeUsers": list(self._tabs.values()),
            "modules": [{**self._manifest, "active": self.module_enabled}] if self._manifest else [],
            **self._about,
        }

    def _receive(self, tab: ServerConnection, request: Data) -> None:
        if request["type"] == "emit":
            self._relay(tab, request)
            return
        try:
            self.perform(self._tabs[tab], request, tab)
        except Refused as refusal:
            self._send([tab], {"type": "refusal", "replyTo": request["id"], "error": str(refusal)})

    def _relay(self, sender: ServerConnection, request: Data) -> None:
        manifest = self._manifest if self._manifest and self.module_enabled else {}
        if not manifest.get("socket") or request["channel"] != f"module.{manifest['id']}":
            return
        # Only v14 is known to honor `recipients`.
        users = request.get("recipients") if self.world.generation >= 14 else None
        tabs = [tab for tab, user in self._tabs.items() if tab is not sender and (not users or user in users)]
        self._send(tabs, {**request, "userId": self._tabs[sender]})

    @staticmethod
    def _send(tabs: list[ServerConnection], message: dict[str, Any]) -> None:
        broadcast(tabs, json.dumps(message))

"""A world in the Foundry stand-in, and the people at it. See README.md in this folder."""

from copy import deepcopy
from pathlib import Path
from typing import Any, Literal

from playwright.sync_api import Browser, BrowserContext, ConsoleMessage

from tests.browser.standin.client import Client
from tests.browser.standin.hub import REPOSITORY, Hub
from tests.browser.standin.world import GAMEMASTER, OWNER, PLAYER, Data, World, find, random_id

MODULE = REPOSITORY / "build" / "foundry-module"
VIEWPORT = {"width": 1280, "height": 800}


class Table:
    """Starts with the user "GM" and an active `scene`. Users go by name, documents by UUID."""

    def __init__(
        self,
        browser: Browser,
        *,
        generation: Literal[13, 14] = 13,
        system: str = "dnd5e",
        sheets: Literal["V1", "V2"] = "V2",
        module: Path | None = MODULE,
        world_id: str = "test-world",
    ) -> None:
        self._browser = browser
        self._contexts: list[BrowserContext] = []
        self._clients: list[Client] = []
        self._problems: list[str] = []
        self._world = World(generation, system)
        self.users = {"GM": random_id()}
        gm = {"_id": self.users["GM"], "name": "GM", "role": GAMEMASTER, "character": None, "flags": {}}
        self._world.documents["User"].append(gm)
        self._hub = Hub(self._world, world_id=world_id, sheets=sheets, module=module)
        self.url = f"http://127.0.0.1:{self._hub.port}"
        self.scene = self.add_scene("Crossroads", active=True)

    def create(self, kind: str, data: Data, parent: str | None = None) -> str:
        """Put a document in the world. Tabs already open get its `create` hook, but no `preCreate`."""
        [created] = self._modify("create", kind, parent, data)
        return ".".join(filter(None, [parent, kind, created["_id"]]))

    def add_user(self, name: str, *, role: int = PLAYER) -> str:
        self.users[name] = _id_of(self.create("User", {"name": name, "role": role}))
        return self.users[name]

    def add_actor(self, data: Data, *, owner: str | None = None) -> str:
        """Import an actor. A new `owner` is added as a player; the first actor is their character."""
        ownership = {"default": 0}
        if owner:
            ownership[self.users.get(owner) or self.add_user(owner)] = OWNER
        data = {key: value for key, value in data.items() if key != "permission"}
        actor = self.create("Actor", {**data, "_id": None, "ownership": ownership})
        if owner and not self.stored(f"User.{self.users[owner]}")["character"]:
            self._modify("update", "User", None, {"_id": self.users[owner], "character": _id_of(actor)})
        return actor

    def add_item(self, data: Data, actor: str | None = None) -> str:
        return self.create("Item", {**data, "_id": None}, actor)

    def add_scene(self, name: str, *, active: bool = False, **grid: Any) -> str:
        """`grid` may set `size` (pixels), `distance`, `units` and `type` (0 for gridless)."""
        return self.create("Scene", {"name": name, "active": active, "grid": grid})

    def add_token(
        self, actor: str, x: float, y: float, *, linked: bool = True, scene: str | None = None, **fields: Any
    ) -> str:
        source = self.stored(actor)
        size = {key: source["prototypeToken"].get(key, 1) for key in ("width", "height")}
        token = {"name": source["name"], "actorId": source["_id"], "actorLink": linked, "x": x, "y": y}
        return self.create("Token", token | size | fields, scene or self.scene)

    def stored(self, uuid: str) -> Data | None:
        """A top-level document as the world's database holds it."""
        kind, id_ = uuid.split(".")
        return self._hub.call(lambda: deepcopy(find(self._world.documents[kind], id_)))

    def set_setting(self, key: str, value: Any) -> None:
        """Write a world setting, named as `namespace.key`."""
        self._perform({"type": "setting", "key": key, "value": value, "scope": "world"})

    def enable_module(self, enabled: bool) -> None:
        """As in Foundry, a tab notices when it reloads."""
        self._hub.module_enabled = enabled

    def join(self, user: str = "GM", *, canvas: bool = True, beside: Client | None = None) -> Client:
        """Open the game in a browser of its own, or as another tab `beside` a client.

        `canvas=False` turns on `core.noCanvas`, which joins faster.
        """
        if beside:
            context = beside.page.context
        else:
            context = self._browser.new_context(viewport=VIEWPORT)
            context.set_default_timeout(15_000)
            self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self._problems.append(f"{user}: {error.stack or error.message}"))
        page.on("console", lambda message: self._hear(user, message))
        page.goto(f"{self.url}/game?user={self.users[user]}{'' if canvas else '&noCanvas'}")
        client = Client(page, self.users[user], self.settle)
        self._clients.append(client)
        client.wait_until_ready()
        return client

    def back_up(self) -> Data:
        return self._hub.call(lambda: deepcopy(vars(self._world)))

    def restore(self, backup: Data) -> None:
        """As in Foundry, tabs must reload."""
        self._hub.call(lambda: vars(self._world).update(deepcopy(backup)))

    def settle(self) -> None:
        """Wait until every tab has heard all that the hub has said. Other servers are not waited for."""
        for client in self._clients:
            if not client.page.is_closed():
                client.page.evaluate("standin.settle()")

    def take_problems(self) -> list[str]:
        """The errors seen so far. Those that nobody takes fail the test."""
        self.settle()
        problems, self._problems = self._problems, []
        return problems

    def close(self) -> list[str]:
        """Close every tab and stop the hub; returns the problems that nobody took."""
        for context in self._contexts:
            context.close()
        self._hub.close()
        return self._problems

    def _hear(self, user: str, message: ConsoleMessage) -> None:
        # Chromium itself logs each attempt to reach a stopped Gearwear server.
        unreachable = message.text.startswith("WebSocket connection to") and not message.args
        if message.type == "error" and not unreachable:
            self._problems.append(f"{user}: {message.text} ({message.location['url']})")

    def _modify(self, action: str, kind: str, parent: str | None, data: Data) -> list[Data]:
        request = {"action": action, "kind": kind, "parent": parent, "batch": [data], "options": {}}
        return self._perform({"type": "modify", **request})["changes"]

    def _perform(self, request: Data) -> Data:
        news = self._hub.call(lambda: self._hub.perform(self.users["GM"], request))
        self.settle()
        return news


def _id_of(uuid: str) -> str:
    return uuid.rpartition(".")[2]

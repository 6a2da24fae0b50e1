"""One browser tab at a table, and what a person can do in it. Documents are named by UUID."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page

from tests.browser.standin.world import Data


class Client:
    def __init__(self, page: Page, user_id: str, settle: Callable[[], None]) -> None:
        self.page = page
        self.user_id = user_id
        self._settle = settle

    def wait_until_ready(self) -> None:
        self.page.evaluate("standin.ready")
        self._settle()

    def reload(self) -> None:
        self.page.reload()
        self.wait_until_ready()

    def close(self) -> None:
        self.page.close()
        self._settle()

    def run(self, function: str, *arguments: Any) -> Any:
        """Call a JavaScript function, as from the console, and let every tab catch up."""
        result = self.page.evaluate(f"(args) => ({function})(...args)", list(arguments))
        self._settle()
        return result

    def read(self, uuid: str, path: str) -> Any:
        """A prepared property of a document, such as `system.attributes.ac.value`."""
        return self.page.evaluate("([u, p]) => foundry.utils.getProperty(fromUuidSync(u), p)", [uuid, path])

    def item(self, owner: str, name: str) -> str:
        """The UUID of the named item of an actor, or of a token's actor."""
        return self.page.evaluate("(args) => standin.player.item(...args)", [owner, name])

    def update(self, uuid: str, changes: Data) -> None:
        self.run("async (uuid, changes) => void (await fromUuidSync(uuid).update(changes))", uuid, changes)

    def delete(self, uuid: str) -> None:
        self.run("async (uuid) => void (await fromUuidSync(uuid).delete())", uuid)

    def queue_dice(self, *faces: int) -> None:
        """Fix the next dice rolled in this tab. Later ones are random."""
        self.do("queueDice", faces)

    def attack(
        self,
        item: str,
        *faces: int,
        advantage: bool = False,
        disadvantage: bool = False,
        cancel: bool = False,
        from_card: bool = False,
    ) -> Data | None:
        """Returns `{formula, total, die}`, or None if the attack was vetoed or its dialog cancelled."""
        options = {"advantage": advantage, "disadvantage": disadvantage, "cancel": cancel}
        return self.do("attack", item, faces, {**options, "fromCard": from_card})

    def roll_damage(self, item: str, *faces: int) -> Data | None:
        return self.do("rollDamage", item, faces)

    def preview_damage(self, actor: str, amount: int, damage_type: str) -> int:
        return self.do("previewDamage", actor, amount, damage_type)

    def apply_damage(self, actor: str, amount: int, damage_type: str | None = None) -> None:
        """Without a type, as from a token's bar. The type `healing` heals."""
        self.do("applyDamage", actor, amount, damage_type)

    def tool_check(self, actor: str, tool: str, *faces: int) -> Data | None:
        return self.do("toolCheck", actor, tool, faces)

    def short_rest(self, actor: str) -> None:
        self.do("shortRest", actor)

    def move(
        self,
        token: str,
        *waypoints: tuple[float, float] | Data,
        method: str = "dragging",
        action: str = "walk",
    ) -> None:
        """Move through top-left pixel positions, each of them a checkpoint."""
        points = [point if isinstance(point, dict) else {"x": point[0], "y": point[1]} for point in waypoints]
        self.do("move", token, [{"action": action, **point} for point in points], method)

    def undo_move(self, token: str, *, action: str = "displace") -> None:
        """Take back this tab's last move of the token, all legs at once."""
        self.do("undoMove", token, action)

    def give(self, item: str, actor: str, *, keep_original: bool = False, keep_id: bool = False) -> str:
        """Drop an item on another actor; returns the new item's UUID."""
        return self.do("give", item, actor, {"keepOriginal": keep_original, "keepId": keep_id})

    def open_sheet(self, uuid: str) -> Locator:
        return self.page.locator(f'[id="{self.do("openSheet", uuid)}"]')

    def open_settings(self) -> Locator:
        return self.page.locator(f'[id="{self.do("openSettings")}"]')

    def hover(self, token: str | None) -> None:
        """Put the mouse on a token, or on no token."""
        self.page.mouse.move(*(self.do("locate", token) if token else (0, 0)))

    def select(self, token: str) -> None:
        self.do("select", token)

    def open_hud(self, token: str) -> Locator:
        self.do("openHud", token)
        return self.page.locator("#token-hud")

    def view(self, scene: str) -> None:
        self.do("view", scene)

    def start_combat(self, tokens: Sequence[str]) -> None:
        self.do("startCombat", tokens)

    def next_turn(self) -> None:
        self.do("nextTurn")

    def end_combat(self) -> None:
        self.do("endCombat")

    def advance_time(self, seconds: float) -> None:
        self.do("advanceTime", seconds)

    @property
    def chat(self) -> Locator:
        """The chat messages that this user is shown."""
        return self.page.locator("#chat .chat-message")

    @property
    def notifications(self) -> list[str]:
        """The text of every notification since the page loaded."""
        return self.page.evaluate("standin.notified")

    def screenshot(self, path: Path | str) -> None:
        self.do("paint")
        self.page.screenshot(path=path)

    def do(self, action: str, *arguments: Any) -> Any:
        """Call a function of `player.js`, or of the game system's."""
        return self.run(f"standin.player.{action}", *arguments)

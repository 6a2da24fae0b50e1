"""Made-up dnd5e documents, and a table that is ready to play with them."""

import json
import os
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.adapters.documents import actor, item
from tests.samples import SAMPLES
from tests.serving import Link

ATTACK = {"activities": {"dnd5eactivity000": {"type": "attack"}}, "quantity": 1}
BADGE_COLORS = [
    ("jammed", (0xFF, 0xC9, 0x3C)),
    ("broken", (0xD8, 0x36, 0x2A)),
    ("worn", (0xFF, 0xAB, 0x4A)),
    ("ok", (0x86, 0xD9, 0x8A)),
    ("destroyed", (0x16, 0x13, 0x0F)),  # Every badge has this ink, and this one has no other color.
]


def weapon(name="Rifle", subtype="martialR", **system):
    damage = {"base": {"number": 1, "denomination": 8, "types": ["piercing"]}}
    gear = {"equipped": False, "weight": {"value": 8}, "properties": [], "damage": damage}
    return item(name, "weapon", subtype, **ATTACK | gear | system)


def armor(name="Kevlar Vest", subtype="medium", value=14, **system):
    return item(
        name,
        "equipment",
        subtype,
        quantity=1,
        armor={"value": value, "dex": 2},
        **{"equipped": False} | system,
    )


def worn_armor(*given, **system):
    return armor(*given, **{"equipped": True} | system)


def tools(name="Tinker's Tools", base="tinker"):
    return item(name, "tool", "art", base, quantity=1)


def hero(name, *items, type="character"):
    scores = {"str": 10, "dex": 14, "con": 12, "int": 14, "wis": 10, "cha": 10}
    return actor(
        name,
        *items,
        type=type,
        abilities={ability: {"value": score} for ability, score in scores.items()},
        attributes={"hp": {"value": 200, "max": 200}},
        tools={"tinker": {"value": 1, "ability": "int"}},
    )


def car(name="Sedan"):
    attributes = {"hp": {"value": 50, "max": 50}, "movement": {"walk": 100, "units": "ft"}}
    return actor(name, type="vehicle", attributes=attributes, details={"type": "land"}, traits={"size": "lg"})


def sample_or(relative, stand_in):
    """A real export where the samples lie beside the project, and otherwise one of ours."""
    path = SAMPLES / "foundry" / relative
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else stand_in


class Game:
    """A table, its server process, and a link of the test's own to the same world."""

    def __init__(self, table, server):
        self.table, self.server = table, server
        self.link = Link(server.port, "test-world")

    def configure(self, ruleset="therafter", **settings):
        self.link.configure(ruleset=ruleset, **{"supplies": "unlimited"} | settings)

    def join_gm(self, user="GM", **options):
        """Join as a GM whose browser has the pairing string."""
        gm = self.table.join(user, **{"canvas": False} | options)
        if "beside" not in options:
            setup = gm.page.locator("#gearwear-setup")
            if not self.is_set_up(gm):
                expect(setup).to_be_visible()
            else:
                gm.open_settings().get_by_role("button", name="Server and rules").click()
            setup.get_by_label("Pairing string").fill(self.server.pairing)
            setup.get_by_role("button", name="Connect").click()
            expect(setup).to_contain_text("Connected")
            close_windows(gm)
        self.quiet(gm)
        return gm

    def start(self, ruleset="therafter", *, canvas=False, **settings):
        self.configure(ruleset, **settings)
        self.gm = self.join_gm(canvas=canvas)
        return self.gm

    def join(self, user, *, canvas=False):
        return self.table.join(user, canvas=canvas)

    @staticmethod
    def is_set_up(client):
        return client.run("() => Boolean(game.settings.get('gearwear', 'checkpoint').world?.ruleset)")

    def quiet(self, gm=None):
        """Wait until every event has been counted and every mirror written."""
        page = (gm or self.gm).page
        for _ in range(2):  # What one round writes can set off another.
            self.table.settle()
            page.evaluate(_QUIET)
        self.table.settle()

    def set(self, key, **state):
        self.link.set(item=key, state=state)
        self.quiet()

    def kill(self):
        self.link.close()
        self.server.kill()

    def restart(self):
        self.server.start()
        self.link = Link(self.server.port, "test-world")

    def meters(self, key):
        return self.link.item(key)["meters"]


def view(client, key):
    """What that tab's mirror says."""
    return client.run("(key) => game.modules.get('gearwear').api.view(key)", key)


def badge(client, token):
    """The status that a token's badge shows, by its colors on the screen, or None."""
    place = """(uuid) => {
        canvas.paint();
        const token = fromUuidSync(uuid).object;
        const { x, y } = token.toGlobal({ x: token.w / 2, y: 0 });
        return { x, y, width: token.w / 2, height: token.h / 2 };
    }"""
    # Windows and notices may lie over the board.
    picture = client.page.screenshot(
        clip=client.run(place, token), style="body > :not(#board) { opacity: 0 }"
    )
    counts = {color: count for count, color in Image.open(BytesIO(picture)).convert("RGB").getcolors(1 << 24)}
    return next((status for status, color in BADGE_COLORS if counts.get(color, 0) > 5), None)


def close_windows(client):
    client.run(
        """async () => {
            const open = [...foundry.applications.instances.values(), ...Object.values(ui.windows)];
            const isOurs = (app) => app.options?.window.frame !== false && app.options?.tag !== "dialog";
            await Promise.all(open.filter(isOurs).map((app) => app.close()));
        }"""
    )


def keep(client, name):
    """Save a screenshot, if GEARWEAR_SHOTS names a folder."""
    if folder := os.environ.get("GEARWEAR_SHOTS"):
        client.screenshot(Path(folder) / f"{name}.png")


def cards(client):
    return client.chat.locator(".gw-card")


def dialog(client):
    return client.page.locator("dialog:has(.gw-dialog)")


_QUIET = """async () => {
    const { connection, queue } = await import("/modules/gearwear/gearwear.js");
    for (const deadline = Date.now() + 15000; Date.now() < deadline; ) {
        // The reply comes after every change that the server had announced.
        const isUp = await connection.client?.request({ type: "catch_up" }).catch(() => false);
        const isIdle = connection.leadTab?.isIdle ?? true;
        if (isUp && !queue.size && connection.records && isIdle) return;
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    throw new Error(`Never quiet: ${JSON.stringify(queue.all)} ${connection.problem}`);
}"""

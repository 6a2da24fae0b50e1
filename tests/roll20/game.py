"""A Roll20 game: the real extension, Mod script and server, around stand-ins for the chat and the sandbox."""

import base64
import hmac
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from time import monotonic
from urllib.parse import urlsplit

from tests.browser import chromium
from tests.roll20.messages import atk, row_id, rows
from tests.roll20.server import Server
from tests.serving import TOKEN, Link

STANDIN = Path(__file__).parent / "standin"
RANGER = "-Ranger0000000000000"
PISTOL = f"Roll20.{RANGER}.{row_id(0).lower()}"
GEAR = [
    *rows(
        "inventory",
        {"itemname": "Pistol", "itemmodifiers": "Item Type: Ranged Weapon", "itemcontent": "Stolen from Bob"},
        {"itemname": "Leather Armor", "itemmodifiers": "Item Type: Light Armor, AC: 11"},
    ),
    *rows("attack", {"atkname": "Pistol", "itemid": row_id(0).lower()}, first=5),
    *rows("tool", {"toolname": "Smith's Tools", "toolbonus": 40}, first=6),
    ["bonds", "I am the lost heir"],
]


class Installation:
    """What a GM sets up once: a server, the Mod script, and a browser with the extension. Games share it."""

    def __init__(self, playwright, folder):
        self.server = Server(folder)
        install = [sys.executable, "-m", "gearwear_server", "install-roll20", folder / "out", "--data"]
        environment = os.environ | {"GEARWEAR_TOKEN": TOKEN}
        subprocess.run([*install, self.server.data], env=environment, check=True, capture_output=True)
        self.server.save()
        self.script = (folder / "out" / "gearwear-mod.js").read_text("utf-8")
        self.extension = folder / "out" / "extension"
        self.browser = playwright.chromium.launch_persistent_context(
            folder / "profile",
            executable_path=chromium.find(playwright),
            ignore_default_args=["--disable-extensions"],
            viewport={"width": 300, "height": 700},
            args=[
                f"--load-extension={self.extension}",
                # Roll20's address is answered from files here. Nothing may reach the real one.
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--no-proxy-server",
                # To start a process for each tab, or to emulate a GPU, costs more than most tests do.
                "--process-per-site",
                "--disable-gpu",
            ],
        )
        self.browser.route("https://app.roll20.net/**", self._serve)
        self.errors = []
        self.browser.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.sandbox = self.browser.new_page()

    def _serve(self, route):
        path = urlsplit(route.request.url).path.strip("/")
        if path == "sandbox":
            route.fulfill(content_type="text/html", body='<script type="module" src="/sandbox.js"></script>')
        elif path == "editor/popout":
            route.fulfill(content_type="text/html", body="<body></body>")
        elif path in ("editor", "without-extension", "editor.js", "sandbox.js"):
            route.fulfill(path=STANDIN / (path if "." in path else "editor.html"))
        else:
            route.abort()

    def close(self):
        self.browser.close()
        self.server.kill()


class Game:
    """A new game, with one character, on a server that has only just been installed."""

    def __init__(self, installation):
        self.server, self.browser = installation.server, installation.browser
        self.script, self.extension = installation.script, installation.extension
        self.sandbox, self.errors = installation.sandbox, installation.errors
        self.key = re.search(r'KEY = "(\w+)"', self.script)[1]
        self.errors.clear()
        self.server.reset()
        self.sandbox.goto("https://app.roll20.net/sandbox")
        self.character(RANGER, "Ranger", GEAR, controlledby="ann")
        self.add("graphic", "token-1", represents=RANGER, name="Ranger", bar1_link="hp")
        self.ask("stock", set={"firearm_parts": 20})

    def __getattr__(self, name):
        """`game.change(id, fields)` calls that function of the stand-in."""
        return lambda *given: self.sandbox.evaluate(f"(given) => game.{name}(...given)", list(given))

    def add(self, kind, identifier, **fields):
        self.sandbox.evaluate("(given) => game.add(...given)", [kind, identifier, fields])

    def character(self, identifier, name, attributes, **fields):
        self.add("character", identifier, name=name, **fields)
        self.sandbox.evaluate(
            """([_characterid, all]) => all.forEach(([name, current]) =>
                game.add("attribute", `${_characterid}/${name}`, { _characterid, name, current }))""",
            [identifier, attributes],
        )

    def open(self, who, path="editor", **query):
        page = self.browser.new_page()
        page.goto(f"https://app.roll20.net/{path}/?as={who}" + "".join(f"&{k}={v}" for k, v in query.items()))
        return page

    def launch(self):
        """Start the script. Returns the GM's tab and Ann's, once the Ranger's sheet is on the server."""
        self.start(self.script)
        ann, gm = self.open("ann"), self.open("gm")
        self.until(lambda: self.item(PISTOL) and self.is_idle())
        return gm, ann

    def ask(self, name, /, **fields):
        link = Link(self.server.port, "roll20")
        try:
            return link.ask(name, **fields)
        finally:
            link.close()

    def item(self, key):
        return self.ask("get", item=key).get("items", [None])[0]

    def fire(self, face, **more):
        self.deliver(atk(RANGER, row_id(5), "Pistol", face, **more))

    def command(self, player, text, *selected):
        tokens = {"selected": [{"_id": each, "_type": "graphic"} for each in selected]} if selected else {}
        self.deliver({"playerid": player, "type": "api", "content": text, **tokens})

    def markers(self, token="token-1"):
        """A token's status markers, without the one that holds its id, which Roll20 does not draw."""
        tags = self.get(token)["statusmarkers"].split(",")
        return ",".join(tag for tag in tags if not tag.startswith("gearwear-"))

    def memory(self):
        return self.sandbox.evaluate("game.state.Gearwear")

    def is_idle(self):
        self.sandbox.wait_for_timeout(150)
        return not self.sandbox.evaluate("game.state.Gearwear.waiting.length")

    def until(self, holds, seconds=30):
        deadline = monotonic() + seconds
        while not holds():
            assert monotonic() < deadline, f"It never held. Problems: {self.problems()}"
            self.sandbox.wait_for_timeout(50)

    def chat(self):
        return self.sandbox.evaluate("game.chat")

    def frames(self, marker, sender=None):
        sent = [message for message in self.chat() if sender in (None, message["playerid"])]
        found = (re.search(rf"{marker} ([\w+/ ]+)", message["content"]) for message in sent)
        return [match[1] for match in found if match]

    def decrypted(self, marker, sender):
        """The text of each whole message that a sender has framed, as one who has the key would read it."""
        messages = {}
        for frame in self.frames(marker, sender):
            session, number, part, count, payload, _ = frame.split()
            messages.setdefault(f"{session} {number}", [None] * int(count))[int(part)] = payload
        for name, parts in messages.items():
            if None in parts:
                continue
            encrypted = base64.b64decode("".join(parts) + "==")
            stream = b"".join(
                hmac.digest(self.key.encode(), f"stream {marker} {name} {counter}".encode(), "sha256")
                for counter in range(len(encrypted) // 32 + 1)
            )
            yield bytes(byte ^ mask for byte, mask in zip(encrypted, stream, strict=False)).decode()

    def relayed(self):
        """All that the script has sent to the extension."""
        return "".join(self.decrypted("GEARWEAR-RELAY", "API"))

    def replies(self):
        """The messages that the GM's extension has sent to the script."""
        return [json.loads(text) for text in self.decrypted("!wear-relay", "gm")]

    def is_at_rest(self):
        """Whether all that the script has sent is answered, and it has nothing more to do."""
        length = self.lengthOfChatAtRest()
        messages = map(json.loads, self.decrypted("GEARWEAR-RELAY", "API"))
        sent = {event["id"] for message in messages for event in message.get("events", [])}
        answered = {answer["id"] for reply in self.replies() for answer in reply.get("answers", [])}
        return sent == answered and length == len(self.chat())

    def overheard(self):
        """What a player could learn from the bridge: by decoding its frames, in chat, and on tokens."""
        payloads = (frame.split()[4] for frame in self.frames("(?:GEARWEAR-RELAY|!wear-relay)"))
        decoded = "".join(base64.b64decode(payload + "==").decode("latin-1") for payload in payloads)
        said = [each for each in self.chat() if each["playerid"] == "API" and each.get("target") != "gm"]
        cards = [each["content"] for each in said if "GEARWEAR-RELAY" not in each["content"]]
        return decoded + json.dumps([cards, self.tooltips()])

    def problems(self):
        return self.errors + self.sandbox.evaluate("game.problems")

    def screenshot(self, page, name):
        if folder := os.environ.get("GEARWEAR_SHOTS"):
            page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)

    def close(self):
        problems = self.problems()
        for page in self.browser.pages:
            if page is not self.sandbox:
                page.close()
        return problems

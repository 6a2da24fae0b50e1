"""The Workshop page of a real server, in Chromium."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from tests.serving import Link


class Workshop:
    def __init__(self, browser, server, **context):
        self.server = server
        self.problems = []
        self._links = []
        self._context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | context)
        self._context.set_default_timeout(15_000)
        self.page = page = self._context.new_page()
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("console", self._hear)
        page.on("request", self._watch)
        self.rows = page.locator(".gw-item")
        self.detail = page.locator(".gw-detail")
        self.toast = page.locator(".gw-toast")

    def open(self, world=None):
        """By the link that the server printed."""
        self.page.goto(self.server.pairing.replace("#", f"?world={quote(world)}#" if world else "#"))
        return self.page

    def link(self, world="w1"):
        self._links.append(Link(self.server.port, world))
        return self._links[-1]

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def drop(self, **files):
        """Each is a file's text. They were saved in the order given, and arrive in that of their names."""
        self.page.locator(".gw-workshop").evaluate(
            """(target, files) => {
                const [dataTransfer, now] = [new DataTransfer(), Date.now()];
                for (const [name, text, age] of files)
                    dataTransfer.items.add(new File([text], name, { lastModified: now - age }));
                target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            sorted([name, text, len(files) - place] for place, (name, text) in enumerate(files.items())),
        )

    def keep(self, name):
        """Also a check that no wording is missing from what is on show."""
        assert not re.search(r"GEARWEAR\.|undefined|NaN|\[object", self.page.locator("body").inner_text())
        if folder := os.environ.get("GEARWEAR_SHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png")

    def close(self):
        self._context.close()
        for link in self._links:
            link.close()
        self.server.kill()
        return self.problems

    def _hear(self, message):
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self.problems.append(message.text)

    def _watch(self, request):
        if not request.url.startswith((f"http://127.0.0.1:{self.server.port}/", "blob:", "data:")):
            self.problems.append(f"It asked another host for {request.url}")

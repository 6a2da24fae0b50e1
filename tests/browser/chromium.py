"""Finds Chromium. `python -m tests.browser.chromium` installs one where there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The same engine without the browser's own interface, whose toolbars cost more to open than a test's tabs.
HEADLESS_SHELL = "chromium-headless-shell"


def find(playwright: Playwright) -> str | None:
    """The browser named by GEARWEAR_CHROMIUM, else one on the PATH, else Playwright's own."""
    if chosen := os.environ.get("GEARWEAR_CHROMIUM"):
        return chosen
    if on_path := next(filter(None, map(shutil.which, NAMES)), None):
        return on_path
    own = playwright.chromium.executable_path
    return own if Path(own).exists() else None


def launch(playwright: Playwright) -> Browser:
    """Start a headless browser for pages. It may be unable to load extensions."""
    executable = os.environ.get("GEARWEAR_CHROMIUM") or shutil.which(HEADLESS_SHELL) or find(playwright)
    if executable is None:
        raise RuntimeError("No Chromium found. Install one with: python -m tests.browser.chromium")
    if executable == playwright.chromium.executable_path:
        executable = None  # Playwright then picks the headless shell that it installed beside its browser.
    # PIXI needs WebGL, which a machine without a GPU has only in software. The page itself is
    # composited faster without that emulation.
    flags = ["--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
    return playwright.chromium.launch(executable_path=executable, args=flags)


def install() -> None:
    if _is_root_on_debian():
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        packages = ["--no-install-recommends", "chromium", HEADLESS_SHELL, "fonts-dejavu-core"]
        subprocess.run(["apt-get", "update"], check=True)
        subprocess.run(["apt-get", "install", "--yes", *packages], check=True, env=environment)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def _is_root_on_debian() -> bool:
    # Debian itself: Ubuntu's package is only a wrapper around a snap.
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().splitlines() and os.geteuid() == 0


def main() -> None:
    with sync_playwright() as playwright:
        lacks_shell = _is_root_on_debian() and not shutil.which(HEADLESS_SHELL)
        if find(playwright) is None or lacks_shell:
            install()
        print(f"Chromium: {find(playwright)}")


if __name__ == "__main__":
    main()

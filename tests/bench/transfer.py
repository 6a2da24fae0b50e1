"""Exporting a year of 2,000 items, and restoring it beside a table that is playing."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import ijson
import psutil

from gearwear_rules.gear import KINDS
from gearwear_server.storage.formats import FILE_NAME
from tests.bench._local import DAY, campaign
from tests.bench._wire import gearwear, shots_during, table
from tests.serving import TOKEN

ITEMS = 2000
SHOTS_A_DAY = 30


def play_a_year(folder):
    """Twilight 2013 is the rule set whose days write the most."""
    link, keys = campaign("twilight2013", ITEMS, KINDS)
    for day in range(365):
        for shot in range(SHOTS_A_DAY):
            link.use(item=keys[(day * SHOTS_A_DAY + shot) % ITEMS], happened=True)
        link.advance(seconds=DAY)
    with closing(sqlite3.connect(folder / FILE_NAME)) as file:
        link.host.database.backup(file)


def command(*words):
    """Run a command. Returns its seconds, and its most resident megabytes."""
    start, most = perf_counter(), 0
    environment = os.environ | {"GEARWEAR_TOKEN": TOKEN}
    arguments = [sys.executable, "-m", "gearwear_server", *words]
    with psutil.Popen(arguments, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                most = max(most, process.memory_info().rss)
            sleep(0.02)
    assert process.wait() == 0
    return perf_counter() - start, most / 1e6


def differ(*exports):
    """Whether two exports have different entries or cells. A restore may write 1 as 1.0."""
    with ExitStack() as stack:
        for prefix in ("cells", "entries.item"):
            parsed = (ijson.items(stack.enter_context(each.open("rb")), prefix) for each in exports)
            if any(first != second for first, second in zip_longest(*parsed)):
                return True
    return False


async def slowest_shot(server, file):
    async with await table(server.port, "playing") as playing:
        restoring = asyncio.create_task(asyncio.to_thread(command, "restore", file, "--data", server.folder))
        return max(await shots_during(playing, restoring))


def measure():
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        file, again = folder / "year.json", folder / "again.json"
        play_a_year(folder)
        yield "the store", (folder / FILE_NAME).stat().st_size / 1e6, "MB", None
        seconds, memory = command("export", file, "--data", folder)
        yield "its export", file.stat().st_size / 1e6, "MB", None
        yield f"memory to export it ({seconds:.0f} s)", memory, "MB", 200
        seconds, memory = command("restore", file, "--data", folder / "new")
        yield f"memory to restore it, client and server in one ({seconds:.0f} s)", memory, "MB", 200
        command("export", again, "--data", folder / "new")
        yield "the restored world's export differs", differ(file, again), "", 0
        with gearwear() as server:
            yield (
                "another world's slowest shot meanwhile",
                1000 * asyncio.run(slowest_shot(server, file)),
                "ms",
                100,
            )

"""A `use` in a world of 10,000 items and a million entries, against one in a new store, taken in turns."""

import asyncio
import sqlite3
from contextlib import closing
from statistics import median
from time import perf_counter

from gearwear_server.storage.formats import FILE_NAME
from tests.bench._local import campaign
from tests.bench._wire import gearwear, joined, table, timed

ITEMS = 10_000
ENTRIES = 1_000_000


def age(server):
    """Give a server a store in which every entry is a real shot, played on the engine."""
    link, keys = campaign("therafter", ITEMS, ["firearm"])
    link.track(item="rifle", name="Rifle", kind="firearm")
    for key in keys * (ENTRIES // ITEMS):
        link.use(item=key, happened=True)
    server.kill()
    with closing(sqlite3.connect(server.folder / FILE_NAME)) as file:
        link.host.database.backup(file)
    server.start()


async def compare(old_port, new_port):
    async with await joined(old_port, "campaign") as old, await table(new_port, "campaign") as new:
        aged, fresh = [], []
        for _ in range(30):
            aged += await timed(old, 100)
            fresh += await timed(new, 100)
    return 1000 * median(aged), 1000 * median(fresh)


def restart(server):
    server.kill()
    start = perf_counter()
    server.start()
    return perf_counter() - start


def measure():
    with gearwear() as old, gearwear() as new:
        age(old)
        yield "the store", (old.folder / FILE_NAME).stat().st_size / 1e6, "MB", None
        yield "start-up with it", median(restart(old) for _ in range(3)), "s", None
        yield "start-up with a new one", median(restart(new) for _ in range(3)), "s", None
        aged, fresh = asyncio.run(compare(old.port, new.port))
    yield "a use in the old world", aged, "ms", None
    yield "  over one in a new store", aged / fresh, "x", 1.2

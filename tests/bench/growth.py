"""A `use` in a world of 10,000 items and a million entries, against one in a new store, taken in turns."""

import asyncio
from statistics import median
from time import perf_counter

from tests.bench._wire import ask, gearwear, seated, table, things, timed

ITEMS = 10_000
ENTRIES = 1_000_000
AT_ONCE = 100


async def age(port):
    """Every entry is a real shot, sent over the wire."""
    keys = [thing["key"] for thing in things(ITEMS)]
    async with await table(port, "campaign") as socket:
        await ask(socket, "import", found=things(ITEMS))

    async def fire(share):
        async with await seated(port, "campaign") as socket:
            for key in share * (ENTRIES // ITEMS):
                await ask(socket, "use", item=key, happened=True)

    await asyncio.gather(*(fire(keys[start::AT_ONCE]) for start in range(AT_ONCE)))


async def compare(old_port, new_port):
    async with await seated(old_port, "campaign") as old, await table(new_port, "campaign") as new:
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
        asyncio.run(age(old.port))
        yield "the store", (old.folder / "gearwear.sqlite3").stat().st_size / 1e6, "MB", None
        yield "start-up with it", median(restart(old) for _ in range(3)), "s", None
        yield "start-up with a new one", median(restart(new) for _ in range(3)), "s", None
        aged, fresh = asyncio.run(compare(old.port, new.port))
    yield "a use in the old world", aged, "ms", None
    yield "  over one in a new store", aged / fresh, "x", 1.2

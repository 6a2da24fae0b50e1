"""The slowest shot at one table, while another world does long work."""

import asyncio
import json
from base64 import b64encode
from concurrent.futures import ProcessPoolExecutor
from time import perf_counter

from tests.bench._wire import ask, gearwear, joined, shots_during, table, things
from tests.browser.party import hero, weapon

ITEMS = 10_000
WORKERS = [{"name": name, "hours": 8} for name in ("Mara", "Ivo", "Ada", "Bo")]


def chores():
    found = things(ITEMS)
    file = json.dumps([hero(f"Hero {n}", *(weapon(f"Rifle {i}") for i in range(20))) for n in range(500)])
    return {
        f"reading a file of {ITEMS:,} items": ("inspect", {"base64": b64encode(file.encode()).decode()}),
        "importing as many": ("import", {"found": found, "scavenged": "used", "id": "import"}),
        "listing them": ("list", {}),
        "a plan for 200": ("plan", {"workers": WORKERS, "items": [each["key"] for each in found[:200]]}),
        "odds": ("odds", {"kind": "vehicle"}),
        "a year's advance over all": ("advance", {"seconds": 365 * 86_400, "id": "year"}),
        "undoing the year": ("undo", {"target": "year"}),
        "changing the rule set": ("configure", {"ruleset": "gurps"}),
    }


def do(port, what):
    """In a process of its own, or unpacking its reply would be taken for a stall."""

    async def run():
        request, fields = chores()[what]
        async with await joined(port, "busy") as socket:
            start = perf_counter()
            await ask(socket, request, **fields)
            return perf_counter() - start

    return asyncio.run(run())


async def six_plans(port, playing):
    """The times of the shots that are fired meanwhile."""
    sockets = [await table(port, f"planning {number}", "twilight2013") for number in range(6)]
    for socket in sockets:
        await ask(socket, "import", found=things(200), scavenged="wasteland")
    shots = await shots_during(
        playing, asyncio.gather(*(ask(each, "plan", workers=WORKERS) for each in sockets))
    )
    await asyncio.gather(*(socket.close() for socket in sockets))
    return shots


async def run(port):
    figures = []
    async with await table(port, "playing") as playing, await table(port, "busy", "twilight2013"):
        with ProcessPoolExecutor(1) as pool:
            for what, (request, _) in chores().items():
                chore = pool.submit(do, port, what)
                shots = sorted(await shots_during(playing, chore))
                if request in ("import", "advance", "undo"):  # Their one large commit holds up one shot.
                    figures.append((f"{what}: its commit", 1000 * shots.pop(), "ms", None))
                figures.append((f"{what} ({chore.result():.1f} s)", 1000 * shots[-1], "ms", 100))
        figures.append(("six plans at once", 1000 * max(await six_plans(port, playing)), "ms", 100))
    return figures


def measure():
    with gearwear() as server:
        return asyncio.run(run(server.port))

"""The server's resident memory, with 1,000 worlds connected, whose 100 items have all been used and shown."""

import asyncio

import psutil

from tests.bench._wire import ask, gearwear, table, things

WORLDS = 1000
RULE_SETS = ("therafter", "twilight2013", "gurps", "strands40k", "care")


async def run(server):
    sockets = []
    for number in range(WORLDS):
        socket = await table(server.port, f"world {number}", RULE_SETS[number % len(RULE_SETS)])
        sockets.append(socket)
        await ask(socket, "import", found=things(99), scavenged="used")
        for item in (await ask(socket, "subscribe"))["items"]:
            await ask(socket, "use", item=item["item"], happened=True)
    resident = psutil.Process(server.process.pid).memory_info().rss
    await asyncio.gather(*(socket.close() for socket in sockets))
    return resident


def measure():
    with gearwear() as server:
        yield "idle", psutil.Process(server.process.pid).memory_info().rss / 1e6, "MB", None
        yield f"{WORLDS:,} worlds of 100 items", asyncio.run(run(server)) / 1e6, "MB", 500

"""A durable `use`, against a bare websockets echo and a bare SQLite commit, taken in turns."""

import asyncio
import sqlite3
from contextlib import closing
from statistics import median
from time import perf_counter

from tests.bench._wire import dial, echo, gearwear, shoot, table, timed

ROUNDS = 7
WORLDS = 200


def commits(database, number):
    times = []
    for _ in range(number):
        start = perf_counter()
        database.execute("INSERT INTO bare VALUES (?)", (b"x" * 100,))
        database.commit()
        times.append(perf_counter() - start)
    return times


async def rate(sockets, shots):
    async def burst(socket):
        for _ in range(shots):
            await shoot(socket)

    start = perf_counter()
    await asyncio.gather(*map(burst, sockets))
    return len(sockets) * shots / (perf_counter() - start)


async def run(server, bare_port):
    ours, bare = await table(server.port, "one"), await dial(bare_port)
    uses, echoes, saves = [], [], []
    with closing(sqlite3.connect(server.folder / "bare.sqlite3")) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE bare (row BLOB)"
        )
        for _ in range(ROUNDS):
            uses += await timed(ours, 300)
            echoes += await timed(bare, 300)
            saves += commits(database, 300)
    use, echoed, saved = (1000 * median(times) for times in (uses, echoes, saves))

    tables = [await table(server.port, f"world {number}") for number in range(WORLDS)]
    others = [await dial(bare_port) for _ in range(WORLDS)]
    rates = [(await rate(tables, 25), await rate(others, 50)) for _ in range(ROUNDS)]
    await asyncio.gather(*(socket.close() for socket in (ours, bare, *tables, *others)))
    return [
        ("one table: a use", use, "ms", None),
        ("  a bare echo", echoed, "ms", None),
        ("  a bare commit", saved, "ms", None),
        ("  the use, over the two together", use / (echoed + saved), "x", 2.5),
        (f"{WORLDS} worlds: uses a second", median(each for each, _ in rates), "", None),
        ("  bare echoes a second", median(each for _, each in rates), "", None),
        (
            "  echoes for each use (0.18 uses an echo)",
            median(theirs / each for each, theirs in rates),
            "x",
            1 / 0.18,
        ),
    ]


def measure():
    with gearwear() as server, echo() as bare_port:
        return asyncio.run(run(server, bare_port))

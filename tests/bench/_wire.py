"""What the server's benchmarks share. Run as a module, it is the bare echo server that they compare with."""

import asyncio
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from time import perf_counter

import msgpack
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.serving import TOKEN, ServerProcess


@contextmanager
def gearwear(folder=None):
    with TemporaryDirectory() as fresh:
        server = ServerProcess(folder or Path(fresh))
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def echo():
    with subprocess.Popen([sys.executable, "-m", __name__], stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


async def dial(port):
    return await connect(f"ws://127.0.0.1:{port}/", compression=None, proxy=None, max_size=None)


async def ask(socket, type, **fields):
    # Random ids, as real clients send: they land all over the store's index.
    await socket.send(msgpack.packb({"id": token_hex(10), "type": type, **fields}))
    while "id" not in (reply := msgpack.unpackb(await socket.recv())):
        pass  # A push.
    assert reply.get("ok", True), reply
    return reply


async def joined(port, world):
    socket = await dial(port)
    await ask(socket, "hello", protocol=1, token=TOKEN, world=world)
    return socket


async def table(port, world, ruleset="therafter"):
    socket = await joined(port, world)
    await ask(socket, "configure", ruleset=ruleset)
    await ask(socket, "track", item="rifle", name="Rifle", kind="firearm")
    return socket


def shoot(socket):
    """The tabletop's die is high, so the rifle stays whole and every shot runs the rules."""
    return ask(socket, "use", item="rifle", happened=True, natural={"use": {"dice": "1d20", "result": 15}})


async def timed(socket, shots):
    times = []
    for _ in range(shots):
        start = perf_counter()
        await shoot(socket)
        times.append(perf_counter() - start)
    return times


async def shots_during(socket, work):
    """The times of shots that are fired until a future is done."""
    times = []
    while not work.done():
        times += await timed(socket, 1)
        await asyncio.sleep(0.005)
    work.result()
    return times


def things(number, prefix="Actor.a"):
    return [
        {
            "key": f"{prefix}{n // 20}.Item.{n}",
            "name": f"Rifle {n}",
            "owner": "Mara",
            "kind": "firearm",
            "tracked": True,
        }
        | {"why": "Its name says it is a gun.", "traits": {"variety": "manual", "price": 250, "weight": 8}}
        for n in range(number)
    ]


async def _echo():
    async def answer(socket):
        async for frame in socket:
            await socket.send(msgpack.packb(msgpack.unpackb(frame)))

    async with serve(answer, "127.0.0.1", 0, compression=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_echo())

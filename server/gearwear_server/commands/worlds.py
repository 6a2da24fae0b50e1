"""How a command gets at a data folder's worlds."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from gearwear_server import folder, formats
from gearwear_server.client import Client, RequestError, connected
from gearwear_server.commands.terminal import fail
from gearwear_server.errors import StartError

ResultT = TypeVar("ResultT")


def in_world(
    data: Path | None,
    world: str | None,
    work: Callable[[Client], Awaitable[ResultT]],
    *,
    create: bool = False,
) -> ResultT:
    async def run() -> ResultT:
        async with connected(data) as client:
            await client.enter(world, create=create)
            return await work(client)

    try:
        return asyncio.run(run())
    except RequestError as error:
        fail(str(error))


@contextmanager
def snapshot(data: Path | None) -> Iterator[sqlite3.Connection]:
    try:
        with formats.reading(folder.locate(data)) as database:
            yield database
    except (StartError, RequestError) as error:
        fail(str(error))

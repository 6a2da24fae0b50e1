"""How a command gets at a data folder's worlds."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from gearwear_server.cli.client import Client, RequestError, connected
from gearwear_server.cli.terminal import err, fail, plain
from gearwear_server.storage.errors import StartError

ResultT = TypeVar("ResultT")


def in_world(
    data: Path | None,
    world: str | None,
    work: Callable[[Client], Awaitable[ResultT]],
    *,
    create: bool = False,
    read_only: bool = False,
) -> ResultT:
    """Do some work in one world, whether or not a server is running. A refusal ends the command."""

    async def run() -> ResultT:
        async with connected(data, read_only=read_only) as client:
            await client.enter(world, create=create)
            return await work(client)

    with reporting_errors():
        return asyncio.run(run())


async def configure(client: Client, *, ruleset: str, **fields: Any) -> None:
    """Set a world's rules. A change of rule set changes how all its gear looks, so the GM is told of one."""
    before = await client.ask("list")
    await client.ask("configure", ruleset=ruleset, **fields)
    if before["items"] and (earlier := before["world"]["ruleset"]) not in (None, ruleset):
        told = (
            f"This world played by {earlier}. Each rule set keeps its own conditions and stock, so gear that "
            f"is new to {ruleset} starts unworn. Switching back to {earlier} brings its wear back."
        )
        err.print(plain(told, "yellow"))


@contextmanager
def reporting_errors() -> Iterator[None]:
    """End the command, saying why, on any error that the GM can mend."""
    try:
        yield
    except (StartError, RequestError) as error:
        fail(str(error))

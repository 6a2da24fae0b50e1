"""`gearwear import`: adds the gear in exported characters to a world."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from gearwear_adapters.roll20.mapping import SheetMapping
from gearwear_rules.words import counted
from gearwear_server.client import Client, RequestError
from gearwear_server.commands.inspect import read_file
from gearwear_server.commands.options import Data, WorldName
from gearwear_server.commands.terminal import out, progress_bar
from gearwear_server.commands.worlds import in_world
from gearwear_server.frames import Message

_ITEMS_A_REQUEST = 2000


def import_files(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", readable=False, help="Exported characters or items.")
    ],
    world: WorldName = None,
    data: Data = None,
    scavenged: Annotated[
        str | None, typer.Option(help="Roll a condition for what is new: used or wasteland.")
    ] = None,
) -> None:
    """Add the gear in exported files to a world. Importing a file again updates it."""

    async def work(client: Client) -> list[Message]:
        mapping = SheetMapping(**(await client.ask("list"))["world"]["roll20_mapping"])
        by_owner = await asyncio.to_thread(_read_by_owner, files, mapping)
        replies, batch = [], []
        with progress_bar("Importing") as progress:
            for done, owned in enumerate(by_owner.values(), 1):
                batch += owned
                if len(batch) >= _ITEMS_A_REQUEST or done == len(by_owner):
                    replies.append(await client.ask("import", found=batch, whole=True, scavenged=scavenged))
                    batch = []
                    progress(done, len(by_owner))
        return replies

    replies = in_world(data, world, work)
    added, updated, removed = (
        sum(reply[what] for reply in replies) for what in ("added", "updated", "removed")
    )
    out.print(f"{counted(added, 'item')} added, {updated} updated, {removed} removed.")


def _read_by_owner(files: list[Path], mapping: SheetMapping) -> dict[str, list[Message]]:
    readings = [read_file(file, mapping) for file in files]
    if None in readings:
        raise RequestError("Nothing was imported.")
    by_owner: dict[str, list[Message]] = {}
    for found in (found for reading in readings for found in reading or ()):
        by_owner.setdefault(found.owner_key or found.key, []).append(found.model_dump(mode="json"))
    return by_owner

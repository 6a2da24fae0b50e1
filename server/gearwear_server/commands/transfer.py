"""Getting campaigns in and out. Each of these is safe while the server runs."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from gearwear_rules.words import counted
from gearwear_server import backups, export, folder
from gearwear_server.client import Client, choose_world
from gearwear_server.commands.options import Data, Force, WorldName, read_text
from gearwear_server.commands.terminal import fail, out, plain, progress_bar
from gearwear_server.commands.worlds import in_world, snapshot
from gearwear_server.database import Database
from gearwear_server.frames import MAX_BYTES, Message
from gearwear_server.journal import Journal
from gearwear_server.store import worlds_in

MOST_EXPORT_BYTES = 2 * 1024**3
_ROWS_A_PART = 200


def export_world(
    file: Annotated[Path, typer.Argument(readable=False, help="The JSON file to write.")],
    world: WorldName = None,
    data: Data = None,
    force: Force = False,
) -> None:
    """Write a whole world as readable JSON, with its history and its secrets."""
    with (
        snapshot(data) as connection,
        _replacing(file, force) as draft,
        progress_bar("Exporting") as progress,
    ):
        database = Database(connection)
        journal = Journal(database, choose_world(world, worlds_in(database)))
        with draft.open("wb") as stream:
            export.write(journal, stream, progress)
    out.print(plain(f"Wrote {file}."))


def restore(
    file: Annotated[Path, typer.Argument(readable=False, help="A file from gearwear export.")],
    world: Annotated[str | None, typer.Option(metavar="NAME", help="Default: the name that it had.")] = None,
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Set aside the world that has that name.")
    ] = False,
    state_only: Annotated[
        bool, typer.Option("--state-only", help="Leave out its history, as when that is damaged.")
    ] = False,
) -> None:
    """Bring back an exported world."""
    exported = _read_export(file)
    try:
        exported = export.without_history(exported) if state_only else exported
        cell = export.disagreement(exported)
    except (LookupError, TypeError, AttributeError):
        fail(f"{file} is damaged: a cell or an entry is incomplete. --state-only leaves out the entries.")
    if cell is not None:
        fail(
            f"{file} is damaged or has been edited: its history does not lead to {cell!r:.600}. "
            "To restore it without its history, add --state-only."
        )
    common = {"ledger": exported.get("ledger"), "seen": exported.get("seen"), "replace": replace}

    async def work(client: Client) -> Message:
        parts = list(_parts(exported))
        with progress_bar("Restoring") as progress:
            for number, part in enumerate(parts):
                await client.ask("restore", part=number, **part, **common)
                progress(number + 1, len(parts))
        return await client.ask("restore", part=len(parts), last=True, **common)

    name = world or exported["world"]
    reply = in_world(data, name, work, create=True)
    out.print(plain(f'Restored "{name}", with {counted(reply["items"], "item")}.'))
    if reply["set_aside"]:
        out.print(plain(f'What was there is kept as "{reply["set_aside"]}".'))


def backup(
    file: Annotated[
        Path | None, typer.Argument(readable=False, help="Default: in the data folder's backups.")
    ] = None,
    data: Data = None,
    force: Force = False,
) -> None:
    """Copy every world into one file."""
    with snapshot(data) as database, progress_bar("Copying") as progress:
        file = file or backups.path_for(folder.locate(data), "manual")
        _require_free(file, force)
        backups.copy(database, file, progress)
    out.print(plain(f"Wrote {file}."))


def _read_export(file: Path) -> Message:
    try:
        exported: Any = json.loads(read_text(file, MOST_EXPORT_BYTES))
    except (ValueError, RecursionError) as error:
        fail(f"{file} is not valid JSON ({error}). It may have been cut short.")
    if not isinstance(exported, dict) or not isinstance(exported.get(export.MARK), int):
        fail(f'{file} is not from "gearwear export". For a character\'s file, use "gearwear import".')
    if exported[export.MARK] > export.FORMAT:
        fail(f"{file} is from a newer Gearwear. Update Gearwear to open it.")
    for key, kind in (("world", str), ("cells", dict), ("entries", list)):
        if not isinstance(exported.get(key), kind):
            fail(f"{file} is damaged: it has no {key}.")
    return dict(exported)


def _parts(exported: Message) -> Iterator[Message]:
    """Small ones, so that other tables' shots get in between."""
    cells = iter(exported["cells"].items())
    while some := dict(islice(cells, 5 * _ROWS_A_PART)):
        yield {"cells": some}
    entries: list[Message] = []
    size = 0
    for entry in exported["entries"]:
        size += (length := len(json.dumps(entry)))
        if entries and (len(entries) == _ROWS_A_PART or size > MAX_BYTES // 16):
            yield {"entries": entries}
            entries, size = [], length
        entries.append(entry)
    yield {"entries": entries}


def _require_free(file: Path, force: bool) -> None:
    if file.exists() and not force:
        fail(f"{file} exists. Choose another name, or add --force to replace it.")


@contextmanager
def _replacing(file: Path, force: bool) -> Iterator[Path]:
    """Yields a draft, which becomes the file only once it is whole."""
    _require_free(file, force)
    draft = file.parent / f"{file.name}.part"
    try:
        draft.write_bytes(b"")
        yield draft
        draft.replace(file)
    except OSError as error:
        fail(f"Cannot write {file}: {error.strerror}.")
    finally:
        if draft.is_file():
            draft.unlink()

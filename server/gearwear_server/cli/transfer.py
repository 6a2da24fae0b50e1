"""Getting campaigns in and out. Each of these is safe while the server runs."""

import io
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from gearwear_rules.words import counted
from gearwear_server.cli.client import Client, RequestError, choose_world
from gearwear_server.cli.options import Data, Force, WorldName, read_text
from gearwear_server.cli.output import output_file
from gearwear_server.cli.terminal import err, fail, out, plain, progress_bar
from gearwear_server.cli.worlds import in_world, reporting_errors
from gearwear_server.protocol.errors import ConflictError, WriteError
from gearwear_server.protocol.frames import MAX_BYTES, Message
from gearwear_server.storage import backups, export, folder, formats, store_file, writing
from gearwear_server.storage.database import Database
from gearwear_server.storage.journal import Journal
from gearwear_server.storage.store import worlds_in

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
        output_file(file, force=force, private=True, data=data) as draft,
        draft.open("wb") as stream,
        formats.reading(folder.locate(data)) as connection,
        progress_bar("Exporting") as progress,
    ):
        database = Database(connection)
        journal = Journal(database, choose_world(world, worlds_in(database)))
        with writing.explaining(file):  # Or it would pass for a failure to read the store.
            export.write(journal, stream, progress)


def restore(
    file: Annotated[Path, typer.Argument(readable=False, help="A file from gearwear export, or a backup.")],
    world: Annotated[str | None, typer.Option(metavar="NAME", help="Default: the name that it had.")] = None,
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Set aside the world that has that name.")
    ] = False,
    state_only: Annotated[
        bool, typer.Option("--state-only", help="Leave out its history, as when that is damaged.")
    ] = False,
) -> None:
    """Bring back one world, from an export or a backup."""
    exported = _read_backup(file, world) if _is_backup(file) else _read_export(file)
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
        try:
            with progress_bar("Restoring") as progress:
                for number, part in enumerate(parts):
                    await client.ask("restore", part=number, **part, **common)
                    progress(number + 1, len(parts))
            return await client.ask("restore", part=len(parts), last=True, **common)
        except RequestError as error:
            if error.code != ConflictError.code:
                raise
            raise RequestError(f"{error} Name another with --world, or add --replace.") from error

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
    data = folder.locate(data)
    with reporting_errors():
        store = formats.store_in(data)
        file = file or backups.new_path(_place_for_backups(data), "manual")
    with (
        output_file(file, force=force, private=True, data=data) as draft,
        store_file.snapshot(store) as database,
        progress_bar("Copying") as progress,
    ):
        backups.fill(draft, database, file, progress)


def _place_for_backups(data: Path) -> Path:
    """The data folder's backups, or the current folder if nothing can be written there."""
    backups.clear_leftovers(data)
    try:
        folder.require_room(place := folder.prepare(data / backups.FOLDER))
    except WriteError as error:
        err.print(plain(f"{error} Using the current folder instead.", "yellow"))
        return Path.cwd()
    return place


def _is_backup(file: Path) -> bool:
    with reporting_errors(), store_file.explaining(file):
        return file.is_file() and store_file.is_database(file)  # A pipe can be read only once.


def _read_backup(file: Path, world: str | None) -> Message:
    """One of a backup's worlds, as an export. `world` picks it, if there are several."""
    with reporting_errors(), formats.reading_file(file) as connection, progress_bar("Reading") as progress:
        database = Database(connection)
        if not (worlds := worlds_in(database)):
            fail(f"{file} holds no campaigns.")
        journal = Journal(database, choose_world(world if len(worlds) > 1 else None, worlds))
        export.write(journal, stream := io.BytesIO(), progress)
    return dict(json.loads(stream.getvalue()))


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

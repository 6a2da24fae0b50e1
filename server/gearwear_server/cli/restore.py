"""`gearwear restore`: brings back one world, reading its file in pieces so that any size will do."""

import codecs
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, BinaryIO

import ijson  # type: ignore[import-untyped]
import typer

from gearwear_rules.errors import InvalidError
from gearwear_rules.words import counted
from gearwear_server.cli.client import Client, RequestError, choose_world
from gearwear_server.cli.options import Data
from gearwear_server.cli.terminal import fail, out, plain, progress_bar
from gearwear_server.cli.worlds import in_world, reporting_errors
from gearwear_server.protocol import Message
from gearwear_server.protocol.errors import ConflictError
from gearwear_server.storage import export, formats, store_file, writing
from gearwear_server.storage.reader import Reader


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
    with reporting_errors(), _as_export(file, world) as stream:
        try:
            name = _world_in(file, stream)
            name = world or name
            reply = in_world(
                data, name, lambda client: _send(client, stream, replace, state_only), create=True
            )
        except (ijson.JSONError, UnicodeError) as error:
            # The parser quotes the text around the fault, and then points at it on a line of its own.
            cause = " ".join(str(error).partition("(right here)")[0].split())
            fail(f"{file} is not valid JSON ({cause}). It may have been cut short.")
    out.print(plain(f'Restored "{name}", with {counted(reply["items"], "item")}.'))
    if reply["set_aside"]:
        out.print(plain(f'What was there is kept as "{reply["set_aside"]}".'))


@contextmanager
def _as_export(file: Path, world: str | None) -> Iterator[BinaryIO]:
    """A file as an export in UTF-8 that can be read again. Of a backup's worlds, `world` picks one."""
    with store_file.explaining(file):
        source = file.open("rb")
    with source:
        start = source.peek()
        is_backup, encoding = start.startswith(store_file.MAGIC), json.detect_encoding(start)
        if not is_backup and encoding == "utf-8" and source.seekable():
            yield source
            return
        with writing.explaining("a temporary copy of the world"), TemporaryFile() as copy:
            if is_backup:
                source.close()  # On POSIX, closing it later would drop SQLite's locks.
                _export_from_backup(file, world, copy)
            else:
                _transcode(file, codecs.EncodedFile(source, "utf-8", encoding), copy)
            yield copy


def _transcode(file: Path, source: BinaryIO, copy: BinaryIO) -> None:
    try:
        shutil.copyfileobj(source, copy)
    except UnicodeError:
        fail(f"{file} is not UTF-8 or UTF-16 text. Save it as UTF-8.")


def _export_from_backup(file: Path, world: str | None, copy: BinaryIO) -> None:
    with formats.reading_file(file) as connection, progress_bar("Reading") as progress:
        reader = Reader(connection)
        if not (worlds := reader.worlds()):
            fail(f"{file} holds no campaigns.")
        name = worlds[0] if len(worlds) == 1 else choose_world(world, worlds)
        export.write(reader.journal(name), copy, progress)


def _world_in(file: Path, stream: BinaryIO) -> str:
    """The name of an export's world. If it is no export that can be read, the command ends."""
    found = export.field(stream, export.MARK)
    if not isinstance(found, int):
        fail(f'{file} is not from "gearwear export". For a character\'s file, use "gearwear import".')
    if found > export.FORMAT:
        fail(f"{file} is from a newer Gearwear. Update Gearwear to open it.")
    name = export.field(stream, "world")
    if not isinstance(name, str):
        fail(f"{file} is damaged: it has no world.")
    if not export.has_cells(stream):
        fail(f"{file} is damaged: it has no cells.")
    return name


async def _send(client: Client, stream: BinaryIO, replace: bool, state_only: bool) -> Message:
    common = {
        "ledger": export.field(stream, "ledger"),
        "seen": export.field(stream, "seen"),
        "replace": replace,
    }
    size, sent = stream.seek(0, 2), 0
    try:
        with progress_bar("Restoring") as progress:
            for part in export.parts(stream, state_only=state_only):
                await client.ask("restore", part=sent, **part, **common)
                sent += 1
                progress(stream.tell(), size)
            return await client.ask("restore", part=sent, last=True, **common)
    except RequestError as error:
        if error.code == ConflictError.code:
            raise RequestError(f"{error} Name another with --world, or add --replace.") from error
        if error.code == InvalidError.code and not state_only:
            raise RequestError(f"{error} To restore it without its history, add --state-only.") from error
        raise

"""`gearwear export` and `gearwear backup`. Both are safe while the server runs."""

from pathlib import Path
from typing import Annotated

import typer

from gearwear_server.cli.client import choose_world
from gearwear_server.cli.options import Data, Force, WorldName
from gearwear_server.cli.output import output_file
from gearwear_server.cli.terminal import err, plain, progress_bar
from gearwear_server.cli.worlds import reporting_errors
from gearwear_server.storage import backups, export, folder, formats, store_file, writing
from gearwear_server.storage.errors import WriteError
from gearwear_server.storage.reader import Reader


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
        reader = Reader(connection)
        journal = reader.journal(choose_world(world, reader.worlds()))
        with writing.explaining(file):  # Or it would pass for a failure to read the store.
            export.write(journal, stream, progress)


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

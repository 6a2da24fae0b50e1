"""`gearwear rollback`: takes every world back to a backup."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.table import Column, Table

from gearwear_rules.words import counted
from gearwear_server.cli.options import Data
from gearwear_server.cli.terminal import err, fail, out, plain, progress_bar
from gearwear_server.cli.worlds import reporting_errors
from gearwear_server.storage import backups, folder, formats, store_file
from gearwear_server.storage.errors import StartError
from gearwear_server.storage.rollback import DAMAGED, Outcome, contents, roll_back


def rollback(
    backup: Annotated[
        Path | None,
        typer.Argument(readable=False, help="A backup's name or file. Leave it out to see them all."),
    ] = None,
    data: Data = None,
) -> None:
    """Take every world back to a backup. What that replaces is kept."""
    data = folder.locate(data)
    with reporting_errors(), store_file.explaining(backup or data):
        backup = _find(data, backup) if backup else _choose(data)
        if backup is None:
            return
        worlds = _worlds_in(data, backup)
        if folder.is_in_use(data):
            fail(f"Nothing was changed. {_stop_first(data)}")
        with progress_bar("Going back") as progress:
            outcome = roll_back(folder.prepare(data), backup, progress)
        _report(backup, worlds, outcome)


def _find(data: Path, given: Path) -> Path:
    """The file of that name, here or among the backups."""
    among = data / backups.FOLDER
    places = (given, among / given, among / f"{given}{backups.SUFFIX}")
    return next(filter(Path.is_file, places), None) or fail(
        f'There is no backup {given}. "gearwear rollback" with no name lists them.'
    )


def _choose(data: Path) -> Path | None:
    """List the backups and, at a terminal, ask for one."""
    if not (found := backups.in_folder(data)):
        fail(f"There are no backups in {data / backups.FOLDER}. If you have one elsewhere, give its file.")
    is_asking = _is_at_terminal() and not folder.is_in_use(data)
    out.print(_table(found, numbered=is_asking))
    out.print(plain(f"The store now holds: {_summary(data / formats.FILE_NAME)}."))
    if not is_asking:
        out.print('To go back to one, run "gearwear rollback NAME".')
        if folder.is_in_use(data):
            out.print(plain(_stop_first(data)), soft_wrap=True)
        return None
    numbered = {str(number): path for number, path in enumerate(found, 1)}
    question = "Go back to which number? (Enter alone changes nothing)"
    while answer := typer.prompt(question, default="", show_default=False).strip():
        if answer in numbered:
            return numbered[answer]
        err.print(f"Type a number from 1 to {len(found)}.")
    out.print("Nothing was changed.")
    return None


def _is_at_terminal() -> bool:
    return sys.stdin.isatty() and out.is_terminal


def _table(found: list[Path], *, numbered: bool) -> Table:
    columns = [Column("Backup", no_wrap=True), Column("Made", no_wrap=True), Column("Holds", overflow="fold")]
    table = Table(*[Column("#", justify="right")] * numbered, *columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for number, path in enumerate(found, 1):
        cells = [*[str(number)] * numbered, path.stem, _date(path), _summary(path)]
        table.add_row(*map(plain, cells))
    return table


def _worlds_in(data: Path, backup: Path) -> dict[str, int]:
    """What the backup holds. If it is none that could be gone back to, the command ends."""
    store = data / formats.FILE_NAME
    if store.exists() and backup.samefile(store):
        fail(f'{backup} is the store itself. "gearwear rollback" with no name lists its backups.')
    if not store_file.is_database(backup):
        fail(f'{backup} is not a backup. For a file from "gearwear export", use "gearwear restore".')
    return contents(backup) or fail(f"{backup} holds no campaigns, so nothing was changed.")


def _stop_first(data: Path) -> str:
    return (
        f"Gearwear is running on {data}. Stop it first, with Ctrl+C in its window. To take one world back "
        'while it runs, use "gearwear restore FILE --world NAME --replace".'
    )


def _summary(path: Path) -> str:
    try:
        return _listed(contents(path) if path.exists() else {})
    except StartError:
        return "nothing that this Gearwear can read"


def _listed(worlds: dict[str, int]) -> str:
    return (
        ", ".join(f"{name} ({counted(changes, 'change')})" for name, changes in worlds.items()) or "nothing"
    )


def _date(backup: Path) -> str:
    return f"{backups.made_at(backup):%Y-%m-%d %H:%M}"


def _report(backup: Path, worlds: dict[str, int], outcome: Outcome) -> None:
    lines = [f"Went back to the backup of {_date(backup)}: {_listed(worlds)}."]
    if outcome.kept and outcome.kept.suffix == DAMAGED:
        lines.append(f"The store that was there could not be read. It is kept as {outcome.kept}.")
    elif outcome.kept:
        lines.append(f'What was there is kept. To return to it, run "gearwear rollback {outcome.kept.stem}".')
    if outcome.dropped_tokens:
        lines.append(
            f"Left out {counted(outcome.dropped_tokens, 'token')} that had been revoked, or made for another "
            'data folder. "gearwear token new" and "gearwear install-roll20" make new ones.'
        )
    lines.append('Now run "gearwear serve". If Foundry is ahead of the backup, it asks whose record to keep.')
    for line in lines:
        out.print(plain(line), soft_wrap=True)

"""`gearwear import`: adds the gear in exported characters to a world, after showing what that will do."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from gearwear_adapters.found import Export
from gearwear_adapters.roll20.mapping import SheetMapping
from gearwear_rules.errors import InvalidError
from gearwear_rules.validation import validate
from gearwear_rules.words import counted
from gearwear_server.cli import import_review
from gearwear_server.cli.inspect import read_file
from gearwear_server.cli.options import Data, WorldName
from gearwear_server.cli.terminal import fail, out
from gearwear_server.cli.worlds import in_world
from gearwear_server.protocol import Message
from gearwear_server.protocol.files import Import, as_file

_ITEMS_A_REQUEST = 10_000
"""With room to spare, so many fit in one frame."""


def import_files(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", readable=False, help="Exported characters or items.")
    ],
    world: WorldName = None,
    data: Data = None,
    scavenged: Annotated[
        str | None, typer.Option(metavar="GRADE", help="Roll a condition for what is new: used or wasteland.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change, and stop.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing. What is in doubt is kept.")] = False,
) -> None:
    """Add the gear in exported files to a world. Importing a file again updates it."""
    try:
        validate(Import, {"id": "check", "found": [], "scavenged": scavenged})
    except InvalidError as error:
        fail(f"--{error}")

    # Each request has a connection of its own, so that none is held while the GM thinks.
    def ask(request: str, **fields: object) -> Message:
        return in_world(data, world, lambda client: client.ask(request, **fields))

    exports = _read(files, SheetMapping(**ask("list")["world"]["roll20_mapping"]))
    is_asking = _has_terminal() and not (yes or dry_run)
    totals: Counter[str] = Counter()
    for batch in _batches(list(exports.values())):
        request = {"files": batch, "whole": True}
        fetch = partial(ask, "preview_import", **request)
        preview, answers = import_review.review(fetch, [file.name for file in exports], is_asking=is_asking)
        if not dry_run:
            done = ask("import", **request, answers=answers, scavenged=scavenged, digest=preview["digest"])
            totals.update({what: done[what] for what in ("added", "changed", "moved", "removed")})
    if dry_run:
        out.print("That was a dry run. Nothing was imported.")
    else:
        rest = ", ".join(f"{totals[what]} {what}" for what in ("changed", "moved", "removed"))
        out.print(f"{counted(totals['added'], 'item')} added, {rest}.")


def _has_terminal() -> bool:
    # Both, since Windows calls even the null device a terminal.
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _read(files: list[Path], mapping: SheetMapping) -> dict[Path, Export]:
    """The oldest file first, since the shell's order is that of their names."""
    exports = {file: export for file in files if (export := read_file(file, mapping))}
    if len(exports) < len(set(files)):
        fail("Nothing was imported.")
    return dict(sorted(exports.items(), key=lambda pair: pair[0].stat().st_mtime_ns))


def _batches(exports: list[Export]) -> Iterator[list[Message]]:
    """The files, in as few requests as hold them. Namesakes go together, as do two exports of a character."""
    files = [as_file(export) for export in exports]
    if sum(len(file["found"]) for file in files) <= _ITEMS_A_REQUEST:
        yield files
        return
    names = {owner.key: owner.name for export in exports for owner in export.characters}
    groups: dict[str, list[tuple[int, Literal["found", "characters"], Message]]] = defaultdict(list)
    for number, file in enumerate(files):
        for owner in file["characters"]:
            groups[names[owner["key"]]].append((number, "characters", owner))
        for found in file["found"]:
            groups[names.get(found["owner_key"]) or found["owner"] or found["name"]].append(
                (number, "found", found)
            )
    waiting = list(groups.values())[::-1]
    while waiting:
        batch: list[Message] = [{"found": [], "characters": []} for _ in files]
        size = 0
        while waiting and size < _ITEMS_A_REQUEST:
            size += len(waiting[-1])
            for number, part, each in waiting.pop():
                batch[number][part].append(each)
        yield batch

"""Exports: a whole world as readable JSON, with its history and secrets, written and read in pieces."""

from collections.abc import Iterator
from itertools import islice
from time import time
from typing import Any, BinaryIO

import ijson  # type: ignore[import-untyped]
import orjson

from gearwear_server.engine import exports, patches
from gearwear_server.engine.journal import Edit, Entry, FullEntry
from gearwear_server.protocol.base import Message
from gearwear_server.storage.progress import Progress
from gearwear_server.storage.reader import StoredJournal

FORMAT = 2
MARK = "gearwear_export"

# A part is stored at once, so it is small, for other tables' shots to get in between.
_CELLS_IN_A_PART = 1000
_BYTES_IN_A_PART = 100_000


def write(journal: StoredJournal, stream: BinaryIO, progress: Progress) -> None:
    """Write a world: its state first, indented, and then one entry to a line."""
    seen = journal.seen()
    head = {MARK: FORMAT, "world": journal.world, "ledger": journal.ledger(), "seen": seen and seen.id}
    cells = {name: {"revision": cell.revision, "value": cell.value} for name, cell in journal.cells().items()}
    stream.write(orjson.dumps({**head, "cells": cells}, option=orjson.OPT_INDENT_2).removesuffix(b"\n}"))
    stream.write(b',\n  "entries": [')
    _, total = journal.size()
    separator = b"\n    "
    for done, entry in enumerate(journal.entries(), 1):
        for line in exports.lines(journal.full(entry)):
            stream.write(separator + orjson.dumps(line))
            separator = b",\n    "
        progress(done, total)
    stream.write(b"\n  ]\n}\n")


def field(stream: BinaryIO, key: str) -> Any:
    """One of an export's own values, or None if it has none. Malformed JSON raises `ijson.JSONError`."""
    stream.seek(0)
    return next(ijson.items(stream, key, use_float=True), None)


def has_cells(stream: BinaryIO) -> bool:
    """Whether an export has any state."""
    stream.seek(0)
    return any(ijson.kvitems(stream, "cells", use_float=True))


def parts(stream: BinaryIO, *, state_only: bool) -> Iterator[Message]:
    """The `cells` or `entries` of each part of a restore."""
    stream.seek(0)
    cells = ijson.kvitems(stream, "cells", use_float=True)
    for number, some in enumerate(iter(lambda: dict(islice(cells, _CELLS_IN_A_PART)), {})):
        yield {"cells": some, "entries": [_origin(some, number)] if state_only else []}
    if state_only:
        return

    stream.seek(0)
    entries, start = [], 0
    for entry in ijson.items(stream, "entries.item", use_float=True):
        entries.append(entry)
        if stream.tell() - start > _BYTES_IN_A_PART:
            yield {"entries": entries}
            entries, start = [], stream.tell()
    yield {"entries": entries}


def _origin(cells: Message, number: int) -> object:
    """An entry that stands for all the history of some cells. No request made it, so none undoes it."""
    entry = Entry(f"restored {number}", "restore", b"", time())
    sound = {name: cell.get("value") for name, cell in cells.items() if isinstance(cell, dict)}
    edits = [Edit(entry, name, patches.diff(None, value), True, {}) for name, value in sound.items()]
    return exports.exported(FullEntry(entry, edits))

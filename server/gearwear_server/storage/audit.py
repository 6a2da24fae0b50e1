"""Verifies a store: the file, and every state against the journal that led to it."""

from collections import Counter
from collections.abc import Iterator

from orjson import loads

from gearwear_server.engine import present
from gearwear_server.engine.world import World
from gearwear_server.storage.backups import Progress
from gearwear_server.storage.database import Database
from gearwear_server.storage.journal import Journal
from gearwear_server.storage.store import worlds_in

_MOST_PAGE_FAULTS = 10


def faults(database: Database, progress: Progress) -> Iterator[str]:
    damage = [line for [line] in database.run(f"PRAGMA integrity_check({_MOST_PAGE_FAULTS})")]
    if damage != ["ok"]:
        yield from (f"The file is damaged: {line}" for line in damage)
        return
    worlds = worlds_in(database)
    for done, world in enumerate(worlds):
        progress(done, len(worlds))
        try:
            yield from (f"{world}: {fault}" for fault in _faults_in(database, Journal(database, world)))
        except Exception as error:  # Whatever a damaged value raises is a finding.
            yield f"{world}: it cannot be opened ({error!s:.300})."


def _faults_in(database: Database, journal: Journal) -> Iterator[str]:
    cells = journal.cells()
    replayed: dict[str, object] = {}
    edited: Counter[int] = Counter()
    rows = database.run(
        "SELECT cell, seq, before, after FROM edits WHERE world = ? ORDER BY cell, seq", [journal.world]
    )
    for cell, seq, before, after in rows:
        if loads(before) != replayed.get(cell):
            yield f"entry {seq} changed {cell} from a state that the entry before did not leave."
        replayed[cell] = loads(after)
        edited[seq] += 1
    for name in sorted(cells.keys() | replayed.keys()):
        if (cells[name].value if name in cells else None) != replayed.get(name):
            yield f"{name} is not what its journal comes to."
    for entry in journal.entries():
        if edited.pop(entry.seq, 0) != len(entry.cells):
            yield f"entry {entry.seq} does not have all its edits."
    for seq in edited:
        yield f"entry {seq} is missing, though its edits are there."

    world = World(cells)
    present.summary(world)
    present.items(world, world.items())
    yield from (f"the stock of {line} is negative." for line, amount in world.held().items() if amount < 0)

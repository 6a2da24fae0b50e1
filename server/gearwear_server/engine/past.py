"""Worlds as they were. No reply is stored: a repeated one is built from the world of its time."""

from collections.abc import Iterator

from gearwear_server.engine import patches, views
from gearwear_server.engine.cells import Cell
from gearwear_server.engine.journal import Edit, Entry, Journal
from gearwear_server.engine.records import CLOCK, ITEM_KINDS, PARTY, PROFILE, SETTINGS, STOCK
from gearwear_server.engine.world import World
from gearwear_server.protocol.replies import ChangeReply


def first_reply(world: World, journal: Journal, entry: Entry) -> ChangeReply:
    """The reply that an entry's request got."""
    full = journal.full(entry)
    keys = world.keys(PROFILE) if full.changes_settings else full.item_keys()
    names = [
        SETTINGS.name(),
        CLOCK.name(),
        *map(STOCK.name, world.keys(STOCK)),
        *map(PARTY.name, world.keys(PARTY)),
        *(kind.name(key) for key in keys for kind in ITEM_KINDS),
    ]
    cells = {name: world.cell(name) for name in names}
    for edit in journal.edits_between(names, entry.seq):
        cells[edit.cell] = _before(edit, cells[edit.cell])
    return views.change_reply(World(cells), full)


def values(world: World, journal: Journal, name: str) -> Iterator[tuple[Entry, object]]:
    """Each entry that edited a cell, the newest first, with the plain data that it left there."""
    cell = world.cell(name)
    for edit in journal.edits_between([name], 0):
        yield edit.entry, cell.value
        cell = _before(edit, cell)


def _before(edit: Edit, after: Cell) -> Cell:
    revision = after.revision if edit.secret else after.revision - 1
    return Cell(patches.revert(edit.patch, after.value), revision)

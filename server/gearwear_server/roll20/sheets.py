"""Keeps the records in step with character sheets."""

from gearwear_adapters import roll20
from gearwear_adapters.found import Found
from gearwear_adapters.roll20.character import character, place
from gearwear_adapters.roll20.live.events import GoneEvent, SheetEvent
from gearwear_adapters.roll20.sheets.dnd2014 import tool_bonuses
from gearwear_server.change import Change
from gearwear_server.handlers.identity import archive_item, enroll
from gearwear_server.records import CORRECTION, WEAR
from gearwear_server.roll20 import workers

BY_HAND = "The GM added it."
"""The `why` of gear that no sheet knows."""


def sync(change: Change, event: SheetEvent) -> None:
    change.cause = "sync"
    actor = event.actor
    sheet = character(actor.id, actor.name.strip()[:500] or "Unnamed", event.attributes)
    reading = roll20.read_character(sheet, change.settings.roll20_mapping)
    # An unknown sheet and one with no gear left look the same from here, so neither loses a record.
    if reading.skipped:
        return
    present = {found.key for found in reading.found}
    gone = [
        key for key in change.items(sheet.key) if key not in present and change.profile(key).why != BY_HAND
    ]
    for found in reading.found:
        if not change.knows(found.key):
            _inherit(change, found, gone)
        enroll(change, found, party=actor.controlled)
    for key in gone:
        archive_item(change, key)
    workers.learn(change, sheet.key, tool_bonuses(sheet))


def _inherit(change: Change, found: Found, gone: list[str]) -> None:
    """A weapon that was only an attack gets another key when it is renamed or entered in the inventory."""
    for key in gone:
        if set(found.aliases) & set(change.profile(key).aliases) and change.cell(WEAR + key).value:
            change.write(WEAR + found.key, change.cell(WEAR + key).value)
            change.update(CORRECTION + found.key, change.cell(CORRECTION + key).value)
            change.note(found.key)["source"] = key
            return


def remove(change: Change, event: GoneEvent) -> None:
    change.cause = "archive"
    for key in change.items(place(event.id)):
        archive_item(change, key)

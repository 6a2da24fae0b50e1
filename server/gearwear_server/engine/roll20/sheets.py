"""Keeps the records in step with character sheets, and with tokens that are deleted or pasted."""

from gearwear_adapters import roll20
from gearwear_adapters.found import Found
from gearwear_adapters.roll20.character import Character, character, place
from gearwear_adapters.roll20.live.events import GoneEvent, PastedEvent, SheetEvent
from gearwear_adapters.roll20.sheets import dnd2024
from gearwear_adapters.roll20.sheets.dnd2014 import tool_bonuses
from gearwear_rules.errors import InvalidError
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.identity import archive_item, enroll
from gearwear_server.engine.records import CORRECTION, PROFILE, WEAR
from gearwear_server.engine.roll20 import handovers, workers
from gearwear_server.engine.roll20.orders import Orders
from gearwear_server.engine.roll20.perform import perform
from gearwear_server.engine.roll20.secrecy import REVEALED
from gearwear_server.protocol import Copy

BY_HAND = "The GM added it."
"""The `why` of gear that no sheet knows."""


def sync(change: Change, event: SheetEvent, orders: Orders) -> None:
    change.cause = "sync"
    actor = event.actor
    sheet = character(actor.id, actor.name.strip()[:500] or "Unnamed", event.attributes)
    _require_readable(sheet, event.sheet)
    reading = roll20.read_character(sheet, change.settings.roll20_mapping)
    # An unknown sheet and one with no gear left look the same from here, so neither loses a record.
    if reading.skipped:
        return
    present = {found.key for found in reading.found}
    gone = [
        key for key in change.items(sheet.key) if key not in present and change.profile(key).why != BY_HAND
    ]
    added = [found.key for found in reading.found if not change.knows(found.key)]
    for found in reading.found:
        if not change.knows(found.key):
            _inherit(change, found, gone)
        enroll(change, found, party=actor.controlled)
    for key in gone:
        archive_item(change, key)
    workers.learn(change, sheet.key, tool_bonuses(sheet))
    orders.cards += handovers.questions(change, added, gone)


def _require_readable(sheet: Character, kind: str) -> None:
    """Roll20 does not document where its 2024 sheet keeps gear, so finding none there is never silent."""
    if (kind == dnd2024.NAME or dnd2024.recognizes(sheet)) and dnd2024.records_of(sheet) is None:
        raise InvalidError(
            f"Gearwear cannot read the D&D 2024 sheet of {sheet.name}. Open it once, then type !wear check. "
            "Until it is read, weapons are known by their attacks, and armor needs !wear add."
        )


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


def paste(change: Change, event: PastedEvent) -> None:
    """Give a token the gear of the one that it was made from, which is archived if that one was cut."""
    change.cause = "copy"
    original, pasted = place(event.source), place(event.id)
    for source in (*change.items(original), *change.archived(original)):
        key, profile = pasted + source.removeprefix(original), change.cell(PROFILE + source).value
        if key == source:
            change.update(PROFILE + key, {**profile, "archived": False})
        else:
            perform(change, Copy, item=key, source=source, owner=profile["owner"], owner_key=pasted)
            change.update(REVEALED + key, change.cell(REVEALED + source).value)

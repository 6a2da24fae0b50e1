"""Keeps the records in step with character sheets, and with tokens that are deleted or pasted."""

from gearwear_adapters import roll20
from gearwear_adapters.found import Found
from gearwear_adapters.roll20.character import Character, character, place
from gearwear_adapters.roll20.live.events import GoneEvent, PastedEvent, SheetEvent
from gearwear_adapters.roll20.sheets import dnd2024
from gearwear_adapters.roll20.sheets.dnd2014 import tool_bonuses
from gearwear_rules.errors import InvalidError
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.copies import inherit
from gearwear_server.engine.handlers.identity import enroll
from gearwear_server.engine.recording import perform
from gearwear_server.engine.records import WEAR
from gearwear_server.engine.roll20 import handovers, workers
from gearwear_server.engine.roll20.messages import Say
from gearwear_server.engine.roll20.orders import Orders
from gearwear_server.engine.roll20.secrecy import REVEALED
from gearwear_server.protocol.tabletop import Copy


def added_by_hand(holder_key: str) -> str:
    """How the key starts of gear that the GM gave a holder, and that no sheet lists."""
    return f"{holder_key}.added-"


def sync(change: Change, event: SheetEvent, orders: Orders) -> None:
    """Bring a character's records in line with their sheet."""
    change.cause = "sync"
    world, actor = change.world, event.actor
    sheet = character(actor.id, actor.name.strip()[:500] or "Unnamed", event.attributes)
    _require_readable(sheet, event.sheet)
    reading = roll20.read_character(sheet, world.settings.roll20_mapping)
    # An unknown sheet and one with no gear left look the same from here, so neither loses a record.
    if reading.skipped:
        return
    # The character's own key is that of a vehicle, which the GM may have made of any sheet.
    kept = {sheet.key, *(found.key for found in reading.found)}
    gone = [
        key
        for key in world.items(sheet.key)
        if key not in kept and not key.startswith(added_by_hand(sheet.key))
    ]
    added = [found.key for found in reading.found if not world.knows(found.key)]
    for found in reading.found:
        if not world.knows(found.key):
            _follow_renaming(change, found, gone)
        enroll(change, found, party=actor.controlled)
    for key in gone:
        world.amend(key, archived=True)
    workers.learn(world, sheet.key, tool_bonuses(sheet))
    orders.cards += handovers.questions(change, added, gone)


def _require_readable(sheet: Character, kind: str) -> None:
    """Refuse a 2024 sheet on which no gear is found, since Roll20 does not document where it keeps any."""
    if (kind == dnd2024.NAME or dnd2024.recognizes(sheet)) and dnd2024.records_of(sheet) is None:
        raise InvalidError(Say.unreadable_2024_sheet(name=sheet.name))


def _follow_renaming(change: Change, found: Found, gone: list[str]) -> None:
    """Keep the wear of a weapon that was only an attack. Renaming or listing it changes its key."""
    for key in gone:
        if set(found.aliases) & set(change.world.profile(key).aliases) and change.world.has(WEAR, key):
            inherit(change, found.key, key)
            return


def remove(change: Change, event: GoneEvent) -> None:
    """Archive the gear of a deleted character or token."""
    change.cause = "archive"
    for key in change.world.items(place(event.id)):
        change.world.amend(key, archived=True)


def paste(change: Change, event: PastedEvent) -> None:
    """Give a token the gear of the one that it was made from, which is archived if that one was cut."""
    change.cause = "copy"
    world, original, pasted = change.world, place(event.source), place(event.id)
    for source in world.items(original) + world.items(original, archived=True):
        key = pasted + source.removeprefix(original)
        if key == source:
            world.amend(key, archived=False)
        else:
            perform(
                change, Copy, item=key, source=source, owner=world.profile(source).owner, owner_key=pasted
            )
            world.copy(REVEALED, source, key)

"""Gear comes, goes and changes hands in the tabletop, and its records follow."""

from gearwear_adapters import foundry
from gearwear_adapters.found import Found
from gearwear_rules import events
from gearwear_rules.errors import InvalidError
from gearwear_rules.events import Grade
from gearwear_server.change import Change
from gearwear_server.handlers.registry import changes
from gearwear_server.protocol import Archive, Copy, Merge, Sync
from gearwear_server.records import CORRECTION, PROFILE, WEAR, Profile


@changes(slow=True, remember_idle=False)
def sync(change: Change, request: Sync) -> None:
    reading = foundry.read_document(request.system, request.uuid, request.document)
    if reading.skipped and not reading.found:
        raise InvalidError(f"{reading.skipped[0].name} cannot be read. {reading.skipped[0].why}")
    for found in reading.found:
        if not (request.only_new and change.knows(found.key)):
            enroll(change, found, request.scavenged, party=request.party)
    change.report["skipped"] = [skipped.model_dump() for skipped in reading.skipped]
    # What could not be read may still be there.
    if not request.only_new and not reading.skipped:
        present = {found.key for found in reading.found}
        for key in change.items(request.uuid):
            if key not in present:
                archive_item(change, key)


def enroll(
    change: Change,
    found: Found,
    scavenged: Grade | None = None,
    *,
    party: bool = True,
    imported: bool = False,
) -> None:
    """Take an adapter's word for an item, keeping its wear and the GM's corrections."""
    new = not change.knows(found.key)
    said = found.model_dump(exclude={"key", "traits"})
    traits = found.traits.model_dump(mode="json", exclude_none=True)
    change.update(
        PROFILE + found.key, Profile(**said, traits=traits, party=party, imported=imported).model_dump()
    )
    if new and scavenged and change.tracks(found.key):
        change.play(found.key, events.Scavenge(grade=scavenged))


@changes(remember_idle=False)
def copy(change: Change, request: Copy) -> None:
    key, source = request.item, request.source
    existing = change.cell(PROFILE + key).value
    alive = existing and not existing["archived"]
    # Owners can edit the flags that name a source, so a copy never replaces a living record's wear.
    if not change.knows(source) or key == source or (alive and change.cell(WEAR + key).value):
        return
    if not alive:
        place = {"owner": request.owner, "owner_key": request.owner_key, "archived": False}
        change.write(PROFILE + key, {**change.cell(PROFILE + source).value, **place})
    change.update(CORRECTION + key, change.cell(CORRECTION + source).value)
    wear = change.cell(WEAR + source).value
    change.write(WEAR + key, wear or {"states": {}, "meters": {}})
    change.note(key)["source"] = source
    if request.scavenged and not wear and change.tracks(key):
        change.play(key, events.Scavenge(grade=request.scavenged))


@changes()
def merge(change: Change, request: Merge) -> None:
    change.show(request.item)
    if change.soundness(request.source) < change.soundness(request.item):
        change.write(WEAR + request.item, change.cell(WEAR + request.source).value)
        change.note(request.item)["source"] = request.source


@changes(slow=True)
def archive(change: Change, request: Archive) -> None:
    for deleted in dict.fromkeys(request.items):
        for key in change.items(deleted):
            archive_item(change, key)


def archive_item(change: Change, key: str) -> None:
    change.write(PROFILE + key, {**change.cell(PROFILE + key).value, "archived": True})

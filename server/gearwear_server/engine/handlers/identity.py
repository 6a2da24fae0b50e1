"""Gear comes and goes in the tabletop, and its records follow."""

from gearwear_adapters import foundry
from gearwear_adapters.found import Found
from gearwear_rules import events
from gearwear_rules.errors import InvalidError
from gearwear_rules.events import Grade
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.copies import lookalikes
from gearwear_server.engine.handlers.registry import changes
from gearwear_server.engine.records import PROFILE, Profile
from gearwear_server.protocol import Archive, Sync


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
        change.report["lookalikes"] = list(lookalikes(change, request.uuid))


def enroll(
    change: Change,
    found: Found,
    scavenged: Grade | None = None,
    *,
    party: bool = True,
    imported: bool = False,
) -> None:
    """Take an adapter's word for an item, keeping its wear and the GM's corrections."""
    known = change.cell(PROFILE + found.key).value or {}
    is_put_away = known.get("equipped") and not found.equipped
    stowed_at = change.uses(found.key) if is_put_away else known.get("stowed_at", 0)
    said = found.model_dump(exclude={"key", "traits"})
    traits = found.traits.model_dump(mode="json", exclude_none=True)
    profile = Profile(**said, traits=traits, party=party, imported=imported, stowed_at=stowed_at)
    if not known or profile != Profile.model_validate(known):
        change.write(PROFILE + found.key, profile.model_dump())
    if not known and scavenged and change.tracks(found.key):
        change.play(found.key, events.Scavenge(grade=scavenged))


@changes(slow=True)
def archive(change: Change, request: Archive) -> None:
    for deleted in dict.fromkeys(request.items):
        for key in change.items(deleted):
            archive_item(change, key)


def archive_item(change: Change, key: str) -> None:
    change.write(PROFILE + key, {**change.cell(PROFILE + key).value, "archived": True})

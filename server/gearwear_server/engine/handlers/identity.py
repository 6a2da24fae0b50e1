"""Gear comes and goes in the tabletop, and its records follow."""

from gearwear_adapters import foundry
from gearwear_adapters.found import Found
from gearwear_rules import events
from gearwear_rules.errors import InvalidError
from gearwear_rules.events import Grade
from gearwear_server.engine import wear
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.copies import lookalikes
from gearwear_server.engine.recording import changes
from gearwear_server.engine.records import PROFILE, Profile
from gearwear_server.protocol.messages import Say
from gearwear_server.protocol.tabletop import Archive, Sync


@changes(slow=True, remember_idle=False)
def sync(change: Change, request: Sync) -> None:
    world = change.world
    reading = foundry.read_document(request.system, request.uuid, request.document)
    if reading.skipped and not reading.found:
        raise InvalidError(Say.unreadable(name=reading.skipped[0].name, why=reading.skipped[0].why))
    for found in reading.found:
        if not (request.only_new and world.knows(found.key)):
            enroll(change, found, request.scavenged, party=request.party)
    change.report["skipped"] = [skipped.model_dump() for skipped in reading.skipped]
    # What could not be read may still be there.
    if not request.only_new and not reading.skipped:
        present = {found.key for found in reading.found}
        for key in world.items(request.uuid):
            if key not in present:
                world.amend(key, archived=True)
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
    world, key = change.world, found.key
    known = world.get(PROFILE, key)
    stowed_at = known.stowed_at if known else 0
    if known and known.equipped and not found.equipped:
        stowed_at = world.uses(key)
    said = found.model_dump(exclude={"key", "traits"})
    traits = found.traits.model_dump(mode="json", exclude_none=True)
    world.update(
        PROFILE, key, Profile(**said, traits=traits, party=party, imported=imported, stowed_at=stowed_at)
    )
    if not known and scavenged and world.tracks(key):
        wear.play(change, key, events.Scavenge(grade=scavenged))


@changes(slow=True)
def archive(change: Change, request: Archive) -> None:
    for deleted in dict.fromkeys(request.items):
        for key in change.world.items(deleted):
            change.world.amend(key, archived=True)

"""Exported files: what is in them, and taking it in."""

import binascii
from base64 import b64decode

from gearwear_adapters.files import read_export
from gearwear_adapters.found import UnreadableError
from gearwear_rules.errors import InvalidError
from gearwear_server.change import Change
from gearwear_server.frames import Message
from gearwear_server.handlers.identity import archive_item, enroll
from gearwear_server.handlers.registry import Deferred, changes, reads
from gearwear_server.journal import Journal
from gearwear_server.protocol import Import, Inspect
from gearwear_server.records import CORRECTION, PROFILE
from gearwear_server.world import World


@reads
def inspect(world: World, journal: Journal, request: Inspect) -> Deferred:
    mapping = world.settings.roll20_mapping

    def work() -> Message:
        try:
            reading = read_export(b64decode(request.base64, validate=True), mapping)
        except UnreadableError as error:
            raise InvalidError(str(error)) from None
        except (binascii.Error, ValueError):
            raise InvalidError("base64 should hold the file's bytes, in Base64.") from None
        # One by one, since a library call keeps the interpreter's lock until it returns.
        return {name: [each.model_dump(mode="json") for each in listed] for name, listed in reading}

    return work


@changes(slow=True)
def take_in(change: Change, request: Import) -> None:
    found = {each.key: each for each in request.found}
    added = [key for key in found if not change.knows(key) or change.profile(key).archived]
    for key, each in found.items():
        if key in request.corrections:
            kind = request.corrections[key]
            chosen = {"kind": kind, "tracked": True} if kind else {"tracked": False}
            change.update(CORRECTION + key, {**(change.cell(CORRECTION + key).value or {}), **chosen})
        enroll(change, each, request.scavenged, imported=key in added or change.profile(key).imported)

    owners = {each.owner_key or each.key for each in found.values() if each.owner} if request.whole else set()
    theirs = (key for owner in sorted(owners) for key in change.items(owner))
    gone = [key for key in theirs if key not in found and change.cell(PROFILE + key).value.get("imported")]
    for key in gone:
        archive_item(change, key)
    change.report |= {"added": len(added), "updated": len(found) - len(added), "removed": len(gone)}

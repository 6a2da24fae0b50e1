"""Exported files: what is in them, and taking it in."""

import binascii
from base64 import b64decode

from pydantic import ConfigDict, Field

from gearwear_adapters.files import read_export
from gearwear_adapters.found import Found, UnreadableError
from gearwear_rules.errors import InvalidError
from gearwear_rules.events import Grade
from gearwear_rules.gear import Traits
from gearwear_rules.play import Fact
from gearwear_server.engine import present
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.identity import archive_item, enroll
from gearwear_server.engine.handlers.registry import Deferred, changes, reads
from gearwear_server.engine.importing import report
from gearwear_server.engine.importing.known import CHARACTER, LISTING, Known, as_found
from gearwear_server.engine.importing.plan import Plan, Step
from gearwear_server.engine.records import CORRECTION
from gearwear_server.engine.world import World
from gearwear_server.protocol import Import, Inspect, PreviewImport
from gearwear_server.protocol.errors import ConflictError
from gearwear_server.protocol.files import as_file
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import Journal


@reads
def inspect(world: World, journal: Journal, request: Inspect) -> Deferred:
    mapping = world.settings.roll20_mapping

    def work() -> Message:
        try:
            export = read_export(b64decode(request.base64, validate=True), mapping)
        except UnreadableError as error:
            raise InvalidError(str(error)) from None
        except (binascii.Error, ValueError):
            raise InvalidError("base64 should hold the file's bytes, in Base64.") from None
        return {**as_file(export), "skipped": [each.model_dump() for each in export.skipped]}

    return work


# It writes nothing. It is not among the reads because those run where a long one would hold up every table.
@changes(slow=True, remember_idle=False)
def preview(change: Change, request: PreviewImport) -> None:
    plan = Plan(Known(change, change.journal), request)
    change.report |= report.preview(plan)


@changes(slow=True)
def take_in(change: Change, request: Import) -> None:
    plan = Plan(Known(change, change.journal), request)
    if request.digest and request.digest != report.digest(plan):
        raise ConflictError("The gear has changed since the preview, so nothing was imported. Look again.")
    for step in plan.steps:
        _take(change, step, request.scavenged)
    for key, listing in plan.listings.items():
        change.update(LISTING + key, listing.model_dump(mode="json", exclude_defaults=True))
    for key, character in plan.characters.items():
        change.update(CHARACTER + key, character.model_dump())
    change.report |= report.result(plan)


def _take(change: Change, step: Step, scavenged: Grade | None) -> None:
    key, profile = step.key, step.profile
    if step.outcome == "removed":
        archive_item(change, key)
    if profile["archived"]:
        return
    change.update(CORRECTION + key, step.correction or None)
    found = _Edited.model_validate(as_found(key, profile))
    enroll(change, found, scavenged, party=profile["party"], imported=profile["imported"])
    if step.outcome == "moved" and change.tracks(key) and change.settings.ruleset:
        change.keep(key, change.gear(key))  # Which gives it a line in the item's history.
        change.note(key)["facts"] = [present.fact(key, Fact("handover", step.notes[0], "neutral", False))]


class _AnyTraits(Traits):
    model_config = ConfigDict(extra="allow")


class _Edited(Found):
    """What a file says, with the GM's edits. Those may include a trait that only one rule set knows."""

    traits: _AnyTraits = Field(default_factory=_AnyTraits)

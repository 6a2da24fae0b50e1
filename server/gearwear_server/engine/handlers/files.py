"""Exported characters: what is in their files, and importing it."""

from base64 import b64decode

from pydantic import ConfigDict, Field

from gearwear_adapters.files import read_export
from gearwear_adapters.found import Found
from gearwear_rules.errors import InvalidError
from gearwear_rules.events import Grade
from gearwear_rules.gear import Traits
from gearwear_server.engine import wear
from gearwear_server.engine.change import Change
from gearwear_server.engine.context import Context, Result
from gearwear_server.engine.dispatch import handles
from gearwear_server.engine.handlers.identity import enroll
from gearwear_server.engine.importing import report
from gearwear_server.engine.importing.known import CHARACTER, LISTING, Known, as_found
from gearwear_server.engine.importing.plan import ImportPlan, Step
from gearwear_server.engine.recording import changes
from gearwear_server.engine.records import CORRECTION
from gearwear_server.protocol.errors import ConflictError
from gearwear_server.protocol.files import Import, Inspect, PreviewImport, as_file
from gearwear_server.protocol.messages import Say
from gearwear_server.protocol.replies import InspectReply, PreviewReply


@handles
def inspect(context: Context, request: Inspect) -> Result[InspectReply]:
    mapping = context.world().settings.roll20_mapping

    def read() -> InspectReply:
        try:
            content = b64decode(request.base64, validate=True)
        except ValueError:
            raise InvalidError(Say.not_base64()) from None
        export = read_export(content, mapping)
        file, skipped = as_file(export), [each.model_dump() for each in export.skipped]
        return {"found": file["found"], "characters": file["characters"], "skipped": skipped}

    return Result(read)


@handles
def preview(context: Context, request: PreviewImport) -> Result[PreviewReply]:
    context.take_time()
    return Result(report.preview(ImportPlan(Known(context.world(), context.journal), request)))


@changes(slow=True)
def import_gear(change: Change, request: Import) -> None:
    plan = ImportPlan(Known(change.world, change.journal), request)
    if request.digest and request.digest != report.digest(plan):
        raise ConflictError(Say.changed_since_preview())
    for step in plan.steps:
        _take(change, step, request.scavenged)
    for key, listing in plan.listings.items():
        change.world.update(LISTING, key, listing)
    for key, character in plan.characters.items():
        change.world.update(CHARACTER, key, character)
    change.report |= report.result(plan)


def _take(change: Change, step: Step, scavenged: Grade | None) -> None:
    world, key, profile = change.world, step.key, step.profile
    if step.outcome == "removed":
        world.amend(key, archived=True)
    if profile["archived"]:
        return
    giver = world.profile(key).owner if step.outcome == "moved" else None
    world.update(CORRECTION, key, CORRECTION.load(step.correction) or None)
    found = _Edited.model_validate(as_found(key, profile))
    enroll(change, found, scavenged, party=profile["party"], imported=profile["imported"])
    if step.outcome == "moved" and world.tracks(key) and world.settings.ruleset:
        wear.note_handover(change, key, giver, found.owner)


class _AnyTraits(Traits):
    model_config = ConfigDict(extra="allow")


class _Edited(Found):
    """What a file says, with the GM's edits. Those may include a trait that only one rule set knows."""

    traits: _AnyTraits = Field(default_factory=_AnyTraits)

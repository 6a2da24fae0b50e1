"""Adding, reading and correcting items by hand."""

from dataclasses import replace

from gearwear_rules import events
from gearwear_rules.engine import new_gear
from gearwear_rules.errors import InvalidError
from gearwear_rules.play import Fact
from gearwear_rules.quote import quote
from gearwear_rules.registry import validate_traits
from gearwear_rules.validation import validate
from gearwear_rules.view import publicly
from gearwear_server.engine import present
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import changes, reads
from gearwear_server.engine.records import CORRECTION, PROFILE, Profile, Readings
from gearwear_server.engine.world import World
from gearwear_server.protocol import Get, Quote, Set, Track
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import Journal


@reads
def get(world: World, journal: Journal, request: Get) -> Message:
    world.profile(request.item)
    return present.items(world, [request.item])


@reads
def quotes(world: World, journal: Journal, request: Quote) -> Message:
    rules, gear, party = world.rules, world.to_mend(request.item), world.party()
    if request.with_ and not request.action:
        raise InvalidError("with belongs to one action. Name it in action.")
    actions = [request.action] if request.action else rules.offers(publicly(gear))
    acts = [events.Act(action=action, by=request.by, with_=request.with_) for action in actions]
    quoted = [quote(rules, gear, act, party).model_dump() for act in acts]
    if (profile := world.profile(request.item)).archived:
        gone = {"available": False, "why_not": profile.why_gone(), "shortage": None}
        quoted = [each | gone for each in quoted]
    return {"revision": world.revision(request.item), "quotes": quoted}


@changes()
def track(change: Change, request: Track) -> None:
    key = request.item
    known = change.cell(PROFILE + key).value
    said = {"name": request.name, "kind": request.kind, "tracked": True, "archived": False}
    if request.traits is not None:
        said["traits"] = validate_traits(request.traits)
    if request.owner:
        said |= {"owner": request.owner, "owner_key": request.owner}
    change.update(PROFILE + key, Profile.model_validate({**(known or {}), **said}).model_dump())
    if corrected := change.cell(CORRECTION + key).value:
        change.update(CORRECTION + key, {name: corrected[name] for name in corrected.keys() - said.keys()})
    change.show(key)
    if known and request.owner and request.owner != known["owner"]:
        change.keep(key, change.gear(key))  # Which gives it a line in the item's history.
        handover = Fact(
            "handover", f"It passes from {known['owner'] or 'nobody'} to {request.owner}.", "neutral", False
        )
        change.note(key)["facts"] = [present.fact(key, handover)]
    if not known:
        change.keep(key, change.gear(key))
        if request.scavenged:
            change.play(key, events.Scavenge(grade=request.scavenged))
        if request.state:
            change.play(key, events.Amend(state=request.state))
    elif request.state:
        # It is not used, but a mistake in it must not pass here and fail for the next new item.
        new_gear(change.rules, request.kind, request.name, change.profile(key).traits, request.state)


@changes()
def set_values(change: Change, request: Set) -> None:
    key = request.item
    name = change.profile(key).name
    corrected = dict(change.cell(CORRECTION + key).value or {})
    for field in request.model_fields_set & {"kind", "tracked", "environment"}:
        corrected[field] = getattr(request, field)
    if request.traits is not None:
        traits = {**corrected.get("traits", {}), **request.traits}
        corrected["traits"] = validate_traits(_without_nulls(traits)) or None
    change.update(CORRECTION + key, _without_nulls(corrected) or None)
    if request.traits:
        validate_traits(change.profile(key).traits)  # Each may be sound, and the two together not.
    if request.tracked and change.profile(key).kind is None:
        raise InvalidError(f"Say what kind of gear the {name} is.")
    change.show(key)
    if request.state:
        change.play(key, events.Amend(state=request.state))
    if request.meters:
        gear = change.gear(key)
        readings = validate(Readings, request.meters, "meters").model_dump(exclude_unset=True)
        change.keep(key, replace(gear, meters=replace(gear.meters, **readings)))


def _without_nulls(values: Message) -> Message:
    return {name: value for name, value in values.items() if value is not None}

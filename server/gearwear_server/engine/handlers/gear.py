"""Adding, reading and correcting items by hand."""

from dataclasses import replace
from typing import Any

from gearwear_rules import events
from gearwear_rules.engine import new_gear
from gearwear_rules.errors import InvalidError
from gearwear_rules.quote import quote
from gearwear_rules.registry import validate_traits
from gearwear_rules.validation import validate
from gearwear_rules.view import publicly
from gearwear_server.engine import views, wear
from gearwear_server.engine.change import Change
from gearwear_server.engine.context import Context, Result
from gearwear_server.engine.dispatch import handles
from gearwear_server.engine.recording import changes
from gearwear_server.engine.records import CORRECTION, PROFILE, Correction, Profile, Readings
from gearwear_server.protocol.gear import Get, GetQuotes, Set, Track
from gearwear_server.protocol.messages import Say
from gearwear_server.protocol.replies import ItemsReply, QuotesReply


@handles
def get(context: Context, request: Get) -> Result[ItemsReply]:
    world = context.world()
    world.require(request.item)
    return Result(views.items(world, [request.item]))


@handles
def get_quotes(context: Context, request: GetQuotes) -> Result[QuotesReply]:
    world, key = context.world(), request.item
    rules, gear, party = world.rules, world.to_mend(key), world.party()
    if request.with_ and not request.action:
        raise InvalidError(Say.with_needs_action())
    actions = [request.action] if request.action else rules.offers(publicly(gear))
    acts = [events.Act(action=action, by=request.by, with_=request.with_) for action in actions]
    quotes = [quote(rules, gear, act, party) for act in acts]
    if (profile := world.profile(key)).archived:
        gone = {"available": False, "why_not": Say.gone(name=profile.name), "shortage": None}
        quotes = [each.model_copy(update=gone) for each in quotes]
    return Result({"revision": world.revision(key), "quotes": [each.model_dump() for each in quotes]})


@changes()
def track(change: Change, request: Track) -> None:
    world, key = change.world, request.item
    known = world.get(PROFILE, key)
    said: dict[str, Any] = {"name": request.name, "kind": request.kind, "tracked": True, "archived": False}
    if request.traits is not None:
        said["traits"] = validate_traits(request.traits)
    if request.owner:
        said |= {"owner": request.owner, "owner_key": request.owner}
    world.update(PROFILE, key, known.but(**said) if known else Profile(**said))
    if correction := world.get(CORRECTION, key):
        world.update(CORRECTION, key, Correction(**correction.model_dump(exclude=set(said))) or None)
    change.show(key)

    if known is None:
        wear.keep(world, key, world.gear(key))
        if request.scavenged:
            wear.play(change, key, events.Scavenge(grade=request.scavenged))
        if request.state:
            wear.play(change, key, events.Amend(state=request.state))
        return
    if request.owner and request.owner != known.owner:
        wear.note_handover(change, key, known.owner, request.owner)
    if request.state:
        # A known item keeps its state, but a mistake must not pass here and then fail for a new item.
        new_gear(world.rules, request.kind, request.name, world.profile(key).traits, request.state)


@changes()
def set_values(change: Change, request: Set) -> None:
    world, key = change.world, request.item
    name = world.profile(key).name
    correction = world.get(CORRECTION, key) or Correction()
    for field in request.model_fields_set & {"kind", "tracked", "environment"}:
        setattr(correction, field, getattr(request, field))
    if request.traits is not None:
        traits = correction.traits | request.traits
        correction.traits = validate_traits(
            {name: value for name, value in traits.items() if value is not None}
        )
    world.update(CORRECTION, key, correction or None)
    if request.traits:
        validate_traits(world.profile(key).traits)  # Each may be sound, and the two together not.
    if request.tracked and world.profile(key).kind is None:
        raise InvalidError(Say.kind_missing(name=name))

    change.show(key)
    if request.state:
        wear.play(change, key, events.Amend(state=request.state))
    if request.meters:
        gear = world.gear(key)
        readings = validate(Readings, request.meters, "meters").model_dump(exclude_unset=True)
        wear.keep(world, key, replace(gear, meters=replace(gear.meters, **readings)))

"""What happens to gear at the table."""

from gearwear_rules.engine import AnyGear, Outcome, Rules
from gearwear_rules.events import Event
from gearwear_rules.view import publicly
from gearwear_server.change import Change
from gearwear_server.errors import ConflictError, NotFoundError
from gearwear_server.handlers.registry import changes
from gearwear_server.protocol import Act, Hit, Scavenge, Struck, Travel, Use

_STRUCK_KINDS = ("armor", "shield", "vehicle")


@changes()
def use(change: Change, request: Use) -> None:
    if not request.happened or change.tracks(request.item):
        outcome = _play(change, request.item, request, happened=request.happened)
        if outcome.gear.kind == "firearm":
            change.note(request.item)["rounds"] = request.rounds


@changes(slow=lambda trip: trip.km > 100)
def travel(change: Change, request: Travel) -> None:
    key = request.item
    if not request.happened or (change.tracks(key) and change.profile(key).kind == "vehicle"):
        outcome = _play(change, key, request, happened=request.happened)
        change.note(key)["km"] = outcome.report["travelled_km"]
        if request.leg:
            change.note(key)["leg"] = request.leg.model_dump()


@changes()
def hit(change: Change, request: Hit) -> None:
    _play(change, request.item, request)
    change.note(request.item)["damage"] = request.damage


@changes(slow=lambda blow: len(blow.worn) > 50)
def struck(change: Change, request: Struck) -> None:
    for key in dict.fromkeys(request.worn):
        if change.tracks(key) and change.profile(key).kind in _STRUCK_KINDS:
            before = change.gear(key)
            outcome = change.play(key, request)
            change.note(key)["damage"] = request.damage
            # Armor wears with most blows. The table hears of it when it starts to matter.
            change.notable |= _in_play(change.rules, outcome.gear) != _in_play(change.rules, before)
            change.notable |= any(fact.tone != "harm" and not fact.secret for fact in outcome.facts)


@changes()
def act(change: Change, request: Act) -> None:
    name = change.profile(request.item).name
    if request.revision is not None and request.revision != change.revision(request.item):
        raise ConflictError(f"The {name} has changed since that was offered. Look again.")
    outcome = _play(change, request.item, request)
    told = {"action": request.action, "worker": request.by.get("name"), "success": outcome.success}
    change.note(request.item).update(told)
    change.report |= {**told, "stock": change.stock()}


@changes()
def scavenge(change: Change, request: Scavenge) -> None:
    _play(change, request.item, request)


def _play(change: Change, key: str, event: Event, *, happened: bool = False) -> Outcome:
    profile = change.profile(key)
    if profile.archived and not happened:
        raise NotFoundError(profile.why_gone())
    outcome = change.play(key, event)
    change.show(key)
    change.report |= outcome.report
    change.notable |= any(not fact.secret for fact in outcome.facts)
    return outcome


def _in_play(rules: Rules, gear: AnyGear) -> object:
    gear = publicly(gear)
    return rules.unusable(gear), rules.look(gear).effects

"""What happens to gear at the table."""

from collections.abc import Iterator

from gearwear_rules.engine import AnyGear, Outcome, Rules
from gearwear_rules.view import publicly
from gearwear_server.engine import lineage
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import changes
from gearwear_server.engine.records import Profile
from gearwear_server.protocol import Act, Hit, Rolling, Scavenge, Struck, Travel, Use
from gearwear_server.protocol.errors import ConflictError, NotFoundError

_STRUCK_KINDS = ("armor", "shield", "vehicle")


@changes()
def use(change: Change, request: Use) -> None:
    rerolled = change.journal.find(request.instead_of) if request.instead_of else None
    if rerolled and rerolled.was_answered and not rerolled.undone:
        return
    keys = _called(change, request.item, request.alias)[:1] if request.alias else [request.item]
    for key in _reached(change, request, keys, happened=request.happened):
        outcome = _play(change, key, request, happened=request.happened)
        if outcome.gear.kind == "firearm":
            change.note(key)["rounds"] = request.rounds


@changes(slow=lambda trip: trip.km > 100)
def travel(change: Change, request: Travel) -> None:
    for key in _reached(change, request, [request.item], happened=request.happened):
        if request.happened and change.profile(key).kind != "vehicle":
            continue
        outcome = _play(change, key, request, happened=request.happened)
        change.note(key)["km"] = outcome.report["travelled_km"]
        if request.leg:
            change.note(key)["leg"] = request.leg.model_dump()
            if not request.km:  # A teleport is journaled too, or its undoing would be taken for a drive's.
                change.keep(key, outcome.gear)


@changes()
def hit(change: Change, request: Hit) -> None:
    for key in _reached(change, request, [request.item], happened=False):
        _play(change, key, request)
        change.note(key)["damage"] = request.damage


@changes(slow=lambda blow: len(blow.worn) > 50)
def struck(change: Change, request: Struck) -> None:
    for key in _reached(change, request, request.worn, happened=True):
        if change.profile(key).kind in _STRUCK_KINDS and _covers(change.profile(key), request.location):
            before = change.gear(key)
            outcome = change.play(key, request)
            _note_circumstances(change, key, request)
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


def _called(change: Change, owner: str, alias: str) -> list[str]:
    """An owner's items that go by this alias, those that they still have first."""
    keys = (*change.items(owner), *change.archived(owner))
    return [key for key in keys if alias in change.profile(key).aliases]


def _covers(profile: Profile, location: str | None) -> bool:
    locations = [alias for alias in profile.aliases if alias.startswith("@")]
    return not location or not locations or f"@{location}" in locations


def _reached(change: Change, request: Rolling, keys: list[str], *, happened: bool) -> Iterator[str]:
    """The items that an event is played on, each once. What has already happened skips untracked ones."""
    if request.at is None and not happened:
        yield from keys
        return
    done: set[str] = set()
    for key in keys:
        tracked = [each for each in lineage.reach(change, key, request.at) if change.tracks(each)]
        yield from change.with_the_same_dice([each for each in tracked if each not in done])
        done.update(tracked)


def _play(
    change: Change, key: str, request: Use | Travel | Hit | Act | Scavenge, *, happened: bool = False
) -> Outcome:
    profile = change.profile(key)
    is_report = happened or (request.at is not None and isinstance(request, Use | Travel | Hit))
    if profile.archived and not is_report:
        raise NotFoundError(profile.why_gone())
    if key != request.item and isinstance(request, Use | Travel):
        request = request.model_copy(update={"happened": True})  # The copy may have broken since.
    outcome = change.play(key, request)
    _note_circumstances(change, key, request)
    change.show(key)
    change.report |= outcome.report
    change.notable |= any(not fact.secret for fact in outcome.facts)
    return outcome


def _note_circumstances(change: Change, key: str, request: Rolling) -> None:
    if request.at is not None:
        change.note(key)["happened_at"] = request.at
    if request.typed:
        by = getattr(request, "by", {})
        change.note(key)["typed"] = change.report["typed"] = {
            name: by[name] for name in request.typed if name in by
        }


def _in_play(rules: Rules, gear: AnyGear) -> object:
    gear = publicly(gear)
    return rules.unusable(gear), rules.look(gear).effects

"""Keeps a tabletop's mirrors and the record in agreement, and notices when a backup has parted them."""

from gearwear_rules import registry
from gearwear_rules.engine import new_gear
from gearwear_rules.validation import validate
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import changes, reads
from gearwear_server.engine.records import CORRECTION, PROFILE, WEAR, Profile, Readings, Wear
from gearwear_server.engine.world import World
from gearwear_server.protocol import Adopt, CatchUp, Discard, Mirror, Outcome, Ping, Seen
from gearwear_server.protocol.errors import NotFoundError
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import Journal

MOST_NEWS = 50


@reads
def ping(world: World, journal: Journal, request: Ping) -> Message:
    return {}


@reads
def outcome(world: World, journal: Journal, request: Outcome) -> Message:
    entry = journal.find(request.target)
    return {"done": bool(entry and entry.was_answered)}


@reads
def catch_up(world: World, journal: Journal, request: CatchUp) -> Message:
    checkpoint, ledger = request.checkpoint, journal.ledger()
    entry = journal.find(checkpoint.entry) if checkpoint and checkpoint.ledger == ledger else None
    if checkpoint and not entry:
        disagreement = "server_older" if checkpoint.ledger == ledger else "other_server"
    else:
        disagreement = "tabletop_older" if (entry.seq if entry else 0) < journal.seen() else ""
    news = journal.notable_since(entry.seq, MOST_NEWS) if entry and not disagreement else []
    return {"ledger": ledger, "disagreement": disagreement or None, "news": [each.reply for each in news]}


@reads
def seen(world: World, journal: Journal, request: Seen) -> Message:
    entry = journal.find(request.entry)
    if entry is None:
        raise NotFoundError(f"This world has no entry {request.entry!r}.")
    journal.mark_seen(entry.seq)
    return {}


@changes()
def discard(change: Change, request: Discard) -> None:
    change.burnt += request.ids


@changes(slow=True)
def adopt(change: Change, request: Adopt) -> None:
    for mirror in request.mirrors:
        _adopt(change, mirror)
    change.notable = bool(change.cells)


def _adopt(change: Change, mirror: Mirror) -> None:
    key, traits = mirror.item, registry.validate_traits(mirror.traits)
    if known := change.cell(PROFILE + key).value:
        change.update(PROFILE + key, {**known, "archived": False})
    else:
        change.write(PROFILE + key, Profile(name=mirror.name, kind=mirror.kind, traits=traits).model_dump())
    if not known or not change.tracks(key):
        # It may have been tracked by a correction, which the next sync would not repeat.
        corrected = change.cell(CORRECTION + key).value or {}
        change.write(CORRECTION + key, {**corrected, "kind": mirror.kind, "tracked": True})

    rules = change.rules if mirror.ruleset == change.settings.ruleset else registry.load(mirror.ruleset)
    state = new_gear(rules, mirror.kind, mirror.name, traits, mirror.state).state
    wear = Wear.model_validate(change.cell(WEAR + key).value or {})
    # Mirrors hold no secrets, so where the open state agrees, the record knows more.
    if rules.state_model.model_validate(wear.states.get(rules.id, {})).public() != state.public():
        wear.states[rules.id] = state.model_dump(mode="json")
    wear.meters |= validate(Readings, mirror.meters, "meters").model_dump()
    change.update(WEAR + key, wear.stored())

"""An export arrives in parts, under a name that no client can use, and takes its place only when whole."""

from datetime import datetime

from orjson import dumps
from pydantic import TypeAdapter

from gearwear_rules.errors import InvalidError
from gearwear_rules.gear import Meters
from gearwear_rules.registry import rule_sets
from gearwear_rules.validation import validate
from gearwear_server.engine import present
from gearwear_server.engine.records import WEAR, Cell, Wear
from gearwear_server.engine.world import World
from gearwear_server.protocol import Restore, Stock
from gearwear_server.protocol.errors import ConflictError
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.database import Draft
from gearwear_server.storage.journal import Journal
from gearwear_server.storage.store import STAGED, Store

_METERS = TypeAdapter(Meters)


def restore(store: Store, world: str, request: Restore) -> Message:
    target, staged = store.journal(world), store.journal(STAGED + world)
    if not request.replace and not target.is_empty():
        raise ConflictError(f"The world {world!r} exists already.")
    if request.part == 0:
        staged.erase()
        staged.create(request.ledger)
    elif not staged.exists() or staged.ledger() != request.ledger:
        raise InvalidError("The earlier parts of that export have not arrived. Start again from part 0.")
    ids = [entry.id for entry in request.entries]
    if len(set(ids)) < len(ids) or any(map(staged.find, ids)):
        raise InvalidError("That export is damaged: it has the same entry twice.")

    staged.put({name: Cell(cell.value, cell.revision) for name, cell in request.cells.items()})
    for entry in request.entries:
        edits = {cell: (edit.before, edit.after, dict(edit.note)) for cell, edit in entry.edits.items()}
        staged.append(
            Draft(
                entry.id,
                entry.type,
                bytes.fromhex(entry.fingerprint),
                dict(entry.reply),
                edits,
                undone=entry.undone,
            )
        )
    return _finish(target, staged, request) if request.last else {}


def _finish(target: Journal, staged: Journal, request: Restore) -> Message:
    try:
        restored = World(staged.cells())
        validate(Stock, {"id": request.id, "set": present.summary(restored)["held"]})
        for name, cell in restored.cells.items():
            if name.startswith(WEAR) and cell.value is not None:
                _validate_wear(cell.value)
        count = len(present.items(restored, restored.items())["items"])
    except Exception as error:  # Whatever a damaged value raises.
        staged.erase()
        raise InvalidError(f"That export is damaged, so nothing was changed ({error!s:.300}).") from error
    if seen := request.seen and staged.find(request.seen):
        staged.mark_seen(seen.seq)
    aside = None
    if target.is_empty():
        target.erase()
    else:
        # Cut, so that the name stays short enough for a hello.
        aside = f"{target.world:.450} before {datetime.now():%Y-%m-%d %H.%M.%S.%f}"[:-3]
        target.rename(aside)
    staged.rename(target.world)
    return {"items": count, "set_aside": aside}


def _validate_wear(stored: object) -> None:
    """Showing an item reads neither its meters nor its states under other rules. Play will."""
    wear = validate(Wear, stored)
    _METERS.validate_json(dumps(wear.meters), strict=True)
    for ruleset in wear.states.keys() & rule_sets().keys():
        validate(rule_sets()[ruleset].state_model, wear.states[ruleset])

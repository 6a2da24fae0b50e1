"""Live play on Roll20. Each event is one entry, whose reply tells the Mod script what to show."""

from gearwear_adapters.roll20.live import events
from gearwear_adapters.roll20.live.sieve import sieve
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import changes, reads
from gearwear_server.engine.roll20 import commands, play, sheets
from gearwear_server.engine.roll20.marks import mark_tokens
from gearwear_server.engine.roll20.orders import Orders
from gearwear_server.engine.world import World
from gearwear_server.protocol import Roll20Event, Roll20Sieve
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import Journal


@reads
def roll20_sieve(world: World, journal: Journal, request: Roll20Sieve) -> Message:
    return {"sieve": sieve(world.settings.roll20_mapping)}


@changes(slow=True, remember_idle=False)
def roll20_event(change: Change, request: Roll20Event) -> None:
    event, orders = request.event, Orders()
    match event:
        case events.SheetEvent():
            sheets.sync(change, event, orders)
        case events.GoneEvent():
            sheets.remove(change, event)
        case events.PastedEvent():
            sheets.paste(change, event)
        case events.AttackEvent():
            play.attack(change, event, orders)
        case events.MoveEvent():
            play.move(change, event, orders)
        case events.CommandEvent():
            commands.obey(change, event, orders)
    mark_tokens(change, events.actors_in(event), orders)
    orders.undoable = change.cause in ("use", "struck", "travel", "act")
    change.report["orders"] = orders.model_dump(exclude_defaults=True)

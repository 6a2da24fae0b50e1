"""The world as a whole: its rules and its stock."""

from gearwear_rules import registry
from gearwear_rules.errors import InvalidError
from gearwear_rules.validation import unknown, validate
from gearwear_server.engine import present
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import Deferred, changes, reads
from gearwear_server.engine.handlers.rules import chosen_rules
from gearwear_server.engine.records import PARTY, SETTINGS, STOCK, HouseRules
from gearwear_server.engine.world import World
from gearwear_server.protocol import Catalog, Configure, List, SetParty, Stock
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import Journal


@reads
def catalog(world: World, journal: Journal, request: Catalog) -> Message:
    return {"rulesets": [present.ruleset(rules) for rules in registry.rule_sets().values()]}


@reads
def list_items(world: World, journal: Journal, request: List) -> Deferred:
    cells = dict(world.cells)

    def listing() -> Message:
        snapshot = World(cells)
        return {"world": present.summary(snapshot), **present.items(snapshot, snapshot.items())}

    return listing


@changes(slow=True)
def configure(change: Change, request: Configure) -> None:
    settings = change.settings.model_copy(deep=True)
    if not (request.ruleset or settings.ruleset):
        raise InvalidError("ruleset is missing, and this world has none yet.")
    house = chosen_rules(change, request)
    options = house.rules().options.model_dump(mode="json", include=set(house.options))
    settings.ruleset = house.ruleset
    settings.house_rules[house.ruleset] = HouseRules(preset=house.preset, options=options)
    settings.supplies = request.supplies or settings.supplies
    settings.environment = request.environment or settings.environment
    settings.roll20_mapping = request.roll20_mapping or settings.roll20_mapping
    change.update(SETTINGS, settings.model_dump())
    change.report["world"] = present.summary(change)


@changes()
def stock(change: Change, request: Stock) -> None:
    held = change.stock()
    for line in (*request.set, *request.add):
        if line not in held:
            raise InvalidError(unknown(f"{change.rules.title} stock", line, held))
    for line, amount in request.set.items():
        change.set_stock(line, amount)
    for line, amount in request.add.items():
        change.add_stock(line, amount)
        change.note(STOCK + line)["added"] = line not in request.set
    change.report["stock"] = change.stock()


@changes()
def set_party(change: Change, request: SetParty) -> None:
    state = validate(change.rules.party_model, request.state, "state")
    change.update(PARTY + change.rules.id, state.model_dump(mode="json"))
    change.report["world"] = present.summary(change)

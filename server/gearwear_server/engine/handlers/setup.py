"""The world as a whole: listing it, its rules and its stock."""

from gearwear_rules.errors import InvalidError
from gearwear_rules.validation import unknown, validate
from gearwear_server.engine import stock, views
from gearwear_server.engine.change import Change
from gearwear_server.engine.context import Context, Result
from gearwear_server.engine.dispatch import handles
from gearwear_server.engine.handlers.rules import chosen_rules
from gearwear_server.engine.recording import changes
from gearwear_server.engine.records import PARTY, SETTINGS, STOCK, HouseRules
from gearwear_server.protocol.messages import Say
from gearwear_server.protocol.replies import ListReply
from gearwear_server.protocol.world import Configure, List, SetParty, Stock, Subscribe


@handles
def list_items(context: Context, request: List) -> Result[ListReply]:
    return Result(_listing(context))


@handles
def subscribe(context: Context, request: Subscribe) -> Result[ListReply]:
    return Result(_listing(context), subscription=request)


def _listing(context: Context) -> ListReply:
    context.take_time()
    world = context.world()
    listed = views.items(world, world.items())
    return {"world": views.summary(world), "items": listed["items"], "gm": listed["gm"]}


@changes(slow=True)
def configure(change: Change, request: Configure) -> None:
    settings = change.world.settings.model_copy(deep=True)
    if not (request.ruleset or settings.ruleset):
        raise InvalidError(Say.rule_set_missing())
    house = chosen_rules(change.world, request)
    options = house.rules().options.model_dump(mode="json", include=set(house.options))
    settings.ruleset = house.ruleset
    settings.house_rules[house.ruleset] = HouseRules(preset=house.preset, options=options)
    settings.supplies = request.supplies or settings.supplies
    settings.environment = request.environment or settings.environment
    settings.roll20_mapping = request.roll20_mapping or settings.roll20_mapping
    change.world.update(SETTINGS, "", settings)


@changes()
def change_stock(change: Change, request: Stock) -> None:
    world = change.world
    held = world.stock()
    for line in (*request.set, *request.add):
        if line not in held:
            raise InvalidError(unknown(Say.stock_line(rules=world.rules.title), line, held))
    for line, amount in request.set.items():
        stock.set_amount(world, line, amount)
    for line, amount in request.add.items():
        stock.add(world, line, amount)
        change.notes[STOCK.name(line)] = {"added": line not in request.set}
    change.report["stock"] = world.stock()


@changes()
def set_party(change: Change, request: SetParty) -> None:
    rules = change.world.rules
    state = validate(rules.party_model, request.state, "state")
    change.world.update(PARTY, rules.id, state.model_dump(mode="json"))

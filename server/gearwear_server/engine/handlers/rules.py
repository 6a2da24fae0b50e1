"""Rules that are being looked at, and may not be the world's yet: their odds and their files."""

from gearwear_rules import house_rules
from gearwear_rules.engine import new_gear
from gearwear_rules.errors import InvalidError
from gearwear_rules.house_rules import HouseRulesFile
from gearwear_rules.life import life
from gearwear_rules.registry import AS_WRITTEN, validate_traits
from gearwear_rules.view import publicly
from gearwear_server.engine.handlers.registry import Deferred, reads
from gearwear_server.engine.world import World
from gearwear_server.protocol import AboutRules, Odds, ParseRules, RenderRules
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import Journal


@reads
def odds(world: World, journal: Journal, request: Odds) -> Deferred:
    if request.item and not (request.kind or request.ruleset or request.state or request.traits):
        rules, gear = chosen_rules(world, request).rules(), publicly(world.gear(request.item))
    elif request.kind and not request.item:
        rules = chosen_rules(world, request).rules()
        gear = new_gear(rules, request.kind, traits=validate_traits(request.traits), state=request.state)
        gear.environment = world.settings.environment
    else:
        raise InvalidError("Give either an item, or a kind with its ruleset, state and traits.")
    gear.environment = request.environment or gear.environment
    return lambda: life(rules, gear, by=request.by, routine=request.routine, damage=request.damage).report()


@reads
def parse_rules(world: World, journal: Journal, request: ParseRules) -> Message:
    return house_rules.parse(request.toml).model_dump(exclude={"format"})


@reads
def render_rules(world: World, journal: Journal, request: RenderRules) -> Message:
    return {"toml": house_rules.render(chosen_rules(world, request))}


def chosen_rules(world: World, request: AboutRules) -> HouseRulesFile:
    """A preset alone drops the options that were changed from the old one."""
    ruleset = request.ruleset or world.rules.id
    house = world.settings.house_rules.get(ruleset)
    kept = house.options if house and request.preset is None else {}
    preset = request.preset or (house.preset if house else AS_WRITTEN)
    return HouseRulesFile(
        ruleset=ruleset, preset=preset, options=kept if request.options is None else request.options
    )

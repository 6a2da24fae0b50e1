"""Rule sets that are being looked at, and may not be the world's yet: their forms, odds and files."""

from dataclasses import replace
from functools import cache
from typing import cast

from gearwear_rules import house_rules, registry
from gearwear_rules.engine import Rules, new_gear
from gearwear_rules.errors import InvalidError
from gearwear_rules.house_rules import HouseRulesFile
from gearwear_rules.life import life
from gearwear_rules.model import Model
from gearwear_rules.view import publicly
from gearwear_server.engine.context import Context, Result
from gearwear_server.engine.dispatch import handles
from gearwear_server.engine.records import HouseRules
from gearwear_server.engine.world import World
from gearwear_server.protocol.messages import Say
from gearwear_server.protocol.replies import CatalogReply, OddsReply, RulesReply, TomlReply
from gearwear_server.protocol.shapes import ActionInfo, Json, RuleSetInfo, StockLineInfo
from gearwear_server.protocol.world import AboutRules, Catalog, Odds, ParseRules, RenderRules


@handles
def catalog(context: Context, request: Catalog) -> Result[CatalogReply]:
    return Result({"rulesets": [_describe(rules) for rules in registry.rule_sets().values()]})


@handles
def odds(context: Context, request: Odds) -> Result[OddsReply]:
    world = context.world()
    if request.item and not (request.kind or request.ruleset or request.state or request.traits):
        rules, gear = chosen_rules(world, request).rules(), replace(publicly(world.gear(request.item)))
    elif request.kind and not request.item:
        rules = chosen_rules(world, request).rules()
        gear = new_gear(
            rules, request.kind, traits=registry.validate_traits(request.traits), state=request.state
        )
        gear.environment = world.settings.environment
    else:
        raise InvalidError(Say.odds_of_what())
    gear.environment = request.environment or gear.environment

    def work_out() -> OddsReply:
        lasts = life(rules, gear, by=request.by, routine=request.routine, damage=request.damage)
        return cast(OddsReply, lasts.report())

    return Result(work_out)


@handles
def parse_rules(context: Context, request: ParseRules) -> Result[RulesReply]:
    parsed = house_rules.parse(request.toml)
    return Result({"ruleset": parsed.ruleset, "preset": parsed.preset, "options": parsed.options})


@handles
def render_rules(context: Context, request: RenderRules) -> Result[TomlReply]:
    return Result({"toml": house_rules.render(chosen_rules(context.world(), request))})


def chosen_rules(world: World, request: AboutRules) -> HouseRulesFile:
    """The rules that a request names. A preset alone drops the options that were changed from the old one."""
    ruleset = request.ruleset or world.rules.id
    house = world.settings.house_rules.get(ruleset, HouseRules())
    if request.preset is not None:
        house = HouseRules(preset=request.preset)
    options = house.options if request.options is None else request.options
    return HouseRulesFile(ruleset=ruleset, preset=house.preset, options=options)


@cache
def _describe(rules: type[Rules]) -> RuleSetInfo:
    actions: dict[str, ActionInfo] = {
        name: {
            "label": action.label,
            "description": action.description,
            "destructive": action.destructive,
            "gm_only": action.gm_only,
            "with": action.parameters.model_json_schema(),
        }
        for name, action in rules.actions.items()
    }
    written = rules()
    return {
        "id": rules.id,
        "title": rules.title,
        "summary": rules.summary,
        "check_dice": rules.check_dice,
        "service_action": rules.service_action,
        "strip_action": rules.strip_action,
        "workplace": list(rules.workplace),
        "rolls": {name: dice.notation for name, dice in rules.rolls.items()},
        "presets": {name: dict(options) for name, options in registry.presets(rules).items()},
        "stock": [cast(StockLineInfo, vars(line)) for line in rules.stock],
        "actions": actions,
        "defaults": written.options.model_dump(mode="json"),
        "options": written.options_model.model_json_schema(),
        "state": _own_fields_first(written.state_model),
        "traits": written.traits_model.model_json_schema(),
        "by": written.worker_model.model_json_schema(),
    }


def _own_fields_first(model: type[Model]) -> Json:
    """A model's schema. A GM looks for Wear or HP before the inherited counters of a service period."""
    schema = model.model_json_schema()
    fields = schema["properties"]
    own = {name: fields[name] for name in model.__annotations__ if name in fields}
    return {**schema, "properties": own | fields}

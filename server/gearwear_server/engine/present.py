"""Worlds, items and rule sets as clients see them. Secrets go in a `gm` block and nowhere else."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from gearwear_rules import registry
from gearwear_rules.engine import Rules
from gearwear_rules.gear import Meters
from gearwear_rules.model import Model
from gearwear_rules.phrases import in_words
from gearwear_rules.play import Fact, Rolled
from gearwear_server.engine.records import HouseRules
from gearwear_server.engine.world import World
from gearwear_server.protocol.frames import Message


def items(world: World, keys: Iterable[str]) -> Message:
    """The `items` of a reply, and the `gm` block with their secrets."""
    shown, secrets = [], {}
    for key in keys:
        if not world.knows(key):  # Its tracking was undone.
            shown.append({"item": key, "tracked": False, "archived": True})
            continue
        described = world.described(key)
        item = {"item": key, "revision": world.revision(key), **vars(described.profile)}
        del item["stowed_at"]
        item["equipped"] = world.is_in_hand(key)
        if described.profile.tracked and world.settings.ruleset:
            rules, last = world.rules, world.played(key)
            gear = last.gear if last else world.gear(key)
            item["ruleset"], item["meters"] = rules.id, meters(gear.meters)
            item |= world.view(key, gear)
            if gear.state.secrets and gear.state != gear.state.public():
                secrets[key] = gear.state.model_dump(mode="json", include=set(gear.state.secrets))
        shown.append(item)
    return {"items": shown, "gm": {"secrets": secrets}}


def meters(readings: Meters) -> Message:
    return {
        "uses": readings.uses,
        "rounds": readings.rounds,
        "odometer_km": readings.odometer_km,
        "km_since_use": readings.km_since_use,
    }


def roll(key: str, rolled: Rolled, *, typed: bool) -> Message:
    shown = {
        "item": key,
        "name": rolled.name,
        "dice": rolled.dice.as_thrown(rolled.faces),
        "faces": rolled.faces,
        "result": rolled.result,
        "target": rolled.target,
    }
    return {**shown, "typed": True} if typed else shown


def fact(key: str, fired: Fact) -> Message:
    return {"item": key, "rule": fired.rule, "text": in_words(fired.text), "tone": fired.tone}


def summary(world: World) -> Message:
    """All that a world holds besides its items."""
    settings = world.settings
    house = settings.house_rules.get(settings.ruleset or "") or HouseRules.model_validate({})
    return {
        **settings.model_dump(),
        **house.model_dump(),
        "clock": world.clock.seconds,
        "stock": world.stock() if settings.ruleset else {},
        "held": world.held(),
        "party": dict(world.party().state) if settings.ruleset else {},
        "party_notes": _party_notes(world) if settings.ruleset else [],
    }


def _party_notes(world: World) -> list[str]:
    return world.rules.party_notes(world.rules.party_model.model_validate(world.party().state))


@cache
def ruleset(rules: type[Rules]) -> Message:
    """Enough of a rule set for an interface to build its forms."""
    actions: dict[str, Any] = {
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
        "presets": registry.presets(rules),
        "stock": [vars(line) for line in rules.stock],
        "actions": actions,
        "defaults": written.options.model_dump(mode="json"),
        "options": written.options_model.model_json_schema(),
        "state": _own_fields_first(written.state_model),
        "traits": written.traits_model.model_json_schema(),
        "by": written.worker_model.model_json_schema(),
    }


def _own_fields_first(model: type[Model]) -> Message:
    """A GM looks for Wear or HP before the inherited counters of a service period."""
    schema = model.model_json_schema()
    fields = schema["properties"]
    return {
        **schema,
        "properties": {name: fields[name] for name in model.__annotations__ if name in fields} | fields,
    }

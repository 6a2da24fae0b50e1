"""What an interface shows of an item. It is made from the public state alone."""

from dataclasses import replace
from typing import Any

from typing_extensions import TypedDict

from gearwear_rules.engine import AnyGear, Rules
from gearwear_rules.gear import Status
from gearwear_rules.ruleset import Effects, Meter
from gearwear_rules.words import counted, number

EFFECTS = {
    "to_hit": "{:+} to hit",
    "target": "{:+} to the Target of its tests",
    "damage": "{:+} damage (never below 1)",
    "armor": "{:+} protection",
    "dex_disadvantage": "Disadvantage on Dexterity checks",
    "no_dex_bonus": "No Dexterity bonus to AC",
    "speed_percent": "{:+}% speed",
    "handling": "{:+} to Handling",
    "effectiveness_percent": "{:+}% effectiveness",
}
"""The effects that tabletops understand. A rule set's others are shown, but not applied."""


class Offer(TypedDict):
    """An action that makes sense for an item."""

    action: str
    label: str


class ServiceMeter(TypedDict):
    """How near the next service is, or else how much the item has been used."""

    text: str
    fraction: float | None
    due: bool


class View(TypedDict):
    """An item's condition under the world's rules."""

    status: Status
    label: str
    gauge: float
    """From 1 when new to 0 when it can no longer be used."""
    state: dict[str, Any]
    effects: Effects
    """What differs from a sound item."""
    ratings: dict[str, float]
    """Present values of traits that wear lowers."""
    notes: list[str]
    """The effects, and whatever else a player should know, in words."""
    meter: ServiceMeter
    actions: list[Offer]
    """The most pressing first. A quote says whether each can be done."""


def publicly(gear: AnyGear) -> AnyGear:
    """The gear as players believe it to be."""
    return replace(gear, state=gear.state.public()) if gear.state.secrets else gear


def view(rules: Rules, gear: AnyGear) -> View:
    """An item's condition, as players may know it."""
    gear = publicly(gear)
    look = rules.look(gear)
    effects = {key: value for key, value in look.effects.items() if value}
    if not (status := rules.unusable(gear)):
        status = "worn" if effects else "ok"
    # Scrap keeps its effects, or ruined armor would protect like new, but no note lists them.
    said = [_effect_note(key, value) for key, value in effects.items() if status != "destroyed"]
    meter = look.meter or _totals(rules, gear)
    return {
        "status": status,
        "label": look.label,
        "gauge": round(min(1, max(0, look.gauge)), 3),
        "state": gear.state.model_dump(exclude=gear.state.secrets or None),
        "effects": effects,
        "ratings": look.ratings,
        "notes": [*said, *look.notes],
        "meter": {"text": meter.text, "fraction": meter.fraction, "due": meter.due},
        "actions": offers(rules, gear),
    }


def offers(rules: Rules, gear: AnyGear) -> list[Offer]:
    """The actions that make sense for an item, with their labels."""
    return [{"action": name, "label": rules.actions[name].label} for name in rules.offers(gear)]


def _effect_note(key: str, value: int) -> str:
    if key in EFFECTS:
        return EFFECTS[key].format(value)
    return f"{key.replace('_', ' ').capitalize()}: {value}"


def _totals(rules: Rules, gear: AnyGear) -> Meter:
    meters = gear.meters
    if gear.kind == "vehicle":
        stretch = rules.options.km_per_use
        return Meter(f"{number(meters.odometer_km)} km driven", min(1, meters.km_since_use / stretch))
    if gear.kind == "firearm":
        return Meter(f"{counted(meters.rounds, 'round')} fired")
    if meters.uses:
        return Meter(counted(meters.uses, "use"))
    return Meter("")

"""CARE's state and traits, and what Wear does to each kind of gear."""

from dataclasses import fields, replace
from typing import Annotated, Any

from pydantic import BeforeValidator

from gearwear_rules.errors import RequirementError
from gearwear_rules.gear import Gear, State, Traits
from gearwear_rules.model import Amount, Count
from gearwear_rules.play import Play
from gearwear_rules.ruleset import Effects
from gearwear_rules.sets.care.kits import Kit
from gearwear_rules.sets.care.messages import Say
from gearwear_rules.sets.care.options import CareOptions, Points, Target
from gearwear_rules.sets.care.vehicles import VEHICLES, Vehicle, VehicleModel, guess_model
from gearwear_rules.sets.common import armor_loss


def _figures(given: Any) -> list[Any]:
    """Take 7 and "6/8", as the game's table writes Handling, as well as [6, 8]."""
    members = given if isinstance(given, list | tuple) else [given]
    figures: list[Any] = []
    for member in members:
        figures += member.split("/") if isinstance(member, str) else [member]
    if isinstance(given, dict) or len(figures) not in (1, 2):
        raise RequirementError(Say.handling_figures())
    return figures


Handling = Annotated[tuple[Target, ...], BeforeValidator(_figures)]


class CareState(State):
    """An item's condition in CARE, which is its Wear alone."""

    wear: Points = 0
    """Lower is better. At its capacity, the item is broken."""


class CareTraits(Kit, Traits):
    """The traits that CARE adds, for weapons, vehicles and kits."""

    damage: Count | None = None
    """What a melee weapon or bow deals when sound."""
    model: VehicleModel | None = None
    """The row of CARE's vehicle table that fills in the figures not given. By default, a guess."""
    acceleration: Amount | None = None
    """The km/h by which each success in a driving test changes a vehicle's speed."""
    handling: Handling | None = None
    """The Target of a driving test: on the road, then off it."""
    cargo: Amount | None = None
    """What a vehicle carries, in tens of kilograms."""
    least_airspeed: Amount | None = None
    """The km/h below which an aircraft cannot fly."""


Item = Gear[CareState, CareTraits]
ItemPlay = Play[CareState, CareTraits]


def sound_vehicle(traits: CareTraits) -> Vehicle:
    """A vehicle's figures without Wear: its row of the table, overridden by its traits."""
    own = {each.name: value for each in fields(Vehicle) if (value := getattr(traits, each.name)) is not None}
    return replace(VEHICLES[traits.model or guess_model(traits)], **own)


def worn_vehicle(gear: Item, options: CareOptions) -> Vehicle:
    """A vehicle's figures at its present Wear."""
    return sound_vehicle(gear.traits).worn(**effects(gear, options))


def capacity(gear: Item, options: CareOptions) -> int:
    """The Wear at which an item breaks."""
    if gear.kind == "vehicle":
        return options.capacity(sound_vehicle(gear.traits).size)
    if gear.kind == "shield":
        return options.armor_capacity
    return options.capacity(gear.kind)


def threshold(gear: Item, options: CareOptions) -> int:
    """The Wear between one of a vehicle's Thresholds and the next."""
    return options.threshold(sound_vehicle(gear.traits).size)


def thresholds_passed(gear: Item, options: CareOptions) -> int:
    """How many Thresholds a vehicle has passed. Other gear has none."""
    return gear.state.wear // threshold(gear, options) if gear.kind == "vehicle" else 0


def effects(gear: Item, options: CareOptions) -> Effects:
    """The penalties that an item's Wear carries."""
    wear, traits = gear.state.wear, gear.traits
    match gear.kind:
        case "firearm":
            return {"target": wear * options.target_per_wear}
        case "melee" | "bow":
            loss = wear * options.damage_per_wear
            if traits.damage is not None:
                loss = min(loss, max(0, traits.damage - options.least_damage))
            return {"damage": -loss}
        case "armor" | "shield":
            loss = max(0, wear - options.armor_sound_to) * options.armor_per_wear
            return {"armor": -armor_loss(traits, loss)}
        case "vehicle":
            passed = thresholds_passed(gear, options)
            return {
                "speed_percent": -min(100, passed * options.speed_percent_per_threshold),
                "handling": passed * options.handling_per_threshold,
            }
        case _:
            return {}

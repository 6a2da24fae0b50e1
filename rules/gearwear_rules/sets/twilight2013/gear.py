"""Twilight 2013's state, its stock, and how long each sort of gear takes to maintain."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from gearwear_rules.gear import Gear, Traits, Variety
from gearwear_rules.model import Amount, Count
from gearwear_rules.party import StockLine
from gearwear_rules.play import Play
from gearwear_rules.service import Serviced
from gearwear_rules.sets.twilight2013.options import LONGEST_WEEK, Hours, Points, TwilightOptions

Level = Literal["negligible", "light", "moderate", "heavy", "severe"]
Log = Annotated[tuple[Amount, ...], Field(max_length=LONGEST_WEEK)]
"""A total for each day, today first. Days past its end had none."""


class TwilightState(Serviced):
    secrets: ClassVar = frozenset({"doomed"})

    period_days: Count = 0
    """Days that have ended since the service period began or, once it is due, since it fell due."""
    wear: Points = 0
    """From 0, factory-new, to 10, destroyed."""
    disabled: bool = False
    """It does not work until it is repaired."""
    doomed: bool = False
    """Its next use disables it, unless it is maintained first."""
    stripped: bool = False
    """It has been cannibalized."""
    scene_wear: Points = 0
    """Wear gained in this scene."""
    level: Level = "negligible"
    """The highest use level seen in this service period."""
    week_rounds: Log = ()
    """Rounds fired on each of the last days, today first."""
    week_km: Log = ()
    """Road kilometres driven on each of the last days, today first."""
    week_hours: Log = ()
    """Hours run on each of the last days, today first."""
    recent_days: Count = 0
    """Days, today included, for which its last use still falls within the week."""
    running_days: Count = 0
    """Days on end that a device has been left running, before today."""

    def begin_period(self) -> None:
        super().begin_period()
        self.level = "negligible"


class TwilightTraits(Traits):
    maintenance_hours: Hours | None = None
    """Hours that it takes to maintain. By default, those of its variety or kind."""


Item = Gear[TwilightState, TwilightTraits]
ItemPlay = Play[TwilightState, TwilightTraits]

PARTS = StockLine("parts", "Spare parts", "parts", 10)
SUPPLIES = StockLine("supplies", "Maintenance supplies", "supplies", 10)


def maintenance_hours(gear: Item, options: TwilightOptions) -> float:
    """The time that all work on an item is reckoned in."""
    if gear.traits.maintenance_hours is not None:
        return gear.traits.maintenance_hours
    if gear.kind == "vehicle":
        return {
            "small": options.small_vehicle_hours,
            "medium": options.medium_vehicle_hours,
            "large": options.large_vehicle_hours,
            "very_large": options.very_large_vehicle_hours,
        }[gear.size]
    by_variety: dict[Variety | None, float] = {
        "knife": options.melee_hours,
        "manual": options.manual_hours,
        "semi_automatic": options.semi_automatic_hours,
        "automatic": options.automatic_hours,
        "heavy": options.heavy_weapon_hours,
        "guided": options.guided_hours,
        "light_device": options.light_device_hours,
        "night_optic": options.night_optic_hours,
        "radio": options.radio_hours,
        "computer": options.computer_hours,
        "sensor": options.sensor_hours,
        "simple_hand_tool": options.simple_hand_tool_hours,
        "simple_large_tool": options.simple_large_tool_hours,
        "complex_hand_tool": options.complex_hand_tool_hours,
        "complex_large_tool": options.complex_large_tool_hours,
    }
    if gear.traits.variety in by_variety:
        return by_variety[gear.traits.variety]
    # Unweighed, a tool is taken to fit the hand, and a machine not to.
    weight = gear.traits.weight
    large = weight >= options.large_tool_pounds if weight else gear.kind == "machinery"
    return {
        "firearm": options.semi_automatic_hours,
        "bow": options.manual_hours,
        "melee": options.melee_hours,
        "armor": options.armor_hours,
        "shield": options.armor_hours,
        "electronics": options.radio_hours,
        "tool": options.simple_large_tool_hours if large else options.simple_hand_tool_hours,
        "machinery": options.complex_large_tool_hours if large else options.complex_hand_tool_hours,
    }[gear.kind]

"""Therafter's state, and the parts and tools that each sort of gear takes."""

from typing import Annotated

from pydantic import Field

from gearwear_rules.gear import Gear, Kind, Size, State, Traits
from gearwear_rules.model import Name
from gearwear_rules.party import StockLine
from gearwear_rules.phrases import Phrase
from gearwear_rules.play import Play
from gearwear_rules.sets.therafter.messages import Say
from gearwear_rules.sets.therafter.options import Points, TherafterOptions

MOST_ASSEMBLIES = 12


class TherafterState(State):
    """An item's condition in Therafter."""

    condition: Points = 1
    """Lower is better. For a split vehicle, that of its worst sub-assembly."""
    jammed: bool = False
    salvaged: bool = False
    """Its parts have been taken."""
    assemblies: Annotated[dict[Name, Points], Field(max_length=MOST_ASSEMBLIES, default_factory=dict)]
    """The Condition of each sub-assembly of a split vehicle."""

    def condition_of(self, assembly: str | None) -> int:
        """The Condition of one sub-assembly, or of the whole item."""
        return self.assemblies[assembly] if assembly else self.condition

    def put(self, assembly: str | None, condition: int) -> None:
        """Set the Condition of one sub-assembly, or of the whole item and all its sub-assemblies."""
        if assembly:
            self.assemblies[assembly] = condition
        else:
            self.assemblies = dict.fromkeys(self.assemblies, condition)
        self.condition = max(self.assemblies.values(), default=condition)

    def change(self, assembly: str | None, condition: int, cause: Phrase) -> Phrase:
        """Set a Condition as `put` does. Returns the fact that tells of `cause` and the change."""
        before = self.condition_of(assembly)
        self.put(assembly, condition)
        if assembly:
            return Say.assembly_changed(cause=cause, before=before, after=condition, assembly=assembly)
        return Say.condition_changed(cause=cause, before=before, after=condition)


Item = Gear[TherafterState, Traits]
ItemPlay = Play[TherafterState, Traits]

FIREARM_PARTS = StockLine("firearm_parts", "Firearm parts", "parts", 20)
ARMOR_PARTS = StockLine("armor_parts", "Armor parts", "parts", 10)
ELECTRONIC_PARTS = StockLine("electronic_parts", "Electronic parts", "parts", 5)
MECHANICAL_PARTS = StockLine("mechanical_parts", "Mechanical parts", "parts", 15)
VEHICLE_PARTS = StockLine("vehicle_parts", "Vehicle parts", "parts", 10)
LARGE_PARTS = StockLine("large_vehicle_parts", "Large vehicle parts", "parts", 0)
VERY_LARGE_PARTS = StockLine("very_large_vehicle_parts", "Very large vehicle parts", "parts", 0)

STOCK = (
    FIREARM_PARTS,
    ARMOR_PARTS,
    ELECTRONIC_PARTS,
    MECHANICAL_PARTS,
    VEHICLE_PARTS,
    LARGE_PARTS,
    VERY_LARGE_PARTS,
)

_PARTS_BY_KIND: dict[Kind, StockLine] = {
    "firearm": FIREARM_PARTS,
    "armor": ARMOR_PARTS,
    "shield": ARMOR_PARTS,
    "electronics": ELECTRONIC_PARTS,
}
_PARTS_BY_SIZE: dict[Size, StockLine] = {"large": LARGE_PARTS, "very_large": VERY_LARGE_PARTS}


def is_heavy(gear: Item) -> bool:
    """Whether it is a vehicle or stationary equipment. Ruling: machinery with a size is stationary."""
    return gear.kind == "vehicle" or (gear.kind == "machinery" and gear.traits.size is not None)


def parts_for(gear: Item) -> StockLine:
    """The stock line of the spare parts that an item takes and yields."""
    if is_heavy(gear):
        return _PARTS_BY_SIZE.get(gear.size, VEHICLE_PARTS)
    return _PARTS_BY_KIND.get(gear.kind, MECHANICAL_PARTS)


def tools_for(gear: Item, options: TherafterOptions) -> tuple[str, int]:
    """The tools that such gear is mended with, and their price in casings."""
    match gear.kind, gear.traits.variety:
        case "firearm", _:
            return "a gunsmith's kit", options.gunsmiths_kit_casings
        case "electronics", "computer":
            return "a hacker's kit", options.hackers_kit_casings
        case "electronics", "sensor" | "night_optic":
            return "an advanced electronics kit", options.advanced_electronics_casings
        case "electronics", _:
            return "an electronics kit", options.electronics_kit_casings
        case _:
            return "mechanic's tools", options.mechanics_tools_casings


def casings(traits: Traits, options: TherafterOptions) -> float:
    """The item's price in the game's money; 0 if unknown."""
    price = traits.price or 0
    if traits.currency == "gp":
        return price * options.casings_per_gp
    return price / options.dollars_per_casing

"""What a world is made of: named cells, each holding plain data of one of these shapes.

What the tabletop says of an item, what the GM corrected and what play did to it are three cells,
so that neither a sync nor an undo can overwrite another's part.
"""

from typing import Any, Literal, NamedTuple

from pydantic import ConfigDict, Field

from gearwear_adapters.roll20.mapping import SheetMapping
from gearwear_rules.events import Mapped
from gearwear_rules.gear import Environment, Kind
from gearwear_rules.model import Amount, Count, Model
from gearwear_rules.registry import AS_WRITTEN

SETTINGS = "settings"
CLOCK = "clock"
PARTY = "party:"
STOCK = "stock:"
PROFILE = "profile:"
CORRECTION = "correction:"
WEAR = "wear:"
WORKER = "worker:"

ITEM_CELLS = (PROFILE, CORRECTION, WEAR)


class Cell(NamedTuple):
    """It is replaced, and never changed: others may hold its value."""

    value: Any
    revision: int
    """Rises with every change that players may know of, undoing included."""


EMPTY = Cell(None, 0)


class HouseRules(Model):
    preset: str = AS_WRITTEN
    options: Mapped


class Settings(Model):
    ruleset: str | None = None
    house_rules: dict[str, HouseRules] = Field(default_factory=dict)
    """By rule set, so that switching back loses nothing."""
    supplies: Literal["tracked", "unlimited"] = "tracked"
    environment: Environment = "field"
    roll20_mapping: SheetMapping = SheetMapping()


class Clock(Model):
    seconds: float = 0
    mark: float | None = None
    """The highest time that the tabletop has sent."""


class Profile(Model):
    model_config = ConfigDict(frozen=True)

    name: str
    kind: Kind | None
    tracked: bool = True
    why: str = ""
    owner: str | None = None
    owner_key: str | None = None
    quantity: int = 1
    equipped: bool = True
    traits: Mapped
    aliases: list[str] = Field(default_factory=list)
    environment: Environment | None = None
    party: bool = True
    """False for an NPC's gear, which plans and reports leave out."""
    imported: bool = False
    """It came from a file, so no live tabletop knows whether it still exists."""
    archived: bool = False

    def why_gone(self) -> str:
        return f"The {self.name} has been deleted or has changed hands."


class Readings(Model):
    """The meters that a GM may set."""

    uses: Count = 0
    rounds: Count = 0
    odometer_km: Amount = 0
    km_since_use: Amount = 0


class Wear(Model):
    states: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """By rule set. Under any other, the item is new."""
    meters: Mapped

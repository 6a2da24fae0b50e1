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
LINK = "link:"
"""Followed by a source's key, a space and a suffix. It names a copy of that source, and its time."""
REPLACED = "replaced:"
"""The times at which another item took over this key."""
UNMATCHED = "unmatched:"
"""The GM has said that this archived item is none of its owner's new ones."""

ITEM_CELLS = (PROFILE, CORRECTION, WEAR)
WORLD_CELLS = (SETTINGS, CLOCK, PARTY, STOCK)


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
    identified: bool = True
    """False while players must not learn what it is. Its name is then the one that they know it by."""
    stowed_at: int = 0
    """How many uses it had when it was last unequipped. A weapon that has been used since is in hand."""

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
    aside: dict[str, list[dict[str, Any]]] = Field(default_factory=dict)
    """Of a stack, by rule set: the states of the pieces that are set aside."""
    pieces: Count = 1

    def stored(self) -> dict[str, Any]:
        """Its cell's value. Most gear is no stack, and is stored without those fields."""
        is_stack = self.pieces > 1 or any(self.aside.values())
        return self.model_dump(exclude=None if is_stack else {"aside", "pieces"})

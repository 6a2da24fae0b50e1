"""Kits, shops and facilities: what they add to a skill, and what it takes to move them."""

from typing import Literal, Self

from pydantic import model_validator

from gearwear_rules.errors import BadValueError
from gearwear_rules.model import Model
from gearwear_rules.sets.care.messages import KitTooSmall
from gearwear_rules.sets.care.options import CareOptions, Rating

KitType = Literal["kit", "shop", "facility"]
Complexity = Literal["low", "medium", "high"]

_TYPES: dict[Complexity, tuple[KitType, ...]] = {
    "low": ("kit", "shop", "facility"),
    "medium": ("shop", "facility"),
    "high": ("facility",),
}
"""What comes in each complexity, the smallest first."""


class Kit(Model):
    """Describes a kit, both as an item's traits and as the `with` of a repair."""

    kit_rating: Rating | None = None
    """The Rating of a kit, shop or facility as bought, before tech and complexity."""
    kit_tech: Literal["low", "high"] = "low"
    """High tech adds to a kit's Rating and Load."""
    kit_complexity: Complexity = "low"
    """It adds to Rating and Load. Medium takes a shop or a facility, and high a facility."""
    kit_type: KitType | None = None
    """Kit, shop or facility. By default, the smallest that its complexity allows."""

    @model_validator(mode="after")
    def _large_enough(self) -> Self:
        if self.type not in _TYPES[self.kit_complexity]:
            raise BadValueError(KitTooSmall[self.kit_complexity](kit_type=self.type))
        return self

    @property
    def type(self) -> KitType:
        return self.kit_type or _TYPES[self.kit_complexity][0]

    def rating(self, options: CareOptions) -> int | None:
        """The Rating in play, or None if there is no kit."""
        if self.kit_rating is None:
            return None
        tech = {"low": 0, "high": options.high_tech_rating}
        complexity = {
            "low": 0,
            "medium": options.medium_complexity_rating,
            "high": options.high_complexity_rating,
        }
        return self.kit_rating + tech[self.kit_tech] + complexity[self.kit_complexity]

    def load(self, options: CareOptions) -> int:
        type_ = {"kit": options.kit_load, "shop": options.shop_load, "facility": options.facility_load}
        tech = {"low": options.low_tech_load, "high": options.high_tech_load}
        complexity = {
            "low": options.low_complexity_load,
            "medium": options.medium_complexity_load,
            "high": options.high_complexity_load,
        }
        bought = self.kit_rating or 0
        return bought * type_[self.type] * tech[self.kit_tech] * complexity[self.kit_complexity]

"""An item's cells, read as one."""

from dataclasses import dataclass

from gearwear_rules.engine import AnyGear
from gearwear_server.engine.cells import Cell
from gearwear_server.engine.records import CORRECTION, PROFILE, WEAR, Profile, Wear


@dataclass(slots=True)
class Item:
    """What is stored of an item, in typed form. Later requests share it, so change nothing in it."""

    profile: Profile
    """With the GM's corrections."""
    wear: Wear
    gear: AnyGear | None = None
    """The item as the present rules see it, once that has been asked for."""

    @classmethod
    def read(cls, said: Cell, corrected: Cell, worn: Cell) -> "Item":
        """An item, from its profile, correction and wear cells."""
        profile = PROFILE.load(said.value)
        if corrected.value:
            profile = CORRECTION.load(corrected.value).applied_to(profile)
        if profile.kind is None:
            profile = profile.but(tracked=False)
        return cls(profile, WEAR.load(worn.value or {}))

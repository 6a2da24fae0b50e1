"""What a GURPS character has, in whichever tabletop."""

from dataclasses import dataclass, field

from gearwear_adapters.gurps.attack import Attack


@dataclass(slots=True)
class Possession:
    """One thing that a character has: a row, an Item, both at once, or what an attack implies."""

    key: str
    name: str
    imported_as: str = ""
    """Its name in the character builder, which its attacks keep when a player renames it."""
    equipped: bool = True
    quantity: int = 1
    price: float | None = None
    weight: float | None = None
    categories: str = ""
    notes: str = ""
    bonuses: str = ""
    """An Item's lines such as "DR +2 *torso"."""
    attacks: list[Attack] = field(default_factory=list)
    listed: bool = True
    """It is in the equipment, rather than implied by an attack."""
    innate: bool = False
    """Its attacks come from a trait or a spell."""

"""The traits of a dnd5e vehicle, which is an actor."""

from gearwear_adapters import names, prose
from gearwear_adapters.foundry.dnd5e.item import price, weight
from gearwear_adapters.foundry.document import Document
from gearwear_adapters.raw import Raw
from gearwear_rules.gear import Size, Traits, Variety

_SIZES: dict[str, Size] = {
    "tiny": "small",
    "sm": "small",
    "med": "small",
    "lg": "medium",
    "huge": "large",
    "grg": "very_large",
}
_VARIETIES: dict[str, Variety] = {"air": "aircraft", "space": "aircraft", "water": "watercraft"}

# Feet and meters are counted by the six-second round, miles and kilometers by the hour.
_KMH_PER = {"ft": 0.18288, "m": 0.6, "mi": prose.KM_PER_MILE, "mph": prose.KM_PER_MILE, "km": 1, "kph": 1}
_MODES = ("walk", "fly", "swim", "burrow", "climb", "land", "air", "water")


def vehicle_traits(actor: Document) -> Traits:
    """A vehicle's size, variety, price, weight and top speed."""
    system = actor.system
    variety = _VARIETIES.get((system["details.type"] or system["vehicleType"]).text())
    size = _SIZES.get(system["traits.size"].text())
    # New vehicles start as large watercraft, and many are left so. The name is better evidence.
    if named := names.vehicle(actor.name):
        size = named.size
        if variety != "aircraft":
            variety = named.variety
    return Traits(
        size=size,
        variety=variety,
        price=price(system["attributes.price"]),
        currency="gp",
        weight=weight(system["traits.weight"]),
        top_speed=_top_speed(system["attributes"]),
    )


def _top_speed(attributes: Raw) -> float | None:
    travel, movement = attributes["travel"], attributes["movement"]
    return (
        _fastest(travel["speeds"], travel["units"].text() or "mph")
        or _fastest(movement["speeds"] or movement, movement["units"].text() or "ft")
        or prose.speed((attributes["speed.value"] or attributes["speed"]).text())
    )


def _fastest(speeds: Raw, units: str) -> float:
    return max(speeds[mode].amount(_KMH_PER.get(units, 0)) or 0 for mode in _MODES)

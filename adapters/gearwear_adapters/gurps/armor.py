"""What armor stops, and where. The system keeps DR by hit location, and seldom says what gives it."""

import re

from gearwear_adapters import prose
from gearwear_adapters.gurps.possession import Possession
from gearwear_adapters.wording import words

_BONUS = re.compile(r"^[ \t]*DR *\+? *(\d{1,4})\b(.*)", re.IGNORECASE | re.MULTILINE)
_TRUNK = ("torso", "vitals")
_PLACES = {"skull", "face", "eye", "neck", "torso", "vitals", "groin", "arm", "hand", "leg", "foot"}
_SINGULAR = {"eyes": "eye", "arms": "arm", "hands": "hand", "legs": "leg", "feet": "foot"}
_GARMENTS = {
    garment: places
    for listed, places in {
        "helm helmet greathelm coif cap": ("skull", "face", "eye"),
        "vest breastplate cuirass corselet": _TRUNK,
        "jacket coat hauberk shirt": (*_TRUNK, "groin", "arm"),
        "sleeves bracers vambraces": ("arm",),
        "gloves gauntlets": ("hand",),
        "pants trousers leggings greaves": ("groin", "leg"),
        "boots sollerets": ("foot",),
    }.items()
    for garment in listed.split()
}
_PLATE = {
    "helm",
    "helmet",
    "greathelm",
    "corselet",
    "hauberk",
    "vambraces",
    "gauntlets",
    "greaves",
    "sollerets",
}
_TOUGH = {"leather", "steel", "bronze", "plate", "scale", "kevlar", "ballistic", "flak", "tactical", "buff"}


def resistance(thing: Possession) -> int | None:
    """A possession's DR, where it is thickest."""
    granted = (int(amount) for amount, _ in _BONUS.findall(thing.bonuses))
    return max(granted, default=None) or prose.damage_reduction(thing.notes)


def is_protective(name: str) -> bool:
    """Whether a garment's name makes it armor.

    In this game a "Leather Jacket" is, and a "Dinner Jacket" is not.
    """
    said = words(name.partition(",")[0])
    is_garment = bool(said) and said[-1] in _GARMENTS
    return is_garment and bool((_PLATE | _TOUGH).intersection(words(name)))


def covered(thing: Possession) -> list[str]:
    """The hit locations that armor covers, as aliases such as "@torso". With none, any hit may reach it."""
    granted = (word for _, where in _BONUS.findall(thing.bonuses) for word in words(where))
    places = {_SINGULAR.get(word, word) for word in granted} & _PLACES
    by_name = {place for word in words(thing.name) for place in _GARMENTS.get(word, ())}
    return sorted(f"@{place}" for place in places or by_name)

"""Which dnd5e items are gear, and of what kind. The system's own fields count first, then the name."""

import re
from dataclasses import replace

from gearwear_adapters import names
from gearwear_adapters.found import Guess
from gearwear_adapters.foundry.dnd5e.item import Item
from gearwear_adapters.names import Thing
from gearwear_rules.gear import WEAPONS, Kind

_BODY_ARMOR = {"light", "medium", "heavy"}
_MELEE = {"simpleM", "martialM"}
_RANGED = {"simpleR", "martialR"}
_SKILL = re.compile(r"^(Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma) ?[:(]|[Pp]roficiency")

_AMMUNITION: dict[str, tuple[Kind, str]] = {
    "firearmBullet": ("firearm", "It fires bullets."),
    "energyCell": ("firearm", "It fires from an energy cell."),
    "arrow": ("bow", "It shoots arrows."),
    "crossbowBolt": ("bow", "It shoots bolts."),
    "slingBullet": ("bow", "A sling, which wears like a bow."),
    "blowgunNeedle": ("bow", "A blowgun, which wears like a bow."),
}
_NOT_GEAR = {
    "ammo": "Ammunition is spent, not worn.",
    "clothing": "Clothing gives no protection to lose.",
    "natural": "Natural armor is part of the creature.",
    "consumable": "It is used up, not worn.",
    "container": "A container.",
    "backpack": "A container.",
    "equipment": "Not set up as armor, and not named like a tool or device.",
}


def guess(item: Item) -> Guess:
    """Guess what kind of gear an item is, if any."""
    named = names.thing(item.name)
    match item.type:
        case "weapon" | "equipment" if item.is_template:
            return Guess(None, "A template for enchanting other items.")
        case "weapon":
            return _weapon(item, named)
        case "tool":
            return _tool(item, named)
        case "equipment" if item.subtype in _BODY_ARMOR:
            return Guess("armor", f"{item.subtype.capitalize()} armor.")
        case "equipment" if item.subtype == "shield":
            return Guess("shield", "A shield.")
        case _:
            return _possession(item, named)


def _weapon(item: Item, named: Thing | None) -> Guess:
    found = _mere_attack(item, named) or _shooter(item, named) or _other_weapon(item, named)
    variety = named.variety if named and named.kind == found.kind else found.variety
    if found.kind == "firearm":
        variety = variety or names.gun_action(item.name)
        if not variety and "lod" in item.properties:
            variety = "manual"
    return replace(found, variety=variety)


def _mere_attack(item: Item, named: Thing | None) -> Guess | None:
    """The guess for a weapon that is only an attack, or None if it is an object.

    The "natural" type is unreliable both ways: there are simple bites, and natural swords.
    """
    if item.system["identifier"].text() == "unarmed-strike":
        return Guess(None, "An unarmed strike.")
    if item.subtype == "natural":
        made = {"gear", "fir"} & item.properties or (named and named.kind in WEAPONS)
        return None if made else Guess(None, "A natural attack.")
    if named is None or named.kind is not None:
        return None
    if named == names.BLOW:  # A "Rifle Butt" is often a copy of the rifle, price and all.
        return Guess.by_name(named)
    # A "Power Fist" with a price is a weapon. A grenade has a price too, but does not last.
    lasts = item.has_substance and named not in (names.EXPLOSIVE, names.AMMUNITION)
    return None if lasts or "fir" in item.properties else Guess.by_name(named)


def _shooter(item: Item, named: Thing | None) -> Guess | None:
    if "fir" in item.properties:
        return Guess("firearm", "It has the Firearm property.")
    # Guns are often renamed crossbows, so here the name outranks the fields.
    if named and named.kind == "firearm" and item.subtype != "martialM":
        return Guess.by_name(named)
    if shot := _AMMUNITION.get(item.system["ammunition.type"].text()):
        return Guess(*shot)
    if (base := names.thing(item.base)) and base.kind in ("firearm", "bow"):
        return Guess(base.kind, f"Its base weapon is {base.what}.", base.variety)
    return Guess.by_name(named) if named and named.kind == "bow" else None


def _other_weapon(item: Item, named: Thing | None) -> Guess:
    if item.subtype in _MELEE:
        return Guess("melee", "A melee weapon.")
    if item.subtype == "improv" and not (item.base or item.price or (named and named.kind)):
        return Guess("melee", "An improvised weapon of no value, picked up and thrown away.", exempt=True)
    if "thr" in item.properties:
        return Guess("melee", "A thrown weapon.")
    if named and named.kind in ("melee", "tool", "machinery"):
        return Guess.by_name(named)
    if item.subtype == "siege":
        return Guess("machinery", "A siege engine.")
    if item.subtype not in _RANGED:
        return Guess("melee", "A weapon, with no sign that it shoots.")
    if "rel" in item.properties:
        return Guess("firearm", "It reloads like a gun.")
    if item.has_substance or {"amm", "lod"} & item.properties:
        return Guess("bow", "A ranged weapon, with no sign that it is a gun.")
    return Guess(None, "An attack with no price, weight or ammunition.")


def _tool(item: Item, named: Thing | None) -> Guess:
    if _SKILL.search(item.name):
        return Guess(None, "A skill, filed as a tool.")
    if item.subtype == "game":
        return Guess("tool", "A gaming set sees no hard use.", exempt=True)
    if item.subtype == "music":
        return Guess("tool", "A musical instrument.")
    if named and named.kind in ("electronics", "machinery"):
        return Guess.by_name(named)
    return Guess("tool", "A tool.", names.variety(named, "tool"))


def _possession(item: Item, named: Thing | None) -> Guess:
    """The guess for any other item. With no type for devices, people file them as trinkets, loot or parts."""
    if named and "mgc" not in item.properties:
        keeps = item.type in ("equipment", "loot") or item.subtype == "trinket"
        if keeps and named.kind in ("electronics", "machinery"):
            return Guess.by_name(named)
        if item.type == "equipment" and named.kind == "tool":
            return Guess.by_name(named)
    if item.subtype == "vehicle":
        return Guess("machinery", "A vehicle part wears with its vehicle.", exempt=True)
    return Guess(None, _NOT_GEAR.get(item.subtype) or _NOT_GEAR.get(item.type, "Filed as loot."))

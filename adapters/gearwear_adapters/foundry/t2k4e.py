"""Twilight: 2000, fourth edition.

The system ships no compendiums, so every document was typed in by someone, and a field that is
still at its default is weak evidence. Reliability is the system's own, and is not read.
"""

import re
from dataclasses import dataclass

from gearwear_adapters import names
from gearwear_adapters.found import Found
from gearwear_adapters.foundry.document import Document
from gearwear_adapters.names import Thing
from gearwear_adapters.raw import Raw
from gearwear_rules.gear import Kind, Size, Traits, Variety

# For a gun whose name and type do not tell how it works: the rate of fire taken for automatic.
AUTOMATIC_RATE = 4
# For a vehicle whose name and type say nothing: a tank's frontal armor, and a truck's load.
TANK_ARMOR = 7
TRUCK_CARGO = 500

_ACTORS = {"character", "npc", "vehicle", "unit", "party"}
_PHYSICAL = {"weapon", "armor", "gear", "ammunition", "grenade"}
_ARROWS = re.compile(r"\b(arrow|bolt|quarrel)s?\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Guess:
    kind: Kind | None
    why: str
    variety: Variety | None = None
    exempt: bool = False
    """It is gear, but not worth tracking unless the GM says so."""


def recognizes(document: Document) -> bool:
    system = document.system
    match document.type:
        case "character" | "npc":
            return "cuf" in system and "agl" in system["attributes"]
        case "vehicle":
            return "onRoad" in system["movement.travel"]
        case "unit":
            return "unitAffiliation" in system
        case "party":
            return "scrounge" in system["travel"]
        case "specialty" | "injury":
            return "rollModifiers" in system
        case _:
            return document.type in _PHYSICAL and all(
                key in system for key in ("qty", "itemType", "backpack")
            )


def read(document: Document) -> list[Found]:
    if document.type not in _ACTORS:
        return [_item(document)] if document.type in _PHYSICAL else []
    carried = [_item(item, document.name) for item in document.items() if item.type in _PHYSICAL]
    return [_vehicle(document), *carried] if document.type == "vehicle" else carried


def _item(item: Document, owner: str | None = None) -> Found:
    system = item.system
    guessed = _guess(item)
    quantity = system["qty"].count()
    return Found(
        key=item.uuid,
        name=item.name,
        owner=owner,
        owner_key=item.parent_uuid,
        kind=guessed.kind,
        tracked=guessed.kind is not None and not guessed.exempt,
        why=guessed.why,
        quantity=1 if quantity is None else quantity,
        equipped=system["equipped"].value is True,
        # Weight is in units of encumbrance, which are not pounds.
        traits=Traits(
            variety=guessed.variety,
            price=system["price"].amount() or None,
            protection=(system["rating.max"] or system["rating.value"]).count(),
        ),
    )


def _guess(item: Document) -> _Guess:
    match item.type:
        case "ammunition":
            return _Guess(None, "Ammunition is spent, not worn.")
        case "grenade":
            return _Guess(None, "A grenade is used up, not worn.")
        case "armor":
            named = names.thing(item.name)
            return (
                _Guess("shield", "A shield.")
                if named and named.kind == "shield"
                else _Guess("armor", "Armor.")
            )
        case _ if item.system["props.disposable"].value is True:
            return _Guess(None, "It is disposable: used up, not worn.")
        case "weapon":
            return _weapon(item)
        case _:
            return _gear(item)


def _named(item: Document) -> tuple[Thing | None, str]:
    """What it is called, and where. Many names are model numbers, which the Type field explains."""
    for field, text in (("name", item.name), ("type", item.system["itemType"].text())):
        if named := names.thing(text):
            return named, f"Its {field} says it is {named.what}."
    return None, ""


def _weapon(item: Document) -> _Guess:
    system = item.system
    named, why = _named(item)
    if _is_mere_attack(system, named):
        return _Guess(None, why or "An attack with no price, weight or ammunition.")
    kind, variety = (named.kind, named.variety) if named else (None, None)
    skill = system["skill"].text()
    # New weapons start with Ranged Combat, so that skill says nothing.
    if skill == "closeCombat":
        return _Guess("melee", "It uses Close Combat.", variety if kind == "melee" else None)
    if kind == "firearm":
        return _Guess("firearm", why, _gun_variety(item, variety))
    if kind == "bow":
        return _Guess("bow", why)
    if _ARROWS.search(system["ammo"].text()):
        return _Guess("bow", "It shoots arrows or bolts.")
    if _shoots(system):
        return _Guess("firearm", "It has a caliber, a magazine or a rate of fire.", _gun_variety(item))
    if kind in ("melee", "tool"):
        return _Guess("melee", why, variety if kind == "melee" else None)
    if skill == "mobility":
        return _Guess("melee", "A thrown weapon.")
    return _Guess("firearm", "A ranged weapon, with no sign that it is a bow.", _gun_variety(item))


def _shoots(system: Raw) -> bool:
    return bool(system["ammo"].text() or system["mag.max"].count() or system["rof"].count())


def _is_mere_attack(system: Raw, named: Thing | None) -> bool:
    """Only a weapon can be rolled, so people file punches, bites and stones as weapons."""
    if named == names.BLOW:  # A "Rifle Butt" is often a copy of the rifle, magazine and all.
        return True
    if _shoots(system) or (named and named.kind):
        return False
    if named in (names.EXPLOSIVE, names.AMMUNITION):
        return True
    # "Climbing Claws" that have a price are a weapon.
    return not system["price"].amount() and (named is not None or system["weight"].amount() == 0)


def _gun_variety(item: Document, named: Variety | None = None) -> Variety | None:
    system = item.system
    rate = system["rof"].count() or 0
    sort = system["itemType"].text()
    typed = names.thing(sort)
    stated = (typed.variety if typed and typed.kind == "firearm" else None) or names.gun_action(sort)
    if stated or named:
        return stated or named
    if system["skill"].text() == "heavyWeapons" and rate <= 1:
        return "heavy"
    if rate >= AUTOMATIC_RATE or system["props.ammoBelt"].value is True:
        return "automatic"
    return {0: None, 1: "manual"}.get(rate, "semi_automatic")


def _gear(item: Document) -> _Guess:
    """Every piece of gear has a reliability, even money, so only the words tell."""
    named, why = _named(item)
    if named is None:
        return _Guess(None, "Not named like a tool or a device.")
    if named.kind in ("tool", "electronics", "machinery", None):
        return _Guess(named.kind, why, named.variety)
    return _Guess(named.kind, f"{why} Filed as gear, it is never rolled.", named.variety, exempt=True)


def _vehicle(actor: Document) -> Found:
    system = actor.system
    named = names.vehicle(system["vehicleType"].text()) or names.vehicle(actor.name)
    return Found(
        key=actor.uuid,
        name=actor.name,
        owner=actor.name,
        owner_key=actor.uuid,
        kind="vehicle",
        tracked=True,
        why="A vehicle.",
        equipped=True,
        traits=Traits(
            size=named.size if named else _size(system),
            variety=named.variety if named else None,
            price=system["price"].amount() or None,
        ),
    )


def _size(system: Raw) -> Size | None:
    if (system["armor.front.max"].amount() or 0) >= TANK_ARMOR:
        return "very_large"
    if system["movement.type"].text() == "T" or (system["cargo"].amount() or 0) >= TRUCK_CARGO:
        return "large"
    return None

"""Made-up Twilight: 2000 documents, with the defaults of the system's template."""

from typing import Any

from tests.adapters.documents import Json

SOUND = {"reliability": {"value": 5, "max": 5}}


def item(name: str, type: str = "gear", **system: Any) -> Json:
    base = {"qty": 1, "itemType": "", "weight": 1, "price": 0, "equipped": False, "backpack": False}
    return {"name": name, "type": type, "system": base | system}


def weapon(name: str, **system: Any) -> Json:
    blank = {
        "attribute": "agl",
        "skill": "rangedCombat",
        "ammo": "",
        "rof": 0,
        "mag": {"target": "", "max": 0},
    }
    return item(name, "weapon", **blank | SOUND | {"props": {"disposable": False}} | system)


def armor(name: str, rating: int, part: str = "torso", **system: Any) -> Json:
    location = {each: each == part for each in ("head", "arms", "torso", "legs")}
    return item(name, "armor", **{"rating": {"value": rating, "max": rating}, "location": location} | system)


def loaded(name: str, rounds: int, **system: Any) -> list[Json]:
    """An automatic weapon and the magazine that is in it."""
    magazine = item("Magazine", "ammunition", ammo={"value": rounds, "max": 30}) | {"_id": "magazine00000001"}
    return [
        weapon(name, ammo="5.45x39", rof=5, mag={"target": magazine["_id"], "max": 30}, **system),
        magazine,
    ]


def soldier(name: str, *items: Json, type: str = "character") -> Json:
    system = {
        "attributes": {each: {"score": "B"} for each in ("str", "agl", "int", "emp")},
        "skills": {each: {"score": "C"} for each in ("rangedCombat", "closeCombat", "heavyWeapons")},
        "cuf": {"score": "D"},
        "health": {"value": 50, "max": 50},
    }
    return {"name": name, "type": type, "system": system, "items": list(items)}


def vehicle(name: str, *items: Json, drive: str = "W", **system: Any) -> Json:
    blank = {"vehicleType": "", "movement": {"travel": {"onRoad": 0, "offRoad": 0}, "type": drive}}
    return {"name": name, "type": "vehicle", "system": blank | SOUND | system, "items": list(items)}

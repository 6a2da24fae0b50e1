"""Small made-up dnd5e documents, in the layout of version 5."""

from typing import Any

Json = dict[str, Any]


def item(name: str, type: str = "weapon", subtype: str = "", base: str = "", **system: Any) -> Json:
    return {"name": name, "type": type, "system": {"type": {"value": subtype, "baseItem": base}, **system}}


def actor(name: str, *items: Json, type: str = "character", **system: Any) -> Json:
    sheet = {"abilities": {"str": {"value": 10}}, "currency": {}}
    return {"name": name, "type": type, "system": sheet | system, "items": list(items)}

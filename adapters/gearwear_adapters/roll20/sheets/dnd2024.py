"""Roll20's sheet for D&D of 2024. It has no rows: all is in the records of one attribute, `store`."""

import json

from gearwear_adapters.found import Found, UnreadableError
from gearwear_adapters.messages import Say
from gearwear_adapters.raw import Raw
from gearwear_adapters.roll20 import guess
from gearwear_adapters.roll20.character import Character
from gearwear_adapters.roll20.inventory import Attack, Belonging
from gearwear_adapters.roll20.sheets.statblock import gold, worn

NAME = "dnd2024byroll20"
"""What Roll20 calls it."""
ATTRIBUTES = ("sheetVersion",)
ROWS: dict[str, str] = {}
RECORDS = {
    "Item": "name quantity cost weight properties equipData weaponData armorData shieldData",
    "Attack": "name shortID parentID attack",
    "Armor Class": "parentID valueFormula",
}


def recognizes(character: Character) -> bool:
    """Whether a character has this sheet's `store`."""
    attributes = character.attributes
    return "store" in attributes and ("sheetversion" in attributes or "integrants" in _store(character))


def records_of(character: Character) -> dict[str, object] | None:
    """A character's items, attacks and all else, by id. It is None until the sheet is first opened."""
    records = _store(character)["integrants.integrants"].value
    return records if isinstance(records, dict) else None


def read(character: Character) -> list[Found]:
    """The gear in a character's records."""
    store, records = _store(character), records_of(character)
    if records is None:
        raise UnreadableError(Say.empty_2024_sheet())
    by_type: dict[str, dict[str, Raw]] = {kind: {} for kind in RECORDS}
    for key, record in records.items():
        by_type.get(Raw(record)["type"].text(), {})[Raw(key).text()] = Raw(record)

    armor = {
        each["parentID"].text(): each["valueFormula.flatValue"] for each in by_type["Armor Class"].values()
    }
    items = by_type["Item"]
    listed = [
        _item(key, record, armor.get(key, Raw())) for key, record in items.items() if record["name"].text()
    ]
    attacks = [
        _attack(record)
        for record in by_type["Attack"].values()
        if record["name"].text() and (not record["parentID"] or record["parentID"].text() in items)
    ]
    if not armor:
        listed += worn(store["npc.acNotes"].text())
    return guess.gear(character, listed, attacks)


def _store(character: Character) -> Raw:
    store = character.attributes["store"]
    try:
        return Raw(json.loads(store.value, parse_int=float)) if isinstance(store.value, str) else store
    except (ValueError, RecursionError):
        return Raw()


def _item(key: str, record: Raw, armor_class: Raw) -> Belonging:
    categories = {
        "weaponData": f"{record['weaponData.category'].text()} Weapon",
        "shieldData": "Shield",
        "armorData": f"{record['armorData.category'].text()} Armor",
    }
    return Belonging(
        key,
        record["name"].name(),
        category=next((said.strip()[:80] for data, said in categories.items() if record[data]), ""),
        properties=record["properties"].text(),
        quantity=record["quantity"].quantity(),
        equipped=record["equipData.equipped"].value is True,
        weight=record["weight"].amount(),
        price=gold(record["cost"].text()),
        armor_class=armor_class.count(),
    )


def _attack(record: Raw) -> Attack:
    how = record["attack.type"].text().lower()
    return Attack(
        record["shortID"].text(),
        record["name"].name(),
        item_id=record["parentID"].text(),
        is_ranged=how == "ranged",
        is_spell="spell" in how,
        rolls_to_hit=how in ("melee", "ranged"),
    )

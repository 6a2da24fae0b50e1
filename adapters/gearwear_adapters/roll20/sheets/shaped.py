"""The Shaped sheet for D&D fifth edition. A weapon is a row of its offense, or several."""

from gearwear_adapters.found import Found
from gearwear_adapters.roll20 import guess
from gearwear_adapters.roll20.character import Character, Row
from gearwear_adapters.roll20.inventory import Attack, Belonging
from gearwear_adapters.roll20.sheets.statblock import worn

ATTRIBUTES = ("character_sheet", "ac_note")
ROWS = {
    "offense": "name attack_type attack_toggle attack_damage_type weight",
    "action": "name attack_type attack_toggle attack_damage_type",
    "armor": "name type ac_base weight worn",
    "equipment": "name type weight",
}


def recognizes(character: Character) -> bool:
    return character.attributes.text("character_sheet").startswith("Shaped")


def read(character: Character) -> list[Found]:
    offense = character.rows("offense", "name")
    # Of a weapon's rows, the one that stands for the thing itself has its weight.
    weapons = [row for row in offense if row.number("weight") and "weapon" in row.text("attack_type").lower()]
    listed = [
        *(_thing(row, row.text("attack_type")) for row in weapons),
        *(_thing(row, row.text("type") or "Armor") for row in character.rows("armor", "name")),
        *(_thing(row, row.text("type")) for row in character.rows("equipment", "name")),
        *worn("" if character.rows("armor", "name") else character.attributes.text("ac_note")),
    ]
    actions = [row for row in character.rows("action", "name") if row.ticked("attack_toggle")]
    return guess.gear(character, listed, [_attack(row) for row in offense + actions])


def _thing(row: Row, category: str) -> Belonging:
    return Belonging(
        row.id,
        row["name"].name(),
        category=category.replace("_", " ").capitalize()[:80],
        equipped=row.ticked("worn", default=True),
        weight=row.number("weight"),
        armor_class=row.count("ac_base", 0) or None,
        attack_ids=frozenset({row.id}),
    )


def _attack(row: Row) -> Attack:
    how = row.text("attack_type").lower()
    return Attack(
        row.id,
        row["name"].name(),
        is_ranged=how.startswith("ranged"),
        is_spell="spell" in how,
        rolls_to_hit=row.ticked("attack_toggle", default=True),
        damage_type=row.text("attack_damage_type").lower(),
    )

"""Roll20's own sheet for D&D fifth edition of 2014: characters, NPCs and vehicles."""

import re

from gearwear_adapters import names, prose
from gearwear_adapters.found import Found
from gearwear_adapters.roll20 import guess
from gearwear_adapters.roll20.character import Character, Row
from gearwear_adapters.roll20.inventory import Attack, Belonging
from gearwear_adapters.roll20.sheets.statblock import gold, worn
from gearwear_rules.gear import Traits

ATTRIBUTES = ("npc", "npc_actype", "is_vehicle", "vehicle_speed", "vehicle_cost")
ROWS = {
    "inventory": "itemname itemcount itemweight equipped itemproperties itemmodifiers itemattackid",
    "attack": "atkname atkflag itemid spellid spelllevel atkrange dmgbase dmgtype",
    "npcaction": "name attack_flag attack_type attack_damagetype",
    "vehicleweapon": "name quantity",
    "tool": "toolname toolbonus toolbonus_display",
}

_SIGNS = ("npc_actype", "is_vehicle", "l1mancer_status", "npc_challenge", "pb")
_LONG_RANGE = re.compile(r"\d+ ?/ ?(\d{3,})")


def recognizes(character: Character) -> bool:
    """Whether a character has the rows or attributes of this sheet."""
    rows = ("inventory", "itemname"), ("attack", "atkname"), ("npcaction", "name")
    return any(character.rows(*each) for each in rows) or any(sign in character.attributes for sign in _SIGNS)


def read(character: Character) -> list[Found]:
    """The gear of a character, an NPC or a vehicle."""
    attributes = character.attributes
    listed = [_item(row) for row in character.rows("inventory", "itemname")]
    if attributes.ticked("is_vehicle"):
        mounted = [
            Belonging(row.id, row["name"].name(), "Siege Weapon", quantity=row.count("quantity"))
            for row in character.rows("vehicleweapon", "name")
        ]
        for weapon in mounted:
            weapon.attacks.append(Attack(weapon.id, weapon.name))
        return [_vehicle(character), *guess.gear(character, mounted + listed, [])]
    if attributes.ticked("npc"):
        actions = [_action(row) for row in character.rows("npcaction", "name") if row.ticked("attack_flag")]
        return guess.gear(character, worn(attributes.text("npc_actype")), actions)
    attacks = [_attack(row) for row in character.rows("attack", "atkname")]
    return guess.gear(character, listed, attacks, [row.text("toolname") for row in _tools(character)])


def tool_bonuses(character: Character) -> dict[str, int]:
    """The check bonus of each tool whose ability is fixed. For the others, the sheet asks at each roll."""
    said = ((row, row.text("toolbonus_display") or row.text("toolbonus")) for row in _tools(character))
    return {
        row["toolname"].name(): int(bonus) for row, bonus in said if re.fullmatch(r"[+-]?[0-9]{1,2}", bonus)
    }


def _tools(character: Character) -> list[Row]:
    return character.rows("tool", "toolname")


def _item(row: Row) -> Belonging:
    pairs = (part.partition(":") for part in row.text("itemmodifiers").split(","))
    modifiers = {key.strip().lower(): value.strip() for key, _, value in pairs}
    digits = re.match("[0-9]{1,2}", modifiers.get("ac", ""))
    armor_class = int(digits[0]) if digits else None
    return Belonging(
        row.id,
        row["itemname"].name(),
        category=modifiers.get("item type", "")[:80],
        properties=row.text("itemproperties"),
        quantity=row.count("itemcount"),
        equipped=row.ticked("equipped", default=True),
        weight=row.number("itemweight"),
        armor_class=armor_class,
        description=row.text("itemmodifiers"),
        attack_ids=frozenset(each.strip() for each in row.text("itemattackid").lower().split(",")),
    )


def _attack(row: Row) -> Attack:
    return Attack(
        row.id,
        row["atkname"].name(),
        item_id=row.text("itemid").lower(),
        is_ranged=bool(_LONG_RANGE.search(row.text("atkrange"))),
        is_spell=bool(row.text("spellid") or row.text("spelllevel")),
        rolls_to_hit=row.ticked("atkflag", default=True),
        dice=row.text("dmgbase").lower(),
        damage_type=row.text("dmgtype").lower(),
    )


def _action(row: Row) -> Attack:
    how = row.text("attack_type").lower()
    return Attack(
        row.id,
        row["name"].name(),
        is_ranged=how.startswith("ranged"),
        is_spell="spell" in how,
        damage_type=row.text("attack_damagetype").lower(),
    )


def _vehicle(character: Character) -> Found:
    cost, speed = character.attributes.text("vehicle_cost"), character.attributes.text("vehicle_speed")
    traits = Traits(price=gold(cost), currency="gp", top_speed=prose.speed(speed))
    named = names.vehicle(character.name)
    return Found.actor(character.key, character.name, names.vehicle_traits(named, traits))

"""Any other sheet, by the sections and fields that the GM has named."""

from gearwear_adapters.found import Found
from gearwear_adapters.roll20 import guess
from gearwear_adapters.roll20.character import Character, Row
from gearwear_adapters.roll20.inventory import Attack, Belonging
from gearwear_adapters.roll20.mapping import SheetMapping


def read(character: Character, mapping: SheetMapping) -> list[Found]:
    """The gear in the mapped sections. Prices are taken to be in dollars."""
    rows = [(name, row) for name in mapping.sections for row in character.rows(name, mapping.field("name"))]
    found = guess.gear(character, [_thing(section, row, mapping) for section, row in rows], [])
    for each in found:
        each.traits = each.traits.model_copy(update={"currency": "$"})
    return found


def _thing(section: str, row: Row, mapping: SheetMapping) -> Belonging:
    name = row[mapping.field("name")].name()
    thing = Belonging(
        row.id,
        name,
        category=row.text(mapping.field("kind"))[:80] or _category(section),
        quantity=row.count(mapping.field("quantity")),
        equipped=row.ticked(mapping.field("equipped"), default=True),
        weight=row.number(mapping.field("weight")),
        price=row.number(mapping.field("price")),
    )
    if thing.category_words & {"weapon", "weapons"}:
        thing.attacks.append(Attack(row.id, name))
    return thing


def _category(section: str) -> str:
    """The category that a section's name implies: "rangedweapons" has one, and "gear" has none."""
    said = (word for word in ("melee", "ranged", "weapon", "armor", "armour", "vehicle") if word in section)
    category = " ".join(said)
    return f"{category} weapon" if category in ("melee", "ranged") else category

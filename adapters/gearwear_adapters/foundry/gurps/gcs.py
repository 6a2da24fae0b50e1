"""Version 1.0's `gcsEquipment`, whose fields follow those of the GURPS Character Sheet program."""

import re

from gearwear_adapters.foundry.document import Document
from gearwear_adapters.raw import Raw, amount

_PLACEHOLDER = re.compile(r"@([^@]+)@")
_FIGURE = re.compile(r"\$?([\d,.]+) ?([a-z#]*)")
# GURPS takes a kilogram for two pounds.
_POUNDS_PER = {"": 1, "#": 1, "lb": 1, "lbs": 1, "oz": 1 / 16, "t": 2000, "tn": 2000, "kg": 2, "g": 1 / 500}


def name(item: Document) -> str:
    """An item's name, with its placeholders filled in."""
    return Raw(_filled(item, item.name)).name()


def as_row(item: Document) -> Raw:
    """An item's fields, under the names that the system's other equipment has for them."""
    system = item.system
    return Raw(
        {
            "count": system["quantity"].value,
            "equipped": system["equipped"].value,
            "cost": _figure(_filled(item, system["baseValue"].text()), {"": 1}),
            "weight": _figure(_filled(item, system["baseWeight"].text()), _POUNDS_PER),
            "categories": system["tags"].value,
            "notes": _filled(item, system["localNotes"].text()),
        }
    )


def bonuses(item: Document) -> str:
    """An item's DR features, as lines such as "DR +2 torso vitals"."""
    return "\n".join(
        f"DR +{each['amount'].count()} {' '.join(place.text() for place in each['locations'].members())}"
        for each in item.system["features"].members()
        if each["type"].text() == "drBonus" and each["amount"].count()
    )


def _filled(item: Document, text: str) -> str:
    """The text with the owner's choice in place of each placeholder, such as "@Weapon@"."""
    return _PLACEHOLDER.sub(lambda match: item.system["replacements"][match[1]].text() or match[1], text)


def _figure(text: str, units: dict[str, float]) -> float | None:
    """A number in one of these units, or None for a script, which such a field may also hold."""
    match = _FIGURE.fullmatch(text.lower())
    if match and match[2] in units:
        return amount(match[1].replace(",", ""), units[match[2]])
    return None

"""One way to attack: a row of the `melee` or `ranged` table, or from version 1.0 an item's action."""

import re
from dataclasses import dataclass
from typing import Self

from gearwear_adapters.raw import Raw

_LEADING_NUMBER = re.compile(r"\d{1,6}")


@dataclass(frozen=True, slots=True)
class Attack:
    """The figures of an attack that tell what weapon makes it."""

    name: str
    shoots: bool
    """It is ranged, and the weapon stays in the hand."""
    damage: str
    rate_of_fire: int
    shots: int
    loads_singly: bool
    needs_strength: bool
    """Only weapons have a minimum ST."""

    @classmethod
    def of_row(cls, row: Raw, *, ranged: bool) -> Self:
        """Read a row of the `melee` or `ranged` table."""
        shots = row["shots"].text()
        return cls(
            name=row["name"].name(),
            shoots=ranged and not shots.startswith("T") and "thrown" not in row["mode"].text().lower(),
            damage=row["damage"].text(),
            rate_of_fire=_number(row["rof"]),
            shots=_number(row["shots"]),
            loads_singly="i)" in shots,
            needs_strength=_number(row["st"]) > 0,
        )

    @classmethod
    def of_action(cls, action: Raw, item_name: str) -> Self:
        """Read an item's action. One with no name takes the item's."""
        rates = (_number(action[f"rateOfFire.{mode}.shotsPerAttack"]) for mode in ("mode1", "mode2"))
        return cls(
            name=action["name"].name(default=item_name),
            shoots=action["type"].text() == "rangedAttack" and not action["shots.thrown"],
            damage=" ".join(each.text() for each in action["damage"].members()),
            rate_of_fire=max(rates),
            shots=_number(action["shots.count"]),
            loads_singly=bool(action["shots.reloadTimeIsPerShot"]),
            needs_strength=_number(action["st"]) > 0,
        )


def _number(field: Raw) -> int:
    """The number that a field starts with: the 30 of "30+1(3)", or the 3 of "3x9"."""
    if match := _LEADING_NUMBER.match(field.text()):
        return int(match[0])
    return field.count() or 0

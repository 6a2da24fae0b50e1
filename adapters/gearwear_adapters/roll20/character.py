"""A Roll20 character: a flat list of attributes, some of whose names make up repeating rows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from gearwear_adapters.raw import Raw, amount

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_IN_ROW = re.compile(r"repeating_([^_]+)_(-.{19}|[^_]+)_(.+)", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"[+-]?(\d{1,3}(,\d{3})+\b|\d*[.,]?\d+)(\.\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_OFF = ("", "0", "off", "false", "no")


def place(identifier: str) -> str:
    """The key of a character or token, under which its gear lies."""
    return f"Roll20.{identifier}"


def _fit(identifier: str) -> str:
    return identifier if _ID.fullmatch(identifier) else sha256(identifier.encode()).hexdigest()[:16]


class Fields:
    """Values by lower-cased name. Roll20 stores no default, and a number may come as text."""

    def __init__(self) -> None:
        self.values: dict[str, object] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def __getitem__(self, name: str) -> Raw:
        value = self.values.get(name)
        if isinstance(value, float):
            value = f"{value:g}"
        elif type(value) is int:  # Not isinstance, which would take a switch for a number.
            value = str(value)
        return Raw(value)

    def text(self, name: str) -> str:
        """A value as text, with its white space tidied."""
        return " ".join(self[name].text().split())

    def number(self, name: str) -> float | None:
        """The number that a value starts with, as in "3 lb." or, on a French sheet, "0,25"."""
        match = _LEADING_NUMBER.match(self.text(name).removeprefix("$"))
        if not match:
            return None
        if _THOUSANDS.fullmatch(match[0]):
            return amount(match[0].replace(",", ""))
        return amount(match[0].replace(",", "."))

    def count(self, name: str, default: int = 1) -> int:
        """The whole number that a value starts with, or else `default`."""
        number = self.number(name)
        return default if number is None else int(number)

    def ticked(self, name: str, *, default: bool = False) -> bool:
        """Whether a checkbox is ticked. One that was never touched is at its `default`."""
        value = self.values.get(name, default)
        return value if isinstance(value, bool) else self.text(name).lower() not in _OFF


class Row(Fields):
    """One row of a repeating section."""

    def __init__(self, identifier: str) -> None:
        super().__init__()
        self.id = identifier


@dataclass(frozen=True, slots=True)
class Character:
    """A character's plain attributes, and its rows by section and id."""

    id: str
    name: str
    attributes: Fields
    sections: dict[str, dict[str, Row]]

    @property
    def key(self) -> str:
        """The key under which its gear lies."""
        return place(self.id)

    def key_of(self, part: str) -> str:
        """The key of one of its things."""
        return f"{self.key}.{_fit(part)}"

    def rows(self, section: str, name_field: str) -> list[Row]:
        """The rows of a section that have a name."""
        return [row for row in self.sections.get(section, {}).values() if row.text(name_field)]


def character(identifier: str, name: str, attributes: Iterable[tuple[str, object]]) -> Character:
    """Sort a character's attributes into rows. An old export has no id, and then its name stands in."""
    own = Fields()
    sections: dict[str, dict[str, Row]] = {}
    for attribute, value in attributes:
        fields, field = own, attribute.lower()  # Row ids, too, are the same in any letter case.
        if match := _IN_ROW.fullmatch(field):
            section, row, field = match.groups()
            fields = sections.setdefault(section, {}).setdefault(row, Row(row))
        # An attribute may occur twice, and one of the two is then often blank.
        if fields.values.get(field) in (None, ""):
            fields.values[field] = value
    return Character(_fit(identifier or f"named {name}"), name, own, sections)

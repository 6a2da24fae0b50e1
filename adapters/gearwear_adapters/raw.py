"""Reading documents that may hold anything."""

from contextlib import suppress
from dataclasses import dataclass

from gearwear_rules.model import MOST

LONGEST_NAME = 500


def amount(value: object, scale: float = 1) -> float | None:
    """A number from zero up, converted by `scale`, if the value is one that gear could have."""
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            scaled = float(value) * scale
            if 0 <= scaled <= MOST:
                return round(scaled, 4)
    return None


@dataclass(frozen=True, slots=True)
class Raw:
    """Any JSON value. What is missing, or of the wrong type, reads as empty."""

    value: object = None

    def __getitem__(self, path: str) -> "Raw":
        """What lies at a dotted path, such as "price.value"."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Raw(value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def members(self) -> "list[Raw]":
        """The elements of a list, or the values of an object."""
        if isinstance(self.value, dict):
            return [Raw(value) for value in self.value.values()]
        if isinstance(self.value, list):
            return [Raw(value) for value in self.value]
        return []

    def text(self) -> str:
        """The value as trimmed text, or "" if it is not text."""
        if not isinstance(self.value, str):
            return ""
        # JavaScript strings may hold half a surrogate pair, which nothing downstream can encode.
        return self.value.encode(errors="replace").decode().strip()

    def name(self, default: str = "Unnamed") -> str:
        """The text, cut to the length of a name, or `default` if there is none."""
        return self.text()[:LONGEST_NAME] or default

    def amount(self, scale: float = 1) -> float | None:
        """The value as a number from zero up, times `scale`, or None."""
        return amount(self.value, scale)

    def count(self) -> int | None:
        """The value as a whole number from zero up, or None."""
        number = self.amount()
        return None if number is None else int(number)

    def quantity(self) -> int:
        """How many of an item there are: the count, or 1 if none is given."""
        count = self.count()
        return 1 if count is None else count

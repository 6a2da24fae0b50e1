"""Compares the values of a state, whatever their type."""

from itertools import zip_longest
from typing import Any, get_args


def further(one: Any, other: Any, start: Any, annotation: Any) -> Any:
    """The value that is further from `start`. Choices go by their order, and collections by member."""
    if isinstance(one, dict):
        return {key: further(one.get(key, 0), other.get(key, 0), 0, None) for key in one | other}
    if isinstance(one, tuple | list):
        return type(one)(further(*pair, 0, None) for pair in zip_longest(one, other, fillvalue=0))

    def distance(value: Any) -> float:
        if isinstance(value, int | float) and isinstance(start, int | float):
            return abs(value - start)
        choices = get_args(annotation)
        if value in choices and start in choices:
            return abs(choices.index(value) - choices.index(start))
        return float(value != start)

    return max(one, other, key=distance)

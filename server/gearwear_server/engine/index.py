"""An index of cell names, so that a request's cost does not grow with the rest of its world."""

from collections.abc import Iterable

from gearwear_server.engine.cells import key_of
from gearwear_server.engine.records import LINK, PARTY, PROFILE, STOCK


class Index:
    """The keys of cells, by group. A group is a kind's prefix and a scope.

    Stock and party cells have no scope, and that of a link is its source. A profile is listed with no scope,
    under its own key, and under each place that holds it: the part of its key before any dot.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._groups: dict[str, list[str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        """Take in a cell that is new."""
        for group in _groups(name):
            self._groups.setdefault(group, []).append(name)

    def keys(self, group: str) -> list[str]:
        """The keys of a group's cells, oldest first."""
        return [key_of(name) for name in self._groups.get(group, ())]


def _groups(name: str) -> set[str]:
    if PROFILE.owns(name):
        return {PROFILE.prefix, name, *(name[:end] for end, letter in enumerate(name) if letter == ".")}
    if LINK.owns(name):
        return {name.rpartition(" ")[0]}
    return {kind.prefix for kind in (STOCK, PARTY) if kind.owns(name)}

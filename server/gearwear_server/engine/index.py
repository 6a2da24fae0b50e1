"""Finds cells by group, so that a request's cost does not grow with the rest of its world."""

from collections.abc import Iterable

from gearwear_server.engine.records import LINK, PROFILE, STOCK

INDEXED = (PROFILE, STOCK, LINK)


class Index:
    """Cell names by group.

    The groups are `STOCK`, `LINK` plus a source, `PROFILE`, and `PROFILE` plus a place:
    a key, or its part before any dot.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._groups: dict[str, dict[str, None]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for group in _groups(name):
            self._groups.setdefault(group, {})[name] = None

    def names(self, group: str) -> Iterable[str]:
        return self._groups.get(group, ())


def _groups(name: str) -> list[str]:
    if name.startswith(PROFILE):
        return [PROFILE, name, *(name[:end] for end, letter in enumerate(name) if letter == ".")]
    if name.startswith(LINK):
        return [name.rpartition(" ")[0]]
    return [STOCK] if name.startswith(STOCK) else []

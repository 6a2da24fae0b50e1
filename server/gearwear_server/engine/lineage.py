"""Which items were made from which, and when, so that a late event finds the item that it happened to.

An event belongs to its item, and to every copy that was made of that item afterwards. That covers a
hand-over, where only the copy is left, and a duplicate, where both are. Times are the tabletop's.
"""

from bisect import bisect_right
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

from gearwear_server.engine.change import Change
from gearwear_server.engine.records import CORRECTION, LINK, PROFILE, REPLACED, WEAR
from gearwear_server.engine.world import World


class Link(NamedTuple):
    """A copy of some source, or the stack that it joined."""

    cell: str
    item: str
    at: float | None
    """None if the tabletop did not say. No late event then follows the link."""


def links(world: World, source: str) -> Iterator[Link]:
    for name in world.names(LINK + source):
        if value := world.cell(name).value:
            yield Link(name, value["item"], value["at"])


def link(change: Change, source: str, item: str, at: float | None) -> None:
    """Record that `item` carries on from `source`. Neither need be known yet."""
    suffix = blake2b(f"{item} {at}".encode(), digest_size=8).hexdigest()
    change.update(f"{LINK}{source} {suffix}", {"item": item, "at": at})


def mark_replaced(change: Change, key: str, at: float) -> None:
    """Record that another item has taken this key, as one that is handed over with its id can."""
    change.write(REPLACED + key, sorted([*(change.cell(REPLACED + key).value or ()), at]))


def reach(change: Change, key: str, at: float | None) -> list[str]:
    """The keys that an event belongs to, given the key and time that it happened at."""
    if at is None:
        return [key]
    reached: dict[str, None] = {}
    followed: set[str] = set()
    waiting = [(key, at)]
    for source, time in waiting:
        replacements = change.cell(REPLACED + source).value or ()
        occupant = bisect_right(replacements, time)
        if occupant == len(replacements):
            reached[source] = None
        for cell, item, made in links(change, source):
            if made is None or made <= time or cell in followed:
                continue
            if bisect_right(replacements, made) == occupant:
                followed.add(cell)
                _introduce(change, item, source)
                waiting.append((item, made))
    return list(reached)


def _introduce(change: Change, item: str, source: str) -> None:
    """Give a record to a copy that was reported before its source was."""
    if change.knows(source) and not change.knows(item):
        for cell in (PROFILE, CORRECTION, WEAR):
            change.update(cell + item, change.cell(cell + source).value)

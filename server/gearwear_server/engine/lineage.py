"""Which items were made from which, and when, so that a late event finds the item that it happened to.

An event belongs to its item, and to every copy that was made of that item afterwards. That covers a
hand-over, where only the copy is left, and a duplicate, where both are. Times are the tabletop's.
"""

from bisect import bisect_right
from hashlib import blake2b

from gearwear_server.engine.draft import Draft
from gearwear_server.engine.records import ITEM_KINDS, LINK, REPLACED, Link
from gearwear_server.engine.world import World


def links(world: World, source: str) -> dict[str, Link]:
    """The links from a source, by their cells' keys."""
    return {key: link for key in world.keys(LINK, source) if (link := world.get(LINK, key))}


def link(world: Draft, source: str, item: str, at: float | None) -> None:
    """Record that `item` carries on from `source`. Neither need be known yet."""
    suffix = blake2b(f"{item} {at}".encode(), digest_size=8).hexdigest()
    world.update(LINK, f"{source} {suffix}", Link(item=item, at=at))


def mark_replaced(world: Draft, key: str, at: float) -> None:
    """Record that another item has taken this key, as one that is handed over with its id can."""
    world.set(REPLACED, key, sorted([*(world.get(REPLACED, key) or ()), at]))


def reach(world: Draft, key: str, at: float | None) -> list[str]:
    """The keys that an event belongs to, given the key and time that it happened at."""
    if at is None:
        return [key]
    reached: dict[str, None] = {}
    followed: set[str] = set()
    waiting = [(key, at)]
    for source, time in waiting:
        replacements = world.get(REPLACED, source) or []
        occupant = bisect_right(replacements, time)
        if occupant == len(replacements):
            reached[source] = None
        for link_key, copy in links(world, source).items():
            if copy.at is None or copy.at <= time or link_key in followed:
                continue
            if bisect_right(replacements, copy.at) == occupant:
                followed.add(link_key)
                _introduce(world, copy.item, source)
                waiting.append((copy.item, copy.at))
    return list(reached)


def _introduce(world: Draft, item: str, source: str) -> None:
    """Give a record to a copy that was reported before its source was."""
    if world.knows(source) and not world.knows(item):
        for kind in ITEM_KINDS:
            world.copy(kind, source, item)

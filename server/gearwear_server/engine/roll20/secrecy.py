"""Which gear the players know of. Markers and public cards show nothing else."""

from collections.abc import Iterable

from gearwear_server.engine.change import Change
from gearwear_server.engine.roll20.holders import Holder
from gearwear_server.engine.world import World

REVEALED = "revealed:"
"""A cell for an item of an unshared character: whether the table has seen it."""


def is_known(world: World, holder: Holder, key: str) -> bool:
    """Without a cell, a token's own gear is known, and a character's is not: it may be from a file."""
    revealed = world.cell(REVEALED + key).value
    return holder.actor.shared or (holder.is_token if revealed is None else bool(revealed))


def set_known(change: Change, holder: Holder, key: str, *, known: bool) -> None:
    if not holder.actor.shared and known != is_known(change, holder, key):
        change.write(REVEALED + key, known)


def is_private(world: World, holder: Holder, keys: Iterable[str] = ()) -> bool:
    """Whether telling the table what this holder did with this gear would give something away."""
    return holder.is_hidden or not all(is_known(world, holder, key) for key in keys)

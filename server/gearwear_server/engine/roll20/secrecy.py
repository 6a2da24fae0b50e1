"""Which gear the players know of. Markers and public cards show nothing else."""

from collections.abc import Iterable

from gearwear_server.engine.cells import CellKind
from gearwear_server.engine.draft import Draft
from gearwear_server.engine.roll20.holders import Holder
from gearwear_server.engine.world import World

REVEALED = CellKind("revealed:", bool)
"""For an item of an unshared character: whether the table has seen it."""


def is_known(world: World, holder: Holder, key: str) -> bool:
    """Whether players know of an item. By default a token's own gear is known, and a character's is not."""
    revealed = world.get(REVEALED, key)
    return holder.actor.shared or (holder.is_token if revealed is None else revealed)


def set_known(world: Draft, holder: Holder, key: str, *, known: bool) -> None:
    """Record whether players know of an item."""
    if not holder.actor.shared and known != is_known(world, holder, key):
        world.set(REVEALED, key, known)


def is_private(world: World, holder: Holder, keys: Iterable[str] = ()) -> bool:
    """Whether telling the table what this holder did with this gear would give something away."""
    return holder.is_hidden or not all(is_known(world, holder, key) for key in keys)

"""How long work on a store reports its progress."""

from collections.abc import Callable

Progress = Callable[[int, int], object]
"""A function that is told how much is done, and of how much."""


def unwatched(done: int, total: int) -> None:
    """The `Progress` of work that nobody is watching."""

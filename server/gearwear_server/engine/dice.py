"""The dice of one change."""

from collections.abc import Iterator
from random import Random

from gearwear_rules.chance import TableChance
from gearwear_rules.play import Rolled
from gearwear_server.protocol.base import Rolling
from gearwear_server.protocol.shapes import NotedRoll


class TableDice:
    """The rolls that a request supplies, and the host's own for the rest."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self.supply(None)

    def supply(self, request: Rolling | None, seed: float | None = None) -> None:
        """Start afresh with a request's rolls. With a `seed`, the rest fall the same way each time."""
        self._request = request
        typed, natural = (request.rolls, request.natural) if request else ({}, {})
        self.chance = TableChance(self._random if seed is None else Random(seed), typed, natural)
        self._typed_unused = set(typed)

    def alike_for(self, keys: list[str]) -> Iterator[str]:
        """Yield each key, with the dice set to fall as they did for the first."""
        if len(keys) < 2:
            yield from keys
            return
        seed = self._random.random()
        for key in keys:
            self.supply(self._request, seed)
            yield key

    def noted(self, roll: Rolled) -> NotedRoll:
        """A roll as the journal keeps it. Call it for each roll in order, since only the first was typed."""
        noted: NotedRoll = {
            "name": roll.name,
            "dice": roll.dice.as_thrown(roll.faces),
            "faces": roll.faces,
            "result": roll.result,
            "target": roll.target,
        }
        if roll.name in self._typed_unused:
            self._typed_unused.remove(roll.name)
            noted["typed"] = True
        return noted

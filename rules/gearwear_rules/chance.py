"""The one source of every roll: the table's dice, the server's, or all outcomes in turn."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Annotated, Protocol, TypeVar

from pydantic import Field

from gearwear_rules.dice import Dice, Face, Given
from gearwear_rules.errors import InvalidError
from gearwear_rules.messages import Core
from gearwear_rules.model import Model, Modifier, Name

ResultT = TypeVar("ResultT")


class Chance(Protocol):
    """A source of rolls."""

    def roll(self, name: str, dice: Dice) -> tuple[int, list[Face]]:
        """Make the roll of this name. Returns the reading, and the faces behind it."""


class Natural(Model):
    """A roll that the tabletop has already made. It is used only if the rules want such a roll."""

    dice: Name
    """What was kept: 1d20, 3d6. Or "cards"."""
    result: Modifier | Annotated[list[Name], Field(max_length=100)]
    """The natural result, without modifiers. For cards, the top of a shuffled deck."""


class TableChance:
    """The chance of real play. It uses each roll that the table supplied once, and rolls the rest."""

    def __init__(
        self,
        random: Random,
        supplied: Mapping[str, Given] | None = None,
        natural: Mapping[str, Natural] | None = None,
    ) -> None:
        self._random = random
        self._supplied = dict(supplied or {})
        self._natural = dict(natural or {})

    def roll(self, name: str, dice: Dice) -> tuple[int, list[Face]]:
        natural = self._natural.pop(name, None)
        if name in self._supplied:
            return dice.take(name, self._supplied.pop(name))
        if natural and natural.dice == dice.tabletop:
            if isinstance(natural.result, list):
                return dice.take(name, [*natural.result[: dice.count]])
            if natural.result not in dict(dice.odds()):
                raise InvalidError(Core.no_such_result(dice=natural.dice, result=natural.result))
            return natural.result, [natural.result]
        faces = dice.throw(self._random)
        return dice.read(faces), faces


def every_outcome(run: Callable[[Chance], ResultT]) -> Iterator[tuple[float, ResultT]]:
    """Call `run` once for each way that its rolls can fall; yield each chance and result."""
    untried: list[_Path] = [()]
    while untried:
        branch = _Branch(untried.pop(), untried)
        result = run(branch)
        yield branch.chance, result


_Path = tuple[tuple[int, float], ...]


class _Branch:
    """The chance of one outcome. It replays a path of readings, and past its end notes each way not taken."""

    def __init__(self, path: _Path, untried: list[_Path]) -> None:
        self.chance = 1.0
        self._path = path
        self._untried = untried
        self._step = 0

    def roll(self, name: str, dice: Dice) -> tuple[int, list[Face]]:
        if self._step == len(self._path):
            *others, last = dice.odds()
            self._untried.extend((*self._path, other) for other in others)
            self._path += (last,)
        reading, chance = self._path[self._step]
        self._step += 1
        self.chance *= chance
        return reading, []

"""The success roll: 3d6 at or under a target."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from gearwear_rules.dice import Dice, Face, Given, Odds, Sum
from gearwear_rules.sets.gurps.options import GurpsOptions

THREE_D6 = Sum(3, 6)


@dataclass(frozen=True)
class Banded(Dice):
    """3d6 where the rules tell only bands of totals apart.

    A real roll reads as its total. In the odds, the top of each band stands for all of it,
    so that a run of such rolls does not branch sixteen ways at each.
    """

    tops: tuple[int, ...]
    """The highest total of each band but the last, in rising order."""
    count: int = THREE_D6.count

    @property
    def notation(self) -> str:
        return THREE_D6.notation

    @property
    def faces(self) -> range:
        return THREE_D6.faces

    def read(self, faces: Sequence[Face]) -> int:
        return THREE_D6.read(faces)

    def odds(self) -> Odds:
        return _banded((*self.tops, 18))

    def vet(self, name: str, given: Given) -> list[Face]:
        return THREE_D6.vet(name, given)

    def take(self, name: str, given: Given) -> tuple[int, list[Face]]:
        return THREE_D6.take(name, given)


@cache
def _banded(tops: tuple[int, ...]) -> Odds:
    bands: dict[int, float] = {}
    for total, chance in THREE_D6.odds():
        top = tops[bisect_left(tops, total)]
        bands[top] = bands.get(top, 0) + chance
    return list(bands.items())


def highest_success(target: int, options: GurpsOptions) -> int:
    return min(max(target, options.always_succeeds_up_to), options.always_fails_from - 1)


def lowest_critical(target: int, options: GurpsOptions) -> int:
    """The lowest total that is a critical failure."""
    sure = options.always_fails_from if target <= options.critical_skill_up_to else options.critical_from
    return max(min(sure, target + options.critical_miss), highest_success(target, options) + 1)

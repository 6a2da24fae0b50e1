"""Fate's dice, and its ladder of time."""

from typing import Literal, get_args

from gearwear_rules.dice import Sum

Step = Literal[
    "a minute",
    "minutes",
    "15 minutes",
    "half an hour",
    "an hour",
    "hours",
    "an afternoon",
    "a day",
    "days",
    "a week",
    "weeks",
    "a month",
    "months",
    "a season",
]
LADDER: tuple[Step, ...] = get_args(Step)


def shifted(base: Step, shifts: int) -> Step:
    """The time that a job takes: a step sooner on the ladder for each Shift, or later for each one short."""
    return LADDER[min(max(0, LADDER.index(base) - shifts), len(LADDER) - 1)]


class Fudge(Sum):
    """Dice that show -1, 0 or +1, added together."""

    def __init__(self, count: int) -> None:
        super().__init__(count, sides=3)

    @property
    def notation(self) -> str:
        return f"{self.count}dF"

    @property
    def faces(self) -> range:
        return range(-1, 2)


FOUR_DF = Fudge(4)

"""The success roll: 3d6 at or under a target."""

from gearwear_rules.dice import Sum
from gearwear_rules.sets.gurps.options import GurpsOptions

THREE_D6 = Sum(3, 6)


def highest_success(target: int, options: GurpsOptions) -> int:
    """The highest total that succeeds against a target."""
    return min(max(target, options.always_succeeds_up_to), options.always_fails_from - 1)


def lowest_critical(target: int, options: GurpsOptions) -> int:
    """The lowest total that is a critical failure."""
    sure = options.always_fails_from if target <= options.critical_skill_up_to else options.critical_from
    return max(min(sure, target + options.critical_miss), highest_success(target, options) + 1)

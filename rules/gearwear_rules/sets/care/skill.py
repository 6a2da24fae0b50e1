"""How many cards someone draws, and against what Target."""

from dataclasses import dataclass, replace
from typing import Self

from gearwear_rules.ruleset import Worker
from gearwear_rules.sets.care.cards import HIGHEST_RANK
from gearwear_rules.sets.care.options import CareOptions, Level, Rating


class Character(Worker):
    """Whoever uses or repairs an item."""

    skill: Rating | None = None
    """The skill's level, or 0 for the unskilled."""
    attribute: Level | None = None
    """The level that the unskilled draw on. Given without a skill, it means that they have none."""


@dataclass(frozen=True, slots=True)
class Ability:
    """The level at which a test is made."""

    options: CareOptions
    level: int
    skilled: bool = True

    @classmethod
    def of(cls, by: Character, options: CareOptions) -> Self:
        """A character's ability before any kit. One of whom nothing is known counts as trained."""
        if by.skill:
            return cls(options, by.skill)
        if by.skill is None and by.attribute is None:
            return cls(options, options.trained_skill)
        return cls(options, by.attribute or options.usual_attribute, skilled=False)

    def with_kit(self, rating: int | None) -> Self:
        """The ability with a kit, whose Rating adds to a skill or stands in part for a missing one."""
        if not rating:
            return self
        options = self.options
        if self.skilled:
            return replace(self, level=max(self.level, min(self.level + rating, options.kit_level_limit)))
        lent = min(options.share(rating, options.unskilled_kit_percent), options.kit_level_limit)
        if not lent:
            return self
        return replace(self, level=lent, skilled=True)

    def without_kit(self) -> Self:
        """The ability in a repair that needs a kit and has none."""
        return replace(self, level=max(1, self.options.share(self.level, self.options.kitless_percent)))

    @property
    def cards(self) -> int:
        """How many cards are drawn at this level."""
        return self.options.cards_by_level[self.level - 1]

    def target(self, base: int) -> int:
        """The lowest card that succeeds in a test whose Target is `base` for most people."""
        options, target = self.options, base
        if self.level in options.eased_levels:
            target -= options.eased_target
        if not self.skilled:
            target += options.unskilled_target
        if options.tens_always_succeed:
            target = min(target, HIGHEST_RANK)
        return max(1, target)

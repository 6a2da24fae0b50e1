"""CARE, a game played with cards."""

from gearwear_rules.sets.care.rules import Care

__all__ = ["Care"]

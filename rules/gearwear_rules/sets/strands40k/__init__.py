"""Strands 40k, a variant of Fate."""

from gearwear_rules.sets.strands40k.rules import Strands40k

__all__ = ["Strands40k"]

"""GURPS, fourth edition."""

from gearwear_rules.sets.gurps.rules import Gurps

__all__ = ["Gurps"]

"""Twilight 2013, a military game set after the last war."""

from gearwear_rules.sets.twilight2013.rules import Twilight2013

__all__ = ["Twilight2013"]

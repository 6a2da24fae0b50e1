"""Therafter, a post-apocalyptic variant of 5e."""

from gearwear_rules.sets.therafter.rules import Therafter

__all__ = ["Therafter"]

"""Figures that a tabletop has no field for, and that people write into descriptions instead."""

import re

from gearwear_adapters.raw import amount

KM_PER_MILE = 1.609344
KMH_PER = {"km/h": 1, "kph": 1, "mph": KM_PER_MILE}
GP_PER = {"pp": 10, "gp": 1, "ep": 0.5, "sp": 0.1, "cp": 0.01}
"""What each D&D coin is worth, in gold pieces."""

_TAG = re.compile(r"<[^<>]*>")
_SPEED = re.compile(r"(?<![\d,.])(\d{1,3}(?:,?\d{3})?(?:\.\d+)?) ?(mph|kph|km/h)\b", re.IGNORECASE)


def damage_reduction(description: str) -> int | None:
    """The damage reduction that a description states, as in "DR 2"."""
    return _rating("damage reduction|DR", description)


def ballistic_protection(description: str) -> int | None:
    """The ballistic protection that a description states, as in "BP 3"."""
    return _rating("ballistic protection|BP", description)


def speed(description: str) -> float | None:
    """The first speed stated by the hour, in km/h."""
    if match := _SPEED.search(_words(description)):
        return amount(match[1].replace(",", ""), KMH_PER[match[2].lower()])
    return None


def _rating(label: str, description: str) -> int | None:
    """The number in "DR 2", "DR: 2" or "DR of 2", or failing that in "2 DR". Dice are no rating."""
    words = _words(description)
    for pattern in (rf"\b(?:{label})(?: of| ?[:=])? ?\(?\+?(\d\d?)\b", rf"\b(\d\d?) (?:{label})\b"):
        if match := re.search(pattern, words, re.IGNORECASE):
            return int(match[1])
    return None


def _words(description: str) -> str:
    return " ".join(_TAG.sub(" ", description).replace("&nbsp;", " ").split())

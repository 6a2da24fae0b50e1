"""The parts of a name that stay the same while players add ammunition counts and notes to it."""

import re

LONGEST_ID = 80

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[^\W_]+")


def bare(name: str) -> str:
    """Without what is in brackets, unless that is all there is."""
    rest = _BRACKETED.sub(" ", name).strip()
    return rest if _WORD.search(rest) else name


def is_ammunition_for(name: str) -> bool:
    """Character builders name a gun's rounds after it, as in "Revolver (Ammunition)"."""
    return name.lower().endswith(("(ammunition)", "(ammo)"))


def words(name: str) -> list[str]:
    return _WORD.findall(bare(name).lower())


def slug(name: str) -> str:
    """Fit to be part of a key. The module's `systems/gurps/rows.js` makes the same."""
    return "-".join(words(name))[:LONGEST_ID]

"""The parts of a name that stay the same while players add ammunition counts and notes to it."""

import re

LONGEST_ID = 80

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[^\W_]+")


def bare(name: str) -> str:
    """A name without what is in brackets, unless that is all there is."""
    rest = _BRACKETED.sub(" ", name).strip()
    return rest if _WORD.search(rest) else name


def is_ammunition_for(name: str) -> bool:
    """Whether a name is that of a gun's rounds, as character builders write it: "Revolver (Ammunition)"."""
    return name.lower().endswith(("(ammunition)", "(ammo)"))


def words(name: str) -> list[str]:
    """The words of a name outside brackets, in lower case."""
    return _WORD.findall(bare(name).lower())


def slug(name: str) -> str:
    """A name in a form fit to be part of a key. The module's `systems/gurps/rows.js` makes the same."""
    return "-".join(words(name))[:LONGEST_ID]

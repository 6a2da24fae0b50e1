"""Which keys hold an id that the tabletop gave, and which an adapter had to make up."""

import re

# A hash of a name, the name of an attack or of a piece of armor, or a row's number.
_MADE_UP = re.compile(r".+\.([0-9a-f]{16}|(attack|armor|name)-[^.]*|[^.]*~\d+)|Roll20\..+\.(item)?\d+")


def given_id(key: str) -> str | None:
    """The id at the end of a key, or None if it is made up and so proves nothing about who is who."""
    return None if _MADE_UP.fullmatch(key) else key.rpartition(".")[2]

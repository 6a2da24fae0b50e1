"""The contents of the files, sorted by character."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from gearwear_adapters.found import Found
from gearwear_server.protocol.files import File

_LONGEST_KEY = 500


@dataclass(eq=False)
class Sheet:
    """One character in one file, and who that turns out to be."""

    id: str
    """Its key, with a number if an earlier file has that key too."""
    file: int
    file_key: str
    name: str
    party: bool
    gear: dict[str, Found] = field(default_factory=dict)
    """By their keys in the file."""
    supersedes: int = 0
    """How many earlier exports of this character are set aside for it."""
    character: str = ""
    """Their key in the world."""
    is_new: bool = True
    is_certain: bool = True
    """No question is open about who they are."""


def sort(files: Sequence[File]) -> tuple[list[list[Sheet]], list[Found]]:
    """The sheets of each file, and the items that are on none."""
    by_file = []
    loose: dict[str, Found] = {}
    seen: Counter[str] = Counter()
    for number, file in enumerate(files):
        owners = {each.owner_key: (each.owner, each.party) for each in file.found if each.owner}
        owners |= {each.key: (each.name, each.party) for each in file.characters}
        sheets = {}
        for key, (name, party) in owners.items():
            if key:
                seen[key] += 1
                sheets[key] = Sheet(key if seen[key] == 1 else f"{key}#{seen[key]}", number, key, name, party)
        for listed in file.found:
            found = listed.as_found()
            if found.owner and found.owner_key:
                sheets[found.owner_key].gear[found.key] = found
                loose.pop(found.key, None)
            else:
                loose[found.key] = found
        by_file.append(list(sheets.values()))
    return by_file, list(loose.values())


def unused(key: str, taken: Container[str]) -> str:
    """The key itself if it is free, or else the first with a number that is."""
    candidate, number = key[:_LONGEST_KEY], 1
    while candidate in taken:
        number += 1
        suffix = f"~{number}"
        candidate = key[: _LONGEST_KEY - len(suffix)] + suffix
    return candidate

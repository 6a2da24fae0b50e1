"""How alike two characters are, by their ids, their names and their gear."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

from gearwear_adapters.found import Found
from gearwear_adapters.keys import given_id

_SEVERAL = 3
_MANY = 6
"""So many things with the same names are not likely to be two characters' by chance."""
_NEARLY_ALL = 0.8


class Verdict(IntEnum):
    """Whether two are the same character."""

    NO = 0
    PERHAPS = 1
    """Ask, and meanwhile take them for two."""
    PROBABLY = 2
    """Ask, and meanwhile take them for one."""
    YES = 3


@dataclass(frozen=True, eq=False)
class Person:
    """What there is to tell a character by."""

    key: str
    file_key: str
    name: str
    party: bool
    ids: frozenset[tuple[str, str | None]]
    """Of its items, each with its kind, since an id may be unique only on its own sheet."""
    gear: Counter[str]
    tracked: tuple[str, ...]
    """The names to show the GM."""

    @classmethod
    def of(cls, key: str, file_key: str, name: str, things: Iterable[Found], *, party: bool) -> Self:
        carried = [found for found in things if found.key != found.owner_key]
        ids = frozenset((given, found.kind) for found in carried if (given := given_id(found.key)))
        gear = Counter(found.name.casefold() for found in carried)
        return cls(
            key,
            file_key,
            name,
            party,
            ids,
            gear,
            tuple(sorted(each.name for each in carried if each.tracked)),
        )

    @property
    def has_id(self) -> bool:
        return given_id(self.file_key) is not None

    @property
    def signature(self) -> Hashable:
        """The same for two exports that differ in nothing that tells characters apart."""
        return self.name, self.ids, frozenset(self.gear.items())


class Likeness(NamedTuple):
    """Sorts the less alike before the more."""

    verdict: Verdict
    same_name: bool
    overlap: float


def compare(new: Person, old: Person) -> Likeness:
    """How alike two characters are whose own ids do not prove them the same."""
    same_name = new.name.casefold() == old.name.casefold()
    ids, names = len(new.ids & old.ids), (new.gear & old.gear).total()
    overlap = (ids + names) / (max(new.gear.total(), old.gear.total()) or 1)
    if new.has_id and old.has_id:
        # A copy has another id, but so has a character that was taken to another game and back.
        verdict = Verdict.PERHAPS if same_name and max(ids, names) * 2 > old.gear.total() else Verdict.NO
    else:
        verdict = (_namesakes if same_name else _renamed)(new, old, ids, names)
    return Likeness(verdict, same_name, overlap)


def _namesakes(new: Person, old: Person, ids: int, names: int) -> Verdict:
    """The verdict on two of one name. NPCs are copied, items' ids and all, so they need more proof."""
    shares_most = max(ids, names) * 2 > min(new.gear.total(), old.gear.total())
    if new.ids and old.ids and not ids:
        return Verdict.PROBABLY if new.party and shares_most and names >= _MANY else Verdict.PERHAPS
    if max(ids, names) == old.gear.total():
        return Verdict.YES
    if new.party and ids * 2 > min(len(new.ids), len(old.ids)):
        return Verdict.YES
    return Verdict.PROBABLY if shares_most or not new.gear else Verdict.PERHAPS


def _renamed(new: Person, old: Person, ids: int, names: int) -> Verdict:
    """The verdict on two with different names. It is never sure, since a renamed copy looks the same."""
    size = max(new.gear.total(), old.gear.total())
    if (new.ids and old.ids and not ids) or names * 2 <= size or (not ids and names < min(_SEVERAL, size)):
        return Verdict.NO
    if new.party and names >= _NEARLY_ALL * size and (ids or names >= _MANY):
        return Verdict.PROBABLY
    return Verdict.PERHAPS

"""Which chat messages are attacks, with what weapon, and what the dice showed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import unescape

from gearwear_adapters.raw import LONGEST_NAME, Raw
from gearwear_adapters.roll20.live.events import AttackEvent
from gearwear_rules.chance import Natural

_LINK = re.compile(r"\[(.*)\]\(~(.*)\)")
_ROW = re.compile(r"repeating_[^_]+_(-.{19})_")
_PLACEHOLDER = re.compile(r"\$\[\[(\d+)\]\]")


@dataclass(frozen=True, slots=True)
class Shot:
    """One attack roll."""

    weapon: str
    row: str = ""
    natural: Natural | None = None
    is_ambiguous: bool = False
    """Two dice were rolled, and the sheet does not say which counts."""
    rounds: int = 1
    is_melee: bool = False
    """The sheet says that it is a blow. The D&D sheets do not say."""


class _Message:
    """The fields and inline rolls of a chat message."""

    def __init__(self, event: AttackEvent) -> None:
        self._event = event

    def __getitem__(self, field: str) -> str:
        return " ".join(unescape(self._event.fields.get(field, "")).split())[:LONGEST_NAME]

    def roll(self, field: str, count: int, sides: int) -> int | None:
        """The sum of the kept dice in a field's inline roll, if they are of this kind."""
        terms = self._results(field)["rolls"]
        kept = next((faces for faces in _kept(terms, sides) if len(faces) == count), None)
        return sum(kept) if kept and all(1 <= face <= sides for face in kept) else None

    def number(self, field: str) -> int | None:
        """A field's number, whether it is written out or is the total of an inline roll."""
        return (self._results(field)["total"] or Raw(self[field])).count()

    def _results(self, field: str) -> Raw:
        if placeholder := _PLACEHOLDER.search(self[field]):
            return Raw(self._event.rolls.get(placeholder[1]))
        return Raw()


def _kept(terms: Raw, sides: int) -> Iterator[list[int]]:
    waiting = terms.members()
    while waiting:
        term = waiting.pop(0)
        if term["type"].text() == "R" and term["sides"].count() == sides:
            yield [die["v"].count() or 0 for die in term["results"].members() if not die["d"]]
        elif term["type"].text() == "G":
            waiting += [inner for group in term["rolls"].members() for inner in group.members()]


def _natural(dice: str, result: int | None) -> Natural | None:
    return Natural(dice=dice, result=result) if result else None


def _dnd2014(message: _Message) -> Shot | None:
    if message["spelllevel"]:
        return None
    weapon, row = message["rname"], ""
    if link := _LINK.fullmatch(weapon):
        weapon = link[1].strip()
        if in_row := _ROW.search(link[2]):
            row = in_row[1]
    first, second = message.roll("r1", 1, 20), message.roll("r2", 1, 20)
    if first and second and message["advantage"]:
        first = max(first, second)
    elif first and second and message["disadvantage"]:
        first = min(first, second)
    return Shot(
        weapon, row, _natural("1d20", first), is_ambiguous=bool(message["always"] and first and second)
    )


def _shaped(message: _Message) -> Shot | None:
    natural = _natural("1d20", message.roll("attack1", 1, 20))
    is_ambiguous = bool(natural and message.roll("attack2", 1, 20))
    return None if message["spell"] else Shot(message["title"], "", natural, is_ambiguous)


def _dnd2024(message: _Message) -> Shot | None:
    return Shot(message["title"], message["row"], _natural("1d20", message.roll("roll", 1, 20)))


def _gurps(message: _Message) -> Shot | None:
    return Shot(
        message["weaponName"] or message["skillName"],
        natural=_natural("3d6", message.roll("rollResult", 3, 6)),
        rounds=message.number("shotsFired") or 1,
        is_melee=message["type"].startswith("Melee"),
    )


@dataclass(frozen=True, slots=True)
class Template:
    """A roll template that may hold an attack: the fields to send, and how to read them."""

    fields: str
    requires: dict[str, str]
    """A pattern for each field that tells an attack roll from damage, a spell or a skill."""
    read: Callable[[_Message], Shot | None]


_D20 = "rname r1 r2 attack advantage disadvantage always spelllevel"
_ATTACK_ONLY = Template(_D20, {"r1": "."}, _dnd2014)
_MAYBE_ATTACK = Template(_D20, {"r1": ".", "attack": "^1$"}, _dnd2014)

TEMPLATES = {
    "atk": _ATTACK_ONLY,
    "npcatk": _ATTACK_ONLY,
    "atkdmg": _MAYBE_ATTACK,
    "npcaction": _MAYBE_ATTACK,
    "npcfullatk": _MAYBE_ATTACK,
    "5e-shaped": Template("title attack1 attack2 spell", {"attack1": "."}, _shaped),
    "skillRoll": Template(
        "type skillName weaponName rollResult shotsFired", {"type": "Attack$", "rollResult": "."}, _gurps
    ),
    # The 2024 sheet has no template. The script gives its messages these fields.
    "advancedroll": Template("title row action roll", {"action": "^repeating_attack attack$"}, _dnd2024),
}


def shot(event: AttackEvent) -> Shot | None:
    """The attack that a chat message tells of, or None if it is something else."""
    message, template = _Message(event), TEMPLATES.get(event.template)
    if not template or not all(re.search(want, message[field]) for field, want in template.requires.items()):
        return None
    return template.read(message)

"""Roll20's characters. Each sheet is one module in `sheets`, and one entry in `SHEETS`."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from gearwear_adapters.found import Export, Found, Owner, Reading, Skipped, UnreadableError
from gearwear_adapters.messages import Say
from gearwear_adapters.roll20.character import Character
from gearwear_adapters.roll20.exports import Exported
from gearwear_adapters.roll20.mapping import SheetMapping
from gearwear_adapters.roll20.sheets import dnd2014, dnd2024, gurps, mapped, shaped
from gearwear_rules.phrases import Phrase

MOST_ROWS = 2000
UNMAPPED = SheetMapping()

_MOST_NAMED = 12


class Sheet(Protocol):
    """What the module of a character sheet provides."""

    @property
    def ATTRIBUTES(self) -> Sequence[str]:
        """The attributes that may leave a live game."""

    @property
    def ROWS(self) -> Mapping[str, str]:
        """The fields that may leave a live game, by repeating section."""

    def recognizes(self, character: Character) -> bool:
        """Whether a character has, or once had, this sheet."""

    def read(self, character: Character) -> list[Found]:
        """The things that a character has. May raise `UnreadableError`."""


SHEETS: tuple[Sheet, ...] = (dnd2024, shaped, dnd2014, gurps)


def read_character(character: Character, mapping: SheetMapping = UNMAPPED) -> Reading:
    """Find a character's gear. If its sheet cannot be read, the reading says why."""
    try:
        return Reading(found=_read(character, mapping))
    except UnreadableError as error:
        return Reading(skipped=[Skipped(name=character.name, why=str(error))])


def read_exported(exported: Exported, mapping: SheetMapping) -> Export:
    """Read a character from a file."""
    character = exported.character
    reading = read_character(character, mapping)
    if reading.skipped:
        return Export(**vars(reading))
    owner = Owner(key=character.key, name=character.name, party=exported.has_player or not _is_npc(character))
    return Export(found=reading.found, characters=[owner])


def _is_npc(character: Character) -> bool:
    """Whether its sheet is set to be an NPC's. The party's vehicle has such a sheet too."""
    attributes = character.attributes
    if dnd2024.recognizes(character):
        return attributes.text("appstate") == "npc"
    if shaped.recognizes(character) and attributes.ticked("is_npc"):
        return True
    return attributes.ticked("npc") and not attributes.ticked("is_vehicle")


def _read(character: Character, mapping: SheetMapping) -> list[Found]:
    if any(len(rows) > MOST_ROWS for rows in character.sections.values()):
        raise UnreadableError(Say.too_many_rows(most=MOST_ROWS))
    if found := mapped.read(character, mapping):
        return found
    # A character keeps the attributes of every sheet that it has had, so several may recognize it.
    readings = [sheet.read(character) for sheet in SHEETS if sheet.recognizes(character)]
    if readings:
        return max(readings, key=lambda found: (any(each.tracked for each in found), bool(found)))
    if not (character.sections or character.attributes.values):
        raise UnreadableError(Say.empty_sheet())
    raise UnreadableError(Say.unknown_sheet(advice=_how_to_map(character)))


def _how_to_map(character: Character) -> Phrase:
    if not character.sections:
        return Say.no_sections()
    sections = []
    for name, rows in list(character.sections.items())[:_MOST_NAMED]:
        fields = list(next(iter(rows.values())).values)[:_MOST_NAMED]
        sections.append(f"{name} ({', '.join(fields)})"[:200])
    return Say.give_mapping(sections=sections)

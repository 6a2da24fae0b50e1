"""The files of Roll20's exporters. Their version numbers clash, so they are told apart by shape."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gearwear_adapters.raw import Raw
from gearwear_adapters.roll20.character import Character, character

CAMPAIGN_FILE = "campaign.json"
"""All that matters in R20Exporter's ZIP."""

_GURPS_LISTS = {"RepeatingItem": "item", "RepeatingMelee": "melee", "RepeatingRanged": "ranged"}


class Exported(NamedTuple):
    """A character, and what its file says of it outside its sheet."""

    character: Character
    has_player: bool = False


def characters(raw: Raw, namesakes: Counter[str]) -> list[Exported]:
    """The characters in a character's, a module's or a campaign's file. Any other file has none.

    `namesakes` counts, across the file, the names of those that have no id.
    """
    if "CharacterName" in raw and any(name in raw for name in _GURPS_LISTS):
        name = raw["CharacterName"].name()
        return [Exported(character(_made_up_id(name, namesakes), name, _gurps_rows(raw)))]
    entries = raw["characters"].members() or [raw["character"] or raw["char"] or raw]
    return [found for entry in entries if (found := _character(entry, namesakes))]


def _character(entry: Raw, namesakes: Counter[str]) -> Exported | None:
    # In a betterR20 module, `attributes` are the character's own fields. To R20Exporter they are its sheet.
    about = entry["attributes"] if "name" in entry["attributes"] else entry
    sheet = entry["attribs"] if "attribs" in entry else entry["attributes"]
    if not isinstance(sheet.value, list) or "name" not in about:
        return None
    attributes = ((each["name"].text(), each["current"].value) for each in sheet.members())
    name, players = about["name"].name(), about["controlledby"]
    identifier = (about["oldId"] or about["id"]).text() or _made_up_id(name, namesakes)
    # R20Exporter has a list of players where the others have text.
    return Exported(character(identifier, name, attributes), bool(players.text()) or any(players.members()))


def _made_up_id(name: str, namesakes: Counter[str]) -> str:
    """An id for a character that has none. It is blank for the first of a name, whose name will do."""
    namesakes[name] += 1
    return "" if namesakes[name] == 1 else f"number {namesakes[name]} named {name}"


def _gurps_rows(raw: Raw) -> Iterator[tuple[str, object]]:
    """The file that character builders write for the GURPS sheet, as the attributes that it would become."""
    yield "basic_speed", ""
    for name, section in _GURPS_LISTS.items():
        for position, row in enumerate(raw[name].members()):
            identifier = row["Idkey"].text()
            if section != "item" or not identifier.isalnum():
                identifier = f"{section}{position}"
            if isinstance(row.value, dict):
                for field, value in row.value.items():
                    yield f"repeating_{section}_{identifier}_{field}", value

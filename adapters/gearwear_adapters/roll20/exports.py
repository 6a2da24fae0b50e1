"""The files of Roll20's exporters. Their version numbers clash, so they are told apart by shape."""

from collections.abc import Iterator

from gearwear_adapters.raw import Raw
from gearwear_adapters.roll20.character import Character, character

CAMPAIGN_FILE = "campaign.json"
"""All that matters in R20Exporter's ZIP."""

_GURPS_LISTS = {"RepeatingItem": "item", "RepeatingMelee": "melee", "RepeatingRanged": "ranged"}


def characters(raw: Raw) -> list[Character]:
    """Those in a character's, a module's or a campaign's file. None, if it is something else."""
    if "CharacterName" in raw and any(name in raw for name in _GURPS_LISTS):
        return [character("", raw["CharacterName"].name(), _gurps_rows(raw))]
    entries = raw["characters"].members() or [raw["character"] or raw["char"] or raw]
    return [found for entry in entries if (found := _character(entry))]


def _character(entry: Raw) -> Character | None:
    # In a betterR20 module, `attributes` are the character's own fields. To R20Exporter they are its sheet.
    about = entry["attributes"] if "name" in entry["attributes"] else entry
    sheet = entry["attribs"] if "attribs" in entry else entry["attributes"]
    if not isinstance(sheet.value, list) or "name" not in about:
        return None
    attributes = ((each["name"].text(), each["current"].value) for each in sheet.members())
    return character((about["oldId"] or about["id"]).text(), about["name"].name(), attributes)


def _gurps_rows(raw: Raw) -> Iterator[tuple[str, object]]:
    """The file that character builders write for the GURPS sheet, as the attributes that it would become."""
    yield "basic_speed", ""
    for name, section in _GURPS_LISTS.items():
        for position, row in enumerate(raw[name].members()):
            identifier = row["Idkey"].text() if section == "item" and row["Idkey"].text().isalnum() else ""
            for field, value in row.value.items() if isinstance(row.value, dict) else ():
                yield f"repeating_{section}_{identifier or f'{section}{position}'}_{field}", value

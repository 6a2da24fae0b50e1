"""Exported files: one document, a list of them, or a pack with one on each line."""

import json  # Not orjson, which would refuse a whole file over one NaN or broken character.
import re

from gearwear_adapters import foundry
from gearwear_adapters.found import Reading, Skipped, UnreadableError
from gearwear_adapters.raw import Raw

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

_WHOLE_OBJECT_LINE = re.compile(r"^\{.*\}\s*\n", re.MULTILINE)


def read_export(data: bytes) -> Reading:
    """Find the gear in a file's content. Raises `UnreadableError` if it is not an export."""
    entries, damaged = _entries(_decode(data))
    if damaged and not entries:
        raise UnreadableError(damaged[0].why)
    if not any(map(foundry.is_document, entries)):
        raise UnreadableError('It holds no Foundry actor or item. Right-click one and choose "Export Data".')
    whole = Reading(skipped=damaged)
    for position, entry in enumerate(entries, start=1):
        if foundry.is_document(entry):
            part = foundry.read_exported(entry, position)
            whole.found += part.found
            whole.skipped += part.skipped
        else:
            name = entry["name"].name() if entry["name"] else f"Entry {position}"
            whole.skipped.append(Skipped(name=name, why="It is not an actor or an item."))
    return whole


def _decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"It is larger than the limit of {MAX_MEGABYTES} MB.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise UnreadableError(
            f"It is not UTF-8 or UTF-16 text (at byte {error.start}). Export it again, or save it as UTF-8."
        ) from error
    if not text.strip():
        raise UnreadableError("It is empty.")
    return text


def _entries(text: str) -> tuple[list[Raw], list[Skipped]]:
    try:
        whole = _parse(text)
    except UnreadableError:
        if _WHOLE_OBJECT_LINE.search(text):
            return _pack(text)
        raise
    return whole.members() if isinstance(whole.value, list) else [whole], []


def _pack(text: str) -> tuple[list[Raw], list[Skipped]]:
    """A pack is a log: a later line replaces or deletes an earlier one with the same id."""
    rows: dict[str | int, Raw] = {}
    damaged = []
    # Not splitlines(), which also breaks at characters that a JSON string may hold.
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            row = _parse(line, number)
        except UnreadableError as error:
            damaged.append(Skipped(name=f"Line {number}", why=str(error)))
            continue
        key = row["_id"].text() or number
        if row["$$deleted"]:
            rows.pop(key, None)
        elif "$$indexCreated" not in row:
            rows[key] = row
    return list(rows.values()), damaged


def _parse(text: str, first_line: int = 1) -> Raw:
    try:
        return Raw(json.loads(text, parse_int=float))  # As in JavaScript; and no digit limit applies.
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise UnreadableError(f"It is not valid JSON at {where}: {error.msg.removesuffix(' at')}.") from error
    except RecursionError as error:
        raise UnreadableError("It is nested too deeply to be an export.") from error

"""Entries in the form that an export has, in the present format and in format 1."""

from typing import Any, cast

from gearwear_server.engine import patches
from gearwear_server.engine.journal import Edit, Entry, FullEntry
from gearwear_server.engine.recording import keep_private
from gearwear_server.protocol.exports import ExportedEdit, ExportedEntry, Format1Entry, Note
from gearwear_server.protocol.replies import Report

_REBUILT = ("entry", "cause", "notable", "items", "gm", "rolls", "facts", "world")
"""The fields of a format 1 reply that now follow from the entry and its world."""
_CONDITION = ("name", "owner", "status", "label", "gauge")


def exported(full: FullEntry) -> ExportedEntry:
    """An entry as an export has it."""
    entry = full.entry
    edits: dict[str, ExportedEdit] = {}
    for edit in full.edits:
        edits[edit.cell] = {"patch": edit.patch}
        if edit.secret:
            edits[edit.cell]["secret"] = True
        if edit.note:
            edits[edit.cell]["note"] = edit.note
    return {
        "id": entry.id,
        "type": entry.type,
        "fingerprint": entry.fingerprint.hex(),
        "at": entry.at,
        "clock": entry.clock,
        "notable": entry.notable,
        "undone": entry.undone,
        "report": dict(full.report),
        "shown": full.shown,
        "edits": edits,
    }


def restored(each: ExportedEntry) -> FullEntry:
    """The entry that an export describes."""
    fingerprint = bytes.fromhex(each["fingerprint"])
    entry = Entry(
        each["id"], each["type"], fingerprint, each["at"], each["clock"], each["notable"], each["undone"]
    )
    edits = [
        Edit(entry, cell, edit["patch"], edit.get("secret", False), edit.get("note", {}))
        for cell, edit in each["edits"].items()
    ]
    return FullEntry.of(entry, edits, cast(Report, each["report"]), each["shown"])


def from_format_1(old: Format1Entry) -> FullEntry:
    """An entry that was stored with its whole reply, and each cell's whole value before and after."""
    reply = old["reply"]
    entry = Entry(old["id"], old["type"], bytes.fromhex(old["fingerprint"]), undone=old["undone"])
    entry.notable = bool(reply.get("notable"))
    edits = []
    for cell, each in old["edits"].items():
        note = {name: _without_items(value) for name, value in each["note"].items()}
        entry.at, entry.clock, secret = note.pop("at"), note.pop("clock"), note.pop("secret")
        edit = Edit(entry, cell, patches.diff(each["before"], each["after"]), secret, cast(Note, note))
        if reply.get("private"):
            keep_private(edit.note)
        for name in _CONDITION if edit.is_quiet else ():
            note.pop(name, None)
        edits.append(edit)

    report = {name: value for name, value in reply.items() if name not in _REBUILT}
    for name in ("spent", "gained"):
        if name in report and not any(report[name].values()):
            del report[name]
    return FullEntry.of(entry, edits, cast(Report, report), [item["item"] for item in reply.get("items", ())])


def _without_items(value: Any) -> Any:
    """A note's field. In its lists, each roll and fact repeated the key of its item."""
    if isinstance(value, list):
        return [{name: each[name] for name in each if name != "item"} for each in value]
    return value

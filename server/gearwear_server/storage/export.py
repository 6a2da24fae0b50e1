"""A whole world as readable JSON, history and secrets included."""

from time import time
from typing import BinaryIO

import orjson

from gearwear_server.protocol.frames import Message
from gearwear_server.storage.backups import Progress
from gearwear_server.storage.journal import Entry, Journal

FORMAT = 2
MARK = "gearwear_export"


def write(journal: Journal, stream: BinaryIO, progress: Progress) -> None:
    """The state first, indented, and then one entry to a line."""
    cells = {name: {"revision": cell.revision, "value": cell.value} for name, cell in journal.cells().items()}
    head = {MARK: FORMAT, "world": journal.world, "ledger": journal.ledger(), "seen": journal.seen_entry()}
    stream.write(orjson.dumps({**head, "cells": cells}, option=orjson.OPT_INDENT_2).removesuffix(b"\n}"))
    stream.write(b',\n  "entries": [')
    total = journal.length()
    for done, entry in enumerate(journal.entries()):
        stream.write((b",\n    " if done else b"\n    ") + orjson.dumps(_entry(journal, entry)))
        if not done % 500:
            progress(done, total)
    stream.write(b"\n  ]\n}\n")


def disagreement(exported: Message) -> str | None:
    """A cell whose history does not lead, edit by edit, to its state. Each value is there twice."""
    replayed: Message = {}
    for entry in exported["entries"]:
        for name, edit in entry["edits"].items():
            if edit["before"] != replayed.get(name):
                return str(name)
            replayed[name] = edit["after"]
    states = {name: cell["value"] for name, cell in exported["cells"].items()}
    return next((name for name in states | replayed if states.get(name) != replayed.get(name)), None)


def without_history(exported: Message) -> Message:
    """One entry, which cannot be undone, stands for all that went before."""
    note = {"at": time(), "clock": 0, "secret": True}
    edits = {
        name: {"before": None, "after": cell["value"], "note": note}
        for name, cell in exported["cells"].items()
    }
    entry = {"id": "restored", "type": "restore", "fingerprint": "", "undone": False, "reply": {}}
    return {**exported, "entries": [{**entry, "edits": edits}]}


def _entry(journal: Journal, entry: Entry) -> Message:
    edits = {cell: journal.edit(entry, cell) for cell in entry.cells}
    return {
        "id": entry.id,
        "type": entry.type,
        "fingerprint": entry.fingerprint.hex(),
        "undone": entry.undone,
        "reply": entry.reply,
        "edits": {
            cell: {"before": each.before, "after": each.after, "note": each.note}
            for cell, each in edits.items()
        },
    }

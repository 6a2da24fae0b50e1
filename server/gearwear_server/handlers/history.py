"""An item's service history, which follows it from owner to owner."""

from collections.abc import Iterator
from itertools import islice

from gearwear_server.errors import NotFoundError
from gearwear_server.frames import Message
from gearwear_server.handlers.registry import reads
from gearwear_server.journal import NEVER, Edit, Journal
from gearwear_server.protocol import History
from gearwear_server.records import WEAR
from gearwear_server.world import World

_INTERLUDES = ("advance", "end_scene", "rest")
_UNSHOWN = ("secret", "secret_rolls", "secret_facts", "leg")


@reads
def history(world: World, journal: Journal, request: History) -> Message:
    world.profile(request.item)
    start = journal.find(request.before) if request.before else None
    if request.before and not start:
        raise NotFoundError(f"This world has no entry {request.before!r}.")
    edits = (edit for edit in _lineage(journal, request.item) if not start or edit.seq < start.seq)

    hidden: list[Message] = []

    def public() -> Iterator[Edit]:
        for edit in edits:
            note = edit.note
            if note["secret"] or "secret_rolls" in note or "secret_facts" in note:
                secrets = {"rolls": note.get("secret_rolls", []), "facts": note.get("secret_facts", [])}
                hidden.append({**_row(edit), **secrets})
            # A day in which only a counter moved is not worth a line.
            if not note["secret"] and (edit.type not in _INTERLUDES or "facts" in note):
                yield edit

    rows = [_row(edit) for edit in islice(public(), request.limit)]
    return {"history": rows, "gm": {"history": hidden}}


def _lineage(journal: Journal, key: str) -> Iterator[Edit]:
    source: str | None = key
    last = NEVER
    while source:
        edits, source = journal.edits(WEAR + source, last=last), None
        for edit in edits:
            if edit.type != "restore":  # It only stands for a history that was left out.
                yield edit
            if "source" in edit.note and not edit.undone:
                source, last = edit.note["source"], edit.seq - 1
                break


def _row(edit: Edit) -> Message:
    told = {name: value for name, value in edit.note.items() if name not in _UNSHOWN}
    return {"entry": edit.entry, "cause": edit.type, "undone": edit.undone, "rolls": [], "facts": [], **told}

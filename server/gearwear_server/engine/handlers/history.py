"""An item's service history, which follows it from owner to owner."""

from collections.abc import Iterator

from gearwear_server.engine.handlers.registry import reads
from gearwear_server.engine.records import WEAR
from gearwear_server.engine.world import World
from gearwear_server.protocol import History
from gearwear_server.protocol.errors import NotFoundError
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import NEVER, Edit, Journal

_INTERLUDES = ("advance", "end_scene", "rest")
_MAY_BE_PRIVATE = ("use", "hit", "struck", "travel", "act", "scavenge", "track")
"""Other entries can concern every item, and are too large to open for one line."""
_UNSHOWN = ("secret", "secret_rolls", "secret_facts", "leg", "happened_at", "hide_history")


@reads
def history(world: World, journal: Journal, request: History) -> Message:
    profile = world.profile(request.item)
    start = journal.find(request.before) if request.before else None
    if request.before and not start:
        raise NotFoundError(f"This world has no entry {request.before!r}.")

    public: list[Message] = []
    hidden: list[Message] = []
    is_for_the_gm = False
    for edit in _lineage(journal, request.item):
        if len(public) == request.limit:
            break
        if (not start or edit.seq < start.seq) and _is_worth_a_line(edit):
            row, secrets = _split(journal, edit, all_secret=is_for_the_gm)
            if not profile.identified:  # An earlier line may have its true name.
                row["name"] = profile.name
            if secrets:
                hidden.append(row | secrets)
            if not (is_for_the_gm or edit.note["secret"] or (edit.type in _INTERLUDES and not row["facts"])):
                public.append(row)
        is_for_the_gm |= "hide_history" in edit.note
    return {"history": public, "gm": {"history": hidden}}


def _lineage(journal: Journal, key: str) -> Iterator[Edit]:
    """The edits of an item's wear, newest first, and then those of the item that it was copied from."""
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


def _is_worth_a_line(edit: Edit) -> bool:
    """A teleport is not, nor a day in which only a counter moved."""
    note = edit.note
    if edit.type in _INTERLUDES:
        return bool(note["secret"] or note.keys() & {"facts", "secret_facts", "secret_rolls"})
    return not ("leg" in note and note["km"] == 0)


def _split(journal: Journal, edit: Edit, *, all_secret: bool) -> tuple[Message, Message | None]:
    """An edit's row, and the rolls and facts that only the GM may read. None if it has no secret."""
    note = edit.note
    told = {name: value for name, value in note.items() if name not in _UNSHOWN}
    row = {"entry": edit.entry, "cause": edit.type, "undone": edit.undone, "rolls": [], "facts": [], **told}
    secrets = {"rolls": note.get("secret_rolls", []), "facts": note.get("secret_facts", [])}
    if all_secret or (row["rolls"] and _was_private(journal, edit)):
        secrets["rolls"], row["rolls"] = row["rolls"] + secrets["rolls"], []
    if all_secret:
        secrets["facts"] = row["facts"] + secrets["facts"]
    has_secret = all_secret or note["secret"] or any(secrets.values())
    return row, secrets if has_secret else None


def _was_private(journal: Journal, edit: Edit) -> bool:
    entry = journal.find(edit.entry) if edit.type in _MAY_BE_PRIVATE else None
    return bool(entry and entry.reply.get("private"))

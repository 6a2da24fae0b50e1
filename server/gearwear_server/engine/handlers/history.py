"""An item's service history, which follows it from owner to owner."""

from collections.abc import Iterator
from typing import cast

from gearwear_server.engine import views
from gearwear_server.engine.context import Context, Result
from gearwear_server.engine.dispatch import handles
from gearwear_server.engine.journal import INTERLUDES, NEVER, Edit, Journal
from gearwear_server.engine.records import WEAR
from gearwear_server.protocol.errors import NotFoundError
from gearwear_server.protocol.gear import History
from gearwear_server.protocol.messages import Say
from gearwear_server.protocol.replies import HistoryReply
from gearwear_server.protocol.shapes import HistoryRow, Particulars


@handles
def history(context: Context, request: History) -> Result[HistoryReply]:
    context.take_time()
    profile, journal = context.world().profile(request.item), context.journal
    before = NEVER
    if request.before:
        if not (start := journal.find(request.before)):
            raise NotFoundError(Say.no_such_entry(id=request.before))
        before = start.seq

    public: list[HistoryRow] = []
    hidden: list[HistoryRow] = []
    for edit, is_for_the_gm in _lineage(journal, request.item):
        if len(public) == request.limit:
            break
        if edit.entry.seq >= before or _is_teleport(edit):
            continue
        row = _row(edit)
        if not profile.identified:  # An earlier line may have its true name.
            row["name"] = profile.name
        rolls, facts = views.rolls([edit], secret=True), views.facts([edit], secret=True)
        if is_for_the_gm:
            hidden.append({**row, "rolls": row["rolls"] + rolls, "facts": row["facts"] + facts})
            continue
        if edit.secret or rolls or facts:
            hidden.append({**row, "rolls": rolls, "facts": facts})
        if not edit.secret and (row["facts"] or edit.entry.type not in INTERLUDES):
            public.append(row)
    return Result({"history": public, "gm": {"history": hidden}})


def _lineage(journal: Journal, key: str) -> Iterator[tuple[Edit, bool]]:
    """The edits of an item's wear, newest first, and then those of the item that it was copied from.

    Each comes with whether it lies behind a copy that hid its history from players.
    """
    source: str | None = key
    before, is_for_the_gm = NEVER, False
    while source:
        edits, source = journal.history(WEAR.name(source), before), None
        for edit in edits:
            if edit.entry.was_answered:
                yield edit, is_for_the_gm
            is_for_the_gm |= "hide_history" in edit.note
            if "source" in edit.note and not edit.entry.undone:
                source, before = edit.note["source"], edit.entry.seq
                break


def _is_teleport(edit: Edit) -> bool:
    return "leg" in edit.note and edit.note.get("km") == 0


def _row(edit: Edit) -> HistoryRow:
    """An edit's line, with its open rolls and facts."""
    entry = edit.entry
    particulars = {name: value for name, value in edit.note.items() if name in Particulars.__optional_keys__}
    return {
        **cast(Particulars, particulars),
        "entry": entry.id,
        "cause": entry.type,
        "undone": entry.undone,
        "at": entry.at,
        "clock": entry.clock,
        "rolls": views.rolls([edit]),
        "facts": views.facts([edit]),
    }

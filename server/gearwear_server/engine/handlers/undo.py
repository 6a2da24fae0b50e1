"""Undo is a new entry that restores what the undone ones changed."""

from collections import defaultdict
from collections.abc import Iterable

from gearwear_rules.errors import InvalidError, UnavailableError
from gearwear_rules.words import counted
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import changes
from gearwear_server.engine.records import PROFILE, STOCK, WEAR
from gearwear_server.protocol import Retrace, Retract, Undo
from gearwear_server.protocol.errors import ConflictError, NotFoundError
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import NEVER, REVERSALS, Edit, Entry, Journal

MOST_LISTED = 20
_RETRACTABLE = ("use", "hit", "struck")


@changes(slow=True)
def undo(change: Change, request: Undo) -> None:
    target = change.journal.find(request.target)
    if target is None or not target.was_answered:
        raise NotFoundError(f"This world has no entry {request.target!r} to undo.")
    if target.undone:
        raise ConflictError("That has been undone already.")
    if target.type in REVERSALS:
        raise UnavailableError("An undo cannot be undone. Do the thing again instead.")
    if target.type == "discard":
        raise UnavailableError("A discard cannot be undone. Send its events again under new ids.")
    _require_at_hand(change, target)
    entries = _with_dependents(change, [target])
    if len(entries) > 1 and not request.cascade:
        later = entries[:-1]
        raise ConflictError(
            f"{counted(len(later), 'later change')} came of it, and would have to be undone too.",
            count=len(later),
            dependents=[_describe(entry) for entry in later[:MOST_LISTED]],
        )
    _reverse(change, entries)


@changes(slow=True)
def retrace(change: Change, request: Retrace) -> None:
    legs = [_entry(change.journal, edit) for edit in _latest_legs(change.journal, request)]
    _take_back(change, legs, "More has happened to the vehicle since that move, so its wear stands.")


@changes(slow=True)
def retract(change: Change, request: Retract) -> None:
    target = change.journal.find(request.target)
    if target is None:
        change.burnt.append(request.target)
        return
    if target.undone or not target.cells:
        return
    if target.type not in _RETRACTABLE or not any(WEAR + key in target.cells for key in request.items):
        raise InvalidError(f"The entry {request.target!r} is no use of those items, nor a hit on them.")
    names = ", ".join(change.profile(key).name for key in request.items if WEAR + key in target.cells)
    _take_back(change, [target], f"{names}: more has happened since, so that wear stands. See its history.")


def _take_back(change: Change, targets: list[Entry], too_late: str) -> None:
    """Undo entries on the tabletop's word. Only the GM can agree to lose what was built on them."""
    entries = _with_dependents(change, targets)
    if len(entries) > len(targets):
        raise ConflictError(too_late)
    _reverse(change, entries)
    change.notable = any(entry.notable for entry in entries)


def _latest_legs(journal: Journal, request: Retrace) -> list[Edit]:
    """The unbroken run of legs that led from the start to the end, taking in the whole of its first trip."""
    run: list[Edit] = []
    found: list[Edit] = []
    place = request.end
    for edit in journal.edits(WEAR + request.item):
        leg = edit.note.get("leg")
        if not edit.stands or (not leg and not run):
            continue
        if not leg or leg["end"] != place or (found and leg["trip"] != found[-1].note["leg"]["trip"]):
            break
        run.append(edit)
        place = leg["start"]
        if place == request.start:
            found = list(run)
    return found


def _require_at_hand(change: Change, target: Entry) -> None:
    """Undoing a repair under a rifle's old key would refund the parts and leave the rifle mended."""
    worn = [cell.removeprefix(WEAR) for cell in target.cells if cell.startswith(WEAR)]
    if len(worn) == 1 and target.type != "advance" and change.knows(worn[0]):
        profile = change.profile(worn[0])
        if profile.archived and PROFILE + worn[0] not in target.cells:
            raise UnavailableError(
                f"The {profile.name} has since been deleted or changed hands. Set its condition by hand."
            )


def _with_dependents(change: Change, targets: Iterable[Entry]) -> list[Entry]:
    """The targets and all that was built on them, newest first."""
    journal = change.journal
    chosen: dict[int, Entry] = {}
    searched: dict[str, int] = {}
    refund: dict[str, float] = defaultdict(int)
    waiting = list(targets)
    while waiting:
        entry = waiting.pop()
        if entry.seq not in chosen:
            chosen[entry.seq] = entry
            for cell in entry.cells:
                if cell.startswith(STOCK):
                    refund[cell] -= _gain(journal.edit(entry, cell))
                    if entry.type == "stock":
                        # A number that was typed over this one has already taken it back.
                        later = journal.edits(cell, first=entry.seq + 1)
                        waiting += [_entry(journal, edit) for edit in later if _sets_stock(edit)]
                elif entry.seq < searched.get(cell, NEVER):
                    later = journal.edits(cell, first=entry.seq + 1, last=searched.get(cell, NEVER))
                    waiting += [_entry(journal, edit) for edit in later if edit.stands]
                    searched[cell] = entry.seq
        if not waiting:
            # Parts are alike, so spending depends on a gain only where the stock would run out.
            for cell, amount in refund.items():
                if round((change.cell(cell).value or 0) + amount, 6) < 0:
                    spending = (edit for edit in journal.edits(cell) if edit.stands and _gain(edit) < 0)
                    waiting.append(_entry(journal, next(e for e in spending if e.seq not in chosen)))
    return [chosen[seq] for seq in sorted(chosen, reverse=True)]


def _reverse(change: Change, entries: list[Entry]) -> None:
    refund: dict[str, float] = defaultdict(int)
    for entry in entries:
        for cell in entry.cells:
            edit = change.journal.edit(entry, cell)
            if cell.startswith(STOCK):
                refund[cell.removeprefix(STOCK)] -= _gain(edit)
            else:
                change.write(cell, edit.before, secretly=edit.note["secret"])
                change.notable |= not edit.note["secret"]
    for line, amount in refund.items():
        change.add_stock(line, amount)
    change.undone += [entry.id for entry in entries]
    change.report["undone"] = change.undone


def _sets_stock(edit: Edit) -> bool:
    return edit.stands and edit.type == "stock" and not edit.note.get("added")


def _gain(edit: Edit) -> float:
    amount: float = (edit.after or 0) - (edit.before or 0)
    return amount


def _entry(journal: Journal, edit: Edit) -> Entry:
    entry = journal.find(edit.entry)
    assert entry is not None  # An edit is committed with its entry.
    return entry


def _describe(entry: Entry) -> Message:
    reply = entry.reply
    return {
        "entry": entry.id,
        "cause": entry.type,
        "action": reply.get("action"),
        "names": [item["name"] for item in reply["items"][:MOST_LISTED] if "name" in item],
        "facts": [fact["text"] for fact in reply["facts"][:MOST_LISTED]],
    }

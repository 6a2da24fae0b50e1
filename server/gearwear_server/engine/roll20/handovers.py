"""Gear that changes hands. Roll20 cannot move a row, so it is typed on one sheet and deleted from another.

Only its name links the two, so the GM is asked whether they are the same.
"""

from gearwear_adapters.roll20.character import place
from gearwear_adapters.wording import slug
from gearwear_server.engine.change import Change
from gearwear_server.engine.records import PROFILE, WEAR
from gearwear_server.engine.roll20.holders import handle
from gearwear_server.engine.roll20.orders import Button, Card, Line
from gearwear_server.engine.roll20.perform import perform
from gearwear_server.protocol import Match
from gearwear_server.protocol.errors import ConflictError, NotFoundError
from gearwear_server.storage.journal import Edit

SESSION_SECONDS = 4 * 3600
_MOST_CHOICES = 10


def questions(change: Change, added: list[str], removed: list[str]) -> list[Card]:
    """A card for each new item that may be an old one, given what a sheet has just gained and lost."""
    if not (added or removed):
        return []
    names = {_name(change, key) for key in (*added, *removed)}
    alike: dict[str, list[str]] = {}
    for key in _every_item(change):
        if _name(change, key) in names and change.tracks(key):
            alike.setdefault(_name(change, key), []).append(key)

    asked = []
    for keys in alike.values():
        given_up = [key for key in keys if _was_given_up(change, key)]
        for key in keys:
            # Each pair is asked about once, when its second half happens.
            sources = [each for each in given_up if key in added or each in removed]
            sources = [each for each in sources if _owner(change, each) != _owner(change, key)]
            if sources and _has_just_come(change, key):
                asked.append(_question(change, key, sources))
    return asked


def carry(change: Change, key: str, source_handle: str) -> None:
    """Give an item the wear of the one that it was, keeping any that it has had since."""
    source = next((each for each in _every_item(change) if handle(each) == source_handle), None)
    if source is None:
        raise NotFoundError("The item that it came from is no longer on record.")
    if _has_a_source(change, key):
        raise ConflictError(f"The {change.profile(key).name} has been given its earlier wear already.")
    perform(change, Match, same={key: source})


def _every_item(change: Change) -> list[str]:
    """The keys of all Roll20 gear, archived or not."""
    everywhere = place("").removesuffix(".")
    return [*change.items(everywhere), *change.archived(everywhere)]


def _name(change: Change, key: str) -> str:
    return slug(change.cell(PROFILE + key).value["name"])


def _owner(change: Change, key: str) -> str | None:
    return change.profile(key).owner_key


def _was_given_up(change: Change, key: str) -> bool:
    """It has wear, and was lately deleted from a sheet or used by an NPC, who may have been looted."""
    profile = change.profile(key)
    if not change.cell(WEAR + key).value or (profile.party and not profile.archived):
        return False
    cell = (PROFILE if profile.archived else WEAR) + key
    latest = next(change.journal.edits(cell), None)
    return cell in change.cells or (latest is not None and _is_recent(change, latest))


def _has_just_come(change: Change, key: str) -> bool:
    """It was lately added to a player's sheet, and has not been given another item's wear."""
    profile = change.profile(key)
    if profile.archived or not profile.party:
        return False
    is_new = all(_is_recent(change, edit) for edit in change.journal.edits(PROFILE + key))
    return is_new and not _has_a_source(change, key)


def _has_a_source(change: Change, key: str) -> bool:
    notes = [change.note(key), *(edit.note for edit in change.journal.edits(WEAR + key) if edit.stands)]
    return any("source" in note for note in notes)


def _is_recent(change: Change, edit: Edit) -> bool:
    return bool(change.time - edit.note["at"] < SESSION_SECONDS)


def _question(change: Change, key: str, sources: list[str]) -> Card:
    profile = change.profile(key)
    owner = str(profile.owner_key).removeprefix(place(""))
    buttons = [
        Button(
            label=f"From {change.profile(source).owner}",
            command=f"carry {handle(key)} {handle(source)} --on {owner}",
        )
        for source in sources[:_MOST_CHOICES]
    ]
    lines = [
        Line(text=f"{profile.owner} has a new {profile.name}.", is_heading=True),
        Line(text="If it changed hands, it can keep its wear.", buttons=buttons),
    ]
    return Card(to="gm", title="Is it the same one?", lines=lines)

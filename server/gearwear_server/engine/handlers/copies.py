"""Wear follows an item that is copied, handed over, added to a stack or made anew."""

from collections.abc import Iterator
from typing import Any

from gearwear_rules import events
from gearwear_rules.registry import rule_sets
from gearwear_server.engine import lineage
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import changes
from gearwear_server.engine.records import CORRECTION, PROFILE, UNMATCHED, WEAR, Readings, Wear
from gearwear_server.protocol import Copy, Match, Merge
from gearwear_server.protocol.frames import Message

RECREATED_WITHIN_SECONDS = 10 * 60
"""An importer deletes and creates at once. What is bought much later is another item."""


@changes(remember_idle=False)
def copy(change: Change, request: Copy) -> None:
    key, source = request.item, request.source
    existing = change.cell(PROFILE + key).value
    is_in_play = existing and not existing["archived"]
    has_own_wear = is_in_play and change.cell(WEAR + key).value
    if key == source or (request.at is None and (has_own_wear or not change.knows(source))):
        return
    lineage.link(change, source, key, request.at)
    if has_own_wear:
        # Owners can edit the flags that name a source, so a copy never improves an item that is in play.
        _take_the_worse(change, key, source)
        return
    if not change.knows(source):
        return

    if not is_in_play:
        place = {"owner": request.owner, "owner_key": request.owner_key, "archived": False}
        profile = {**change.cell(PROFILE + source).value, **place}
        change.write(PROFILE + key, {**profile, "name": request.name or profile["name"]})
        if existing and request.at is not None:
            lineage.mark_replaced(change, key, request.at)
    _inherit(change, key, source)
    if request.hide_history:
        change.note(key)["hide_history"] = True
    if request.scavenged and not change.cell(WEAR + source).value and change.tracks(key):
        change.play(key, events.Scavenge(grade=request.scavenged))


@changes()
def merge(change: Change, request: Merge) -> None:
    change.profile(request.item)
    if request.at is None:
        change.profile(request.source)
    if request.item != request.source:
        lineage.link(change, request.source, request.item, request.at)
        _take_the_worse(change, request.item, request.source)


@changes(slow=True)
def match(change: Change, request: Match) -> None:
    for key, source in request.same.items():
        change.profile(source)
        change.profile(key)
        lineage.link(change, source, key, None)
        if change.cell(WEAR + key).value:  # It has been used while the GM thought it over.
            _take_the_worse(change, key, source, add_meters=True)
            change.note(key)["source"] = source
        else:
            _inherit(change, key, source)
    for source in request.gone:
        change.profile(source)
        change.update(UNMATCHED + source, True)


def lookalikes(change: Change, holder: str) -> Iterator[Message]:
    """Each item of the holder that appeared as a worn one of the same name and kind disappeared."""
    lost = [key for key in change.archived(holder) if _has_unclaimed_wear(change, key)]
    if not lost:
        return
    candidates = [key for key in change.items(holder) if change.tracks(key)]
    for source in lost:
        old, removed = change.profile(source), _times(change, PROFILE + source)[0]
        copied = [_times(change, each.cell)[-1] for each in lineage.links(change, source)]
        if any(time > removed - RECREATED_WITHIN_SECONDS for time in copied):
            continue  # It changed hands.
        for key in candidates:
            new = change.profile(key)
            is_alike = (new.name.casefold(), new.kind) == (old.name.casefold(), old.kind)
            if is_alike and _appeared_alone(change, key, removed):
                candidates.remove(key)
                label = change.rules.look(change.gear(source)).label
                yield {"item": key, "source": source, "name": new.name, "label": label}
                break


def _has_unclaimed_wear(change: Change, key: str) -> bool:
    if not change.cell(WEAR + key).value or change.cell(UNMATCHED + key).value:
        return False
    return bool(change.settings.ruleset) and change.tracks(key)


def _appeared_alone(change: Change, key: str, around: float) -> bool:
    """Whether an item appeared at about that time, and from no known source."""
    if abs(_times(change, PROFILE + key)[-1] - around) > RECREATED_WITHIN_SECONDS:
        return False
    return not any("source" in edit.note and edit.stands for edit in change.journal.edits(WEAR + key))


def _times(change: Change, cell: str) -> list[float]:
    """When a cell was written, newest first, this change included."""
    times = [edit.note["at"] for edit in change.journal.edits(cell)]
    return [change.time, *times] if cell in change.cells else times


def _inherit(change: Change, key: str, source: str) -> None:
    change.update(CORRECTION + key, change.cell(CORRECTION + source).value)
    change.write(WEAR + key, change.cell(WEAR + source).value or {"states": {}, "meters": {}})
    change.note(key)["source"] = source


def _take_the_worse(change: Change, key: str, source: str, *, add_meters: bool = False) -> None:
    """Give an item the worse of its own and the source's wear, under every rule set that either has known."""
    change.show(key)
    if not change.knows(source) or change.profile(key).kind is None:
        return
    own, other = (Wear.model_validate(change.cell(WEAR + each).value or {}) for each in (key, source))
    states = other.states | own.states
    for ruleset in states.keys() & rule_sets().keys():
        rules = change.rulebook.rules_of(ruleset)
        gear, joining = (change.gear_from(key, rules, wear.states.get(ruleset)) for wear in (own, other))
        states[ruleset] = rules.worse(gear, joining.state).model_dump(mode="json")

    combine: Any = sum if add_meters else max
    readings = {
        name: combine(wear.meters.get(name, 0) for wear in (own, other)) for name in Readings.model_fields
    }
    aside = {name: own.aside.get(name, []) + other.aside.get(name, []) for name in own.aside | other.aside}
    merged = Wear(
        states=states, meters=own.meters | readings, aside=aside, pieces=max(own.pieces, other.pieces)
    )
    change.write(WEAR + key, merged.stored())

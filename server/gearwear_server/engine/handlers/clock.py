"""Time passes: days, scenes and rests."""

from collections.abc import Iterable
from itertools import takewhile

from gearwear_rules import events
from gearwear_rules.errors import InvalidError
from gearwear_rules.words import counted
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import changes
from gearwear_server.engine.records import CLOCK, PARTY, WEAR
from gearwear_server.protocol import Advance, EndScene, Rest
from gearwear_server.protocol.errors import ConflictError, TooLargeError

DAY = 86_400
MOST_DAYS = 36_525


@changes(slow=True)
def advance(change: Change, request: Advance) -> None:
    clock = change.clock
    if request.seconds is not None and request.to is None and not request.skip:
        seconds = request.seconds
    elif request.to is not None and request.seconds is None:
        seconds = 0 if clock.mark is None or request.skip else max(0, request.to - clock.mark)
        if clock.mark is None and not clock.seconds:
            clock.seconds = request.to % DAY  # Days then end at the tabletop's midnight.
        if clock.mark is None or request.skip or seconds:
            clock.mark = request.to
    else:
        raise InvalidError("Give either seconds or to. skip goes with to.")
    if request.most_seconds is not None and seconds > request.most_seconds:
        raise ConflictError(f"The clock would jump by {counted(seconds / DAY, 'day')}.", seconds=seconds)
    if seconds > MOST_DAYS * DAY:
        raise TooLargeError("The clock can advance by a hundred years at most.")

    days = int((clock.seconds + seconds) // DAY - clock.seconds // DAY)
    clock.seconds += seconds
    change.update(CLOCK, clock.model_dump())
    change.report["days"] = days
    if days:
        _pass(change, events.Days(days=days), change.items())
    # A jump that the GM might regret gets a card, and so an Undo, even if nothing wore.
    change.notable |= days > 1


@changes(slow=True)
def end_scene(change: Change, request: EndScene) -> None:
    _pass(change, events.SceneEnd(), change.items())


@changes(slow=True)
def rest(change: Change, request: Rest) -> None:
    owner = request.owner_key
    owned = (key for key in change.items() if owner in (None, change.profile(key).owner_key))
    _pass(change, request, (key for key in owned if not _was_played_since(change, key, request.at)))


def _was_played_since(change: Change, key: str, at: float | None) -> bool:
    """Whether an item has been played after a rest. A rest that arrives late must not clear a later jam."""
    if at is None:
        return False
    # The journal's clock and the tabletop's may differ.
    recent = takewhile(lambda edit: edit.note["at"] > at - DAY, change.journal.edits(WEAR + key))
    return any(edit.stands and edit.note.get("happened_at", at) > at for edit in recent)


def _pass(change: Change, event: events.Interlude, keys: Iterable[str]) -> None:
    for key in filter(change.tracks, keys):
        facts = change.play(key, event).facts
        change.notable |= any(not fact.secret for fact in facts)
    rules = change.rules
    if stored := change.cell(PARTY + rules.id).value:
        state = rules.party_model.model_validate(stored)
        rules.refresh_party(state, event)
        change.update(PARTY + rules.id, state.model_dump(mode="json"))

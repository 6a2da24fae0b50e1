"""Checks a world against the journal that led to it."""

from collections.abc import Callable, Iterable, Iterator

from pydantic import TypeAdapter

from gearwear_rules.gear import Meters
from gearwear_rules.model import MOST
from gearwear_rules.registry import rule_sets
from gearwear_server.engine import patches, views
from gearwear_server.engine.cells import Cell, key_of
from gearwear_server.engine.journal import FullEntry
from gearwear_server.engine.records import WEAR, Wear
from gearwear_server.engine.world import World

_METERS = TypeAdapter(Meters)


def faults(read_cells: Callable[[], dict[str, Cell]], entries: Iterable[FullEntry]) -> Iterator[str]:
    """What is wrong with a world, given a way to read its cells, and its entries from the first."""
    try:
        cells = read_cells()
        yield from _history_faults(cells, entries)
        yield from _state_faults(World(cells))
    except Exception as error:  # Whatever a damaged value raises is a finding.
        yield f"it cannot be opened ({error!s:.300})."


def _history_faults(cells: dict[str, Cell], entries: Iterable[FullEntry]) -> Iterator[str]:
    replayed: dict[str, object] = {}
    lost: set[str] = set()
    for full in entries:
        views.facts(full.edits)
        views.facts(full.edits, secret=True)
        for edit in full.edits:
            try:
                replayed[edit.cell] = patches.apply(edit.patch, replayed.get(edit.cell))
            except patches.MismatchError:
                if edit.cell not in lost:
                    yield f"entry {full.entry.id!r} changed {edit.cell!r} from a state that it was not in."
                lost.add(edit.cell)
    for name in sorted((cells.keys() | replayed.keys()) - lost):
        if name not in cells or cells[name].value != replayed.get(name):
            yield f"its history does not lead to {name!r}."


def _state_faults(world: World) -> Iterator[str]:
    views.items(world, world.items())
    for line, amount in views.summary(world)["held"].items():
        if not 0 <= amount <= MOST:
            yield f"the stock of {line} is {amount}."
    for name in filter(WEAR.owns, world.cells):
        _validate_wear(world.get(WEAR, key_of(name)) or Wear())


def _validate_wear(wear: Wear) -> None:
    """Check what showing an item does not read, but play will: meters, and states under other rules."""
    _METERS.validate_json(_METERS.dump_json(Meters(**wear.meters), warnings=False), strict=True)
    for ruleset in wear.states.keys() & rule_sets().keys():
        rule_sets()[ruleset].state_model.model_validate(wear.states[ruleset])

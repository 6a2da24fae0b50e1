"""The status marker and tooltip of each token."""

from collections.abc import Iterable

from gearwear_adapters.roll20.character import place
from gearwear_adapters.roll20.live.events import Actor
from gearwear_rules.view import view
from gearwear_server.roll20.holders import Holder, holders
from gearwear_server.roll20.orders import Mark
from gearwear_server.world import World

_MARKERS = {"destroyed": "interdiction", "broken": "broken-shield", "jammed": "spanner", "worn": "edge-crack"}
"""The worst first."""
_LONGEST_TOOLTIP = 140


def marks(world: World, actors: Iterable[Actor]) -> tuple[dict[str, Mark | None], dict[str, bool]]:
    """Each token's mark, and which tokens and characters are vehicles."""
    marked: dict[str, Mark | None] = {}
    vehicles = {}
    for actor in actors if world.settings.ruleset else ():
        has_no_sheet = any(token.id == actor.id for token in actor.tokens)
        vehicles[actor.id] = (actor.shared or has_no_sheet) and is_vehicle(world, place(actor.id))
        for token, holder in holders(world, actor).items():
            marked[token] = _mark(world, holder)
            if holder.id != actor.id:
                vehicles[token] = is_vehicle(world, holder.key)
    return marked, vehicles


def is_vehicle(world: World, key: str) -> bool:
    return world.tracks(key) and world.profile(key).kind == "vehicle" and not world.profile(key).archived


def _mark(world: World, holder: Holder) -> Mark | None:
    keys = [holder.key] if is_vehicle(world, holder.key) else holder.gear(world)
    in_use = [key for key in keys if world.profile(key).equipped and world.profile(key).quantity]
    views = [(world.profile(key).name, view(world.rules, world.gear(key))) for key in in_use]
    ailing = [(name, seen) for status in _MARKERS for name, seen in views if seen["status"] == status]
    if not ailing:
        return None
    tooltip = "; ".join(f"{name}: {seen['status']} ({seen['label']})" for name, seen in ailing)
    if len(tooltip) > _LONGEST_TOOLTIP:
        tooltip = tooltip[: _LONGEST_TOOLTIP - 1] + "…"
    return Mark(marker=_MARKERS[ailing[0][1]["status"]], tooltip=tooltip)

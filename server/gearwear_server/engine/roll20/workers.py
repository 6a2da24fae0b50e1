"""How well a character mends things: by their sheet's tool bonuses, or as they have said."""

import re
from typing import Any

from gearwear_rules.gear import Kind
from gearwear_rules.validation import validate
from gearwear_server.engine.change import Change
from gearwear_server.engine.records import WORKER
from gearwear_server.engine.world import World

_METALWORK = "smith|armou?rer|tinker|engineer|mechanic"
_FITTING: dict[Kind, str] = {
    "firearm": f"gun|{_METALWORK}",
    "bow": "woodcarver|carpenter|bowyer|fletch|tinker",
    "armor": "smith|armou?rer|leatherworker|weaver|tailor",
    "shield": "smith|armou?rer|carpenter|woodcarver",
    "electronics": "electr|hack|computer|tinker|engineer",
    "vehicle": f"carpenter|{_METALWORK}",
}


def _known(world: World, owner: str) -> dict[str, Any]:
    return world.cell(WORKER + owner).value or {"tools": {}, "said": {}}


def learn(change: Change, owner: str, tools: dict[str, int]) -> None:
    if tools != (known := _known(change, owner))["tools"]:
        change.write(WORKER + owner, {**known, "tools": tools})


def rate(change: Change, owner: str, ratings: dict[str, Any]) -> None:
    validate(change.rules.worker_model, ratings)
    known = _known(change, owner)
    change.update(WORKER + owner, {**known, "said": {**known["said"], change.rules.id: ratings}})


def ratings(world: World, owner: str, kind: Kind | None) -> dict[str, Any]:
    """The `by` of work on gear of this kind. What it leaves out is the rule set's usual value."""
    known = _known(world, owner)
    if said := known["said"].get(world.rules.id):
        return dict(said)
    fitting = re.compile(_FITTING.get(kind or "melee", _METALWORK), re.IGNORECASE)
    bonuses = [bonus for tool, bonus in known["tools"].items() if fitting.search(tool)]
    return {"skill": max(bonuses)} if bonuses and world.rules.check_dice == "1d20" else {}

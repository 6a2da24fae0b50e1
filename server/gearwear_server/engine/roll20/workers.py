"""How well a character mends things: by their sheet's tool bonuses, or as they have said."""

import re
from typing import Any

from pydantic import Field

from gearwear_rules.gear import Kind
from gearwear_rules.model import Model
from gearwear_rules.validation import validate
from gearwear_server.engine.cells import CellKind
from gearwear_server.engine.draft import Draft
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


class Skills(Model):
    """What is known of how well a character mends things."""

    tools: dict[str, int] = Field(default_factory=dict)
    """Their sheet's bonuses, by tool."""
    said: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """The ratings that they gave with `!wear skill`, by rule set."""


WORKER = CellKind("worker:", Skills)


def learn(world: Draft, owner: str, tools: dict[str, int]) -> None:
    """Record the tool bonuses on a character's sheet."""
    known = world.get(WORKER, owner) or Skills()
    if tools != known.tools:
        world.set(WORKER, owner, Skills(tools=tools, said=known.said))


def rate(world: Draft, owner: str, ratings: dict[str, Any]) -> None:
    """Record the ratings that a player gives their character under the present rules."""
    validate(world.rules.worker_model, ratings)
    known = world.get(WORKER, owner) or Skills()
    world.update(WORKER, owner, Skills(tools=known.tools, said=known.said | {world.rules.id: ratings}))


def ratings(world: World, owner: str, kind: Kind | None) -> dict[str, Any]:
    """The `by` of work on gear of this kind. What it leaves out is the rule set's usual value."""
    known = world.get(WORKER, owner) or Skills()
    if said := known.said.get(world.rules.id):
        return said
    fitting = re.compile(_FITTING.get(kind or "melee", _METALWORK), re.IGNORECASE)
    bonuses = [bonus for tool, bonus in known.tools.items() if fitting.search(tool)]
    return {"skill": max(bonuses)} if bonuses and world.rules.check_dice == "1d20" else {}

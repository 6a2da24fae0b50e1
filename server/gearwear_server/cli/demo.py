"""A made-up party, three weeks into a bad trip. Its history is played through the real rules."""

from collections.abc import Iterator
from random import Random
from time import time
from typing import Any

from gearwear_server.engine.context import Login, Session
from gearwear_server.engine.core import Engine
from gearwear_server.engine.writes import CreateWorld
from gearwear_server.protocol import Message, parse
from gearwear_server.protocol.frames import fingerprint
from gearwear_server.storage.store import Store

WORLD = "The Salt Road"
DAY = 86_400

# Key, owner, name, kind, traits, and Wear at the start.
_GEAR: list[tuple[str, str | None, str, str, dict[str, Any], int]] = [
    ("carbine", "Odile", "Militia carbine", "firearm", {"variety": "automatic"}, 5),
    ("vest", "Odile", "Road-sign vest", "armor", {}, 3),
    ("radio", "Odile", "Hand-crank radio", "electronics", {"variety": "radio"}, 2),
    ("shotgun", "Brannock", "Farm shotgun", "firearm", {"variety": "manual"}, 3),
    ("axe", "Brannock", "Fire axe", "melee", {}, 1),
    ("welder", "Brannock", "Gas welder", "tool", {"variety": "complex_hand_tool"}, 4),
    ("rifle", "Wren", "Deer rifle", "firearm", {"variety": "manual"}, 1),
    ("scope", "Wren", "Starlight scope", "electronics", {"variety": "night_optic"}, 4),
    ("bow", "Wren", "Leaf-spring crossbow", "bow", {}, 0),
    ("van", None, "Bread van", "vehicle", {"size": "medium"}, 3),
    ("bike", None, "Courier bike", "vehicle", {"size": "small"}, 2),
    ("still", None, "Water still", "machinery", {}, 2),
    ("donor", None, "Militia carbine", "firearm", {"variety": "automatic"}, 8),
]
# The dice that matter to the story are supplied, so that it is the same on every run.
_LUCKY = {"rolls": {"break": 10}}


def _story() -> Iterator[Message]:
    def did(request: str, item: str, **fields: Any) -> Message:
        return {"type": request, "item": item, **fields}

    def work(item: str, action: str, worker: str, *dice: int) -> Message:
        return did("act", item, action=action, by={"name": worker}, rolls={"check": list(dice), "break": 10})

    def days(count: int) -> Message:
        return {"type": "advance", "seconds": count * DAY, **_LUCKY}

    yield {"type": "configure", "ruleset": "twilight2013"}
    yield {"type": "stock", "set": {"parts": 5, "supplies": 2}}
    for key, owner, name, kind, traits, wear in _GEAR:
        yield did("track", key, owner=owner, name=name, kind=kind, traits=traits, state={"wear": wear})
    yield did("act", "donor", action="disable", **_LUCKY)
    yield days(2)
    yield did("use", "carbine", rounds=260)
    yield did("travel", "van", km=90)
    yield days(1)
    yield did("use", "carbine", rounds=30, **_LUCKY)
    yield work("carbine", "maintain", "Odile", 4, 15)
    yield days(4)
    yield work("carbine", "recondition", "Brannock", 3, 17)
    yield did("act", "bike", action="disable", **_LUCKY)
    yield days(5)
    yield did("act", "carbine", action="abuse", **_LUCKY)
    yield did("use", "shotgun", rounds=120)
    yield did("use", "scope", hours=9)
    yield days(7)
    yield did("act", "carbine", action="abuse", **_LUCKY)
    yield did("act", "radio", action="abuse", rolls={"break": 1})
    yield did("travel", "van", km=210, off_road=True)
    yield days(1)
    yield did("use", "carbine", rounds=180)
    yield did("use", "rifle", rounds=4)


def populate(store: Store, random: Random) -> None:
    """Play the story into a new store."""
    engine, session = Engine(random), Session(b"", Login(None, WORLD))
    store.commit([CreateWorld(WORLD, "demo")])
    for number, request in enumerate(_story()):
        message = {"id": f"demo-{number}", **request}
        result = engine.answer(store.reader, session, parse(message), fingerprint(message), time())
        store.commit(result.writes)
        engine.apply(session, result)

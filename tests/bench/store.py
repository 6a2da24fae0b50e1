"""How much the store grows, indexes and all, for a shot and a day. Keys and ids are as long as Foundry's."""

from itertools import cycle
from time import time

from gearwear_rules import registry
from gearwear_rules.gear import KINDS
from tests.bench._local import DAY, campaign, foundry_id, stored_bytes

SHOTS = 5000
ITEMS = 500
DAYS = 30


def a_shot():
    link, keys = campaign("therafter", 20, ["firearm"])
    before = stored_bytes(link)
    for _, key in zip(range(SHOTS), cycle(keys)):
        natural = {"use": {"dice": "1d20", "result": 15}}
        shot = {"item": key, "happened": True, "natural": natural, "at": time()}
        assert not link.use(id=f"use-{foundry_id()}-{foundry_id()}", **shot)["facts"]
    return (stored_bytes(link) - before) / SHOTS


def a_day(ruleset):
    """The mean over the days that changed no item's label. The items were last used on different days."""
    link, keys = campaign(ruleset, ITEMS, KINDS)
    for start in range(10):
        for key in keys[start::10]:
            link.use(item=key, happened=True)
        link.advance(seconds=DAY)
    labels, sizes = {item["item"]: item["label"] for item in link.list()["items"]}, []
    while len(sizes) < DAYS:
        before = stored_bytes(link)
        now = labels | {item["item"]: item["label"] for item in link.advance(seconds=DAY)["items"]}
        if now == labels:
            sizes.append(stored_bytes(link) - before)
        labels = now
    return sum(sizes) / DAYS


def measure():
    yield "an uneventful shot", a_shot(), "B", 500
    for ruleset in registry.rule_sets():
        yield (
            f"a day over {ITEMS} items that changes no condition: {ruleset}",
            a_day(ruleset) / 1000,
            "kB",
            10,
        )

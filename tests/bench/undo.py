"""Undoing an opening stock, which takes back every repair that was paid from it."""

from time import process_time

from tests.bench._local import campaign


def undoing(spends):
    link, keys = campaign("therafter", 10, ["firearm"])
    link.stock(id="opening", set={"firearm_parts": 100_000})
    for number in range(spends):
        key = keys[number % len(keys)]
        link.set(item=key, state={"condition": 3})
        assert link.act(item=key, action="repair", rolls={"check": 20})["spent"]["parts"]
    start = process_time()
    assert len(link.undo(target="opening", cascade=True)["undone"]) > spends
    return process_time() - start


def measure():
    few, many = (min(undoing(spends) for _ in range(3)) for spends in (150, 1500))
    yield "after 150 spends", 1000 * few, "ms", None
    yield "after 1,500", 1000 * many, "ms", None
    yield "  the one over the other", many / few, "x", 15

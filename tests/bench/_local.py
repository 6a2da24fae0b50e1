"""Campaigns that are played on the engine in this process, which makes a long history quickly."""

from itertools import cycle
from random import Random
from string import ascii_letters, digits

from tests.engine.local import LocalHost, LocalLink

DAY = 86_400

_random = Random(1)


def foundry_id():
    return "".join(_random.choices(ascii_letters + digits, k=16))


def campaign(ruleset, items, kinds, world="campaign"):
    """A link to a new world with so many used items, and their keys."""
    link = LocalLink(LocalHost(checks=False), world)
    link.configure(ruleset=ruleset)
    found = []
    for number, kind in zip(range(items), cycle(kinds)):
        if not number % 20:
            actor = f"Actor.{foundry_id()}"
        owned = {"key": f"{actor}.Item.{foundry_id()}", "owner": "Mara Voss", "owner_key": actor}
        found.append(
            {**owned, "name": "Hunting Rifle", "kind": kind, "tracked": True, "why": "Its name says so."}
        )
    link.ask("import", found=found, scavenged="used")
    return link, [each["key"] for each in found]


def stored_bytes(link):
    [[pages]], [[size]] = (link.host.database.execute(f"PRAGMA page_{what}") for what in ("count", "size"))
    return pages * size

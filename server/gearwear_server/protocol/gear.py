"""Requests about items: reading, correcting and playing them."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gearwear_rules import events
from gearwear_rules.downtime.jobs import DowntimeWorker, Job
from gearwear_rules.events import Grade, Mapped
from gearwear_rules.gear import Environment, Kind
from gearwear_rules.model import Count, Model, Name, Numeric
from gearwear_server.protocol.base import Id, ItemRequest, Keys, Request, Rolling

MOST_WORKERS = 50
MOST_JOBS = 5000


class Get(ItemRequest):
    """Read an item."""

    type: Literal["get"] = "get"


class GetQuotes(ItemRequest):
    """Get the target, odds and cost of one action, or of each that the item offers."""

    type: Literal["quote"] = "quote"
    action: Name | None = None
    by: Mapped
    with_: Annotated[dict[str, Any], Field(alias="with", default_factory=dict)]


class History(ItemRequest):
    """Read what has happened to an item, newest first, under this key and those it was copied from."""

    type: Literal["history"] = "history"
    limit: Annotated[int, Field(ge=1, le=1000), Numeric] = 50
    before: Id | None = None
    """An entry from the page before."""


class Track(ItemRequest, Rolling):
    """Add an item. For a known one, update its name, kind and traits, and keep its state."""

    type: Literal["track"] = "track"
    name: Name
    kind: Kind
    traits: dict[str, Any] | None = None
    state: Mapped
    scavenged: Grade | None = None
    owner: Name | None = None


class Set(ItemRequest):
    """The GM sets values by hand. They outlast every `sync`."""

    type: Literal["set"] = "set"
    state: Mapped
    meters: Mapped
    kind: Kind | None = None
    tracked: bool | None = None
    traits: dict[str, Any] | None = None
    """Traits to override; null takes an override back."""
    environment: Environment | None = None
    """The item's own; null returns it to the world's."""


class Use(events.Use, ItemRequest, Rolling):
    """One attack, one check made with a tool or device, or one driving test."""

    type: Literal["use"] = "use"
    alias: Name | None = None
    """Makes `item` an owner's key: the use is of whichever of their items has this alias."""
    instead_of: Id | None = None
    """The use that it rerolls. It counts only if that one does not stand."""


class Hit(events.Hit, ItemRequest, Rolling):
    """Damage that reaches the item or, for armor, its wearer."""

    type: Literal["hit"] = "hit"


class Struck(events.Hit, Rolling):
    """Damage to a character or vehicle. It is a hit on each armor, shield and vehicle among `worn`."""

    type: Literal["struck"] = "struck"
    worn: Keys
    location: Name | None = None
    """Where it lands. Armor whose aliases name locations, as "@torso", is hit only at those."""


class Leg(Model):
    """Where a piece of a drive led, in any terms that the tabletop can repeat."""

    trip: Name
    start: Name
    end: Name


class Travel(events.Travel, ItemRequest, Rolling):
    """Distance driven."""

    type: Literal["travel"] = "travel"
    leg: Leg | None = None


class Retrace(ItemRequest):
    """A move from `start` to `end` was taken back: undo its legs, if they are the vehicle's latest."""

    type: Literal["retrace"] = "retrace"
    start: Name
    end: Name


class Retract(Request):
    """The tabletop has taken back a use or hit of these items. If it is yet to arrive, it never counts."""

    type: Literal["retract"] = "retract"
    target: Id
    items: Keys


class Act(events.Act, ItemRequest, Rolling):
    """Do one of the rule set's actions."""

    type: Literal["act"] = "act"
    revision: Count | None = None
    """The item's revision when the action was offered. At any other, it is a conflict."""


class Scavenge(events.Scavenge, ItemRequest, Rolling):
    """Give an item a believable starting condition."""

    type: Literal["scavenge"] = "scavenge"


class Plan(Request):
    """Propose downtime work, or forecast the given `jobs`."""

    type: Literal["plan"] = "plan"
    workers: Annotated[list[DowntimeWorker], Field(max_length=MOST_WORKERS)]
    jobs: Annotated[list[Job], Field(max_length=MOST_JOBS)] | None = None
    items: Keys | None = None
    """What to consider. By default, all the party's gear."""
    spare: Annotated[frozenset[Name], Field(max_length=10_000)] = frozenset()
    """What the party would give up for parts, though it works."""
    with_: Annotated[dict[str, Any], Field(alias="with", default_factory=dict)]
    """Parameters for every action that takes them."""


class Work(Rolling):
    """Do a plan's jobs in order, as one entry."""

    type: Literal["work"] = "work"
    workers: Annotated[list[DowntimeWorker], Field(max_length=MOST_WORKERS)]
    jobs: Annotated[list[Job], Field(max_length=MOST_JOBS)]
    revisions: dict[Name, Count] = Field(default_factory=dict)
    """Of the items when they were planned for. At any other, it is a conflict."""

"""Requests that keep a world in step with a tabletop."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gearwear_adapters.roll20.live.events import Event
from gearwear_rules.events import Grade, Mapped
from gearwear_rules.gear import Kind
from gearwear_rules.model import Model, Name
from gearwear_server.protocol.base import Id, ItemRequest, Keys, Request, Timed


class Checkpoint(Model):
    """How far a tabletop's mirrors have followed the journal."""

    ledger: Name
    entry: Id


class CatchUp(Request):
    """Compare a tabletop's checkpoint with the journal, and get the notable entries since."""

    type: Literal["catch_up"] = "catch_up"
    checkpoint: Checkpoint | None = None


class Seen(Request):
    """The tabletop has stored a checkpoint at this entry."""

    type: Literal["seen"] = "seen"
    entry: Id


class Discard(Request):
    """Drop a backlog: a request with one of these ids is a conflict from now on."""

    type: Literal["discard"] = "discard"
    ids: Annotated[list[Id], Field(max_length=10_000)]


class Sync(Request):
    """Bring the records of a Foundry actor or item in line with its document."""

    type: Literal["sync"] = "sync"
    system: Name
    uuid: Name
    document: dict[str, Any]
    party: bool = True
    """False for an NPC, or an item that nobody carries."""
    only_new: bool = False
    """The document may be out of date, so it only adds what is unknown."""
    scavenged: Grade | None = None
    """The starting condition of what is added."""


class Copy(ItemRequest, Timed):
    """The item was made from `source`, and starts with its state, secrets and history."""

    type: Literal["copy"] = "copy"
    source: Name
    name: Name | None = None
    """What the copy is called, if not as its source."""
    hide_history: bool = False
    """Only the GM may read the history that it inherits."""
    owner: Name | None = None
    owner_key: Name | None = None
    scavenged: Grade | None = None
    """Its starting condition, if nothing has ever happened to the source."""


class Merge(ItemRequest, Timed):
    """`source` has joined the item's stack, which keeps the worse of every value."""

    type: Literal["merge"] = "merge"
    source: Name


class Match(Request):
    """The GM's answer to the `lookalikes` of a `sync`."""

    type: Literal["match"] = "match"
    same: Annotated[dict[Name, Name], Field(max_length=10_000)] = Field(default_factory=dict)
    """For each new item, the archived one that it is. It takes on that one's wear and history."""
    gone: Keys = Field(default_factory=list)
    """The archived items that are none of the new ones."""


class Archive(Request):
    """These were deleted, with all that they held. Their records stay."""

    type: Literal["archive"] = "archive"
    items: Keys


class Mirror(Model):
    """What a tabletop remembers of an item."""

    item: Name
    name: Name
    kind: Kind
    ruleset: Name
    traits: Mapped
    state: Mapped
    meters: Mapped


class Adopt(Request):
    """Settle a disagreement with a tabletop by taking its word for these items, which may be none."""

    type: Literal["adopt"] = "adopt"
    mirrors: Annotated[list[Mirror], Field(max_length=100_000)]


class Roll20Allowlist(Request):
    """Ask what the Roll20 Mod script may pass on."""

    type: Literal["roll20_sieve"] = "roll20_sieve"


class Roll20Event(Request):
    """Something happened in a Roll20 game. The reply has `orders` for the Mod script."""

    type: Literal["roll20"] = "roll20"
    event: Event

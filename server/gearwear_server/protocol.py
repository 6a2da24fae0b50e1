"""Every request. A class's `type` names it on the wire, and its docstring describes it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gearwear_rules import events
from gearwear_rules.chance import Natural
from gearwear_rules.dice import Given
from gearwear_rules.errors import InvalidError
from gearwear_rules.events import Grade, Mapped
from gearwear_rules.gear import Environment, Kind
from gearwear_rules.life import Routine
from gearwear_rules.model import MOST, Amount, Count, Model, Name, Numeric
from gearwear_rules.validation import unknown, validate
from gearwear_server.frames import Message

VERSION = 1
LONGEST_ID = 1000

Id = Annotated[str, Field(min_length=1, max_length=LONGEST_ID)]
Keys = Annotated[list[Name], Field(max_length=10_000)]
Seconds = Annotated[float, Field(ge=-1e15, le=1e15), Numeric]

REQUESTS: dict[str, type["Request"]] = {}


class Request(Model):
    id: Id
    """Unique in its world. A change that is sent again is answered again, and made once."""
    type: str

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if isinstance(name := cls.model_fields["type"].default, str):
            REQUESTS[name] = cls


def parse(message: Message) -> Request:
    name = message.get("type")
    if not isinstance(name, str):
        raise InvalidError("type is missing, or is not text.")
    if name not in REQUESTS:
        raise InvalidError(unknown("request type", name, REQUESTS))
    return validate(REQUESTS[name], message)


class Hello(Request):
    """Log in to a world, which is created if it is new. It must come first."""

    type: Literal["hello"] = "hello"
    protocol: Count
    token: str = ""
    world: Name | None = None
    """Without one, the reply lists the worlds, and another hello must choose."""


class Checkpoint(Model):
    """How far a tabletop's mirrors have followed the journal."""

    ledger: Name
    entry: Id


class Subscribe(Request):
    """Get the whole world, and from now on a `changed` message for each change to it."""

    type: Literal["subscribe"] = "subscribe"
    lease: bool = False
    """Ask to be the one connection that writes to the tabletop. A `lease` message may grant it later."""


class CatchUp(Request):
    """Compare a tabletop's checkpoint with the journal, and get the notable entries since."""

    type: Literal["catch_up"] = "catch_up"
    checkpoint: Checkpoint | None = None


class Seen(Request):
    """The tabletop has stored a checkpoint at this entry."""

    type: Literal["seen"] = "seen"
    entry: Id


class Catalog(Request):
    """List the rule sets, with their presets, options, actions and stock."""

    type: Literal["catalog"] = "catalog"


class AboutRules(Request):
    """What it leaves out is as the world has it."""

    ruleset: Name | None = None
    preset: Name | None = None
    options: dict[str, Any] | None = None
    """All that differs from the preset."""


class Configure(AboutRules):
    """Choose the world's rules."""

    type: Literal["configure"] = "configure"
    supplies: Literal["tracked", "unlimited"] | None = None
    environment: Environment | None = None


class RenderRules(AboutRules):
    """Get house rules as the text of a TOML file."""

    type: Literal["render_rules"] = "render_rules"


class ParseRules(Request):
    """Check the text of a house-rules file, and get the fields for `configure`."""

    type: Literal["parse_rules"] = "parse_rules"
    toml: str


class Odds(AboutRules):
    """Work out how long an item of this world lasts, or any of some kind."""

    type: Literal["odds"] = "odds"
    item: Name | None = None
    kind: Kind | None = None
    state: Mapped
    traits: Mapped
    by: Mapped
    environment: Environment | None = None
    routine: Routine | None = None
    """Count days of this, not uses."""
    damage: Amount | None = None
    """Count piercing hits of this much, not uses."""


class SetParty(Request):
    """The GM sets what the rule set remembers about the party."""

    type: Literal["set_party"] = "set_party"
    state: dict[str, Any]
    """All of it. What is left out is as at the start."""


class Stock(Request):
    """Change the party's stock, or with neither key, read it."""

    type: Literal["stock"] = "stock"
    set: dict[Name, Amount] = Field(default_factory=dict)
    add: dict[Name, Annotated[float, Field(ge=-MOST, le=MOST), Numeric]] = Field(default_factory=dict)


class ItemRequest(Request):
    item: Name


class Get(ItemRequest):
    """Read an item."""

    type: Literal["get"] = "get"


class List(Request):
    """Read the world and all its items, archived ones aside."""

    type: Literal["list"] = "list"


class Quote(ItemRequest):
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


class Rolling(Request):
    """A request whose rolls the table may supply."""

    rolls: dict[Name, Given] = Field(default_factory=dict)
    natural: dict[Name, Natural] = Field(default_factory=dict)
    environment: Environment | None = None
    """Where it happens, if that is not the world's usual environment."""
    private: bool = False
    """Asks that a tabletop tell only the GM, as after a blind roll."""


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


class Hit(events.Hit, ItemRequest, Rolling):
    """Damage that reaches the item or, for armor, its wearer."""

    type: Literal["hit"] = "hit"


class Struck(events.Hit, Rolling):
    """Damage to a character or vehicle. It is a hit on each armor, shield and vehicle among `worn`."""

    type: Literal["struck"] = "struck"
    worn: Keys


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


class Act(events.Act, ItemRequest, Rolling):
    """Do one of the rule set's actions."""

    type: Literal["act"] = "act"
    revision: Count | None = None
    """The item's revision when the action was offered. At any other, it is a conflict."""


class Scavenge(events.Scavenge, ItemRequest, Rolling):
    """Give an item a believable starting condition."""

    type: Literal["scavenge"] = "scavenge"


class Advance(Rolling):
    """Move the world's clock, by `seconds` or `to` a tabletop's time."""

    type: Literal["advance"] = "advance"
    seconds: Annotated[Seconds, Field(ge=0)] | None = None
    to: Seconds | None = None
    """Only what lies past the highest time yet sent counts. The first sets that mark."""
    most_seconds: Seconds | None = None
    """A longer jump is a conflict, so that the GM can be asked."""
    skip: bool = False
    """Move the mark to `to`, and count nothing."""


class EndScene(Rolling):
    """A combat has ended, or the GM says that the scene has."""

    type: Literal["end_scene"] = "end_scene"


class Rest(events.Rest, Rolling):
    """A character has rested, or the whole party."""

    type: Literal["rest"] = "rest"
    owner_key: Name | None = None


class Undo(Request):
    """Take back an entry."""

    type: Literal["undo"] = "undo"
    target: Id
    cascade: bool = False
    """Also take back the later entries that depend on it. Without this, they are a conflict."""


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
    only_new: bool = False
    """The document may be out of date, so it only adds what is unknown."""
    scavenged: Grade | None = None
    """The starting condition of what is added."""


class Copy(ItemRequest):
    """The item was made from `source`, and starts with its state, secrets and history."""

    type: Literal["copy"] = "copy"
    source: Name
    owner: Name | None = None
    owner_key: Name | None = None
    scavenged: Grade | None = None
    """Its starting condition, if nothing has ever happened to the source."""


class Merge(ItemRequest):
    """`source` has joined the item's stack, which keeps the worse condition."""

    type: Literal["merge"] = "merge"
    source: Name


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

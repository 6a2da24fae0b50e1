"""The parts that replies are made of: items, rolls, facts and the world.

They are typed dictionaries and not models, since every shot builds several and none needs validating.
"""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, GetPydanticSchema, with_config
from typing_extensions import TypedDict  # pydantic refuses that of typing before Python 3.12.

from gearwear_adapters.roll20.mapping import SheetMapping
from gearwear_rules.dice import Face
from gearwear_rules.gear import Environment, Kind, Status
from gearwear_rules.model import Model
from gearwear_rules.party import Resource
from gearwear_rules.phrases import Phrase
from gearwear_rules.play import Tone
from gearwear_rules.view import View

Json = dict[str, Any]
"""An object whose keys belong to a rule set, or a JSON Schema."""
Amounts = dict[str, float]


def dump_of(model: type[Model]) -> GetPydanticSchema:
    """Marks a `Json` as the dump of a model, so that the schema describes it as one."""
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(model))


@with_config(ConfigDict(extra="forbid", use_attribute_docstrings=True))
class Shape(TypedDict):
    """An object with no keys but those that are declared."""


class ForgottenItem(Shape):
    """An item whose creation was undone."""

    item: str
    tracked: Literal[False]
    archived: Literal[True]


class Item(Shape):
    """What is known of any item. This is all of one that is untracked."""

    item: str
    """Its key."""
    revision: int
    name: str
    kind: Kind | None
    tracked: bool
    why: str
    owner: str | None
    owner_key: str | None
    quantity: int
    equipped: bool
    traits: Json
    aliases: list[str]
    environment: Environment | None
    party: bool
    imported: bool
    archived: bool
    identified: bool


class MeterReadings(Shape):
    """An item's running totals."""

    uses: int
    rounds: int
    odometer_km: float
    km_since_use: float


class TrackedItem(Item, View):
    """An item and its condition."""

    ruleset: str
    meters: MeterReadings


AnyItem = TrackedItem | Item | ForgottenItem


class Secrets(Shape):
    """What only a GM may see of some items."""

    secrets: dict[str, Json]
    """The hidden state, by item key."""


class NotedRoll(Shape):
    """A roll of the dice."""

    name: str
    dice: str
    faces: list[Face]
    result: int
    target: int | None
    typed: NotRequired[bool]
    """The table supplied it."""


class Roll(NotedRoll):
    """A roll that was made for an item."""

    item: str


class Fact(Shape):
    """A rule that fired for an item."""

    item: str
    rule: str
    text: str
    phrase: NotRequired[Phrase]
    """The text as data, unless it was a plain string."""
    tone: Tone


class Particulars(Shape, total=False):
    """What an item's history says of a change, besides its rolls and facts."""

    name: str | None
    owner: str | None
    status: Status | None
    label: str | None
    gauge: float | None
    rounds: int
    km: float
    damage: float
    action: str
    worker: str | None
    success: bool | None
    spent: Amounts
    gained: Amounts
    typed: Json
    source: str
    """The key of the item whose wear it took on."""


class HistoryRow(Particulars):
    """One line of an item's history."""

    entry: str
    cause: str
    undone: bool
    at: float
    clock: float
    rolls: list[Roll]
    facts: list[Fact]


class ChosenRules(Shape):
    """A preset, and all that differs from it."""

    preset: str
    options: Json


class WorldSummary(ChosenRules):
    """All that a world holds besides its items."""

    ruleset: str | None
    house_rules: dict[str, ChosenRules]
    supplies: Literal["tracked", "unlimited"]
    environment: Environment
    roll20_mapping: Annotated[Json, dump_of(SheetMapping)]
    clock: float
    stock: Amounts
    held: Amounts
    party: Json
    party_notes: list[str]


class StockLineInfo(Shape):
    """One thing that a rule set counts in the stock."""

    key: str
    label: str
    resource: Resource
    suggested: float


# This form, because `with` is a keyword.
ActionInfo = TypedDict(
    "ActionInfo", {"label": str, "description": str, "destructive": bool, "gm_only": bool, "with": Json}
)


class RuleSetInfo(Shape):
    """Enough of a rule set for an interface to build its forms."""

    id: str
    title: str
    summary: str
    check_dice: str | None
    service_action: str | None
    strip_action: str | None
    workplace: list[str]
    rolls: dict[str, str]
    presets: dict[str, Json]
    stock: list[StockLineInfo]
    actions: dict[str, ActionInfo]
    defaults: Json
    options: Json
    state: Json
    traits: Json
    by: Json

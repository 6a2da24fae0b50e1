"""A world: one campaign's cells, and what they mean."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from gearwear_rules import registry
from gearwear_rules.engine import AnyGear, Rules
from gearwear_rules.errors import UnavailableError
from gearwear_rules.gear import WEAPONS, Environment, Gear, Meters
from gearwear_rules.party import Party
from gearwear_rules.stack import Stack
from gearwear_rules.view import View, view
from gearwear_server.engine.cells import EMPTY, Cell, CellKind, ValueT, key_of
from gearwear_server.engine.index import Index
from gearwear_server.engine.item import Item
from gearwear_server.engine.records import (
    CLOCK,
    ITEM_KINDS,
    PARTY,
    PROFILE,
    SETTINGS,
    STOCK,
    Clock,
    HouseRules,
    Profile,
    Settings,
    Wear,
)
from gearwear_server.protocol.errors import NotFoundError
from gearwear_server.protocol.messages import Say

MOST_READ_ITEMS = 24
"""A fight uses a few items again and again. To keep all of them read would treble a world's memory."""


class Rulebook:
    """A world's settings, and the rules that they choose. Building those is too slow for every shot."""

    def __init__(self, stored: object) -> None:
        self.settings = SETTINGS.load(stored or {})

    @cached_property
    def rules(self) -> Rules:
        """The rules in force."""
        if self.settings.ruleset is None:
            raise UnavailableError(Say.no_rule_set())
        return self.rules_of(self.settings.ruleset)

    def rules_of(self, ruleset: str) -> Rules:
        """Any rule set, under this world's house rules for it."""
        house = self.settings.house_rules.get(ruleset, HouseRules())
        return registry.load(ruleset, house.options, house.preset)


class World:
    """Reads a campaign's cells as items, stock and settings."""

    def __init__(self, cells: dict[str, Cell], rulebook: Rulebook | None = None) -> None:
        self.cells = cells
        self.rulebook = rulebook or Rulebook(cells.get(SETTINGS.name(), EMPTY).value)
        self._index = Index(cells)
        self.read_items: dict[str, Item] = {}
        """The items that have been read since their cells last changed, by key."""

    # Cells.

    def cell(self, name: str) -> Cell:
        """The cell with this name, which is empty if it was never written."""
        return self.cells.get(name, EMPTY)

    def put(self, name: str, cell: Cell) -> None:
        """Replace a cell, or add it."""
        if self.cell(name) is EMPTY:
            self._index.add(name)
        self.cells[name] = cell
        if name == SETTINGS.name():
            self.rulebook = Rulebook(cell.value)
            self.read_items.clear()
        else:
            self.read_items.pop(key_of(name), None)

    def has(self, kind: CellKind[Any], key: str = "") -> bool:
        """Whether a cell has a value."""
        return self.cell(kind.name(key)).value is not None

    def get(self, kind: CellKind[ValueT], key: str = "") -> ValueT | None:
        """A cell's value, or None if it has none."""
        stored = self.cell(kind.name(key)).value
        return None if stored is None else kind.load(stored)

    def keys(self, kind: CellKind[Any], scope: str = "") -> list[str]:
        """The keys of an indexed kind's cells, including those that an undo has emptied."""
        return self._index.keys(kind.name(scope))

    # The world as a whole.

    @property
    def settings(self) -> Settings:
        """What `configure` has chosen. It is shared, so copy it before changing it."""
        return self.rulebook.settings

    @property
    def rules(self) -> Rules:
        """The rules in force. Raises if none has been chosen."""
        return self.rulebook.rules

    @property
    def clock(self) -> Clock:
        """The time in the game."""
        return self.get(CLOCK) or Clock()

    def stock(self) -> dict[str, float]:
        """The amount in each stock line of the present rule set."""
        return dict(_Stock(self))

    def party(self) -> Party:
        """The party's stock and state, for the rules."""
        is_unlimited = self.settings.supplies == "unlimited"
        return Party(_Stock(self), is_unlimited, self.get(PARTY, self.rules.id) or {})

    # Items.

    def items(self, place: str = "", *, archived: bool = False) -> list[str]:
        """The keys of the items at or inside `place`: those in play, or else the archived ones."""
        # It reads the plain data, since validating every profile would take ten times as long.
        stored = ((key, self.cell(PROFILE.name(key)).value) for key in self.keys(PROFILE, place))
        return [key for key, profile in stored if profile and profile["archived"] == archived]

    def knows(self, key: str) -> bool:
        """Whether there is such an item, archived or not."""
        return key in self.read_items or self.has(PROFILE, key)

    def tracks(self, key: str) -> bool:
        """Whether there is such an item, and it wears."""
        return self.knows(key) and self.profile(key).tracked

    def require(self, key: str) -> None:
        """Refuse the request unless there is such an item."""
        if not self.knows(key):
            raise NotFoundError(Say.no_such_item(key=key))

    def uncorrected(self, key: str) -> Profile:
        """An item's profile as its tabletop or file gave it."""
        self.require(key)
        return PROFILE.load(self.cell(PROFILE.name(key)).value)

    def item(self, key: str) -> Item:
        """An item's cells in typed form."""
        if key not in self.read_items:
            self.require(key)
            if len(self.read_items) >= MOST_READ_ITEMS:
                self.read_items.clear()
            self.read_items[key] = Item.read(*(self.cell(kind.name(key)) for kind in ITEM_KINDS))
        return self.read_items[key]

    def profile(self, key: str) -> Profile:
        """An item's profile, with the GM's corrections."""
        return self.item(key).profile

    def wear(self, key: str) -> Wear:
        """What play has done to an item."""
        return self.item(key).wear

    def revision(self, key: str) -> int:
        """A number that rises whenever an item's public view may have changed."""
        revision = self.cell(SETTINGS.name()).revision
        for kind in ITEM_KINDS:
            revision += self.cell(kind.name(key)).revision
        return revision

    def uses(self, key: str) -> int:
        """How often an item has been used."""
        return int(self.wear(key).meters.get("uses", 0))

    def is_in_hand(self, key: str) -> bool:
        """Whether an item is equipped. Game systems attack with unequipped weapons, so use counts as well."""
        profile = self.profile(key)
        return profile.equipped or (profile.kind in WEAPONS and self.uses(key) > profile.stowed_at)

    # Items as the rules see them.

    def gear(self, key: str, environment: Environment | None = None) -> AnyGear:
        """A tracked item, which must not be changed. Its own environment outranks the one given."""
        rules, item = self.rules, self.item(key)
        if not item.profile.tracked:
            raise UnavailableError(Say.untracked(name=item.profile.name))
        if item.gear and not environment:
            return item.gear
        gear = self.gear_from(key, rules, item.wear.states.get(rules.id), environment)
        gear.meters = Meters(**item.wear.meters)
        if not environment:
            item.gear = gear
        return gear

    def gear_from(
        self, key: str, rules: Rules, state: Mapping[str, Any] | None, environment: Environment | None = None
    ) -> AnyGear:
        """An item of a known kind as it would be in a stored state, or with none, when new."""
        profile = self.profile(key)
        assert profile.kind is not None
        gear = Gear(
            profile.name,
            profile.kind,
            rules.traits_model.model_validate(profile.traits),
            rules.state_model.model_validate(state or {}),
            environment=profile.environment or environment or self.settings.environment,
        )
        if state is None:
            rules.renew(gear)
        rules.refit(gear)
        return gear

    def stack(self, key: str, gear: AnyGear) -> Stack | None:
        """All the pieces of an item, given those in use. None if it is a single piece."""
        wear = self.wear(key)
        stored = wear.aside.get(self.rules.id, ())
        if not stored and max(wear.pieces, self.profile(key).quantity) <= 1:
            return None
        aside = [self.gear_from(key, self.rules, state).state for state in stored]
        return Stack(self.rules, gear, aside, wear.pieces)

    def to_mend(self, key: str) -> AnyGear:
        """What an action on an item applies to. In a stack, that is a piece that is set aside."""
        gear = self.gear(key)
        stack = self.stack(key, gear)
        return stack.to_mend() if stack else gear

    def view(self, key: str) -> View:
        """A tracked item's condition, as players may know it."""
        gear = self.gear(key)
        stack = self.stack(key, gear)
        if stack and stack.aside:
            return stack.describe(view(self.rules, gear), self.profile(key).quantity)
        return view(self.rules, gear)


class _Stock(Mapping[str, float]):
    """A world's stock. A line is looked up only when it is asked for, which a shot never does."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __getitem__(self, line: str) -> float:
        return self._world.get(STOCK, line) or 0

    def __iter__(self) -> Iterator[str]:
        return (line.key for line in self._world.rules.stock)

    def __len__(self) -> int:
        return len(self._world.rules.stock)

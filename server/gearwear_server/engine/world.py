"""One campaign, as read from its cells."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gearwear_rules import registry
from gearwear_rules.engine import AnyGear, Rules
from gearwear_rules.errors import UnavailableError
from gearwear_rules.gear import WEAPONS, Environment, Gear, Meters, Traits
from gearwear_rules.party import Party
from gearwear_rules.stack import Stack
from gearwear_rules.view import publicly, view
from gearwear_server.engine.index import INDEXED, Index
from gearwear_server.engine.records import (
    CLOCK,
    CORRECTION,
    EMPTY,
    PARTY,
    PROFILE,
    SETTINGS,
    STOCK,
    WEAR,
    Cell,
    Clock,
    HouseRules,
    Profile,
    Settings,
)
from gearwear_server.protocol.errors import NotFoundError

MOST_DESCRIBED = 24
"""A fight uses a few items again and again. To keep all of them at hand would treble a world's memory."""


class Rulebook:
    """A world's settings, and the rules that they choose. Building those is too slow for every shot."""

    def __init__(self, stored: Mapping[str, Any] | None) -> None:
        self.settings = Settings.model_validate(stored or {})

    @cached_property
    def rules(self) -> Rules:
        ruleset = self.settings.ruleset
        if ruleset is None:
            raise UnavailableError("This world has no rule set yet. Choose one first.")
        return self.rules_of(ruleset)

    def rules_of(self, ruleset: str) -> Rules:
        """Any rule set, under this world's house rules for it."""
        house = self.settings.house_rules.get(ruleset) or HouseRules.model_validate({})
        return registry.load(ruleset, house.options, house.preset)


@dataclass(slots=True)
class Played:
    """What this wear comes to under these rules. Its gear must not be changed."""

    wear: Cell
    rulebook: Rulebook
    gear: AnyGear
    appearance: dict[str, Any] | None
    """None until it is first shown."""

    def view(self) -> dict[str, Any]:
        return view(self.rulebook.rules, self.gear)


class Described:
    """An item's profile with the GM's corrections on top, in the forms that each shot needs."""

    def __init__(self, said: Cell, corrected: Cell) -> None:
        self.revision = said.revision + corrected.revision
        merged = dict(said.value)
        if corrected.value:
            merged |= {**corrected.value, "traits": {**merged["traits"], **corrected.value.get("traits", {})}}
        self.profile = Profile.model_validate(
            {**merged, "tracked": merged["tracked"] and merged["kind"] is not None}
        )
        self.played: Played | None = None
        self._traits: Traits | None = None

    def traits(self, model: type[Traits]) -> Traits:
        if type(self._traits) is not model:
            self._traits = model.model_validate(self.profile.traits)
        return self._traits


class _Stock(Mapping[str, float]):
    """Looked up only when asked for, which a shot never does."""

    def __init__(self, world: "World") -> None:
        self._world = world

    def __getitem__(self, line: str) -> float:
        return self._world.cell(STOCK + line).value or 0

    def __iter__(self) -> Iterator[str]:
        return (line.key for line in self._world.rules.stock)

    def __len__(self) -> int:
        return len(self._world.rules.stock)


class World:
    def __init__(self, cells: dict[str, Cell]) -> None:
        self.cells = cells
        self.descriptions: dict[str, Described] = {}
        self._index = Index(cells)
        self.rulebook = Rulebook(cells.get(SETTINGS, EMPTY).value)

    def cell(self, name: str) -> Cell:
        return self.cells.get(name, EMPTY)

    def put(self, name: str, cell: Cell) -> None:
        if name.startswith((PROFILE, CORRECTION)):
            self.descriptions.pop(name.partition(":")[2], None)
        if name.startswith(INDEXED) and self.cell(name) is EMPTY:
            self._index.add(name)
        self.cells[name] = cell

    def names(self, group: str) -> Iterable[str]:
        return self._index.names(group)

    @property
    def settings(self) -> Settings:
        return self.rulebook.settings

    @property
    def rules(self) -> Rules:
        return self.rulebook.rules

    @property
    def clock(self) -> Clock:
        return Clock.model_validate(self.cell(CLOCK).value or {})

    def stock(self) -> dict[str, float]:
        return dict(_Stock(self))

    def held(self) -> dict[str, float]:
        """Every line that has ever been stocked, under any rule set."""
        lines = ((name, self.cell(name).value) for name in self.names(STOCK))
        return {name.removeprefix(STOCK): amount for name, amount in lines if amount is not None}

    def party(self) -> Party:
        unlimited = self.settings.supplies == "unlimited"
        return Party(_Stock(self), unlimited, self.cell(PARTY + self.rules.id).value or {})

    def items(self, place: str = "") -> list[str]:
        """The key of every item that is not archived, or of those at or inside `place`."""
        profiles = ((name, self.cell(name).value) for name in self.names(PROFILE + place))
        return [name.removeprefix(PROFILE) for name, value in profiles if value and not value["archived"]]

    def archived(self, place: str) -> list[str]:
        """The key of every archived item at or inside `place`."""
        profiles = ((name, self.cell(name).value) for name in self.names(PROFILE + place))
        return [name.removeprefix(PROFILE) for name, value in profiles if value and value["archived"]]

    def knows(self, key: str) -> bool:
        return key in self.descriptions or self.cell(PROFILE + key).value is not None

    def tracks(self, key: str) -> bool:
        return self.knows(key) and self.described(key).profile.tracked

    def profile(self, key: str) -> Profile:
        return self.described(key).profile

    def described(self, key: str) -> Described:
        if known := self.descriptions.get(key):
            return known
        said, corrected = self.cell(PROFILE + key), self.cell(CORRECTION + key)
        if said.value is None:
            raise NotFoundError(f"This world has no item {key!r}.")
        if len(self.descriptions) >= MOST_DESCRIBED:
            self.descriptions.clear()
        known = self.descriptions[key] = Described(said, corrected)
        return known

    def revision(self, key: str) -> int:
        return self.cell(SETTINGS).revision + self.described(key).revision + self.cell(WEAR + key).revision

    def uses(self, key: str) -> int:
        wear = self.cell(WEAR + key).value
        return int(wear["meters"].get("uses", 0)) if wear else 0

    def is_in_hand(self, key: str) -> bool:
        """Whether it is equipped. Game systems attack with unequipped weapons too, so use counts as well."""
        profile = self.profile(key)
        return profile.equipped or (profile.kind in WEAPONS and self.uses(key) > profile.stowed_at)

    def soundness(self, key: str) -> tuple[bool, float]:
        """Sorts the worse before the better, as far as players know."""
        gear = publicly(self.gear(key))
        return not self.rules.unusable(gear), self.rules.look(gear).gauge

    def played(self, key: str) -> Played | None:
        """The item as play last left it, if that still holds."""
        last = self.described(key).played
        holds = last and last.wear is self.cell(WEAR + key) and last.rulebook is self.rulebook
        return last if holds else None

    def gear(self, key: str, environment: Environment | None = None) -> AnyGear:
        """A tracked item, for the rules. Its own environment outranks the one given."""
        rules, profile = self.rules, self.profile(key)
        if not profile.tracked:
            raise UnavailableError(f"The {profile.name} is not tracked.")
        wear = self.cell(WEAR + key).value or {"states": {}, "meters": {}}
        gear = self.gear_from(key, rules, wear["states"].get(rules.id), environment)
        gear.meters = Meters(**wear["meters"])
        return gear

    def gear_from(
        self, key: str, rules: Rules, state: Mapping[str, Any] | None, environment: Environment | None = None
    ) -> AnyGear:
        """An item of a known kind as it would be in a stored state, or with none, when new."""
        described = self.described(key)
        profile = described.profile
        assert profile.kind is not None
        gear = Gear(
            profile.name,
            profile.kind,
            described.traits(rules.traits_model),
            rules.state_model.model_validate(state or {}),
            environment=profile.environment or environment or self.settings.environment,
        )
        if state is None:
            rules.renew(gear)
        rules.refit(gear)
        return gear

    def stack(self, key: str, gear: AnyGear) -> Stack | None:
        """All the pieces of an item, given those in use. None if it is a single piece."""
        wear = self.cell(WEAR + key).value or {}
        if "pieces" not in wear and self.profile(key).quantity <= 1:
            return None
        stored = wear.get("aside", {}).get(self.rules.id, ())
        aside = [self.gear_from(key, self.rules, state).state for state in stored]
        return Stack(self.rules, gear, aside, wear.get("pieces", 1))

    def to_mend(self, key: str) -> AnyGear:
        """What an action on the item applies to. In a stack, that is a piece that is set aside."""
        gear = self.gear(key)
        stack = self.stack(key, gear)
        return stack.to_mend() if stack else gear

    def view(self, key: str, gear: AnyGear) -> dict[str, Any]:
        """The fields of a tracked item's `View`, given its gear."""
        last = self.played(key)
        seen = last.view() if last else view(self.rules, gear)
        stack = self.stack(key, gear)
        return stack.describe(seen, self.profile(key).quantity) if stack and stack.aside else seen

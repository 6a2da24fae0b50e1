"""One campaign, as read from its cells."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from gearwear_rules import registry
from gearwear_rules.engine import AnyGear, Rules
from gearwear_rules.errors import UnavailableError
from gearwear_rules.gear import Environment, Gear, Meters
from gearwear_rules.party import Party
from gearwear_server.errors import NotFoundError
from gearwear_server.index import Index
from gearwear_server.records import (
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


class Rulebook:
    """A world's settings, and the rules that they choose. Building those is too slow for every shot."""

    def __init__(self, stored: Mapping[str, Any] | None) -> None:
        self.settings = Settings.model_validate(stored or {})

    @cached_property
    def rules(self) -> Rules:
        ruleset = self.settings.ruleset
        if ruleset is None:
            raise UnavailableError("This world has no rule set yet. Choose one first.")
        house = self.settings.house_rules.get(ruleset) or HouseRules.model_validate({})
        return registry.load(ruleset, house.options, house.preset)


class World:
    def __init__(self, cells: dict[str, Cell]) -> None:
        self.cells = cells
        self._index = Index(cells)
        self.rulebook = Rulebook(cells.get(SETTINGS, EMPTY).value)

    def cell(self, name: str) -> Cell:
        return self.cells.get(name, EMPTY)

    def put(self, name: str, cell: Cell) -> None:
        if self.cell(name) is EMPTY:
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
        return {line.key: self.cell(STOCK + line.key).value or 0 for line in self.rules.stock}

    def held(self) -> dict[str, float]:
        """Every line that has ever been stocked, under any rule set."""
        lines = ((name, self.cell(name).value) for name in self.names(STOCK))
        return {name.removeprefix(STOCK): amount for name, amount in lines if amount is not None}

    def party(self) -> Party:
        unlimited = self.settings.supplies == "unlimited"
        return Party(self.stock(), unlimited, self.cell(PARTY + self.rules.id).value or {})

    def items(self, place: str = "") -> list[str]:
        """The key of every item that is not archived, or of those at or inside `place`."""
        profiles = ((name, self.cell(name).value) for name in self.names(PROFILE + place))
        return [name.removeprefix(PROFILE) for name, value in profiles if value and not value["archived"]]

    def knows(self, key: str) -> bool:
        return self.cell(PROFILE + key).value is not None

    def tracks(self, key: str) -> bool:
        return self.knows(key) and self.profile(key).tracked

    def profile(self, key: str) -> Profile:
        """What the tabletop says of an item, with the GM's corrections on top."""
        said = self.cell(PROFILE + key).value
        if said is None:
            raise NotFoundError(f"This world has no item {key!r}.")
        if corrected := self.cell(CORRECTION + key).value:
            said = {**said, **corrected, "traits": {**said["traits"], **corrected.get("traits", {})}}
        return Profile.model_validate({**said, "tracked": said["tracked"] and said["kind"] is not None})

    def revision(self, key: str) -> int:
        return sum(
            self.cell(name).revision for name in (SETTINGS, PROFILE + key, CORRECTION + key, WEAR + key)
        )

    def gear(self, key: str, environment: Environment | None = None) -> AnyGear:
        """A tracked item, for the rules. Its own environment outranks the one given."""
        rules, profile = self.rules, self.profile(key)
        if profile.kind is None or not profile.tracked:
            raise UnavailableError(f"The {profile.name} is not tracked.")
        wear = self.cell(WEAR + key).value or {"states": {}, "meters": {}}
        state = wear["states"].get(rules.id)
        gear = Gear(
            profile.name,
            profile.kind,
            rules.traits_model.model_validate(profile.traits),
            rules.state_model.model_validate(state or {}),
            Meters(**wear["meters"]),
            profile.environment or environment or self.settings.environment,
        )
        if state is None:
            rules.renew(gear)
        rules.refit(gear)
        return gear

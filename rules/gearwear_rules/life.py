"""How long an item lasts, found by playing the rule code itself over every outcome.

It ends when it is broken or destroyed. Jams are cleared, and nothing is repaired.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field

from gearwear_rules.chain import Chain, TooLongError
from gearwear_rules.chance import Chance, every_outcome
from gearwear_rules.engine import WELL_STOCKED, AnyGear, Outcome, Rules
from gearwear_rules.errors import InvalidError, UnavailableError
from gearwear_rules.events import Hit
from gearwear_rules.messages import Core
from gearwear_rules.model import Amount, Model, Numeric
from gearwear_rules.play import Play
from gearwear_rules.ruleset import Usage
from gearwear_rules.validation import validate
from gearwear_rules.view import publicly

CURVE_POINTS = 120
CURVE_ENDS_AT = 0.005
"""The curve stops when no more than this share has yet to break."""

_LONGEST_CURVE = 15_000
"""The most points in a curve. Past the median, the rest of a longer curve is not worth the wait."""

_Distribution = Mapping[str | None, float]
"""The chance of each state, as JSON. None is the end of the item's life."""
_Step = Callable[[str], _Distribution]


class Routine(Model):
    """What an item goes through each day."""

    rounds: Annotated[int, Field(ge=0, le=10_000), Numeric] = 0
    """Attacks or checks, of one round each."""
    km: Annotated[int, Field(ge=0, le=10_000), Numeric] = 0
    off_road: bool = False
    hours: Annotated[float, Field(ge=0, le=24), Numeric] = 0
    """How long a device or tool runs."""
    maintained: bool = False
    """It is serviced on each day that ends with service due."""


class Life(Model):
    """How long an item lasts, in uses, hits or days."""

    unit: Literal["uses", "hits", "days"]
    mean: float | None
    """None if it may never end."""
    median: int | None
    """None if at least half never end."""
    survival: list[tuple[int, float]]
    """The share that still works after so many."""

    def report(self) -> dict[str, Any]:
        """The figures as a reply gives them, with the unit in their keys."""
        figures = {f"mean_{self.unit}": self.mean, f"median_{self.unit}": self.median}
        return {"unit": self.unit, **figures, "survival": self.survival}


def life(
    rules: Rules,
    gear: AnyGear,
    *,
    by: Mapping[str, Any] | None = None,
    routine: Routine | None = None,
    damage: Amount | None = None,
) -> Life:
    """Work out how long an item lasts: in uses, in days of a `routine`, or in piercing hits of `damage`."""
    if routine and damage is not None:
        raise InvalidError(Core.routine_and_damage())
    steps = _Steps(rules, gear, validate(rules.worker_model, by or {}, "by"))
    unit: Literal["uses", "hits", "days"] = "uses"
    if routine:
        unit = "days"
    elif damage is not None:
        unit = "hits"
    start = steps.node(replace(gear, state=gear.state.model_copy(deep=True)))
    if start is None:
        return Life(unit=unit, mean=0, median=0, survival=[(0, 0)])
    if routine:
        chain = Chain((start, 0.0), steps.day(routine))
    elif damage is None:
        chain = Chain(start, steps.lone_use())
    else:
        chain = Chain(start, steps.hit(Hit(damage=damage, damage_types=["piercing"], by={})))
    if (mean := chain.mean()) is not None:
        mean = round(mean, 6)
    curve = _curve(chain)
    median = next((count for count, share in curve if share <= 0.5 + 1e-12), None)
    return Life(unit=unit, mean=mean, median=median, survival=_thinned(curve))


class _Steps:
    """Rule code as steps of a chain. Each is played once from each state."""

    def __init__(self, rules: Rules, gear: AnyGear, by: Any) -> None:
        self._rules = rules
        self._gear = gear
        self._by = by

    def node(self, gear: AnyGear) -> str | None:
        """The node for an item once any jam is cleared: its state as JSON, or None if it is broken."""
        self._rules.unjam(gear)
        return None if self._rules.unusable(gear) else str(gear.state.model_dump_json())

    def use(self, usage: Usage) -> _Step:
        """The step of one use."""
        return self._step(lambda play: self._rules.use(play, self._by, usage))

    def lone_use(self) -> _Step:
        """The step of one use in a scene of its own.

        In one long scene, a limit on wear would stop all wear.
        """
        use, end_scene = self.use(Usage(rounds=1)), self._step(self._rules.end_scene)
        return lambda state: _then(use(state), end_scene)

    def hit(self, hit: Hit) -> _Step:
        """The step of one hit."""
        return self._step(lambda play: self._rules.hit(play, self._by, hit))

    def day(
        self, routine: Routine
    ) -> Callable[[tuple[str, float]], Mapping[tuple[str, float] | None, float]]:
        """The step of one day. Its node is the item's state and the distance carried over to the next use."""
        rules = self._rules
        if routine.km and self._gear.kind != "vehicle":
            raise InvalidError(Core.only_vehicles_drive())
        rounds = routine.rounds or int(routine.hours > 0)  # Running at all is a use.
        work = Usage(routine.rounds, routine.hours, routine.km, routine.off_road)
        tested_km = routine.km if rules.tests_driving(routine.off_road) else 0
        fire = _repeated(self.use(Usage(rounds=1)))
        drive = _repeated(self.use(Usage(off_road=routine.off_road)))

        def end_day(play: Outcome) -> None:
            if rounds or routine.km:
                rules.count(play, work)
            rules.pass_days(play, 1)
            rules.end_scene(play)
            if routine.maintained:
                self._service(play)

        evening = self._step(end_day)

        @cache
        def whole(state: str, tests: int) -> _Distribution:
            return _then(_then(fire(state, rounds), lambda fired: drive(fired, tests)), evening)

        def step(morning: tuple[str, float]) -> Mapping[tuple[str, float] | None, float]:
            tests, carried = divmod(morning[1] + tested_km, rules.options.km_per_use)
            after: dict[tuple[str, float] | None, float] = {}
            for state, chance in whole(morning[0], int(tests)).items():
                node = (state, round(carried, 6)) if state else None
                after[node] = chance
            return after

        return step

    def _service(self, play: Outcome) -> None:
        rules = self._rules
        meter = rules.look(publicly(play.gear)).meter
        if rules.service_action and meter and meter.due and not rules.unusable(play.gear):
            action = rules.actions[rules.service_action]
            with suppress(UnavailableError):  # A worker who may not try leaves it due.
                action.run(rules, play, self._by, action.parameters())

    def _step(self, happen: Callable[[Outcome], None]) -> _Step:
        @cache
        def step(state: str) -> _Distribution:
            def run(chance: Chance) -> str | None:
                gear = replace(self._gear, state=self._rules.state_model.model_validate_json(state))
                happen(Play(gear, chance, WELL_STOCKED))
                return self.node(gear)

            distribution: dict[str | None, float] = defaultdict(float)
            for chance, after in every_outcome(run):
                if chance:
                    distribution[after] += chance
            return distribution

        return step


def _then(distribution: _Distribution, step: _Step) -> _Distribution:
    after: dict[str | None, float] = defaultdict(float)
    for state, share in distribution.items():
        if state is None:
            after[None] += share
            continue
        for following, chance in step(state).items():
            after[following] += share * chance
    return after


def _repeated(step: _Step) -> Callable[[str, int], _Distribution]:
    """A step taken many times. It is worked out by halves, so a thousand rounds take ten rounds of work."""

    @cache
    def repeat(state: str, times: int) -> _Distribution:
        if not times or step(state).keys() == {state}:
            return {state: 1.0}
        if times == 1:
            return step(state)
        return _then(repeat(state, times // 2), lambda middle: repeat(middle, times - times // 2))

    return repeat


def _curve(chain: Chain) -> list[tuple[int, float]]:
    curve = [(0, 1.0)]
    try:
        for count, share, can_end in chain.survival():
            curve.append((count, share))
            if can_end < CURVE_ENDS_AT and not share - can_end < 0.5 < share:
                break
            if share < 0.5 and len(curve) > _LONGEST_CURVE:
                break
    except TooLongError:
        if curve[-1][1] > 0.5:  # Past the median, a shorter curve will do.
            raise
    return curve


def _thinned(curve: list[tuple[int, float]]) -> list[tuple[int, float]]:
    """The curve cut down to `CURVE_POINTS`, by keeping the last point of each equal stretch."""
    last = max(1, curve[-1][0])
    kept = {-(-count * CURVE_POINTS // last): (count, share) for count, share in curve}
    return [(count, round(share, 6)) for count, share in kept.values()]

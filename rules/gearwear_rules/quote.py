"""What an action would take and what might come of it, found by playing every outcome."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import Field

from gearwear_rules.chance import every_outcome
from gearwear_rules.engine import WELL_STOCKED, AnyGear, Outcome, Rules, find_action, resolve
from gearwear_rules.errors import UnavailableError, UnusableError
from gearwear_rules.events import Act
from gearwear_rules.model import Model
from gearwear_rules.party import Party
from gearwear_rules.phrases import Worded
from gearwear_rules.play import Rolled, ShortageError
from gearwear_rules.view import publicly

Outcomes = Sequence[tuple[float, Outcome]]


class Check(Model):
    """A roll that the action calls for."""

    name: str
    dice: str
    count: int
    tabletop: str | None
    """The tabletop roll that can stand in for it."""
    target: int | None


class Shortage(Model):
    """The stock line that cannot cover an action, and by how much."""

    line: str
    label: str
    missing: float


class Quote(Model):
    """Whether an action can be done, what it would cost, and its chances."""

    action: str
    available: bool
    why_not: Worded | None = None
    shortage: Shortage | None = None
    """Set when the stock is all that stands in the way. The figures then assume a full stock."""
    advice: str | None = None
    asks: list[str] = Field(default_factory=list)
    """The keys of `with` that matter for this item."""
    rolls: list[Check] = Field(default_factory=list)
    """The open rolls that may be needed, in order."""
    success: float | None = None
    """The chance of success; None when nothing is attempted."""
    harm: float = 0
    """The chance that the item or its worker ends up worse off."""
    spent: dict[str, float] = Field(default_factory=dict)
    """The mean cost of a success."""
    gained: dict[str, float] = Field(default_factory=dict)
    """The mean proceeds of a success."""
    expected: dict[str, float] = Field(default_factory=dict)
    """The mean cost of one try, however it goes."""


def outcomes(rules: Rules, gear: AnyGear, act: Act, party: Party) -> Outcomes:
    """Every way that `act` can go, as far as players know."""
    gear = publicly(gear)
    return list(every_outcome(lambda chance: resolve(rules, gear, act, chance, party)))


def quote(rules: Rules, gear: AnyGear, act: Act, party: Party = WELL_STOCKED) -> Quote:
    """Quote an action without doing it. Like the players, it does not know the item's secrets."""
    find_action(rules, act.action)
    asks = rules.asks(publicly(gear), act.action)
    try:
        ways = outcomes(rules, gear, act, party)
    except ShortageError as short:
        stocked = quote(rules, gear, act, Party(state=party.state))
        if stocked.available:
            stocked.available, stocked.why_not = False, short.reason
            stocked.shortage = Shortage(line=short.line.key, label=short.line.label, missing=short.missing)
        return stocked
    except (UnavailableError, UnusableError) as refusal:
        return Quote(action=act.action, available=False, why_not=refusal.reason, asks=asks)

    successes = [(chance, play) for chance, play in ways if play.success]
    success = None
    if any(play.success is not None for _, play in ways):
        success = _tidy(sum(chance for chance, _ in successes))
    return Quote(
        action=act.action,
        available=True,
        advice=rules.advice(publicly(gear), act.action),
        asks=asks,
        rolls=_open_rolls(ways),
        success=success,
        harm=_tidy(sum(chance for chance, play in ways if any(f.tone == "harm" for f in play.facts))),
        spent=_mean([(chance, play.cost()) for chance, play in successes or ways]),
        gained=_mean([(chance, play.proceeds()) for chance, play in successes or ways]),
        expected=_mean([(chance, play.cost()) for chance, play in ways]),
    )


def _open_rolls(ways: Outcomes) -> list[Check]:
    first: dict[str, Rolled] = {}
    for _, play in ways:
        for roll in play.rolls:
            if not roll.secret and first.setdefault(roll.name, roll).target != roll.target:
                first[roll.name] = replace(roll, target=None)  # It depends on an earlier roll.
    return [
        Check(name=name, dice=r.dice.notation, count=r.dice.count, tabletop=r.dice.tabletop, target=r.target)
        for name, r in first.items()
    ]


def _mean(weighted: Sequence[tuple[float, Mapping[str, float]]]) -> dict[str, float]:
    whole = sum(chance for chance, _ in weighted)
    totals: dict[str, float] = {}
    for chance, amounts in weighted:
        for key, amount in amounts.items():
            totals[key] = totals.get(key, 0) + chance * amount
    return {key: _tidy(total / whole) for key, total in totals.items()}


def _tidy(value: float) -> float:
    """Drop the noise of summing floats, so that a sure thing reads exactly 1."""
    return round(value, 9)

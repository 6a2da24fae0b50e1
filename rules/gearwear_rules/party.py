"""What the party has in common: one stock, and whatever a rule set remembers about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Resource = Literal["parts", "supplies", "money"]


@dataclass(frozen=True)
class StockLine:
    """One thing that a rule set counts in the stock."""

    key: str
    label: str
    resource: Resource
    suggested: float
    """A starting amount that set-up proposes."""


@dataclass(frozen=True, slots=True)
class Party:
    """The stock and the state that the whole party shares, as rule code sees them."""

    stock: Mapping[str, float] = field(default_factory=dict)
    unlimited: bool = True
    """Costs are reported, but the stock neither changes nor refuses."""
    state: Mapping[str, Any] = field(default_factory=dict)
    """The rule set's `PartyState`, as data."""

"""What a downtime plan is made of."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from gearwear_rules.engine import AnyGear, Rules
from gearwear_rules.events import Act, Mapped
from gearwear_rules.model import Count, Model, Name, Numeric
from gearwear_rules.phrases import Worded

MOST_TRIES = 20


class DowntimeWorker(Model):
    """Someone who works in this downtime, and the hours that they have."""

    name: Name
    hours: Annotated[float, Field(ge=0, le=100_000), Numeric]
    by: Mapped


class Job(Model):
    """One action on one item, tried for as long as the item calls for it."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    item: Name
    worker: Count
    """Their place in the list of workers."""
    action: Name
    with_: Annotated[dict[str, Any], Field(alias="with", default_factory=dict)]
    tries: Annotated[int, Field(ge=1, le=MOST_TRIES), Numeric] = 1
    insist: bool = False
    """Make the first try even if the item does not call for it, as when it is to be stripped."""
    if_time: bool = False
    """It is not expected to fit, and is there in case the other jobs go well."""

    def act(self, worker: DowntimeWorker) -> Act:
        """The event of one try by this worker."""
        return Act(action=self.action, by={**worker.by, "name": worker.name}, with_=self.with_)

    def goes_on(self, remedies: set[str], tried: int) -> bool:
        """Whether to make another try, given the actions that the item now calls for and the tries so far."""
        return self.action in remedies or (self.insist and not tried)


class Forecast(Job):
    """A job, and what it may come to if the hours and the stock last."""

    success: float
    """The chance that a try succeeds."""
    harm: float
    hours: float
    spent: dict[str, float]
    """By stock line. Like the hours, these are means."""
    gained: dict[str, float]
    why_not: Worded | None


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """An item as players know it, and how much the party cares for it."""

    key: str
    gear: AnyGear
    weight: float = 1


def worth(rules: Rules, gear: AnyGear) -> float:
    """What an item is worth to a plan, from 0 to 1.

    Working at all is most of it, so a broken gun is seen to before a scuffed one.
    """
    status = rules.unusable(gear)
    if status in ("broken", "destroyed"):
        return {"broken": 0.05, "destroyed": 0}[status]
    look = rules.look(gear)
    is_due = bool(look.meter and look.meter.due)
    return 0.6 + 0.4 * min(1, max(0, look.gauge)) - 0.15 * is_due - 0.3 * (status == "jammed")

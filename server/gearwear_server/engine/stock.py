"""The party's stock, and what work costs."""

from gearwear_rules.engine import Outcome
from gearwear_rules.errors import UnavailableError
from gearwear_rules.model import MOST
from gearwear_server.engine.change import Change
from gearwear_server.engine.draft import Draft
from gearwear_server.engine.records import STOCK
from gearwear_server.protocol.messages import Say


def set_amount(world: Draft, line: str, amount: float) -> None:
    """Say how much a stock line holds."""
    world.update(STOCK, line, _tidy(amount))


def add(world: Draft, line: str, amount: float) -> None:
    """Add to a stock line, or with a negative amount, take from it."""
    held = _tidy((world.get(STOCK, line) or 0) + amount)
    if not 0 <= held <= MOST:
        raise UnavailableError(Say.stock_out_of_range(amount=held, line=line))
    if amount:
        world.set(STOCK, line, held)


def pay(change: Change, key: str, outcome: Outcome) -> None:
    """Count the cost and proceeds of work on an item: in its history, in the reply and in the stock."""
    for totals in (change.note(key), change.report):
        totals["spent"] = _sum(totals.get("spent", {}), outcome.cost())
        totals["gained"] = _sum(totals.get("gained", {}), outcome.proceeds())
    if change.world.settings.supplies == "tracked":
        for line in outcome.spent | outcome.gained:
            add(change.world, line.key, outcome.gained.get(line, 0) - outcome.spent.get(line, 0))


def _sum(earlier: dict[str, float], amounts: dict[str, float]) -> dict[str, float]:
    return {name: earlier.get(name, 0) + amount for name, amount in amounts.items()}


def _tidy(amount: float) -> float:
    """An amount without the noise of summing floats, and as an integer if it is whole."""
    amount = round(amount, 6)
    return int(amount) if amount == int(amount) else amount

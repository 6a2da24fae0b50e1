"""The `by` and `with` of Strands 40k's actions."""

from gearwear_rules.model import Model, Modifier, Name
from gearwear_rules.ruleset import Worker
from gearwear_rules.sets.strands40k.options import Consequences, Points, Quality


class Character(Worker):
    """Whoever pays for an item or works on it."""

    skill: Modifier | None = None
    """The rating that repairs and crafts."""
    wealth: Modifier | None = None
    """The rating that pays, and sets the size of the Status track."""


class Job(Model):
    """The parameters of any work that can cause Status stress."""

    consequences: Consequences = ()
    """The Consequences to take rather than be Taken Out, each by the stress it absorbs, such as 2, 4."""


class Order(Job):
    """The parameters of work that ends in a new item."""

    quality: Quality | None = None
    """The Quality wanted. By default, the item's own."""


class Purchase(Order):
    """The parameters of obtaining an item."""

    speed: Points | None = None
    """The most Shifts to spend on getting it sooner. By default, all."""


class Commission(Order):
    """The parameters of crafting an item."""

    facility: bool = False
    """Working in a good facility."""
    client: Name | None = None
    """Who pays for the materials, if not the maker."""
    client_wealth: Modifier | None = None
    """The client's Wealth."""
    client_consequences: Consequences = ()
    """The Consequences that the client will take rather than be Taken Out."""

    def has_client(self, maker: Character) -> bool:
        """Whether someone other than the maker pays for the materials."""
        if self.client:
            return self.client != maker.name
        return self.client_wealth is not None


class Correction(Model):
    """The values to which the GM sets a Status track."""

    stress: Points = 0
    """How many boxes are marked."""
    consequences: Consequences = ()
    """The Consequences that count as taken, each by the stress it absorbs."""

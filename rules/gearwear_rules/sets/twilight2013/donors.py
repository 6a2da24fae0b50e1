"""Which of the party's parts were cannibalized, and from what.

They are counted in the stock like any others. This ledger only remembers where some came from.
"""

from pydantic import Field

from gearwear_rules.errors import UnavailableError
from gearwear_rules.gear import Kind, Size, Variety
from gearwear_rules.model import Count, Model
from gearwear_rules.sets.twilight2013.gear import PARTS, Item, ItemPlay
from gearwear_rules.sets.twilight2013.messages import Say


class Donor(Model):
    """An item that was cannibalized, and how many of its parts are left."""

    name: str
    kind: Kind
    variety: Variety | None = None
    size: Size | None = None
    parts: Count

    def is_called(self, name: str) -> bool:
        """Whether it has this name, in any letter case."""
        return self.name.casefold() == name.casefold()

    def could_match(self, gear: Item) -> bool:
        """Whether its parts may fit an item.

        Ruling: the table says what is identical, unless what is known of the two items differs.
        """
        pairs = (self.variety, gear.traits.variety), (self.size, gear.traits.size)
        return self.kind == gear.kind and all(None in pair or pair[0] == pair[1] for pair in pairs)


class TwilightParty(Model):
    """The party's state: the ledger of cannibalized parts."""

    donors: list[Donor] = Field(default_factory=list)
    """The oldest first."""

    def take(self, parts: int, among: list[Donor]) -> None:
        """Strike parts off the ledger, from these donors in turn."""
        for donor in among:
            taken = min(parts, donor.parts)
            donor.parts -= taken
            parts -= taken
        self.donors = [donor for donor in self.donors if donor.parts]


def add_parts(play: ItemPlay, parts: int) -> None:
    """Add parts to the stock, and remember that they came from this item."""
    gear = play.gear
    _forget_what_is_gone(play)
    play.gain(PARTS, parts)
    play.shared(TwilightParty).donors.append(
        Donor(name=gear.name, kind=gear.kind, variety=gear.traits.variety, size=gear.traits.size, parts=parts)
    )


def spend(play: ItemPlay, parts: int) -> None:
    """Spend parts, a donor's only when the others run out."""
    play.spend(PARTS, parts)
    _forget_what_is_gone(play)


def claim(play: ItemPlay, parts: int, name: str | None) -> None:
    """Strike off cannibalized parts that fit the item, or refuse. They are still to be spent."""
    gear = play.gear
    _forget_what_is_gone(play)
    party = play.shared(TwilightParty)
    fitting = [donor for donor in party.donors if donor.could_match(gear)]
    chosen = [donor for donor in fitting if name is None or donor.is_called(name)]
    if name and fitting and not chosen:
        names = list(dict.fromkeys(donor.name for donor in fitting))
        raise UnavailableError(Say.no_such_donor(donor=name, donors=names))
    held = sum(donor.parts for donor in chosen)
    if held < parts:
        play.require(held, Say.no_parts(parts=Say.parts(count=parts), item=gear.name))
        raise UnavailableError(Say.few_parts(parts=Say.parts(count=parts), item=gear.name, held=held))
    party.take(parts, among=sorted(chosen, key=lambda donor: not donor.is_called(gear.name)))


def _forget_what_is_gone(play: ItemPlay) -> None:
    """Strike off the oldest donors' parts, until the ledger lists no more than the stock holds."""
    if play.party.state:
        party = play.shared(TwilightParty)
        listed = sum(donor.parts for donor in party.donors)
        party.take(listed - int(min(listed, play.held(PARTS))), among=party.donors)

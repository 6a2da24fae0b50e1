"""Where a character sheet that Gearwear does not know keeps its gear."""

from typing import Annotated

from pydantic import Field

from gearwear_rules.model import Model

_Attribute = Annotated[str, Field(max_length=100)]


class SheetMapping(Model):
    """The sections and fields in which a sheet keeps its gear, as the GM has named them."""

    section: _Attribute = ""
    """The repeating sections that hold gear, such as weapons, with commas between several."""
    name: _Attribute = "name"
    """The field of a row that holds its name."""
    kind: _Attribute = ""
    """The field that says what it is. If blank, its name decides."""
    quantity: _Attribute = ""
    equipped: _Attribute = ""
    weight: _Attribute = ""
    price: _Attribute = ""

    @property
    def sections(self) -> list[str]:
        """The names of the sections, in lower case and without "repeating_"."""
        names = (name.strip().lower().removeprefix("repeating_") for name in self.section.split(","))
        return list(dict.fromkeys(filter(None, names)))

    def field(self, what: str) -> str:
        """A mapped field's name, in lower case and without the attr_ that a sheet's source adds."""
        return str(getattr(self, what)).strip().lower().removeprefix("attr_")

"""Where a character sheet that Gearwear does not know keeps its gear."""

from typing import Annotated

from pydantic import Field

from gearwear_rules.model import Model

_Attribute = Annotated[str, Field(max_length=100)]


class SheetMapping(Model):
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
        names = (name.strip().lower().removeprefix("repeating_") for name in self.section.split(","))
        return list(dict.fromkeys(filter(None, names)))

    def field(self, what: str) -> str:
        """As attributes are compared. A sheet's source puts attr_ before each name."""
        return str(getattr(self, what)).strip().lower().removeprefix("attr_")

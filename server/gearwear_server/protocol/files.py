"""Requests about exported characters."""

from typing import Annotated, Literal

from pydantic import Field

from gearwear_adapters.found import Found
from gearwear_rules.events import Grade
from gearwear_rules.gear import Kind
from gearwear_rules.model import Name
from gearwear_server.protocol.base import Request


class Inspect(Request):
    """Find the gear in an exported file, changing nothing."""

    type: Literal["inspect"] = "inspect"
    base64: str
    """The file's bytes."""


class Import(Request):
    """Add or update what `inspect` found, keeping the wear of what is known."""

    type: Literal["import"] = "import"
    found: Annotated[list[Found], Field(max_length=100_000)]
    corrections: dict[Name, Kind | None] = Field(default_factory=dict)
    """The kind that the GM chose for an item, or null for it not to be tracked."""
    whole: bool = False
    """It holds all that its owners have, so whatever else was imported for them is gone."""
    scavenged: Grade | None = None
